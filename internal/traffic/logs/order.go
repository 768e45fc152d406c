package logs

import (
	"cmp"
	"slices"
	"time"
)

// Dashboards export the newest row first, and a turn can be linked only to one that came before it.

// outOfOrder reports whether a batch shows that the turns of conversations come out of order:
// one has a lower number than the last of its conversation, or most are older than the one before.
func outOfOrder(parts []part) bool {
	places := map[string]float64{}
	var last time.Time
	older := 0
	for i := range parts {
		p := &parts[i]
		if !p.chat || p.turns != nil || p.role > roleCase {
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
func sortTurns(queue []*trace) {
	isTurn := func(t *trace) bool { return t.whole != nil && t.whole.chat && t.whole.turns == nil }
	turns := slices.DeleteFunc(slices.Clone(queue), func(t *trace) bool { return !isTurn(t) })
	timed := !slices.ContainsFunc(turns, func(t *trace) bool { return t.whole.Time.IsZero() })
	slices.SortStableFunc(turns, func(x, y *trace) int {
		a, b := x.whole, y.whole
		if timed && !a.Time.Equal(b.Time) {
			return a.Time.Compare(b.Time)
		}
		return cmp.Or(cmp.Compare(a.place, b.place), len(a.History)-len(b.History), a.carried-b.carried)
	})
	for i, t := range queue {
		if isTurn(t) {
			queue[i], turns = turns[0], turns[1:]
		}
	}
}
