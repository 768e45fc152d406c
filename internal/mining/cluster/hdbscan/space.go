package hdbscan

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"goldset/internal/base/parallel"
	"goldset/internal/model/bert/kernel"
)

// block is how many vectors are measured against all the others at once.
const block = 48

// A space measures squared distances, as |a|² + |b|² - 2ab.
type space struct {
	vectors [][]float32
	all     *kernel.Linear
	squares []float32
}

func newSpace(vectors [][]float32) (*space, error) {
	if slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) == 0 || len(v) != len(vectors[0]) }) {
		return nil, errors.New("the vectors are not of one length")
	}
	s := &space{vectors: vectors, all: products(vectors)}
	// Squares come from the same kernel as products, so that equal vectors are exactly 0 apart.
	var m multiplier
	for some := range slices.Chunk(vectors, block) {
		m.apply(products(some), some)
		for i := range some {
			square := m.out.Row(i)[i]
			if !(square < math.MaxFloat32/4) {
				return nil, errors.New("a vector is not finite")
			}
			s.squares = append(s.squares, square)
		}
	}
	return s, nil
}

func products(vectors [][]float32) *kernel.Linear {
	return kernel.NewLinear(slices.Concat(vectors...), make([]float32, len(vectors)))
}

type multiplier struct {
	in, out kernel.Matrix
	scratch kernel.Scratch
}

func (m *multiplier) apply(l *kernel.Linear, vectors [][]float32) {
	m.in.Resize(len(vectors), len(vectors[0]))
	for i, v := range vectors {
		copy(m.in.Row(i), v)
	}
	l.Apply(&m.out, &m.in, &m.scratch)
}

// scan calls visit, from all cores, with the squared distances from each of points to every vector.
func (s *space) scan(ctx context.Context, points []int, visit func(point int, distances []float32)) error {
	multipliers := sync.Pool{New: func() any { return new(multiplier) }}
	blocks := slices.Collect(slices.Chunk(points, block))
	parallel.For(len(blocks), func(b int) {
		if ctx.Err() != nil {
			return
		}
		m := multipliers.Get().(*multiplier)
		defer multipliers.Put(m)
		vectors := make([][]float32, len(blocks[b]))
		for i, p := range blocks[b] {
			vectors[i] = s.vectors[p]
		}
		m.apply(s.all, vectors)
		for i, p := range blocks[b] {
			row, own := m.out.Row(i), s.squares[p]
			for j, square := range s.squares {
				row[j] = own + square - 2*row[j]
			}
			visit(p, row)
		}
	})
	return ctx.Err()
}
