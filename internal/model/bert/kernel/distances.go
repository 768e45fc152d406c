package kernel

// Distances is the part of DeBERTa's attention that knows where tokens are: a
// query and a key for each distance from a query to a key.
type Distances struct {
	longest int
	keys    Matrix // a row for each distance, from -longest up
	queries Matrix // a column for each
}

// NewDistances takes the query and the key of each distance from a row of qkv, which is as in [Attention.Apply].
func NewDistances(qkv *Matrix, longest int, rowOf func(distance int) int) *Distances {
	d, hidden, count := &Distances{longest: longest}, qkv.cols/3, 2*longest+1
	d.keys.Resize(count, hidden)
	d.queries.Resize(hidden, count)
	for i := range count {
		row := qkv.Row(rowOf(i - longest))
		copy(d.keys.Row(i), row[hidden:])
		for j, q := range row[:hidden] {
			d.queries.Row(j)[i] = q
		}
	}
	return d
}

// scoreBlock is where one head's scores for a block of queries are.
type scoreBlock struct {
	keys                  []float32 // the head's part of the sequence's first key
	keyStride             int
	offset, size          int // of the head within a row
	n, from, count, width int // the sequence's length; the block's first query, its size, and its width as stored
}

// add adds to each score the query's product with the distance's key, and the key's with the distance's query.
func (d *Distances) add(s *Scratch, b scoreBlock) {
	nearest, span := d.longest-(b.from+b.count-1), b.n+b.count-1
	s.byQuery = sized(s.byQuery, (span+tileRows)*b.width)
	s.multiply(floatTile{
		a: d.keys.data[nearest*d.keys.stride+b.offset:], aRow: d.keys.stride, aStep: 1,
		b: s.queries, bPanel: panel, bStep: b.width,
		c: s.byQuery, cRow: b.width, steps: b.size,
	}, span, b.count)

	wide := roundUp(span, best().floatCols)
	s.byKey = sized(s.byKey, (b.n+tileRows)*wide)
	s.multiply(floatTile{
		a: b.keys, aRow: b.keyStride, aStep: 1,
		b: d.queries.data[b.offset*d.queries.stride+nearest:], bPanel: panel, bStep: d.queries.stride,
		c: s.byKey, cRow: wide, steps: b.size,
	}, b.n, span)

	for key := range b.n {
		scores, byKey := s.scores[key*b.width:][:b.count], s.byKey[key*wide:]
		for i := range scores {
			distance := key - i + b.count - 1
			scores[i] += s.byQuery[distance*b.width+i] + byKey[distance]
		}
	}
}
