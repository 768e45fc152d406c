package kernel

import "golang.org/x/sys/cpu"

// accelerated lists the instruction sets that this processor runs, best first.
func accelerated() []*isa {
	x := &cpu.X86
	if !x.HasAVX2 || !x.HasFMA {
		return nil
	}
	avx2 := &isa{
		name: "avx2", lanes: 8, floatCols: 16, intCols: 16,
		floatTile: floatTileAVX2, intTile: intTileAVX2,
		spread: spreadAVX2, quantize: quantizeAVX2, gelu: geluAVX2, addNorm: addNormAVX2, softmax: softmaxAVX2,
	}
	sets := []*isa{avx2}
	if x.HasAVXVNNI {
		vnni := *avx2
		vnni.name, vnni.intTile = "avx-vnni", intTileAVXVNNI
		vnni.unsigned = 128
		sets = append([]*isa{&vnni}, sets...)
	}
	if x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VNNI {
		sets = append([]*isa{{
			name: "avx512-vnni", lanes: 16, floatCols: 32, intCols: 64, unsigned: 128,
			floatTile: floatTileAVX512, intTile: intTileAVX512,
			spread: spreadAVX512, quantize: quantizeAVX512, gelu: geluAVX512, addNorm: addNormAVX512, softmax: softmaxAVX512,
		}}, sets...)
	}
	return sets
}

func floatTileAVX2(t *floatTile)
func intTileAVX2(t *intTile)
func intTileAVXVNNI(t *intTile)
func spreadAVX2(dst, x []float32) (lo, hi float32)
func quantizeAVX2(dst []int8, x []float32, mul float32, zero int32)
func geluAVX2(x []float32)
func addNormAVX2(x, y, gain, bias []float32, eps float32)
func softmaxAVX2(x []float32, rows, stride int, scale float32)

func floatTileAVX512(t *floatTile)
func intTileAVX512(t *intTile)
func spreadAVX512(dst, x []float32) (lo, hi float32)
func quantizeAVX512(dst []int8, x []float32, mul float32, zero int32)
func geluAVX512(x []float32)
func addNormAVX512(x, y, gain, bias []float32, eps float32)
func softmaxAVX512(x []float32, rows, stride int, scale float32)
