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
	"goldset/internal/base/parallel"
)

// A Cache is a [Model] that keeps each text's vector in a folder, so that the
// model sees a text once. A vector is stored in a byte for each dimension, and
// is rounded in the same way whether or not it was stored before.
//
// New texts go in new files. Each has their number, the width of a vector, their
// digests, and their vectors. A Cache is not safe for concurrent use.
type Cache struct {
	Dir      string // of one model's vectors
	Model    Model
	Progress func(done, total int)

	stored map[textKey][]byte
}

const (
	headerSize, keySize = 8, 16
	textsPerFile        = 2048 // an interruption loses no more
)

type textKey [keySize]byte

func keyOf(text string) textKey {
	sum := sha256.Sum256([]byte(text))
	return textKey(sum[:keySize])
}

// Embed returns a unit vector for each text.
func (c *Cache) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	if err := c.load(); err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return c.stored[keyOf(text)] != nil })
	slices.Sort(missing)
	missing = slices.Compact(missing)
	for done := 0; done < len(missing); done += textsPerFile {
		if c.Progress != nil {
			c.Progress(done, len(missing))
		}
		if err := c.store(ctx, missing[done:min(done+textsPerFile, len(missing))]); err != nil {
			return nil, err
		}
	}
	return parallel.Map(texts, c.vector), nil
}

func (c *Cache) vector(text string) []float32 {
	rounded := c.stored[keyOf(text)]
	v := Vector{Values: make([]float32, len(rounded))}
	for d, b := range rounded {
		v.Values[d] = float32(int8(b))
	}
	v.normalise()
	return v.Values
}

func (c *Cache) load() error {
	if c.stored != nil {
		return nil
	}
	entries, err := os.ReadDir(c.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	c.stored = map[textKey][]byte{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(c.Dir, entry.Name()))
		c.add(data)
	}
	return nil
}

// add takes in the vectors of a file. It passes over a damaged one, whose texts are then embedded again.
func (c *Cache) add(file []byte) {
	if len(file) < headerSize {
		return
	}
	count, width := int(binary.LittleEndian.Uint32(file)), int(binary.LittleEndian.Uint32(file[4:]))
	if count > textsPerFile || len(file) != headerSize+count*(keySize+width) {
		return
	}
	keys, rows := file[headerSize:], file[headerSize+count*keySize:]
	for i := range count {
		c.stored[textKey(keys[i*keySize:])] = rows[i*width:][:width]
	}
}

func (c *Cache) store(ctx context.Context, texts []string) error {
	vectors, err := c.Model.Embed(ctx, texts)
	if err != nil {
		return err
	}
	file := binary.LittleEndian.AppendUint32(nil, uint32(len(texts)))
	file = binary.LittleEndian.AppendUint32(file, uint32(len(vectors[0])))
	for _, text := range texts {
		key := keyOf(text)
		file = append(file, key[:]...)
	}
	name := keyOf(string(file))
	for _, v := range vectors {
		peak := max(slices.Max(v), -slices.Min(v), math.SmallestNonzeroFloat32)
		for _, x := range v {
			file = append(file, byte(int8(math.Round(float64(x/peak*127)))))
		}
	}
	c.add(file)
	return files.Write(filepath.Join(c.Dir, hex.EncodeToString(name[:])), file)
}
