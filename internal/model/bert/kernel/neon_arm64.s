#include "go_asm.h"
#include "textflag.h"

// Instructions that the assembler lacks, on four 32-bit lanes. Operands are
// register numbers, and the destination is last.
#define OP(code, n, m, d) WORD $(code|((m)<<16)|((n)<<5)|(d))
#define ADD4(n, m, d) OP(0x4e20d400, n, m, d)
#define SUB4(n, m, d) OP(0x4ea0d400, n, m, d)
#define MUL4(n, m, d) OP(0x6e20dc00, n, m, d)
#define DIV4(n, m, d) OP(0x6e20fc00, n, m, d)
#define MAX4(n, m, d) OP(0x4e20f400, n, m, d)
#define MIN4(n, m, d) OP(0x4ea0f400, n, m, d)
#define FMA4(n, m, d) OP(0x4e20cc00, n, m, d)
#define FMS4(n, m, d) OP(0x4ea0cc00, n, m, d)
#define IMUL4(n, m, d) OP(0x4ea09c00, n, m, d)
#define COPY(n, d) OP(0x4ea01c00, n, n, d)
#define ZERO(d) OP(0x6e201c00, d, d, d)
#define ABS4(n, d) OP(0x4ea0f800, n, 0, d)
#define SQRT4(n, d) OP(0x6ea1f800, n, 0, d)
#define TO_FLOAT(n, d) OP(0x4e21d800, n, 0, d)
#define TO_INT(n, d) OP(0x4e21a800, n, 0, d)
#define MAX_ACROSS(n, d) OP(0x6e30f800, n, 0, d)
#define MIN_ACROSS(n, d) OP(0x6eb0f800, n, 0, d)
#define SUM_ACROSS(d) OP(0x6e20d400, d, d, d); OP(0x6e20d400, d, d, d)
#define SWAP_LANES(n, d) OP(0x4ea00800, n, 0, d)
#define SWAP_HALVES(n, d) OP(0x6e004000, n, n, d)
#define SDOT(n, m, lane, d) OP(0x4f80e000|((lane&1)<<21)|((lane>>1)<<11), n, m, d)

// A loop walks R0 along x and counts R2 down.
#define EACH_VECTOR MOVD x_base+0(FP), R0; MOVD x_len+8(FP), R2
#define EACH_ROW MOVD x_base+0(FP), R0; MOVD rows+24(FP), R2
#define NEXT(n, label) SUBS $n, R2; BGT label

// A tile keeps the sums of each of its six rows in four registers from V8 on.
#define SIX_ROWS(row) row(R4, 8); row(R5, 12); row(R6, 16); row(R7, 20); row(R8, 24); row(R9, 28)

// ROW_POINTERS points R5 to R9 at the rows after R4, which are R3 bytes apart.
#define ROW_POINTERS ADD R3, R4, R5; ADD R3, R5, R6; ADD R3, R6, R7; ADD R3, R7, R8; ADD R3, R8, R9

// STORE writes the four registers from c to R1, and moves R1 on by R3 bytes.
#define STORE(a, c) OP(0x4c802800, 1, 3, c)

#define FLOAT_ZERO(a, c) ZERO(c); ZERO(c+1); ZERO(c+2); ZERO(c+3)
#define FLOAT_STEP(a, c) VLD1R.P (a)(R10), [V4.S4]; FMA4(0, 4, c); FMA4(1, 4, c+1); FMA4(2, 4, c+2); FMA4(3, 4, c+3)
#define BYTES(field, r) MOVD field(R0), r; LSL $2, r

TEXT ·floatTileNEON(SB), NOSPLIT, $0-8
	MOVD t+0(FP), R0
	MOVD floatTile_a(R0), R4
	MOVD floatTile_b(R0), R1
	MOVD floatTile_steps(R0), R2
	BYTES(floatTile_aRow, R3); BYTES(floatTile_aStep, R10); BYTES(floatTile_bStep, R11)
	ROW_POINTERS
	SIX_ROWS(FLOAT_ZERO)

step:
	VLD1.P (R1)(R11), [V0.S4, V1.S4, V2.S4, V3.S4]
	SIX_ROWS(FLOAT_STEP)
	NEXT(1, step)

	MOVD floatTile_c(R0), R1
	BYTES(floatTile_cRow, R3)
	SIX_ROWS(STORE)
	RET

// ROW_SCALE loads the next rowScale at R10: its scale in V0, its negZero in V1.
#define ROW_SCALE VLD2R.P 8(R10), [V0.S4, V1.S4]
#define INT_START(a, c) ROW_SCALE; IMUL4(1, 4, c); IMUL4(1, 5, c+1); IMUL4(1, 6, c+2); IMUL4(1, 7, c+3)

