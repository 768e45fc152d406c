package hub

import (
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"goldset/internal/base/hint"
)

const (
	configFile  = "config.json"
	weightsFile = "model.safetensors"
)

// eachFile visits the files that a model may have, its config first and its
// weights last. visit reports whether the model has the file.
func eachFile(visit func(name string) (found bool, err error)) error {
	names := []string{
		configFile, "modules.json", "sentence_bert_config.json", "1_Pooling/config.json",
		"tokenizer_config.json", "tokenizer.json", weightsFile,
	}
	for i := 0; i < len(names); i++ {
		found, err := visit(names[i])
		switch {
		case err != nil:
			return err
		case found:
		case names[i] == "tokenizer.json":
			names = slices.Insert(names, i+1, "vocab.txt", "vocab.json", "merges.txt")
		case names[i] == configFile:
			return fmt.Errorf("it has no %s", configFile)
		case names[i] == weightsFile:
			return errNoWeights()
		}
	}
	return nil
}

func errNoWeights() error {
	return hint.With(fmt.Errorf("it has no %s", weightsFile),
		"pickled, sharded and ONNX weights are not read; save_pretrained in transformers converts them")
}

// home is where Hugging Face's tools keep their files.
func home() (string, error) {
	if dir := os.Getenv("HF_HOME"); dir != "" {
		return expand(dir)
	}
	return expand(filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), "~/.cache"), "huggingface"))
}

// variable is $NAME, ${NAME} or, as on Windows, %NAME%.
var variable = regexp.MustCompile(`\$\w+|\$\{[^}]*\}|%\w+%`)

// expand fills in ~ and variables as Hugging Face's own client does: one that is not set stays as it is.
func expand(path string) (string, error) {
	path = variable.ReplaceAllStringFunc(path, func(written string) string {
		value, set := os.LookupEnv(strings.Trim(written, "${}%"))
		if !set || written[0] == '%' && runtime.GOOS != "windows" {
			return written
		}
		return value
	})
	if path == "~" {
		path = "~/"
	}
	rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/")
	if !ok {
		return path, nil
	}
	dir, err := os.UserHomeDir()
	return filepath.Join(dir, rest), hint.With(err, "set HF_HOME to the folder that should hold models")
}

// A repo is one model's folder in the cache: blobs/ holds contents by hash,
// snapshots/COMMIT/ links names to them, and refs/ maps branches to commits.
type repo struct{ name, dir string }

func cachedRepo(name string) (repo, error) {
	if !isName(name) || strings.Count(name, "/") > 1 {
		return repo{}, fmt.Errorf("%q is not a model's name, such as %s", name, DefaultEmbed)
	}
	cache, err := expand(cmp.Or(os.Getenv("HF_HUB_CACHE"), os.Getenv("HUGGINGFACE_HUB_CACHE")))
	if cache == "" {
		cache, err = home()
		cache = filepath.Join(cache, "hub")
	}
	return repo{name, filepath.Join(cache, "models--"+strings.ReplaceAll(name, "/", "--"))}, err
}

func (r repo) snapshot(commit string) string { return filepath.Join(r.dir, "snapshots", commit) }
func (r repo) ref(revision string) string    { return filepath.Join(r.dir, "refs", revision) }

// commit returns the commit that the cache knows a revision as, or "".
func (r repo) commit(revision string) string {
	revision = cmp.Or(revision, "main")
	if isHex(revision, sha1.Size) {
		return revision
	}
	if isName(revision) {
		if data, err := os.ReadFile(r.ref(revision)); err == nil && isHex(string(data), sha1.Size) {
			return string(data)
		}
	}
	return ""
}

// trusted is [repo.commit] for when the hub cannot be asked. A blob is named for
// its hash, so damage shows all the same.
func (r repo) trusted(revision string) (string, error) {
	commit := r.commit(revision)
	return commit, eachFile(func(name string) (bool, error) {
		path := filepath.Join(r.snapshot(commit), name)
		if blob, err := os.Readlink(path); err == nil && !intact(path, remoteFile{etag: filepath.Base(blob), size: -1}) {
			return false, hint.With(fmt.Errorf("%s: %w", path, ErrChecksum), "pull again when the hub can be reached")
		}
		_, err := os.Stat(path)
		return err == nil, nil
	})
}

// isName reports whether s can be a model or a branch, and so is safe in a path and a URL.
func isName(s string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"
	for part := range strings.SplitSeq(s, "/") {
		if part == "" || part[0] == '.' || strings.Trim(part, allowed) != "" {
			return false
		}
	}
	return true
}

func isHex(s string, bytes int) bool {
	return len(s) == 2*bytes && strings.Trim(s, "0123456789abcdef") == ""
}

func hashFile(h hash.Hash, path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	_, err = io.CopyBuffer(h, struct{ io.Reader }{f}, make([]byte, 256<<10))
	return hex.EncodeToString(h.Sum(nil)), err
}

// intact reports whether the file at path has the hash that the hub gave as its
// ETag: SHA-256 for a large file, and git's blob id for a small one. A mirror's
// ETag may be neither, and then only the size can be checked.
func intact(path string, f remoteFile) bool {
	info, err := os.Stat(path)
	if err != nil || f.size >= 0 && info.Size() != f.size {
		return false
	}
	h := sha256.New()
	if isHex(f.etag, sha1.Size) {
		h = sha1.New()
		fmt.Fprintf(h, "blob %d\x00", info.Size())
	} else if !isHex(f.etag, sha256.Size) {
		return true
	}
	sum, err := hashFile(h, path)
	return err == nil && sum == f.etag
}

// link makes path name a blob. Where links are not allowed, as on Windows by
// default, the blob moves there.
func link(blob, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	target, err := filepath.Rel(filepath.Dir(path), blob)
	if err != nil {
		return err
	}
	_ = os.Remove(path) // if this fails, the rename says why
	if os.Symlink(target, path) != nil {
		return os.Rename(blob, path)
	}
	return nil
}
