package vectors

import (
	"sync"

	"goldset/internal/base/parallel"
)

// A Match is a vector of an [Index], and its cosine with a query.
type Match struct {
	Index      int32
	Similarity float32
}

// An Index compares a query with many vectors at once. It is safe for concurrent use.
type Index struct {
	size     int
	starts   []int32 // where each dimension's postings begin
	postings []Match
	dense    *denseIndex
	buffers  sync.Pool // of cosines
}

// NewIndex indexes vectors of one space.
func NewIndex(vectors []Vector) *Index {
	x := &Index{size: len(vectors)}
	dims := 0
	for _, v := range vectors {
		if v.Dims == nil && len(v.Values) > 0 {
			x.dense = newDenseIndex(vectors, len(v.Values))
			return x
		}
		if n := len(v.Dims); n > 0 {
			dims = max(dims, int(v.Dims[n-1])+1)
		}
	}
	next := make([]int32, dims+2)
	for _, v := range vectors {
		for _, d := range v.Dims {
			next[d+2]++
		}
	}
	for d := 1; d < len(next); d++ {
		next[d] += next[d-1]
	}
	x.postings = make([]Match, next[dims+1])
	for i, v := range vectors {
		for n, d := range v.Dims {
			x.postings[next[d+1]] = Match{int32(i), v.Values[n]}
			next[d+1]++
		}
	}
	x.starts = next[:dims+1]
	return x
}

// Compare calls use, from several goroutines, with each query's cosine with
// every indexed vector. The cosines are use's to change, until it returns.
func (x *Index) Compare(queries []Vector, use func(query int, cosines []float32)) {
	parallel.Ranges(len(queries), func(from, to int) {
		if x.dense != nil {
			x.dense.compare(queries, from, to, use)
			return
		}
		buffer, ok := x.buffers.Get().(*[]float32)
		if !ok {
			buffer = new(make([]float32, x.size))
		}
		defer x.buffers.Put(buffer)
		cosines := *buffer
		for q := from; q < to; q++ {
			clear(cosines)
			for n, d := range queries[q].Dims {
				if int(d)+1 < len(x.starts) {
					accumulate(cosines, x.postings[x.starts[d]:x.starts[d+1]], queries[q].Values[n])
				}
			}
			use(q, cosines)
		}
	})
}

//go:noinline
func accumulate(cosines []float32, postings []Match, weight float32) {
	for _, p := range postings {
		cosines[p.Index] += weight * p.Similarity
	}
}

// Nearest returns, for each query, up to k vectors with a positive cosine, best first.
func (x *Index) Nearest(queries []Vector, k int) [][]Match {
	all := make([][]Match, len(queries))
	x.Compare(queries, func(q int, cosines []float32) { all[q] = Best(cosines, k) })
	return all
}

// Neighbours returns each vector's k nearest among the others.
func Neighbours(vectors []Vector, k int) [][]Match {
	all := make([][]Match, len(vectors))
	NewIndex(vectors).Compare(vectors, func(q int, cosines []float32) {
		cosines[q] = 0
		all[q] = Best(cosines, k)
	})
	return all
}
