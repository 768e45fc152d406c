package kernel

import "math"

// A Linear is a dense layer with its weights packed for the tile kernels.
type Linear struct {
	in, out int

	floats, bias []float32 // at full precision

	ints []int8 // quantised
	cols []panelScale
}

// NewLinear packs a layer at full precision. weights holds one row for each
// element of bias, and is not kept.
func NewLinear(weights, bias []float32) *Linear {
	l := &Linear{in: len(weights) / len(bias), out: len(bias), bias: bias}
	l.floats = make([]float32, roundUp(l.out, widest)*l.in)
	for j := range l.out {
		column := l.floats[j/panel*panel*l.in+j%panel:]
		for i, w := range weights[j*l.in:][:l.in] {
			column[i*panel] = w
		}
	}
	return l
}

// NewQuantized is [NewLinear] with 8-bit weights, scaled for each output.
// Inputs are quantised as they arrive, scaled for each row.
//
// An encoder's activations have a few huge values, which would leave the rest
// few of the 256 steps. So inputs and weights are both rotated first, which
// spreads those values over their neighbours and leaves the products the same.
func NewQuantized(weights, bias []float32) *Linear {
	k := best()
	l := &Linear{in: len(weights) / len(bias), out: len(bias)}
	l.ints = make([]int8, roundUp(l.out, widest)*l.in)
	l.cols = make([]panelScale, roundUp(l.out, widest)/panel)
	q, row := make([]int8, l.in), make([]float32, l.in)
	for j := range l.out {
		lo, hi := k.spread(row, weights[j*l.in:][:l.in])
		scale := max(hi, -lo, tiny) / 127
		k.quantize(q, row, 1/scale, 0)

		column, sum := l.ints[j/panel*panel*l.in+j%panel*4:], int32(0)
		for i := 0; i < len(q); i += 4 {
			step := [4]int8(q[i:])
			*(*[4]int8)(column[i*panel:]) = step
			sum += int32(step[0]) + int32(step[1]) + int32(step[2]) + int32(step[3])
		}
		p := &l.cols[j/panel]
		p.sum[j%panel], p.bias[j%panel] = sum, bias[j]
		p.scale[j%panel] = scale / float32(8*k.lanes) // what spreading both sides gains
	}
	return l
}

// tiny is the least range that is quantised, so that a row of zeros has a scale.
const tiny = 1e-12

// Apply sets dst to the layer's output for each row of src.
func (l *Linear) Apply(dst, src *Matrix, s *Scratch) { l.apply(dst, src, s, false) }

// ApplyAfterGELU is [Linear.Apply] on the GELU of src, which it overwrites. A row
// is activated and quantised in one visit, while it is in the nearest cache.
func (l *Linear) ApplyAfterGELU(dst, src *Matrix, s *Scratch) { l.apply(dst, src, s, true) }

func (l *Linear) apply(dst, src *Matrix, s *Scratch, gelu bool) {
	k := best()
	dst.Resize(src.rows, l.out)
	if l.ints != nil {
		s.row = sized(s.row, l.in)
		s.scales = sized(s.scales, roundUp(src.rows, tileRows))
		s.quantized = sized(s.quantized, len(s.scales)*l.in)
	}
	for i := range src.rows {
		row := src.Row(i)[:l.in]
		if gelu {
			k.gelu(row)
		}
		if l.ints != nil {
			s.scales[i] = k.quantizeRow(s.quantized[i*l.in:][:l.in], row, s.row)
		}
	}
	if l.ints != nil {
		l.multiplyQuantized(dst, s)
		return
	}
	s.multiply(floatTile{
		a: src.data, aRow: src.stride, aStep: 1,
		b: l.floats, bPanel: panel * l.in, bStep: panel,
		c: dst.data, cRow: dst.stride, steps: l.in,
	}, src.rows, l.out)
	for i := range dst.rows {
		row := dst.Row(i)
		for j, b := range l.bias {
			row[j] += b
		}
	}
}

// quantizeRow maps x to -127 to 127 with 0 exact. The AVX2 kernel negates
// bytes and so cannot take -128; rounding both ends outwards costs one more step.
func (k *isa) quantizeRow(dst []int8, x, spread []float32) rowScale {
	lo, hi := k.spread(spread, x)
	scale := max(hi-lo, tiny) / 253
	zero := int32(math.RoundToEven(float64(-lo/scale))) - 127 + k.unsigned
	k.quantize(dst, spread, 1/scale, zero)
	return rowScale{scale, -zero}
}

func (l *Linear) multiplyQuantized(dst *Matrix, s *Scratch) {
	k, t := best(), &s.intTile
	t.depth, t.cRow = l.in, dst.stride
	for j := 0; j < l.out; j += k.intCols {
		t.b = l.ints[j*l.in:][:k.intCols*l.in]
		t.cols = l.cols[j/panel:][:k.intCols/panel]
		for i := 0; i < dst.rows; i += tileRows {
			t.a = s.quantized[i*l.in:][:tileRows*l.in]
			t.rows = s.scales[i:][:tileRows]
			t.c = dst.data[i*dst.stride+j:][:(tileRows-1)*dst.stride+k.intCols]
			k.intTile(t)
		}
	}
}
