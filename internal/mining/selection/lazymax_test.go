package selection

import (
	"testing"

	"pgregory.net/rapid"

	"goldset/internal/testkit/property"
)

func TestLazyMaxAgreesWithScoringEveryone(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		members, among := make([]member, 12), make([]int, 12)
		for i := range members {
			members[i].merit, among[i] = float32(rapid.IntRange(-3, 3).Draw(t, "merit")), i
		}
		c := newLazyMax(among, func(m *member) float32 { return m.merit })
		for range len(members) + 1 {
			want := -1
			for i, m := range members {
				if !m.taken && (want < 0 || m.merit > members[want].merit) {
					want = i
				}
			}
			if got := c.best(members); got != want {
				t.Fatalf("got %d, want %d", got, want)
			}
			members[max(want, 0)].taken = true
			members[rapid.IntRange(0, 11).Draw(t, "loser")].merit--
		}
	})
}
