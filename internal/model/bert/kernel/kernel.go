// Package kernel is the arithmetic of a transformer encoder, in assembly for
// AVX2, AVX-512 and NEON and in plain Go for the rest.
//
// Every operation treats each row on its own and in a fixed order, so a row's
// result does not depend on the rows beside it.
package kernel

import "sync"

const (
	// RowAlign divides the length of any row that is normalised, activated or quantised.
	RowAlign = 128
	// HeadAlign divides the width of an attention head.
	HeadAlign = 32

	tileRows = 6  // rows that one call of a tile kernel computes
	panel    = 16 // columns stored together in packed weights: one cache line a step
	widest   = 64 // columns of the widest tile
)

// An isa is one instruction set's routines. The assembly checks no bounds:
// the callers in this package slice each argument to the extent it touches.
type isa struct {
	name string

	lanes     int   // floats in a vector
	floatCols int   // columns of a float tile
	intCols   int   // columns of an int tile
	unsigned  int32 // 128 if intTile reads its left operand as unsigned bytes

	floatTile func(t *floatTile)
	intTile   func(t *intTile)

	// spread stores the Walsh-Hadamard transform of each block of eight vectors
	// of x, and returns the least and greatest of the results and 0.
	spread func(dst, x []float32) (lo, hi float32)
	// quantize stores the low byte of round(x*mul) + zero.
	quantize func(dst []int8, x []float32, mul float32, zero int32)
	gelu     func(x []float32)
	// addNorm replaces x with the layer normalisation of x + y.
	addNorm func(x, y, gain, bias []float32, eps float32)
	// softmax normalises 2^(x*scale) down each of the first lanes columns.
	softmax func(x []float32, rows, stride int, scale float32)
}

// A floatTile is c = a × b for tileRows rows. Strides count floats.
type floatTile struct {
	a, b, c       []float32
	steps         int
	aRow, aStep   int
	bPanel, bStep int
	cRow          int
}

// An intTile is c = a × b + bias for tileRows rows of quantised operands.
type intTile struct {
	a     []int8 // rows of depth bytes
	b     []int8 // panels of depth/4 steps, each four bytes of every column
	c     []float32
	rows  []rowScale
	cols  []panelScale
	depth int
	cRow  int
}

// A rowScale says that a quantised q stands for (q - zero) * scale.
type rowScale struct {
	scale   float32
	negZero int32
}

type panelScale struct {
	sum   [panel]int32 // of the column's quantised weights
	scale [panel]float32
	bias  [panel]float32
}

// best is the fastest instruction set that this processor runs.
var best = sync.OnceValue(func() *isa { return append(accelerated(), portable())[0] })

// approximations holds the constants of the vector exponential and GELU, which
// the assembly reads by position. Both polynomials are minimax fits, highest
// power first.
var approximations = [...]float32{ //nolint:unused // read by the assembly
	// 0: 2^x on [-0.5, 0.5], to a relative 3e-6.
	0.00957011895, 0.0559179158, 0.240247449, 0.693121808, 0.999999261,
	// 5: log2 of the normal distribution's upper tail on [0, 6]; GELU comes out within 1e-6.
	-0.000478828133, 0.00712680336, -0.0519443728, -0.459848845, -1.15086369, -1.00002448,
	// 11: where that tail is cut off.
	6,
	// 12: adding this rounds a float to an integer, left in its low bits.
	3 << 22,
	// 13: the least exponent in a softmax, which keeps clear of slow subnormal numbers.
	-80,
}

// butterflies holds, for each stage of spread that is within a vector, the sign of each lane.
var butterflies = [4][16]float32{ //nolint:unused // read by the assembly
	{1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1},
	{1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1},
	{1, 1, 1, 1, -1, -1, -1, -1, 1, 1, 1, 1, -1, -1, -1, -1},
	{1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, -1, -1},
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// sized returns n elements, reusing s if it has room. The contents are stale.
func sized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}
