// Package hub fetches models from the Hugging Face hub into the cache that its
// own clients use, and pins them by revision and checksum.
package hub

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The models that are used unless another is named.
const (
	DefaultEmbed = "sentence-transformers/all-MiniLM-L6-v2"
	DefaultNER   = "dslim/bert-base-NER-uncased"
	DefaultNLI   = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
)

var (
	// ErrMissing reports a model that is not on this machine.
	ErrMissing = errors.New("not on this machine")
	// ErrChecksum reports files that are not the ones expected.
	ErrChecksum = errors.New("checksum mismatch")
)

// Pins are the models that a workspace uses, each nil if it uses none.
type Pins struct {
	Embed *Pin `yaml:"embed"`
	NER   *Pin `yaml:"ner"`
	NLI   *Pin `yaml:"nli"`
}

// A Pin names exactly one model: a revision on the hub, or else a folder.
type Pin struct {
	Name     string `yaml:"name,omitempty"`
	Revision string `yaml:"revision,omitempty"`
	Path     string `yaml:"path,omitempty"`
	SHA256   string `yaml:"sha256,omitempty"` // see [Checksum]
}

// UnmarshalYAML also takes a bare name, which a pull then completes.
func (p *Pin) UnmarshalYAML(decode func(any) error) error {
	if decode(&p.Name) == nil {
		return nil
	}
	type fields Pin
	return decode((*fields)(p))
}

func (p Pin) String() string { return cmp.Or(p.Path, p.Name) }

// Dir returns the model's folder. A relative path is taken from base.
func (p Pin) Dir(base string) (string, error) {
	dir := filepath.FromSlash(p.Path)
	switch {
	case (p.Name == "") == (p.Path == ""):
		return "", errors.New("a model needs a name or a path, and not both")
	case p.Name != "":
		r, err := cachedRepo(p.Name)
		if err != nil {
			return "", err
		}
		commit := r.commit(p.Revision)
		if commit == "" {
			return "", ErrMissing
		}
		dir = r.snapshot(commit)
	case !filepath.IsAbs(dir):
		dir = filepath.Join(base, dir)
	}
	// The weights are fetched last, so a download that has them is whole.
	if _, err := os.Stat(filepath.Join(dir, weightsFile)); errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(dir); err == nil && p.Path != "" {
			return "", errNoWeights()
		}
		return "", ErrMissing
	}
	return dir, nil
}

// Cached returns the folder of the revision of a model that was last pulled.
func Cached(name string) (string, error) {
	dir, err := Pin{Name: name}.Dir("")
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return dir, nil
}

// Verify checks the files in dir against the pin.
func (p Pin) Verify(dir string) error {
	if p.SHA256 == "" {
		return errors.New("no sha256 is pinned")
	}
	sum, err := Checksum(dir)
	if err == nil && sum != p.SHA256 {
		return fmt.Errorf("%w: the files in %s are not the pinned ones", ErrChecksum, dir)
	}
	return err
}

// Checksum covers every file of the model in dir that can change its output. It
// is the SHA-256 of what sha256sum prints for them.
func Checksum(dir string) (string, error) {
	var list strings.Builder
	err := eachFile(func(name string) (bool, error) {
		sum, err := hashFile(sha256.New(), filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			return false, nil
		}
		fmt.Fprintf(&list, "%s  %s\n", sum, name)
		return true, err
	})
	sum := sha256.Sum256([]byte(list.String()))
	return hex.EncodeToString(sum[:]), err
}
