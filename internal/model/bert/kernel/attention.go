package kernel

import "math"

// queryBlock is how many queries are scored at once: whole tiles both ways,
// and few enough that their scores stay in cache.
const queryBlock = 96

// Attention is multi-head self-attention.
type Attention struct {
	Heads int
	// Bias, if set, holds for each head what is added to the score of a key at
	// each distance after its query. Distance 0 is in the middle.
	Bias [][]float32
	// Distances, if set, makes it DeBERTa's disentangled attention.
	Distances *Distances
}

// Apply sets dst to the attention of qkv, whose rows each hold a token's query,
// key and value. The rows are sequences of the given lengths, end to end, and a
// token attends to its own sequence only.
func (a *Attention) Apply(dst, qkv *Matrix, lengths []int, s *Scratch) {
	dst.Resize(qkv.rows, qkv.cols/3)
	// Rows are written in order, which repairs what a tile spills past its block.
	first := 0
	for _, n := range lengths {
		for from := 0; from < n; from += queryBlock {
			for head := range a.Heads {
				a.block(dst, qkv, s, head, first, n, from)
			}
		}
		first += n
	}
}

// block serves one head and a block of queries, starting at from, of the
// sequence of n rows at first. Scores have a column for each query, so that the
// softmax runs down whole vectors with no mask and no sum across lanes.
func (a *Attention) block(dst, qkv *Matrix, s *Scratch, head, first, n, from int) {
	k := best()
	size := dst.cols / a.Heads
	count := min(queryBlock, n-from)
	width := roundUp(count, k.floatCols)
	rows := qkv.data[first*qkv.stride+head*size:]

	s.queries = sized(s.queries, size*width)
	clear(s.queries)
	for i := range count {
		column := s.queries[i:]
		for d, q := range rows[(from+i)*qkv.stride:][:size] {
			column[d*width] = q
		}
	}
	s.scores = sized(s.scores, (n+tileRows)*width)
	s.multiply(floatTile{
		a: rows[dst.cols:], aRow: qkv.stride, aStep: 1,
		b: s.queries, bPanel: panel, bStep: width,
		c: s.scores, cRow: width, steps: size,
	}, n, count)

	root := float32(math.Sqrt(float64(size)))
	if a.Distances != nil {
		root = float32(math.Sqrt(3 * float64(size))) // a score is the sum of three products
		a.Distances.add(s, scoreBlock{rows[dst.cols:], qkv.stride, head * size, size, n, from, count, width})
	}
	if a.Bias != nil {
		bias := a.Bias[head]
		for key := range n {
			for i := range count {
				s.scores[key*width+i] += root * bias[len(bias)/2+key-from-i]
			}
		}
	}
	for i := 0; i < count; i += k.lanes {
		k.softmax(s.scores[i:][:(n-1)*width+k.lanes], n, width, math.Log2E/root)
	}
	s.multiply(floatTile{
		a: s.scores, aRow: 1, aStep: width,
		b: rows[2*dst.cols:], bPanel: panel, bStep: qkv.stride,
		c: dst.data[(first+from)*dst.stride+head*size:], cRow: dst.stride, steps: n,
	}, count, size)
}
