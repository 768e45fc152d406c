package logs

import (
	"cmp"
	"slices"
	"time"
)

// Dashboards export the newest row first, and a turn can be linked only to one that came before it.

// isTurn reports whether p is one turn that other rows may go on with.
func (p *part) isTurn() bool { return p != nil && p.chat && p.turns == nil && p.role.isWhole() }

// outOfOrder reports whether a batch shows that the turns of conversations come out of order:
// one has a lower number than the last of its conversation, or most are older than the one before.
func outOfOrder(parts []part) bool {
	places := map[string]float64{}
	var last time.Time
	older := 0
	for i := range parts {
		p := &parts[i]
		if !p.isTurn() {
			continue
		}
		if p.session != "" && p.place < places[p.session] {
			return true
		}
		places[p.session] = p.place
		if !last.IsZero() && !p.Time.IsZero() {
			older += last.Compare(p.Time)
		}
		last = p.Time
	}
	return older > 0
}

// sortTurns puts the queued rows that are turns in the order in which they happened. The others keep their places.
func sortTurns(queue []waiting) {
	var turns []*part
	for _, w := range queue {
		if w.part.isTurn() {
			turns = append(turns, w.part)
		}
	}
	timed := every(turns, func(p *part) bool { return !p.Time.IsZero() })
	slices.SortStableFunc(turns, func(a, b *part) int {
		if timed && !a.Time.Equal(b.Time) {
			return a.Time.Compare(b.Time)
		}
		return cmp.Or(cmp.Compare(a.place, b.place), len(a.History)-len(b.History), a.carried-b.carried)
	})
	for i, w := range queue {
		if w.part.isTurn() {
			queue[i].part = turns[0]
			turns = turns[1:]
		}
	}
}