// INT_STEP multiplies one step of b by one lane of the rows in V2 to V7.
#define DOTS(b, lane, c) \
	SDOT(b, 2, lane, c+8); SDOT(b, 3, lane, c+12); SDOT(b, 4, lane, c+16); \
	SDOT(b, 5, lane, c+20); SDOT(b, 6, lane, c+24); SDOT(b, 7, lane, c+28)
#define HALF_STEP(lane, c) VLD1.P 32(R1), [V0.B16, V1.B16]; DOTS(0, lane, c); DOTS(1, lane, c+1)
#define INT_STEP(lane) HALF_STEP(lane, 0); HALF_STEP(lane, 2)

#define FINISH(scale, at, c) \
	TO_FLOAT(c, 1); MUL4(0, scale, 2); FMOVQ (panelScale_bias+at)(R11), F3; FMA4(1, 2, 3); COPY(3, c)
#define INT_FINISH(a, c) \
	ROW_SCALE; FINISH(4, 0, c); FINISH(5, 16, c+1); FINISH(6, 32, c+2); FINISH(7, 48, c+3); STORE(a, c)

TEXT ·intTileNEON(SB), NOSPLIT, $0-8
	MOVD t+0(FP), R0
	MOVD intTile_a(R0), R4
	MOVD intTile_b(R0), R1
	MOVD intTile_depth(R0), R2
	MOVD intTile_rows(R0), R10
	MOVD intTile_cols(R0), R11
	MOVD R2, R3
	ROW_POINTERS
	VLD1 (R11), [V4.S4, V5.S4, V6.S4, V7.S4]
	SIX_ROWS(INT_START)

step:
	FMOVQ.P 16(R4), F2; FMOVQ.P 16(R5), F3; FMOVQ.P 16(R6), F4
	FMOVQ.P 16(R7), F5; FMOVQ.P 16(R8), F6; FMOVQ.P 16(R9), F7
	INT_STEP(0); INT_STEP(1); INT_STEP(2); INT_STEP(3)
	NEXT(16, step)

	MOVD intTile_c(R0), R1
	MOVD intTile_rows(R0), R10
	BYTES(intTile_cRow, R3)
	ADD  $panelScale_scale, R11, R2
	VLD1 (R2), [V4.S4, V5.S4, V6.S4, V7.S4]
	SIX_ROWS(INT_FINISH)
	RET

#define EIGHT_VECTORS(do) do(0); do(1); do(2); do(3); do(4); do(5); do(6); do(7)
#define WITHIN(v) SWAP_LANES(v, 14); FMA4(v, 8, 14); SWAP_HALVES(14, v); FMA4(14, 9, v)
#define BUTTERFLY(a, b) SUB4(a, b, 14); ADD4(a, b, a); COPY(14, b)
#define EXTREMES(v) MIN4(v, 12, 12); MAX4(v, 13, 13)

TEXT ·spreadNEON(SB), NOSPLIT, $0-56
	MOVD  dst_base+0(FP), R1
	MOVD  x_base+24(FP), R0
	MOVD  x_len+32(FP), R2
	MOVD  $·butterflies(SB), R3
	FMOVQ (R3), F8
	FMOVQ 64(R3), F9
	ZERO(12); ZERO(13)

block:
	VLD1.P 64(R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P 64(R0), [V4.S4, V5.S4, V6.S4, V7.S4]
	EIGHT_VECTORS(WITHIN)
	BUTTERFLY(0, 1); BUTTERFLY(2, 3); BUTTERFLY(4, 5); BUTTERFLY(6, 7)
	BUTTERFLY(0, 2); BUTTERFLY(1, 3); BUTTERFLY(4, 6); BUTTERFLY(5, 7)
	BUTTERFLY(0, 4); BUTTERFLY(1, 5); BUTTERFLY(2, 6); BUTTERFLY(3, 7)
	EIGHT_VECTORS(EXTREMES)
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R1)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R1)
	NEXT(32, block)

	MIN_ACROSS(12, 12); MAX_ACROSS(13, 13)
	FMOVS F12, lo+48(FP)
	FMOVS F13, hi+52(FP)
	RET

#define CONVERT(n, v) MUL4(n, 4, n); TO_INT(n, n); VADD V5.S4, v.S4, v.S4

TEXT ·quantizeNEON(SB), NOSPLIT, $0-56
	MOVD  dst_base+0(FP), R1
	MOVD  x_base+24(FP), R0
	MOVD  x_len+32(FP), R2
	FMOVS mul+48(FP), F4
	MOVW  zero+52(FP), R3
	VDUP  V4.S[0], V4.S4
	VDUP  R3, V5.S4

