package selection

import (
	"math"
	"slices"
)

// A lazyMax gives out members, the one with the highest score first. A score
// must never rise, so a member is scored anew only if its last score could win.
type lazyMax struct {
	among []*member
	last  []float32
	score func(*member) float32
}

func newLazyMax(among []*member, score func(*member) float32) *lazyMax {
	return &lazyMax{among, slices.Repeat([]float32{math.MaxFloat32}, len(among)), score}
}

// take returns the first of the best members that are left, or nil.
func (c *lazyMax) take() *member {
	const taken = -math.MaxFloat32
	best, highest := -1, float32(taken)
	for n, last := range c.last {
		if last <= highest {
			continue
		}
		c.last[n] = c.score(c.among[n])
		if c.last[n] > highest {
			best, highest = n, c.last[n]
		}
	}
	if best < 0 {
		return nil
	}
	c.last[best] = taken
	return c.among[best]
}
