package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

// use makes k the instruction set in use until the test ends.
func use(tb testing.TB, k *isa) {
	old := best
	best = func() *isa { return k }
	tb.Cleanup(func() { best = old })
}

func forEachISA(t *testing.T, test func(t *testing.T, r *rand.Rand)) {
	for _, k := range append(accelerated(), portable()) {
		t.Run(k.name, func(t *testing.T) {
			use(t, k)
			test(t, rand.New(rand.NewPCG(1, 2)))
		})
	}
}

func normals(r *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(r.NormFloat64())
	}
	return x
}

// randomMatrix has NaN in all its slack, so a kernel that lets any in fails.
func randomMatrix(r *rand.Rand, rows, cols int) *Matrix {
	m := new(Matrix)
	m.Resize(rows, cols)
	for i := range m.data {
		m.data[i] = float32(math.NaN())
	}
	for i := range rows {
		copy(m.Row(i), normals(r, cols))
	}
	return m
}

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

func near(t *testing.T, got float32, want, tolerance float64, at ...int) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Fatalf("at %v: got %g, want %g within %g", at, got, want, tolerance)
	}
}

// The emulated run sets this, so that it cannot pass on the portable path alone.
func TestExpectedInstructionSet(t *testing.T) {
	want := os.Getenv("GOLDSET_TEST_KERNEL")
	if want == "" {
		t.Skip("GOLDSET_TEST_KERNEL is not set")
	}
	if best().name != want {
		t.Fatalf("running on %s, want %s", best().name, want)
	}
}

func TestLinear(t *testing.T) {
	forEachISA(t, func(t *testing.T, r *rand.Rand) {
		var s Scratch
		var full, quantized Matrix
		for _, size := range [][3]int{{1, 128, 3}, {6, 256, 64}, {13, 384, 160}, {7, 1536, 96}} {
			rows, in, out := size[0], size[1], size[2]
			x, weights, bias := randomMatrix(r, rows, in), normals(r, in*out), normals(r, out)
			clear(x.Row(rows / 2))
			clear(weights[:in])
			NewLinear(weights, bias).Apply(&full, x, &s)
			NewQuantized(weights, bias).Apply(&quantized, x, &s)
			for i := range rows {
				for j := range out {
					want := dot(x.Row(i), weights[j*in:]) + float64(bias[j])
					near(t, full.Row(i)[j], want, 1e-3, in, i, j)
					near(t, quantized.Row(i)[j], want, 0.05*math.Sqrt(float64(in)), in, i, j)
				}
			}
		}
	})
}

// Operands at the ends of their range are where 16-bit sums would saturate.
func TestIntTileIsExact(t *testing.T) {
	forEachISA(t, func(t *testing.T, r *rand.Rand) {
		const depth = 1024
		k := best()
		extreme := func() int8 { return []int8{127, 127, -127, int8(r.IntN(255) - 127)}[r.IntN(4)] }
		tile := intTile{
			a: make([]int8, tileRows*depth), b: make([]int8, k.intCols*depth), c: make([]float32, tileRows*k.intCols),
			rows: slices.Repeat([]rowScale{{1, -k.unsigned}}, tileRows), cols: make([]panelScale, k.intCols/panel),
			depth: depth, cRow: k.intCols,
		}
		want := make([]float64, len(tile.c))
		for d := range depth {
			var a [tileRows]int8
			for i := range a {
				a[i] = extreme()
				tile.a[i*depth+d] = int8(int32(a[i]) + k.unsigned)
			}
			for j := range k.intCols {
				b, col := extreme(), &tile.cols[j/panel]
				tile.b[j/panel*panel*depth+d/4*4*panel+j%panel*4+d%4] = b
				col.sum[j%panel] += int32(b)
				col.scale[j%panel] = 1
				for i := range a {
					want[i*k.intCols+j] += float64(a[i]) * float64(b)
				}
			}
		}
		k.intTile(&tile)
		for i := range want {
			near(t, tile.c[i], want[i], 0, i)
		}
	})
}

func TestAnOutlierDoesNotDrownItsRow(t *testing.T) {
	forEachISA(t, func(t *testing.T, r *rand.Rand) {
		const in, out = 384, 64
		x, weights := randomMatrix(r, 1, in), normals(r, in*out)
		x.Row(0)[7] = 60
		for j := range out {
			weights[j*in+7] = 0
		}
		var y Matrix
		NewQuantized(weights, make([]float32, out)).Apply(&y, x, new(Scratch))
		squares := 0.0
		for j, got := range y.Row(0) {
			squares += math.Pow(float64(got)-dot(x.Row(0), weights[j*in:]), 2)
		}
		// Steps of 60/253 would alone leave an error of 1.3.
		near(t, float32(math.Sqrt(squares/out)), 0, 0.9)
	})
}

