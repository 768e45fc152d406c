package kernel

// A Matrix is rows of floats whose storage is reused from one size to the next.
// The zero value is empty.
type Matrix struct {
	rows, cols int
	stride     int
	data       []float32 // has room for tiles that overhang the last row or column
}

// Resize sets the size and leaves the contents undefined.
func (m *Matrix) Resize(rows, cols int) {
	m.rows, m.cols, m.stride = rows, cols, roundUp(cols, widest)
	m.data = sized(m.data, (rows+tileRows)*m.stride)
}

// Row returns row i, in place.
func (m *Matrix) Row(i int) []float32 { return m.data[i*m.stride:][:m.cols] }

// A Norm is a layer normalisation.
type Norm struct {
	Gain, Bias []float32
	Epsilon    float32
}

// Add replaces each row of x with the normalised sum of it and that row of y.
func (n *Norm) Add(x, y *Matrix) {
	addNorm := best().addNorm
	for i := range x.rows {
		addNorm(x.Row(i), y.Row(i)[:x.cols], n.Gain[:x.cols], n.Bias[:x.cols], n.Epsilon)
	}
}

// Scratch is the working memory of one goroutine. The zero value is ready.
type Scratch struct {
	quantized       []int8
	scales          []rowScale
	row             []float32
	queries, scores []float32
	byQuery, byKey  []float32
	floatTile       floatTile
	intTile         intTile
}

// multiply computes the product that t describes for any number of rows and
// columns, both rounded up to whole tiles.
func (s *Scratch) multiply(t floatTile, rows, cols int) {
	k, tile := best(), &s.floatTile
	*tile = t
	aSize := (tileRows-1)*t.aRow + (t.steps-1)*t.aStep + 1
	bSize := (k.floatCols/panel-1)*t.bPanel + (t.steps-1)*t.bStep + panel
	cSize := (tileRows-1)*t.cRow + k.floatCols
	for j := 0; j < cols; j += k.floatCols {
		tile.b = t.b[j/panel*t.bPanel:][:bSize]
		for i := 0; i < rows; i += tileRows {
			tile.a = t.a[i*t.aRow:][:aSize]
			tile.c = t.c[i*t.cRow+j:][:cSize]
			k.floatTile(tile)
		}
	}
}
