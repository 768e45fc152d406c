package vectors

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"goldset/internal/base/files"
)

// A Cache is a [Model] that keeps each text's vector in a folder, so that the
// model sees a text once. A vector is stored in a byte for each dimension, and
// is rounded in the same way whether or not it was stored before.
//
// Each call that meets new texts adds one file: a count, that many digests of
// texts, and their vectors. A Cache is not safe for concurrent use.
type Cache struct {
	Dir      string // of one model's vectors
	Model    Model
	Progress func(done, total int)

	segments []segment
	places   map[textKey]place
}

type textKey [16]byte

type segment struct {
	path         string
	count, width int
}

type place struct{ segment, row int32 }

const (
	headerSize = 8
	chunk      = 2048 // texts between two reports of progress; an interruption loses no more
)

func keyOf(text string) textKey {
	sum := sha256.Sum256([]byte(text))
	return textKey(sum[:len(textKey{})])
}

// Embed returns a unit vector for each text.
func (c *Cache) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	if err := c.load(); err != nil {
		return nil, err
	}
	keys, queued := make([]textKey, len(texts)), map[textKey]bool{}
	var missing []string
	for i, text := range texts {
		keys[i] = keyOf(text)
		if _, stored := c.places[keys[i]]; !stored && !queued[keys[i]] {
			missing, queued[keys[i]] = append(missing, text), true
		}
	}
	for done := 0; done < len(missing); done += chunk {
		if c.Progress != nil {
			c.Progress(done, len(missing))
		}
		if err := c.store(ctx, missing[done:min(done+chunk, len(missing))]); err != nil {
			return nil, err
		}
	}
	return c.read(keys)
}

// load reads the digests of every file. It passes over a damaged file, whose texts are then embedded again.
func (c *Cache) load() error {
	if c.places != nil {
		return nil
	}
	entries, err := os.ReadDir(c.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	c.places = map[textKey]place{}
	for _, entry := range entries {
		if s, keys, ok := readKeys(filepath.Join(c.Dir, entry.Name())); ok {
			c.note(s, keys)
		}
	}
	return nil
}

func readKeys(path string) (s segment, keys []byte, ok bool) {
	f, err := os.Open(path)
	if err != nil {
		return s, nil, false
	}
	defer f.Close()
	var header [2]uint32
	info, err := f.Stat()
	if err != nil || binary.Read(f, binary.LittleEndian, &header) != nil || header[0] > chunk {
		return s, nil, false
	}
	s = segment{path, int(header[0]), int(header[1])}
	keys = make([]byte, s.count*len(textKey{}))
	_, err = f.ReadAt(keys, headerSize)
	return s, keys, err == nil && info.Size() == s.offset(int32(s.count))
}

func (s segment) offset(row int32) int64 {
	return int64(headerSize+s.count*len(textKey{})) + int64(row)*int64(s.width)
}

func (c *Cache) note(s segment, keys []byte) {
	for row := range s.count {
		c.places[textKey(keys[row*len(textKey{}):])] = place{int32(len(c.segments)), int32(row)}
	}
	c.segments = append(c.segments, s)
}

func (c *Cache) store(ctx context.Context, texts []string) error {
	vectors, err := c.Model.Embed(ctx, texts)
	if err != nil {
		return err
	}
	data := binary.LittleEndian.AppendUint32(nil, uint32(len(texts)))
	data = binary.LittleEndian.AppendUint32(data, uint32(len(vectors[0])))
	for _, text := range texts {
		key := keyOf(text)
		data = append(data, key[:]...)
	}
	name := keyOf(string(data))
	for _, v := range vectors {
		peak := max(slices.Max(v), -slices.Min(v), math.SmallestNonzeroFloat32)
		for _, x := range v {
			data = append(data, byte(int8(math.Round(float64(x/peak*127)))))
		}
	}
	s := segment{filepath.Join(c.Dir, hex.EncodeToString(name[:])), len(texts), len(vectors[0])}
	if err := files.Write(s.path, data); err != nil {
		return err
	}
	c.note(s, data[headerSize:])
	return nil
}

func (c *Cache) read(keys []textKey) ([][]float32, error) {
	wanted := make([][]int, len(c.segments))
	for i, key := range keys {
		wanted[c.places[key].segment] = append(wanted[c.places[key].segment], i)
	}
	vectors := make([][]float32, len(keys))
	for n, s := range c.segments {
		if len(wanted[n]) == 0 {
			continue
		}
		data, err := os.ReadFile(s.path)
		if err != nil {
			return nil, err
		}
		for _, i := range wanted[n] {
			vectors[i] = make([]float32, s.width)
			for d, b := range data[s.offset(c.places[keys[i]].row):][:s.width] {
				vectors[i][d] = float32(int8(b))
			}
			Vector{Values: vectors[i]}.normalise()
		}
	}
	return vectors, nil
}
