// Package corpus is the cache of redacted records.
//
// Records lie in log order in immutable segment files, the turns of a conversation
// together, and each with only what its history adds to the turn before it. A
// manifest names the segments, and replacing it is the only step that changes the
// corpus, so a failed or killed writer leaves the old state. Writers must hold the
// workspace's lock.
package corpus

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
)

// ErrDamaged means that the cache's files are not as they were written.
var ErrDamaged = errors.New("the cache of records is damaged")

const (
	manifestName = "manifest.json"
	format       = 2 // 1 is the same, without conversations or tools' results
)

type manifest struct {
	Format      int       `json:"format"`
	ID          string    `json:"id"`
	Revision    string    `json:"revision"`
	Fingerprint string    `json:"fingerprint"`
	Segments    []segment `json:"segments"`
	Trails      []string  `json:"trails,omitempty"`
	Readings    []reading `json:"readings,omitempty"`
}

// Corpus is the cache as it was when opened, plus the changes made through it.
// It holds no open file. Reading is safe for concurrent use.
type Corpus struct {
	dir string
	m   manifest
}

// Open reads the corpus in dir, a folder of its own. A missing one is empty.
func Open(dir string) (*Corpus, error) {
	c := &Corpus{dir: dir, m: manifest{Format: format}}
	data, err := os.ReadFile(c.path(manifestName))
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return nil, err
	}
	if json.Unmarshal(data, &c.m) != nil || c.m.Format < 1 || c.m.Format > format {
		return nil, c.damaged(manifestName)
	}
	c.number()
	return c, nil
}

// Len returns the number of records.
func (c *Corpus) Len() int {
	if len(c.m.Segments) == 0 {
		return 0
	}
	last := c.m.Segments[len(c.m.Segments)-1]
	return last.first + last.Records
}

// Fingerprint identifies the redactor that the records went through.
func (c *Corpus) Fingerprint() string { return c.m.Fingerprint }

// ID stays the same for as long as an index means the same record, that is,
// until the cache is deleted or a record is forgotten.
// Data kept by index should remember it.
func (c *Corpus) ID() string { return c.m.ID }

// Revision changes with [Corpus.ID], and when [Corpus.Rewrite] changes a record.
// Appending keeps it. Data derived from the records' text should remember it.
func (c *Corpus) Revision() string { return c.m.Revision }

// Stamp changes whenever anything in the first n records does, their signals included.
func (c *Corpus) Stamp(n int) string {
	sum := sha256.New()
	for _, s := range c.m.Segments {
		if s.first < n {
			sum.Write([]byte(s.File))
		}
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func (c *Corpus) path(name string) string { return filepath.Join(c.dir, filepath.Base(name)) }

func (c *Corpus) damaged(name string) error {
	return hint.With(fmt.Errorf("%w: %s", ErrDamaged, c.path(name)), "delete %s and ingest the logs again", c.dir)
}

func (c *Corpus) number() {
	first := 0
	for i := range c.m.Segments {
		c.m.Segments[i].first = first
		first += c.m.Segments[i].Records
	}
}

// draft returns a copy to change and then publish.
func (c *Corpus) draft(fingerprint string) *Corpus {
	d := &Corpus{dir: c.dir, m: c.m}
	d.m.Format = format
	d.m.Segments = slices.Clone(c.m.Segments)
	d.m.Fingerprint = fingerprint
	if d.m.ID == "" {
		d.m.ID, d.m.Revision = rand.Text(), rand.Text()
	}
	return d
}

func (c *Corpus) publish(draft *Corpus) error {
	data, err := json.Marshal(draft.m)
	if err != nil {
		return err
	}
	if err := files.Write(c.path(manifestName), data); err != nil {
		return err
	}
	c.m = draft.m
	return nil
}

// sweep removes the files that the manifest does not name: replaced segments,
// which may hold text that is now masked, and what a dead writer left.
func (c *Corpus) sweep() error {
	current, err := Open(c.dir)
	if err != nil {
		return err
	}
	live := map[string]bool{manifestName: true}
	for _, s := range current.m.Segments {
		live[s.File] = true
	}
	for _, name := range current.m.Trails {
		live[name] = true
	}
	entries, err := os.ReadDir(c.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if !live[entry.Name()] {
			err = errors.Join(err, os.Remove(c.path(entry.Name())))
		}
	}
	return err
}
