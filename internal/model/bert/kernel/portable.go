package kernel

import "math"

// portable runs anywhere, and defines what the assembly must compute.
func portable() *isa {
	return &isa{
		name: "portable", lanes: panel, floatCols: panel, intCols: panel,
		floatTile: floatTileGo, intTile: intTileGo,
		spread: spreadGo, quantize: quantizeGo, gelu: geluGo, addNorm: addNormGo, softmax: softmaxGo,
	}
}

func floatTileGo(t *floatTile) {
	for i := range tileRows {
		for j := 0; j < panel; j += 4 {
			var c0, c1, c2, c3 float32
			for step := range t.steps {
				a, b := t.a[i*t.aRow+step*t.aStep], t.b[step*t.bStep+j:][:4]
				c0, c1, c2, c3 = c0+a*b[0], c1+a*b[1], c2+a*b[2], c3+a*b[3]
			}
			*(*[4]float32)(t.c[i*t.cRow+j:]) = [4]float32{c0, c1, c2, c3}
		}
	}
}

// intTileGo takes two rows at a time, as the halves of one 64-bit product.
func intTileGo(t *intTile) {
	for i := 0; i < tileRows; i += 2 {
		var sums [panel]int64
		low, high := t.a[i*t.depth:][:t.depth], t.a[(i+1)*t.depth:][:t.depth]
		pair := func(d int) int64 { return int64(low[d]) + int64(high[d])<<32 }
		for d := 0; d < t.depth; d += 4 {
			a0, a1, a2, a3 := pair(d), pair(d+1), pair(d+2), pair(d+3)
			b := (*[4 * panel]int8)(t.b[d*panel:])
			for j := range sums {
				sums[j] += a0*int64(b[4*j]) + a1*int64(b[4*j+1]) + a2*int64(b[4*j+2]) + a3*int64(b[4*j+3])
			}
		}
		for j, both := range sums {
			t.store(i, j, int32(both))
			t.store(i+1, j, int32((both+1<<31)>>32))
		}
	}
}

func (t *intTile) store(i, j int, sum int32) {
	row, col := t.rows[i], &t.cols[0]
	t.c[i*t.cRow+j] = float32(sum+row.negZero*col.sum[j])*row.scale*col.scale[j] + col.bias[j]
}

func spreadGo(dst, x []float32) (lo, hi float32) {
	copy(dst, x)
	for half := 1; half < 8*panel; half *= 2 {
		for from := 0; from < len(dst); from += 2 * half {
			for i := from; i < from+half; i++ {
				dst[i], dst[i+half] = dst[i]+dst[i+half], dst[i]-dst[i+half]
			}
		}
	}
	for _, v := range dst {
		if v < lo {
			lo = v
		} else if v > hi {
			hi = v
		}
	}
	return lo, hi
}

func quantizeGo(dst []int8, x []float32, mul float32, zero int32) {
	for i, v := range x {
		dst[i] = int8(int32(math.RoundToEven(float64(v*mul))) + zero)
	}
}

func geluGo(x []float32) {
	for i, v := range x {
		x[i] = v / 2 * float32(1+math.Erf(float64(v)/math.Sqrt2))
	}
}

func addNormGo(x, y, gain, bias []float32, eps float32) {
	var mean, variance float32
	for i := range x {
		x[i] += y[i]
		mean += x[i]
	}
	mean /= float32(len(x))
	for _, v := range x {
		variance += (v - mean) * (v - mean)
	}
	scale := 1 / float32(math.Sqrt(float64(variance/float32(len(x))+eps)))
	for i, v := range x {
		x[i] = (v-mean)*scale*gain[i] + bias[i]
	}
}

func softmaxGo(x []float32, rows, stride int, scale float32) {
	for lane := range panel {
		column := x[lane:]
		top, sum := column[0], float32(0)
		for i := range rows {
			top = max(top, column[i*stride])
		}
		for i := range rows {
			column[i*stride] = float32(math.Exp2(float64((column[i*stride] - top) * scale)))
			sum += column[i*stride]
		}
		for i := range rows {
			column[i*stride] /= sum
		}
	}
}
