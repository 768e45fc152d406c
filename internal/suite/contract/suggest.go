package contract

import (
	"cmp"
	"slices"

	"goldset/casefile"
)

// maxOffers is the most assertions that are offered for one case.
const maxOffers = 6

// samples are the answers that offers are drawn from and tried on.
type samples struct {
	good, bad []casefile.Result
	graded    bool // a person called the good ones good; otherwise it is one logged answer that drew no complaint
}

func samplesOf(c *casefile.Case, evidence Evidence) samples {
	good, bad := graded(c)
	accepted, complained := evidence.ungraded(c)
	if len(good) > 0 {
		return samples{good, append(bad, complained...), true}
	}
	return samples{accepted[:min(1, len(accepted))], append(bad, complained...), false}
}

// offer is an assertion that might be suggested, and how it fared.
type offer struct {
	casefile.Assertion
	missed int // good answers that it fails
	caught int // bad answers that it fails
}

// Suggest returns the few assertions that best tell the case's good answers from
// its bad ones, best first. None fails a good example or contradicts the contract or an earlier one.
//
// With no examples it goes by the logged answers, of which those that drew a complaint count as bad.
func Suggest(c *casefile.Case, evidence Evidence) []casefile.Assertion {
	s := samplesOf(c, evidence)
	required, forbidden := claimOffers(c, s)
	// Of offers that fare alike the earlier wins: what an answer did, what other cases assert, what it said.
	offers := s.try(c, slices.Concat(
		callOffers(s), structureOffers(s), sharedByPeers(evidence.Peers), required, groundingOffers(c), forbidden,
	))
	slices.SortStableFunc(offers, func(a, b offer) int {
		return cmp.Or(cmp.Compare(a.missed, b.missed), cmp.Compare(b.caught, a.caught))
	})
	suggested := []casefile.Assertion{}
	for _, o := range offers {
		soFar := withContract(c, slices.Concat(c.Assertions, suggested))
		if len(suggested) < maxOffers && (o.missed == 0 || !s.graded) && !soFar.Conflicts(o.Assertion) {
			suggested = append(suggested, o.Assertion)
		}
	}
	return suggested
}

// BestForAnswer returns the first of the assertions about the answer that [Suggest] draws from the examples alone.
func BestForAnswer(c *casefile.Case) (casefile.Assertion, bool) {
	s := samplesOf(c, Evidence{})
	if len(s.bad) > 0 {
		return firstOf(Suggest(c, Evidence{}), readsAnswer)
	}
	required, _ := claimOffers(c, s) // with nothing to catch, the first that every good answer passes is the best
	return firstOf(append(structureOffers(s), required...), func(a casefile.Assertion) bool {
		return readsAnswer(a) && !slices.ContainsFunc(s.good, func(r casefile.Result) bool { return fails(c, a, r) })
	})
}

func firstOf(offers []casefile.Assertion, such func(casefile.Assertion) bool) (casefile.Assertion, bool) {
	if i := slices.IndexFunc(offers, such); i >= 0 {
		return offers[i], true
	}
	return casefile.Assertion{}, false
}

// try judges the samples by each assertion that the case does not have yet.
func (s samples) try(c *casefile.Case, candidates []casefile.Assertion) []offer {
	var offers []offer
	var all []casefile.Assertion
	for _, a := range candidates {
		if !slices.Contains(c.Assertions, a) && !slices.Contains(all, a) {
			offers, all = append(offers, offer{Assertion: a}), append(all, a)
		}
	}
	// They are judged as one contract, so that no_other_calls allows the calls on offer, and those expected already.
	for _, a := range c.Assertions {
		if a.Kind == casefile.ToolCalled {
			all = append(all, a)
		}
	}
	together := withContract(c, all)
	for n, answer := range slices.Concat(s.good, s.bad) {
		for i, verdict := range together.Verdicts(answer)[:len(offers)] {
			switch {
			case verdict.Status != casefile.Failed:
			case n < len(s.good):
				offers[i].missed++
			default:
				offers[i].caught++
			}
		}
	}
	return offers
}

func withContract(c *casefile.Case, assertions []casefile.Assertion) *casefile.Case {
	changed := *c
	changed.Assertions = assertions
	return &changed
}

// sharedByPeers returns the commonest assertions of some cases.
func sharedByPeers(peers []*casefile.Case) []casefile.Assertion {
	const most = 3
	counts := map[casefile.Assertion]int{}
	var shared []casefile.Assertion
	for _, peer := range peers {
		for _, a := range peer.Assertions {
			counts[a]++
			if counts[a] == 1 {
				shared = append(shared, a)
			}
		}
	}
	slices.SortStableFunc(shared, func(a, b casefile.Assertion) int { return counts[b] - counts[a] })
	return shared[:min(len(shared), most)]
}

func groundingOffers(c *casefile.Case) []casefile.Assertion {
	if len(c.Context)+len(c.ToolResults) == 0 {
		return nil
	}
	return valid(casefile.NewAssertion(casefile.Grounded, "true"))
}

// valid returns the assertion as a list, which is empty if logged text made no valid one.
func valid(a casefile.Assertion, err error) []casefile.Assertion {
	if err != nil {
		return nil
	}
	return []casefile.Assertion{a}
}
