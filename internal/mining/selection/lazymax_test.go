package selection

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"goldset/internal/testkit/property"
)

func TestLazyMaxAgreesWithScoringEveryone(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		members := make([]*member, 12)
		for i := range members {
			members[i] = &member{number: i, merit: float32(rapid.IntRange(-3, 3).Draw(t, "merit"))}
		}
		c, left := newLazyMax(members, func(m *member) float32 { return m.merit }), slices.Clone(members)
		for len(left) > 0 {
			want := slices.MaxFunc(left, func(a, b *member) int { return cmp.Compare(a.merit, b.merit) })
			if got := c.take(); got != want {
				t.Fatalf("got %v, want %v", got, want)
			}
			left = slices.DeleteFunc(left, func(m *member) bool { return m == want })
			members[rapid.IntRange(0, 11).Draw(t, "loser")].merit--
		}
		if got := c.take(); got != nil {
			t.Fatalf("got %v after all were taken", got)
		}
	})
}