convert:
	VLD1.P 64(R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	CONVERT(0, V0); CONVERT(1, V1); CONVERT(2, V2); CONVERT(3, V3)
	VUZP1  V1.H8, V0.H8, V0.H8
	VUZP1  V3.H8, V2.H8, V2.H8
	VUZP1  V2.B16, V0.B16, V0.B16
	VST1.P [V0.B16], 16(R1)
	NEXT(16, convert)
	RET

// CONSTANTS spreads approximations[i] over V16+i.
#define CONSTANTS \
	MOVD $·approximations(SB), R3; \
	VLD4R.P 16(R3), [V16.S4, V17.S4, V18.S4, V19.S4]; VLD4R.P 16(R3), [V20.S4, V21.S4, V22.S4, V23.S4]; \
	VLD4R.P 16(R3), [V24.S4, V25.S4, V26.S4, V27.S4]; VLD2R (R3), [V28.S4, V29.S4]

// HORNER is d = sum*x + constant i.
#define HORNER(i, x, sum, d) COPY(16+i, d); FMA4(sum, x, d)

// EXP2 is V0 = 2^V1. It spoils V1 to V3.
#define EXP2 \
	ADD4(1, 28, 2); SUB4(2, 28, 0); SUB4(1, 0, 1); \
	HORNER(1, 1, 16, 3); HORNER(2, 1, 3, 0); HORNER(3, 1, 0, 3); HORNER(4, 1, 3, 0); \
	VSHL $23, V2.S4, V2.S4; VADD V2.S4, V0.S4, V0.S4

// GELU is max(x, 0) - |x| * tail(|x|).
TEXT ·geluNEON(SB), NOSPLIT, $0-24
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R2
	CONSTANTS
	ZERO(6)

activate:
	VLD1   (R0), [V4.S4]
	ABS4(4, 5); MIN4(5, 27, 5); MAX4(4, 6, 4)
	HORNER(6, 5, 21, 1); HORNER(7, 5, 1, 0); HORNER(8, 5, 0, 1); HORNER(9, 5, 1, 0); HORNER(10, 5, 0, 1)
	EXP2
	FMS4(0, 5, 4)
	VST1.P [V4.S4], 16(R0)
	NEXT(4, activate)
	RET

TEXT ·addNormNEON(SB), NOSPLIT, $0-100
	MOVD  y_base+24(FP), R1
	MOVD  gain_base+48(FP), R3
	MOVD  bias_base+72(FP), R4
	FMOVS eps+96(FP), F6
	VDUP  V6.S[0], V6.S4
	EACH_VECTOR
	VDUP  R2, V4.S4
	TO_FLOAT(4, 4); ZERO(5); ZERO(7)

sum:
	VLD1   (R0), [V0.S4]
	VLD1.P 16(R1), [V1.S4]
	ADD4(0, 1, 0); ADD4(5, 0, 5)
	VST1.P [V0.S4], 16(R0)
	NEXT(4, sum)
	SUM_ACROSS(5); DIV4(5, 4, 5) // the mean
	EACH_VECTOR

squares:
	VLD1.P 16(R0), [V0.S4]
	SUB4(0, 5, 0); FMA4(0, 0, 7)
	NEXT(4, squares)
	SUM_ACROSS(7); FMA4(4, 6, 7); DIV4(4, 7, 7); SQRT4(7, 7) // 1 / the standard deviation
	EACH_VECTOR

scale:
	VLD1   (R0), [V0.S4]
	VLD1.P 16(R3), [V1.S4]
	VLD1.P 16(R4), [V2.S4]
	SUB4(0, 5, 0); MUL4(1, 7, 1); FMA4(0, 1, 2)
	VST1.P [V2.S4], 16(R0)
	NEXT(4, scale)
	RET

TEXT ·softmaxNEON(SB), NOSPLIT, $0-44
	MOVD  stride+32(FP), R1
	LSL   $2, R1
	FMOVS scale+40(FP), F6
	VDUP  V6.S[0], V6.S4
	CONSTANTS
	ZERO(5)
	EACH_ROW
	VLD1  (R0), [V4.S4]

top:
	VLD1.P (R0)(R1), [V0.S4]
	MAX4(0, 4, 4)
	NEXT(1, top)
	EACH_ROW

raise:
	VLD1   (R0), [V1.S4]
	SUB4(1, 4, 1); MUL4(1, 6, 1); MAX4(1, 29, 1)
	EXP2
	ADD4(5, 0, 5)
	VST1.P [V0.S4], (R0)(R1)
	NEXT(1, raise)
	DIV4(6, 6, 0); DIV4(0, 5, 5) // 1 / the sum
	EACH_ROW

share:
	VLD1   (R0), [V0.S4]
	MUL4(0, 5, 0)
	VST1.P [V0.S4], (R0)(R1)
	NEXT(1, share)
	RET
