package vectors

import "goldset/internal/model/bert/kernel"

// A denseIndex compares vectors by matrix products, a block of queries at a time.
type denseIndex struct {
	rows  *kernel.Linear
	width int
}

func newDenseIndex(vectors []Vector, width int) *denseIndex {
	rows := make([]float32, len(vectors)*width)
	for i, v := range vectors {
		copy(rows[i*width:], v.Values)
	}
	return &denseIndex{kernel.NewLinear(rows, make([]float32, len(vectors))), width}
}

func (x *denseIndex) compare(queries []Vector, from, to int, use func(int, []float32)) {
	const block = 48
	var in, out kernel.Matrix
	var scratch kernel.Scratch
	for ; from < to; from += block {
		some := queries[from:min(from+block, to)]
		in.Resize(len(some), x.width)
		for i, q := range some {
			clear(in.Row(i))
			copy(in.Row(i), q.Values)
		}
		x.rows.Apply(&out, &in, &scratch)
		for i := range some {
			use(from+i, out.Row(i))
		}
	}
}
