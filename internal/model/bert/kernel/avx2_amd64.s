#include "go_asm.h"
#include "textflag.h"

#define FLOAT_TILE ·floatTileAVX2
#define SPREAD ·spreadAVX2
#define QUANTIZE ·quantizeAVX2
#define GELU ·geluAVX2
#define ADD_NORM ·addNormAVX2
#define SOFTMAX ·softmaxAVX2

#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9
#define V10 Y10
#define V11 Y11
#define V12 Y12
#define V13 Y13
#define V14 Y14
#define V15 Y15

#define WIDTH 32
#define FOLD(op) \
	VPERM2F128 $1, Y0, Y0, Y1; op Y1, Y0, Y0; \
	VPERMILPS $0x4e, Y0, Y1; op Y1, Y0, Y0; VPERMILPS $0xb1, Y0, Y1; op Y1, Y0, Y0
#define NARROW(dst) \
	VPSLLD $24, Y0, Y0; VPSRAD $24, Y0, Y0; VEXTRACTI128 $1, Y0, X1; \
	VPACKSSDW X1, X0, X0; VPACKSSWB X0, X0, X0; VMOVQ X0, dst
#define WIDE_BUTTERFLIES(v) VPERM2F128 $1, v, v, Y14; VFMADD213PS Y14, Y10, v
#define SECOND_VECTOR(t, r) MOVQ $8, r

#include "vector_amd64.h"

#define INT_START(a, c0, c1) START_ROW; START(0, c0); START(32, c1)
#define INT_FINISH(a, c0, c1) FINISH_ROW; FINISH(0, c0, 0); FINISH(32, c1, 32); LEAQ (DI)(R9*4), DI

// VPMADDUBSW saturates on a full unsigned byte. Moving each weight's sign to
// the activation keeps both factors within 127, and the sums exact.
#define WEIGHTS(at) VMOVDQU at(BX), Y0; VPABSB Y0, Y1
#define DOT(a, c) VPBROADCASTD a, Y2; VPSIGNB Y0, Y2, Y2; VPMADDUBSW Y2, Y1, Y2; VPMADDWD Y3, Y2, Y2; VPADDD Y2, c, c
#define LEFT_STEP(a, c0, c1) DOT(a, c0)
#define RIGHT_STEP(a, c0, c1) DOT(a, c1)

TEXT ·intTileAVX2(SB), NOSPLIT, $0-8
	MOVQ     t+0(FP), AX
	INT_ENTER
	SIX_ROWS(INT_START)
	VPCMPEQW Y3, Y3, Y3
	VPABSW   Y3, Y3     // ones

step:
	WEIGHTS(0); SIX_ROWS(LEFT_STEP)
	WEIGHTS(32); SIX_ROWS(RIGHT_STEP)
	INT_NEXT(step)
	SIX_ROWS(INT_FINISH)
	VZEROUPPER
	RET

// VEX_DOT is VPDPBUSD Yb, Y2, Yc in the AVX-VNNI encoding, which the assembler lacks.
#define VEX_DOT(b, c) BYTE $0xc4; BYTE $(0xe2^((c>>3)<<7)); BYTE $0x6d; BYTE $0x50; BYTE $(0xc0|((c&7)<<3)|b)
#define VEX_STEP(a, c0, c1) VPBROADCASTD a, Y2; VEX_DOT(0, c0); VEX_DOT(1, c1)

TEXT ·intTileAVXVNNI(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	INT_ENTER
	SIX_ROWS(INT_START)

step:
	VMOVDQU (BX), Y0
	VMOVDQU 32(BX), Y1
	VEX_STEP((SI), 4, 5); VEX_STEP((SI)(DX*1), 6, 7); VEX_STEP((SI)(DX*2), 8, 9)
	VEX_STEP((R8), 10, 11); VEX_STEP((R8)(DX*1), 12, 13); VEX_STEP((R8)(DX*2), 14, 15)
	INT_NEXT(step)
	SIX_ROWS(INT_FINISH)
	VZEROUPPER
	RET
