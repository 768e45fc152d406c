package vectors

import (
	"cmp"
	"slices"

	"goldset/internal/base/parallel"
	"goldset/internal/model/bert/kernel"
)

// A Match is a vector of an [Index], and its cosine with a query.
type Match struct {
	Index      int32
	Similarity float32
}

// An Index compares a query with many vectors at once. It is safe for concurrent use.
type Index struct {
	size     int
	postings [][]Match      // of sparse vectors: by dimension, those that have a value there
	matrix   *kernel.Linear // of dense vectors
	width    int
}

// NewIndex indexes vectors of one space.
func NewIndex(vectors []Vector) *Index {
	if i := slices.IndexFunc(vectors, Vector.Dense); i >= 0 {
		return newDenseIndex(vectors, len(vectors[i].Values))
	}
	dims, total := 0, 0
	for _, v := range vectors {
		if n := len(v.Dims); n > 0 {
			dims = max(dims, int(v.Dims[n-1])+1)
			total += n
		}
	}
	counts := make([]int32, dims)
	for _, v := range vectors {
		for _, d := range v.Dims {
			counts[d]++
		}
	}
	postings, room := make([][]Match, dims), make([]Match, total)
	for d, count := range counts {
		postings[d] = room[:0]
		room = room[count:]
	}
	for i, v := range vectors {
		for n, d := range v.Dims {
			postings[d] = append(postings[d], Match{int32(i), v.Values[n]})
		}
	}
	return &Index{size: len(vectors), postings: postings}
}

func newDenseIndex(vectors []Vector, width int) *Index {
	rows := make([]float32, len(vectors)*width)
	for i, v := range vectors {
		copy(rows[i*width:], v.Values)
	}
	return &Index{size: len(vectors), matrix: kernel.NewLinear(rows, make([]float32, len(vectors))), width: width}
}

// Compare calls use, from several goroutines, with each query's cosine with
// every indexed vector. The cosines are use's to change, until it returns.
func (x *Index) Compare(queries []Vector, use func(query int, cosines []float32)) {
	parallel.Ranges(len(queries), func(from, to int) {
		if x.matrix != nil {
			x.compareDense(queries, from, to, use)
			return
		}
		cosines := make([]float32, x.size)
		for q := from; q < to; q++ {
			clear(cosines)
			for n, d := range queries[q].Dims {
				accumulate(cosines, x.holders(d), queries[q].Values[n])
			}
			use(q, cosines)
		}
	})
}

func (x *Index) holders(dim int32) []Match {
	if int(dim) >= len(x.postings) {
		return nil
	}
	return x.postings[dim]
}

// accumulate is the hottest loop of clustering. Inlined, it would not keep its variables in registers.
//
//go:noinline
func accumulate(cosines []float32, postings []Match, weight float32) {
	for _, p := range postings {
		cosines[p.Index] += weight * p.Similarity
	}
}

// compareDense takes matrix products, a block of queries at a time.
func (x *Index) compareDense(queries []Vector, from, to int, use func(int, []float32)) {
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
		x.matrix.Apply(&out, &in, &scratch)
		for i := range some {
			use(from+i, out.Row(i))
		}
	}
}

// Nearest returns, for each query, up to k vectors with a positive cosine, best first.
func (x *Index) Nearest(queries []Vector, k int) [][]Match {
	all := make([][]Match, len(queries))
	x.Compare(queries, func(q int, cosines []float32) { all[q] = Best(cosines, k) })
	return all
}

// Closest returns, for each query, the [Highest] of its cosines.
func (x *Index) Closest(queries []Vector) []Match {
	all := make([]Match, len(queries))
	x.Compare(queries, func(q int, cosines []float32) { all[q] = Highest(cosines) })
	return all
}

// Neighbours returns each vector's k nearest among the others. Among thousands
// of word vectors it is an estimate, which leaves out each one's commonest terms.
func Neighbours(vectors []Vector, k int) [][]Match {
	x := NewIndex(vectors)
	queries, leftOut := make([]Vector, len(vectors)), make([]float32, len(vectors))
	parallel.Each(len(vectors), func(i int) { queries[i], leftOut[i] = x.shorten(vectors[i]) })
	all := make([][]Match, len(vectors))
	x.Compare(queries, func(q int, cosines []float32) {
		cosines[q] = 0
		all[q] = Best(cosines, k)
		for n := range all[q] {
			all[q][n].Similarity += leftOut[q]
		}
	})
	return all
}

// searchedPostings bounds the work of finding the neighbours of a vector of so many terms. Common
// terms have most of the postings, and do little to tell one neighbour from another.
func searchedPostings(terms int) int { return max(5000, 125*terms) }

// shorten returns the terms of an indexed vector that say most for their postings, in no
// order, and about how much the others add to its cosine with an average vector.
func (x *Index) shorten(v Vector) (short Vector, leftOut float32) {
	type term struct {
		dim           int32
		weight, worth float32
	}
	terms, postings := make([]term, len(v.Dims)), 0
	for n, d := range v.Dims {
		w := v.Values[n]
		terms[n] = term{d, w, w * w * w / float32(len(x.postings[d]))}
		postings += len(x.postings[d])
	}
	most := searchedPostings(len(terms))
	if postings <= most {
		return v, 0
	}
	slices.SortFunc(terms, func(a, b term) int { return cmp.Compare(b.worth, a.worth) })
	short = Vector{make([]int32, 0, len(terms)), make([]float32, 0, len(terms))}
	postings = 0
	for _, t := range terms {
		holders := len(x.postings[t.dim])
		if postings < most {
			short.Dims = append(short.Dims, t.dim)
			short.Values = append(short.Values, t.weight)
		} else {
			leftOut += t.weight * t.weight * float32(holders) / float32(x.size)
		}
		postings += holders
	}
	return short, leftOut
}
