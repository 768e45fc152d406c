#include "go_asm.h"
#include "textflag.h"

#define FLOAT_TILE ·floatTileAVX512
#define SPREAD ·spreadAVX512
#define QUANTIZE ·quantizeAVX512
#define GELU ·geluAVX512
#define ADD_NORM ·addNormAVX512
#define SOFTMAX ·softmaxAVX512

#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7
#define V8 Z8
#define V9 Z9
#define V10 Z10
#define V11 Z11
#define V12 Z12
#define V13 Z13
#define V14 Z14
#define V15 Z15

#define WIDTH 64
#define FOLD(op) \
	VSHUFF32X4 $0x4e, Z0, Z0, Z1; op Z1, Z0, Z0; VSHUFF32X4 $0xb1, Z0, Z0, Z1; op Z1, Z0, Z0; \
	VPERMILPS $0x4e, Z0, Z1; op Z1, Z0, Z0; VPERMILPS $0xb1, Z0, Z1; op Z1, Z0, Z0
#define NARROW(dst) VPMOVDB Z0, dst
#define WIDE_BUTTERFLIES(v) \
	VSHUFF32X4 $0xb1, v, v, Z14; VFMADD213PS Z14, Z10, v; VSHUFF32X4 $0x4e, v, v, Z14; VFMADD213PS Z14, Z11, v
#define SECOND_VECTOR(t, r) MOVQ floatTile_bPanel(t), r

#include "vector_amd64.h"

// The int tile is four panels wide, and keeps its 24 sums in Z8 to Z31.
#define WIDE_ROWS(row) \
	row((SI), Z8, Z9, Z10, Z11); row((SI)(DX*1), Z12, Z13, Z14, Z15); row((SI)(DX*2), Z16, Z17, Z18, Z19); \
	row((R8), Z20, Z21, Z22, Z23); row((R8)(DX*1), Z24, Z25, Z26, Z27); row((R8)(DX*2), Z28, Z29, Z30, Z31)

#define PANEL(i) (i*panelScale__size)
#define INT_START(a, c0, c1, c2, c3) \
	START_ROW; START(PANEL(0), c0); START(PANEL(1), c1); START(PANEL(2), c2); START(PANEL(3), c3)
#define INT_STEP(a, c0, c1, c2, c3) \
	VPBROADCASTD a, Z4; VPDPBUSD Z0, Z4, c0; VPDPBUSD Z1, Z4, c1; VPDPBUSD Z2, Z4, c2; VPDPBUSD Z3, Z4, c3
#define INT_FINISH(a, c0, c1, c2, c3) \
	FINISH_ROW; FINISH(PANEL(0), c0, 0); FINISH(PANEL(1), c1, 64); FINISH(PANEL(2), c2, 128); FINISH(PANEL(3), c3, 192); \
	LEAQ (DI)(R9*4), DI

TEXT ·intTileAVX512(SB), NOSPLIT, $0-8
	MOVQ   t+0(FP), AX
	INT_ENTER
	WIDE_ROWS(INT_START)
	IMUL3Q $16, DX, R12 // bytes in a panel
	IMUL3Q $48, DX, R13

step:
	VMOVDQU32 (BX), Z0
	VMOVDQU32 (BX)(R12*1), Z1
	VMOVDQU32 (BX)(R12*2), Z2
	VMOVDQU32 (BX)(R13*1), Z3
	WIDE_ROWS(INT_STEP)
	INT_NEXT(step)
	WIDE_ROWS(INT_FINISH)
	VZEROUPPER
	RET
