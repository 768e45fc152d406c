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
	if isCommit(revision) {
		return revision
	}
	if !isName(revision) {
		return ""
	}
	if data, _ := os.ReadFile(r.ref(revision)); isCommit(string(data)) {
		return string(data)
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

// Each part of a model's or a branch's name is safe in a path and in a URL.
const namePart = `[\w-][\w.-]*`

var (
	isName   = regexp.MustCompile(`^` + namePart + `(/` + namePart + `)*$`).MatchString
	isCommit = regexp.MustCompile(`^[0-9a-f]{40}$`).MatchString // or any other id of git's
	isSHA256 = regexp.MustCompile(`^[0-9a-f]{64}$`).MatchString
)

func hashFile(h hash.Hash, path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	_, err = io.Copy(h, f)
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
	if isCommit(f.etag) {
		h = sha1.New()
		fmt.Fprintf(h, "blob %d\x00", info.Size())
	} else if !isSHA256(f.etag) {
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
