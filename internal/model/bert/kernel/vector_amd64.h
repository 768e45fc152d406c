// The routines that differ between AVX2 and AVX-512 only in the width of a
// vector. The including file defines their names, the registers V0 to V15, and:
//
//	WIDTH               bytes in a vector
//	FOLD(op)            op across the lanes of V0, into every lane; spoils V1
//	NARROW(dst)         stores the low byte of each lane of V0; spoils V1
//	WIDE_BUTTERFLIES(v) the stages of SPREAD between the 128-bit parts of v
//	SECOND_VECTOR(t, r) r = floats from a float tile's first vector of b to its second

#define CONSTANT(i, v) VBROADCASTSS ·approximations+(4*i)(SB), v
#define ZERO(v) VXORPS v, v, v

// EACH_VECTOR starts AX on a row of CX floats, and NEXT_VECTOR moves it along.
#define EACH_VECTOR XORQ AX, AX
#define NEXT_VECTOR(label) ADDQ $(WIDTH/4), AX; CMPQ AX, CX; JLT label

// HORNER is sum = sum*x + constant i. It spoils V3.
#define HORNER(i, x, sum) CONSTANT(i, V3); VFMADD213PS V3, x, sum

// EXP2 is V0 = 2^V1, with constant 12 in V15. It spoils V1 to V3.
#define EXP2 \
	VADDPS V15, V1, V2; VSUBPS V15, V2, V0; VSUBPS V0, V1, V1; \
	CONSTANT(0, V0); HORNER(1, V1, V0); HORNER(2, V1, V0); HORNER(3, V1, V0); HORNER(4, V1, V0); \
	VPSLLD $23, V2, V2; VPADDD V2, V0, V0

// A tile's six rows of a are at SI and R8 (three rows on), DX bytes apart.
#define SIX_ROWS(row) \
	row((SI), V4, V5); row((SI)(DX*1), V6, V7); row((SI)(DX*2), V8, V9); \
	row((R8), V10, V11); row((R8)(DX*1), V12, V13); row((R8)(DX*2), V14, V15)

#define FLOAT_ZERO(a, c0, c1) ZERO(c0); ZERO(c1)
#define FLOAT_STEP(a, c0, c1) VBROADCASTSS a, V2; VFMADD231PS V0, V2, c0; VFMADD231PS V1, V2, c1
#define FLOAT_STORE(a, c0, c1) VMOVUPS c0, (DI); VMOVUPS c1, WIDTH(DI); LEAQ (DI)(CX*4), DI

