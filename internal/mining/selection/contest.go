package selection

import "math"

// A contest finds the member with the highest score, again and again. A score
// must never rise, so a member is scored anew only if its last score could win.
type contest struct {
	among []int
	last  []float32
	score func(*member) float32
}

func newContest(among []int, score func(*member) float32) *contest {
	c := &contest{among, make([]float32, len(among)), score}
	for n := range c.last {
		c.last[n] = math.MaxFloat32
	}
	return c
}

// winner returns the first of the best members that are not taken, or -1.
func (c *contest) winner(members []member) int {
	best, highest := -1, float32(-math.MaxFloat32)
	for n, last := range c.last {
		if last <= highest {
			continue
		}
		if m := &members[c.among[n]]; m.taken {
			c.last[n] = -math.MaxFloat32
		} else if c.last[n] = c.score(m); c.last[n] > highest {
			best, highest = c.among[n], c.last[n]
		}
	}
	return best
}
