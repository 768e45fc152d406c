package ingest

import (
	"fmt"
	"io"
	"os"
	"slices"

	"goldset/gitstore"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/rows"
)

// Guard is the way to files that hold unredacted text. It keeps "git add -A" from committing them.
type Guard struct {
	Repo   *gitstore.Repo // if nil, the one that the current folder lies in, if any
	Notice func(message string)
}

// Read lists the logs at paths, which are files, folders or "-", and gives them to read.
//
// A file that is named, or that the shell has made standard input, is ignored first,
// however the reading ends. Those that are found in a folder are ignored once they
// have been read, since only that shows them to be logs.
func (g Guard) Read(paths []string, stdin io.Reader, read func(files []string) error) error {
	files, err := rows.Files(paths)
	if err != nil {
		return err
	}
	var named, found []string
	for _, file := range files {
		switch {
		case file == rows.Stdin:
			named = append(named, fileBehind(stdin)...)
		case slices.Contains(paths, file):
			named = append(named, file)
		default:
			found = append(found, file)
		}
	}
	if err := g.ignore(named); err != nil {
		return err
	}
	if err := read(files); err != nil {
		return err
	}
	return g.ignore(found)
}

// fileBehind returns the path of the file that r reads, where the system tells it.
func fileBehind(r io.Reader) []string {
	file, ok := r.(*os.File)
	if !ok {
		return nil
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	if path, err := os.Readlink(fmt.Sprintf("/proc/self/fd/%d", file.Fd())); err == nil {
		return []string{path}
	}
	return []string{file.Name()}
}

func (g Guard) ignore(files []string) error {
	files = slices.DeleteFunc(files, logs.IsOwnExport)
	if len(files) == 0 {
		return nil
	}
	if g.Repo == nil {
		g.Repo, _ = gitstore.Open(".") // with no repository, or no git, nothing can be committed
	}
	if g.Repo == nil || g.Repo.Bare {
		return nil
	}
	ignored, tracked, err := g.Repo.Ignore(files...)
	if g.Notice != nil && ignored != nil {
		g.Notice("Logs are not redacted, so git now ignores " + someOf(ignored) + " (in .git/info/exclude).")
	}
	if g.Notice != nil && tracked != nil {
		g.Notice("warning: git tracks " + someOf(tracked) +
			", with any personal data in it; `git rm --cached` stops that.")
	}
	return err
}

func someOf(files []string) string {
	if len(files) == 1 {
		return files[0]
	}
	return fmt.Sprintf("%s and %d more", files[0], len(files)-1)
}
