package kernel

import "golang.org/x/sys/cpu"

// accelerated lists the instruction sets that this processor runs, best first.
func accelerated() []*isa {
	neon := &isa{
		name: "neon", lanes: 4, floatCols: 16, intCols: 16,
		floatTile: floatTileNEON, intTile: intTileGo,
		spread: spreadNEON, quantize: quantizeNEON, gelu: geluNEON, addNorm: addNormNEON, softmax: softmaxNEON,
	}
	if !cpu.ARM64.HasASIMDDP {
		return []*isa{neon}
	}
	dot := *neon
	dot.name, dot.intTile = "neon-dotprod", intTileNEON
	return []*isa{&dot, neon}
}

func floatTileNEON(t *floatTile)
func intTileNEON(t *intTile)
func spreadNEON(dst, x []float32) (lo, hi float32)
func quantizeNEON(dst []int8, x []float32, mul float32, zero int32)
func geluNEON(x []float32)
func addNormNEON(x, y, gain, bias []float32, eps float32)
func softmaxNEON(x []float32, rows, stride int, scale float32)
