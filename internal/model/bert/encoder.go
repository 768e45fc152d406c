// Package bert runs BERT-family encoders from a folder in Hugging Face's layout,
// for three jobs: [Embedder], [Tagger] and [Entailer].
//
// All three are safe for concurrent use and spread a call over all cores. A
// text's result never depends on the texts that come with it. It does differ in
// its last digits between processors, so nothing that is recorded may rest on it.
package bert

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"goldset/internal/base/files"
	"goldset/internal/model/bert/kernel"
	"goldset/internal/model/bert/safetensors"
	"goldset/internal/model/bert/tokenizer"
)

// Precision is the arithmetic of a model's dense layers.
type Precision int

const (
	// Int8 is several times as fast as Float32, in a quarter of the memory.
	Int8 Precision = iota
	// Float32 follows PyTorch to rounding error.
	Float32
)

var errNotFinite = errors.New("the model's output is not a number: its weights are damaged")

type encoder struct {
	*config
	tokenizer *tokenizer.Tokenizer

	// Words are read from the file as they are needed. The table is up to four
	// fifths of a model, and a log uses little of it.
	words            safetensors.Tensor
	positions, types []float32
	norm             kernel.Norm

	layers []layer
}

type layer struct {
	attention          kernel.Attention
	qkv, mix, up, down *kernel.Linear
	mixNorm, downNorm  kernel.Norm
}

// open loads the encoder in dir. It calls head first, to load what sits on top,
// so that a model made for another job is refused at once.
func open(dir string, precision Precision, head func(*loader) error) (_ *encoder, err error) {
	c, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	f, err := os.Open(filepath.Join(dir, weightsFile))
	if err != nil {
		return nil, err
	}
	defer func() { // on success the file lives as long as the encoder
		if err != nil {
			f.Close()
		}
	}()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	l := &loader{config: c}
	l.file, err = safetensors.Open(f, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", weightsFile, err)
	}
	if err := head(l); err != nil {
		return nil, err
	}
	e := &encoder{config: c, layers: make([]layer, c.Layers)}
	if err := e.load(dir, l, precision); err != nil {
		return nil, err
	}
	return e, nil
}

func (e *encoder) load(dir string, l *loader, precision Precision) error {
	e.words = l.tensor("embeddings.word_embeddings.weight", e.Vocabulary, e.Hidden)
	var distances *kernel.Matrix
	if e.family.deberta {
		distances = l.distanceEmbeddings()
		e.positions = make([]float32, e.Positions*e.Hidden)
	} else {
		e.positions = l.read(nil, "embeddings.position_embeddings.weight", e.Positions, e.Hidden)
	}
	if name := "embeddings.token_type_embeddings.weight"; l.has(name) {
		e.types = l.read(nil, name, e.TokenTypes, e.Hidden)
	}
	e.norm = l.norm("embeddings.LayerNorm")
	attention := kernel.Attention{Heads: e.Heads}
	if e.family.relative {
		attention.Bias = l.distanceBias()
	}
	if l.err != nil {
		return l.err
	}

	var g errgroup.Group
	g.Go(func() (err error) {
		read := func(name string) ([]byte, error) { return files.ReadText(filepath.Join(dir, name)) }
		e.tokenizer, err = tokenizer.Load(read)
		if err == nil && e.tokenizer.Size() > e.Vocabulary {
			return fmt.Errorf("the tokenizer has %d tokens and the model only %d", e.tokenizer.Size(), e.Vocabulary)
		}
		return err
	})
	workers := min(runtime.GOMAXPROCS(0), len(e.layers))
	for first := range workers {
		g.Go(func() error {
			own := loader{config: e.config, file: l.file}
			for i := first; i < len(e.layers); i += workers {
				e.layers[i] = own.layer(i, precision)
				e.layers[i].attention = attention
				if distances != nil && own.err == nil {
					e.layers[i].attention.Distances = e.distances(distances, e.layers[i].qkv)
				}
			}
			return own.err
		})
	}
	return g.Wait()
}

// forward leaves in b.hidden a row for each token of the batch.
func (e *encoder) forward(b *batch) error {
	b.hidden.Resize(b.rows, e.Hidden)
	b.update.Resize(b.rows, e.Hidden)
	for _, s := range b.items {
		for i, id := range s.IDs {
			if err := e.words.Read(b.hidden.Row(s.row+i), int(id)*e.Hidden); err != nil {
				return err
			}
			place := b.update.Row(s.row + i)
			copy(place, e.positions[(e.family.firstPosition+i)*e.Hidden:])
			kind := e.types
			if i >= s.Second && len(kind) > e.Hidden {
				kind = kind[e.Hidden:]
			}
			for j, v := range kind[:min(len(kind), len(place))] {
				place[j] += v
			}
		}
	}
	e.norm.Add(&b.hidden, &b.update)

	for i := range e.layers {
		l := &e.layers[i]
		l.qkv.Apply(&b.wide, &b.hidden, &b.scratch)
		l.attention.Apply(&b.attended, &b.wide, b.lengths, &b.scratch)
		l.mix.Apply(&b.update, &b.attended, &b.scratch)
		l.mixNorm.Add(&b.hidden, &b.update)

		l.up.Apply(&b.wide, &b.hidden, &b.scratch)
		l.down.ApplyAfterGELU(&b.update, &b.wide, &b.scratch)
		l.downNorm.Add(&b.hidden, &b.update)
	}
	return nil
}
