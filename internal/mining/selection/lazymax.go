package selection

import "math"

// A lazyMax finds the member with the highest score, again and again. A score
// must never rise, so a member is scored anew only if its last score could win.
type lazyMax struct {
	among []int
	last  []float32
	score func(*member) float32
}

func newLazyMax(among []int, score func(*member) float32) *lazyMax {
	c := &lazyMax{among, make([]float32, len(among)), score}
	for n := range c.last {
		c.last[n] = math.MaxFloat32
	}
	return c
}

// best returns the first of the best members that are not taken, or -1.
func (c *lazyMax) best(members []member) int {
	best, highest := -1, float32(-math.MaxFloat32)
	for n, last := range c.last {
		if last <= highest {
			continue
		}
		c.last[n] = -math.MaxFloat32
		if m := &members[c.among[n]]; !m.taken {
			c.last[n] = c.score(m)
		}
		if c.last[n] > highest {
			best, highest = c.among[n], c.last[n]
		}
	}
	return best
}
