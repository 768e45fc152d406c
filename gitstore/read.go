package gitstore

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Entry is a file in a commit or in the index.
type Entry struct {
	Path string
	Blob string
}

const submoduleMode = "160000"

// Tree lists the files of a commit at or below the given paths; with none, all of them.
func (r *Repo) Tree(commit string, paths ...string) ([]Entry, error) {
	out, err := r.git(append([]string{"ls-tree", "-rz", "--full-tree", commit, "--"}, literal(paths)...)...)
	return parseEntries(out, 2), err
}

// Index lists the staged files at or below the given paths.
func (r *Repo) Index(paths ...string) ([]Entry, error) {
	out, err := r.git(append([]string{"ls-files", "-sz", "--"}, literal(paths)...)...)
	return parseEntries(out, 1), err
}

func parseEntries(out string, blobField int) []Entry {
	entries := make([]Entry, 0, strings.Count(out, "\x00"))
	for line := range strings.SplitSeq(out, "\x00") {
		if about, path, ok := strings.Cut(line, "\t"); ok && !strings.HasPrefix(about, submoduleMode) {
			entries = append(entries, Entry{path, strings.Fields(about)[blobField]})
		}
	}
	return entries
}

// Grep lists the files of a commit that match the patterns and hold text.
func (r *Repo) Grep(commit, text string, patterns ...string) ([]string, error) {
	out, err := r.git(append([]string{"grep", "-lzF", "--no-color", "-e", text, commit, "--"}, patterns...)...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return nil, nil
	}
	paths := splitNull(out)
	for i, path := range paths {
		paths[i] = strings.TrimPrefix(path, commit+":")
	}
	return paths, err
}

// Read returns the contents of entries, in order.
func (r *Repo) Read(entries []Entry) ([][]byte, error) {
	contents := make([][]byte, len(entries))
	return contents, r.Stream(entries, func(i int, data []byte) { contents[i] = data })
}

// Stream calls each, in order, with the content of every entry as git sends
// it. The callback may keep data.
func (r *Repo) Stream(entries []Entry, each func(i int, data []byte)) error {
	ids := make([]string, len(entries))
	for i, entry := range entries {
		ids[i] = entry.Blob
	}
	return r.objects(ids, each)
}

func (r *Repo) objects(ids []string, each func(i int, data []byte)) error {
	if len(ids) == 0 {
		return nil
	}
	if err := r.fetchMissing(ids); err != nil {
		return err
	}
	args := []string{"cat-file", "--batch=%(objectsize)", "--buffer"}
	cmd := r.command(args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(ids, "\n")+"\n"), &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return failure(args, err, "")
	}
	err = readObjects(bufio.NewReaderSize(stdout, 64<<10), ids, each)
	if err != nil {
		_ = cmd.Process.Kill()
	}
	if waitErr := cmd.Wait(); err == nil {
		err = waitErr
	}
	if err != nil {
		return failure(args, err, stderr.String())
	}
	return nil
}

func readObjects(in *bufio.Reader, ids []string, each func(i int, data []byte)) error {
	for i, id := range ids {
		header, err := in.ReadSlice('\n')
		if err != nil {
			return err
		}
		size, err := strconv.Atoi(string(header[:len(header)-1]))
		if err != nil {
			return fmt.Errorf("object %s is missing from the repository", id)
		}
		data := make([]byte, size+1) // git ends each object with a newline
		if _, err := io.ReadFull(in, data); err != nil {
			return err
		}
		each(i, data[:size:size])
	}
	return nil
}

// fetchMissing gets a partial clone's absent objects in one request, where git
// would make one request for each.
func (r *Repo) fetchMissing(ids []string) error {
	packs, _ := filepath.Glob(filepath.Join(r.CommonDir, "objects", "pack", "*.promisor"))
	if len(packs) == 0 {
		return nil
	}
	local, err := r.git("cat-file", "--batch-check=%(objectname)", "--batch-all-objects")
	if err != nil {
		return err
	}
	have := strings.Split(local, "\n") // sorted by git
	missing := slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		_, found := slices.BinarySearch(have, id)
		return found
	})
	setting, _ := r.git("config", "--name-only", "--get-regexp", `^remote\..*\.promisor$`)
	if len(missing) == 0 || setting == "" {
		return nil
	}
	setting, _, _ = strings.Cut(setting, "\n")
	remote := strings.TrimSuffix(strings.TrimPrefix(setting, "remote."), ".promisor")
	_, err = r.gitWith(strings.Join(missing, "\n")+"\n", "-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet",
		"--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin", "--", remote)
	return err
}