TEXT FLOAT_TILE(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	MOVQ floatTile_a(AX), SI
	MOVQ floatTile_aRow(AX), DX
	MOVQ floatTile_aStep(AX), R9
	MOVQ floatTile_b(AX), BX
	MOVQ floatTile_bStep(AX), R10
	MOVQ floatTile_steps(AX), CX
	SECOND_VECTOR(AX, R11)
	SHLQ $2, DX
	LEAQ (DX)(DX*2), R8
	ADDQ SI, R8
	SIX_ROWS(FLOAT_ZERO)

step:
	VMOVUPS (BX), V0
	VMOVUPS (BX)(R11*4), V1
	SIX_ROWS(FLOAT_STEP)
	LEAQ    (SI)(R9*4), SI
	LEAQ    (R8)(R9*4), R8
	LEAQ    (BX)(R10*4), BX
	DECQ    CX
	JNZ     step

	MOVQ floatTile_c(AX), DI
	MOVQ floatTile_cRow(AX), CX
	SIX_ROWS(FLOAT_STORE)
	VZEROUPPER
	RET

#define EIGHT_VECTORS(do) do(0, V0); do(1, V1); do(2, V2); do(3, V3); do(4, V4); do(5, V5); do(6, V6); do(7, V7)
#define SPREAD_LOAD(i, v) \
	VMOVUPS (i*WIDTH)(SI)(AX*4), v; \
	VPERMILPS $0xb1, v, V14; VFMADD213PS V14, V8, v; VPERMILPS $0x4e, v, V14; VFMADD213PS V14, V9, v; WIDE_BUTTERFLIES(v)
#define SPREAD_STORE(i, v) VMOVUPS v, (i*WIDTH)(DI)(AX*4); VMINPS v, V12, V12; VMAXPS v, V13, V13
#define BUTTERFLY(a, b) VSUBPS b, a, V14; VADDPS b, a, a; VMOVAPS V14, b

TEXT SPREAD(SB), NOSPLIT, $0-56
	MOVQ    dst_base+0(FP), DI
	MOVQ    x_base+24(FP), SI
	MOVQ    x_len+32(FP), CX
	VMOVUPS ·butterflies+0(SB), V8
	VMOVUPS ·butterflies+64(SB), V9
	VMOVUPS ·butterflies+128(SB), V10
	VMOVUPS ·butterflies+192(SB), V11
	ZERO(V12); ZERO(V13)
	EACH_VECTOR

block:
	EIGHT_VECTORS(SPREAD_LOAD)
	BUTTERFLY(V0, V1); BUTTERFLY(V2, V3); BUTTERFLY(V4, V5); BUTTERFLY(V6, V7)
	BUTTERFLY(V0, V2); BUTTERFLY(V1, V3); BUTTERFLY(V4, V6); BUTTERFLY(V5, V7)
	BUTTERFLY(V0, V4); BUTTERFLY(V1, V5); BUTTERFLY(V2, V6); BUTTERFLY(V3, V7)
	EIGHT_VECTORS(SPREAD_STORE)
	ADDQ $(7*WIDTH/4), AX
	NEXT_VECTOR(block)

	VMOVAPS V12, V0
	FOLD(VMINPS)
	VMOVSS  X0, lo+48(FP)
	VMOVAPS V13, V0
	FOLD(VMAXPS)
	VMOVSS  X0, hi+52(FP)
	VZEROUPPER
	RET

TEXT QUANTIZE(SB), NOSPLIT, $0-56
	MOVQ         dst_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	VBROADCASTSS mul+48(FP), V2
	VBROADCASTSS zero+52(FP), V3
	EACH_VECTOR

convert:
	VMULPS    (SI)(AX*4), V2, V0
	VCVTPS2DQ V0, V0
	VPADDD    V3, V0, V0
	NARROW((DI)(AX*1))
	NEXT_VECTOR(convert)
	VZEROUPPER
	RET

// GELU is max(x, 0) - |x| * tail(|x|).
TEXT GELU(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	CONSTANT(11, V14); CONSTANT(12, V15); ZERO(V13)
	EACH_VECTOR

activate:
	VMAXPS       (SI)(AX*4), V13, V4
	VSUBPS       (SI)(AX*4), V13, V5
	VMAXPS       V4, V5, V5
	VMINPS       V14, V5, V5
	CONSTANT(5, V1); HORNER(6, V5, V1); HORNER(7, V5, V1); HORNER(8, V5, V1); HORNER(9, V5, V1); HORNER(10, V5, V1)
	EXP2
	VFNMADD231PS V0, V5, V4
	VMOVUPS      V4, (SI)(AX*4)
	NEXT_VECTOR(activate)
	VZEROUPPER
	RET

TEXT ADD_NORM(SB), NOSPLIT, $0-100
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	MOVQ         y_base+24(FP), DI
	MOVQ         gain_base+48(FP), R8
	MOVQ         bias_base+72(FP), R9
	VBROADCASTSS x_len+8(FP), V4
	VCVTDQ2PS    V4, V4
	ZERO(V0)
	EACH_VECTOR

sum:
	VMOVUPS (SI)(AX*4), V1
	VADDPS  (DI)(AX*4), V1, V1
	VMOVUPS V1, (SI)(AX*4)
	VADDPS  V1, V0, V0
	NEXT_VECTOR(sum)
	FOLD(VADDPS)
	VDIVPS  V4, V0, V5       // the mean
	ZERO(V0)
	EACH_VECTOR

squares:
	VSUBPS       (SI)(AX*4), V5, V1
	VFMADD231PS  V1, V1, V0
	NEXT_VECTOR(squares)
	FOLD(VADDPS)
	VBROADCASTSS eps+96(FP), V1
	VFMADD231PS  V4, V1, V0
	VDIVPS       V0, V4, V0
	VSQRTPS      V0, V0             // 1 / the standard deviation
	EACH_VECTOR

scale:
	VMOVUPS     (SI)(AX*4), V1
	VSUBPS      V5, V1, V1
	VMULPS      (R8)(AX*4), V0, V2
	VFMADD213PS (R9)(AX*4), V2, V1
	VMOVUPS     V1, (SI)(AX*4)
	NEXT_VECTOR(scale)
	VZEROUPPER
	RET

#define EACH_ROW MOVQ x_base+0(FP), SI; MOVQ rows+24(FP), CX
#define NEXT_ROW(label) LEAQ (SI)(DX*4), SI; DECQ CX; JNZ label

TEXT SOFTMAX(SB), NOSPLIT, $0-44
	MOVQ         stride+32(FP), DX
	VBROADCASTSS scale+40(FP), V6
	CONSTANT(12, V15); CONSTANT(13, V14); ZERO(V5)
	EACH_ROW
	VMOVUPS      (SI), V4

top:
	VMAXPS (SI), V4, V4
	NEXT_ROW(top)
	EACH_ROW

raise:
	VMOVUPS (SI), V1
	VSUBPS  V4, V1, V1
	VMULPS  V6, V1, V1
	VMAXPS  V14, V1, V1
	EXP2
	VMOVUPS V0, (SI)
	VADDPS  V0, V5, V5
	NEXT_ROW(raise)
	VDIVPS  V6, V6, V0
	VDIVPS  V5, V0, V5  // 1 / the sum
	EACH_ROW

share:
	VMULPS  (SI), V5, V0
	VMOVUPS V0, (SI)
	NEXT_ROW(share)
	VZEROUPPER
	RET

// INT_ENTER loads an int tile from AX: rows as SIX_ROWS wants them, b in BX,
// c in DI with R9 floats a row, and the scales of rows and columns in R10 and R11.
#define INT_ENTER \
	MOVQ intTile_a(AX), SI; MOVQ intTile_depth(AX), DX; LEAQ (DX)(DX*2), R8; ADDQ SI, R8; \
	MOVQ intTile_b(AX), BX; MOVQ intTile_c(AX), DI; MOVQ intTile_cRow(AX), R9; \
	MOVQ intTile_rows(AX), R10; MOVQ intTile_cols(AX), R11; MOVQ R10, R12; MOVQ DX, CX
#define INT_NEXT(label) ADDQ $4, SI; ADDQ $4, R8; ADDQ $64, BX; SUBQ $4, CX; JNZ label

// A sum starts at what cancels its row's zero point, which START_ROW puts in V0.
#define START_ROW VPBROADCASTD rowScale_negZero(R12), V0; ADDQ $rowScale__size, R12
#define START(col, c) VPMULLD (col+panelScale_sum)(R11), V0, c

// FINISH scales a sum by its row (in V0) and column, adds the bias and stores it.
#define FINISH_ROW VBROADCASTSS rowScale_scale(R10), V0; ADDQ $rowScale__size, R10
#define FINISH(col, c, at) \
	VCVTDQ2PS c, c; VMULPS (col+panelScale_scale)(R11), V0, V1; \
	VFMADD213PS (col+panelScale_bias)(R11), V1, c; VMOVUPS c, at(DI)
