package corpus

import (
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/cespare/xxhash/v2"

	"goldset/internal/traffic/rows"
)

// maxReadings keeps the manifest small. A log that is forgotten is only read again.
const maxReadings = 64

// reading is the memory of files whose records are all stored.
type reading struct {
	Bytes   int64           `json:"bytes"`
	Digest  uint64          `json:"digest"`
	Records int             `json:"records"`
	Report  json.RawMessage `json:"report"`
}

// Source is the files of one ingest, and the settings that they are read with.
type Source struct {
	secret   *Secret
	settings string
	paths    []string
	before   []fs.FileInfo
	bytes    int64
}

// Source notes the state of files that are about to be read. It returns nil,
// which is never remembered, if one of them cannot be read twice, as a pipe cannot.
func (s *Secret) Source(paths []string, settings string) *Source {
	before, bytes := rows.Stat(paths...)
	if before == nil {
		return nil
	}
	return &Source{secret: s, settings: settings, paths: paths, before: before, bytes: bytes}
}

// digest covers the files' content. It is 0 if one has changed since it was noted.
func (src *Source) digest() uint64 {
	b := appendText(nil, src.settings)
	for _, path := range src.paths {
		sum, err := hashFile(path)
		if err != nil {
			return 0
		}
		b = append(b, sum...)
	}
	now, _ := rows.Stat(src.paths...)
	unchanged := func(a, b fs.FileInfo) bool { return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) }
	if !slices.EqualFunc(src.before, now, unchanged) {
		return 0
	}
	return src.secret.digest(b)
}

func hashFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	sum := xxhash.New()
	_, err = io.Copy(sum, f)
	return sum.Sum(nil), err
}

// Recall reports whether the corpus holds all that src has to give. If so, it
// returns the number of its records, and fills in the report that was kept.
func (c *Corpus) Recall(src *Source, report any) (records int, ok bool) {
	if src == nil || !slices.ContainsFunc(c.m.Readings, func(r reading) bool { return r.Bytes == src.bytes }) {
		return 0, false
	}
	digest := src.digest()
	i := slices.IndexFunc(c.m.Readings, func(r reading) bool { return r.Digest == digest })
	if i < 0 {
		return 0, false
	}
	return c.m.Readings[i].Records, json.Unmarshal(c.m.Readings[i].Report, report) == nil
}

// Remember says that the batch is all of src, for [Corpus.Recall] to answer once
// it is committed. The report must be redacted.
func (b *Batch) Remember(src *Source, report any) error {
	if src == nil {
		return nil
	}
	data, err := json.Marshal(report)
	b.reading = reading{Bytes: src.bytes, Digest: src.digest(), Records: len(b.staged), Report: data}
	return err
}

func (m *manifest) remember(r reading) {
	if r.Digest != 0 {
		m.Readings = append(slices.Clone(m.Readings[max(len(m.Readings)+1-maxReadings, 0):]), r)
	}
}
