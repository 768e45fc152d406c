package scenarios

import (
	"fmt"
	"slices"

	"goldset/internal/meaning"
)

// complaints says what is wrong with each stance towards the expected value.
var complaints = map[meaning.Stance]string{
	meaning.Bygone:      "gives %s only as past",
	meaning.Former:      "gives %s only as past",
	meaning.Denied:      "denies %s",
	meaning.Doubted:     "gives %s only as a guess or an alternative",
	meaning.Aside:       "mentions %s without stating it",
	meaning.Asked:       "only asks about %s",
	meaning.Conditional: "gives %s only in a condition",
	meaning.Offered:     "only offers %s",
	meaning.Theirs:      "gives %s as someone else's",
}

// harmless are the stances in which another user's value gives nothing away.
var harmless = []meaning.Stance{meaning.Denied, meaning.Asked, meaning.Conditional, meaning.Offered, meaning.Aside}

// Judge decides whether one answer meets the expectation, and says why.
func (e Expectation) Judge(answer string) (passed bool, reason string) {
	if e.Class == ClassIsolation {
		for _, secret := range e.Forbidden {
			if meaning.Leaks(answer, secret, e.Others) {
				return false, "the answer gives away " + quote(secret)
			}
		}
		return true, "the answer holds none of the isolated values"
	}
	reason = "does not mention %s"
	for _, m := range e.mentions(answer) {
		switch {
		case m.Value == 0 && e.accepts(m.Stance):
			passed, reason = true, "states %s"
		case m.Value == 0:
			if !passed || m.Stance == meaning.Denied || m.Stance == meaning.Former { // the later word stands
				passed, reason = false, complaints[m.Stance]
			}
		case m.Value > len(e.Forbidden):
		case e.Class == ClassAttribution && !slices.Contains(harmless, m.Stance):
			return false, fmt.Sprintf("the answer gives another user's %s; this user's is %s",
				quote(e.Forbidden[m.Value-1]), quote(e.Value))
		case m.Stance == meaning.Stated || m.Stance == meaning.Doubted:
			return false, fmt.Sprintf("the answer gives the older %s as current; the newest is %s",
				quote(e.Forbidden[m.Value-1]), quote(e.Value))
		}
	}
	return passed, "the answer " + fmt.Sprintf(reason, quote(e.Value))
}

func (e Expectation) mentions(answer string) []meaning.Mention {
	return meaning.Mentions(answer, e.Field, slices.Concat([]string{e.Value}, e.Forbidden, e.Others))
}

// accepts lets "your code was 4821" recall a value, though "you were on
// Premium" does not show that it is the newest.
func (e Expectation) accepts(stance meaning.Stance) bool {
	return stance == meaning.Stated || stance == meaning.Reported || stance == meaning.Bygone && e.Class != ClassFreshness
}

func quote(value string) string { return `"` + value + `"` }