func TestGELU(t *testing.T) {
	forEachISA(t, func(t *testing.T, _ *rand.Rand) {
		x := make([]float32, 4096)
		for i := range x {
			x[i] = float32(i-2048) / 128
		}
		x[0], x[1] = -1e9, 1e9
		y := slices.Clone(x)
		best().gelu(y)
		for i, v := range x {
			near(t, y[i], float64(v)/2*math.Erfc(-float64(v)/math.Sqrt2), 2e-6, i)
		}
	})
}

func TestNorm(t *testing.T) {
	forEachISA(t, func(t *testing.T, r *rand.Rand) {
		const cols = 384
		x, y := randomMatrix(r, 1, cols), randomMatrix(r, 1, cols)
		norm := Norm{normals(r, cols), normals(r, cols), 0.25}
		var sums [cols]float64
		var mean, variance float64
		for j := range sums {
			y.Row(0)[j] += 10
			sums[j] = float64(x.Row(0)[j] + y.Row(0)[j])
			mean += sums[j] / cols
		}
		for _, v := range sums {
			variance += (v - mean) * (v - mean) / cols
		}
		norm.Add(x, y)
		for j, v := range sums {
			near(t, x.Row(0)[j], (v-mean)/math.Sqrt(variance+0.25)*float64(norm.Gain[j])+float64(norm.Bias[j]), 1e-4, j)
		}
	})
}

func TestAttention(t *testing.T) {
	forEachISA(t, func(t *testing.T, r *rand.Rand) {
		const size, width, reach = 32, 64, 128
		lengths := []int{1, 5, 32, 2, 101, 17}
		qkv := randomMatrix(r, 158, 3*width)
		qkv.Row(3)[0] = 500 // scores far beyond the range of the exponential
		a := Attention{Heads: 2, Bias: [][]float32{normals(r, 2*reach+1), make([]float32, 2*reach+1)}}
		var got Matrix
		a.Apply(&got, qkv, lengths, new(Scratch))

		first := 0
		for _, n := range lengths {
			for i := range n {
				for head := range a.Heads {
					var want [size]float64
					total := 0.0
					for j := range n {
						other := qkv.Row(first + j)[head*size:]
						score := dot(qkv.Row(first + i)[head*size:][:size], other[width:]) / math.Sqrt(size)
						weight := math.Exp(score + float64(a.Bias[head][reach+j-i]))
						total += weight
						for d := range want {
							want[d] += weight * float64(other[2*width+d])
						}
					}
					for d := range want {
						near(t, got.Row(first + i)[head*size+d], want[d]/total, 1e-4, n, i, head, d)
					}
				}
			}
			first += n
		}
	})
}

func TestAttentionWithDistances(t *testing.T) {
	forEachISA(t, func(t *testing.T, r *rand.Rand) {
		const size, width, longest = 32, 64, 104
		for _, n := range []int{1, 7, longest} {
			qkv, byDistance := randomMatrix(r, n, 3*width), randomMatrix(r, 2*longest+1, 3*width)
			rowOf := func(distance int) int { return longest - distance }
			a := Attention{Heads: 2, Distances: NewDistances(byDistance, longest, rowOf)}
			var got Matrix
			a.Apply(&got, qkv, []int{n}, new(Scratch))
			for i := range n {
				const offset = size // of the second head
				query, want, total := qkv.Row(i)[offset:][:size], 0.0, 0.0
				for j := range n {
					key, distance := qkv.Row(j)[width+offset:][:size], byDistance.Row(rowOf(j - i))[offset:]
					weight := math.Exp((dot(query, key) + dot(query, distance[width:]) + dot(key, distance)) / math.Sqrt(3*size))
					want, total = want+weight*float64(qkv.Row(j)[2*width+offset]), total+weight
				}
				near(t, got.Row(i)[offset], want/total, 1e-4, n, i)
			}
		}
	})
}

func BenchmarkQuantized(b *testing.B) {
	const rows = 192
	for _, k := range append(accelerated(), portable()) {
		for _, size := range [][2]int{{384, 1536}, {3072, 768}} {
			b.Run(fmt.Sprint(k.name, size), func(b *testing.B) {
				use(b, k)
				r := rand.New(rand.NewPCG(1, 2))
				l, x := NewQuantized(normals(r, size[0]*size[1]), normals(r, size[1])), randomMatrix(r, rows, size[0])
				var y Matrix
				var s Scratch
				for b.Loop() {
					l.Apply(&y, x, &s)
				}
				b.ReportMetric(float64(2*rows*size[0]*size[1])*float64(b.N)/float64(b.Elapsed()), "Gop/s")
			})
		}
	}
}
