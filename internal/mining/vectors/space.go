package vectors

import (
	"context"

	"goldset/internal/base/parallel"
)

// A Model turns texts into dense unit vectors.
type Model interface {
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// A Space turns texts into vectors that can be compared with each other: sparse
// ones from their words or, if it has a model, dense ones from both. Its fields
// are exported to be stored.
type Space struct {
	Lexicon *Lexicon

	model Model
}

// NewSpace fits a space to texts, and returns their vectors. model may be nil.
func NewSpace(ctx context.Context, texts []string, model Model) (*Space, []Vector, error) {
	s := &Space{Learn(texts), model}
	vectors, err := s.Vectors(ctx, texts)
	return s, vectors, err
}

// SetModel gives a space that was decoded the model that it was made with.
func (s *Space) SetModel(model Model) { s.model = model }

// Dense reports whether the space has a model.
func (s *Space) Dense() bool { return s.model != nil }

// Words returns the word vectors of texts, whose vectors in this space are given.
func (s *Space) Words(texts []string, vectors []Vector) []Vector {
	if s.Dense() {
		return s.Lexicon.Vectors(texts)
	}
	return vectors
}

// Vectors returns a vector for each text.
func (s *Space) Vectors(ctx context.Context, texts []string) ([]Vector, error) {
	vectors := s.Lexicon.Vectors(texts)
	if !s.Dense() {
		return vectors, ctx.Err()
	}
	meanings, err := s.model.Embed(ctx, texts)
	if err != nil {
		return nil, err
	}
	parallel.Each(len(texts), func(i int) { vectors[i] = combine(meanings[i], vectors[i]) })
	return vectors, nil
}

const (
	wordDims   = 256
	wordWeight = 0.7 // so words make a third of a cosine
)

// combine appends a random projection of a word vector to a model's. A general
// model does not know a product's own terms, or every language; the words do.
func combine(meaning []float32, words Vector) Vector {
	const spread = 4 // dimensions for each term
	v := Vector{Values: make([]float32, len(meaning)+wordDims)}
	copy(v.Values, meaning)
	projected := v.Values[len(meaning):]
	for n, d := range words.Dims {
		h := pair(uint64(d), 1)
		for range spread {
			sign := float32(h>>8&1)*2 - 1
			projected[h%wordDims] += sign * words.Values[n] * wordWeight / 2
			h >>= 16
		}
	}
	v.normalise()
	return v
}
