package deck

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
)

// truth is the verdicts that stand for one review's tasks.
type truth struct {
	trust  *gate.Trust
	review *Review
	cards  map[string]*standing
	logged int // the most outputs that the task log had when any verdict was signed
}

// standing is the verdicts on one card that their signers have not corrected.
type standing struct {
	people, oracles []Verdict
	tasks           map[string]bool
}

// truth reads the signed verdicts. It fails if any signed file is damaged,
// since a figure that quietly left verdicts out would be wrong.
func (c *Curation) truth() (*truth, error) {
	trust, err := c.ledger.Trust()
	if err == nil {
		err = gate.Fail(trust.Problems)
	}
	if err != nil {
		return nil, err
	}
	return newTruth(trust, &c.Review, c.ledger.Notice), nil
}

func newTruth(trust *gate.Trust, review *Review, notice func(string)) *truth {
	t := &truth{trust: trust, review: review, cards: map[string]*standing{}}
	for _, batch := range trust.Verdicts {
		byPerson, by := batch.Tier == casefile.HumanConfirmed, trust.Chain.NameOf(batch.Signer)
		for _, field := range batch.Fields {
			if field.Key == loggedKey {
				logged, _ := strconv.Atoi(field.Value) // anything else counts as none
				t.logged = max(t.logged, logged)
			}
			if field.Key != verdictKey {
				continue
			}
			// A signed file can never be deleted, so a line that goldset did not write must not stop the review for good.
			if v, ok := parseVerdict(field.Value, byPerson); !ok {
				notice(batch.Fault(field.Line, "this is not a verdict, and is left out").Error())
			} else if v.By, v.batch = by, batch.Hash; review.covers(v.Task) {
				t.add(v, byPerson)
			}
		}
	}
	for _, card := range t.cards {
		card.people, card.oracles = uncorrected(card.people), uncorrected(card.oracles)
	}
	return t
}

func (t *truth) add(v Verdict, byPerson bool) {
	card := t.cards[v.Card]
	if card == nil {
		card = &standing{tasks: map[string]bool{}}
		t.cards[v.Card] = card
	}
	if card.tasks[v.Task] = true; byPerson {
		card.people = append(card.people, v)
	} else {
		card.oracles = append(card.oracles, v)
	}
}

// uncorrected drops each verdict that its own signer has superseded.
func uncorrected(verdicts []Verdict) []Verdict {
	if len(verdicts) < 2 {
		return verdicts
	}
	corrected := map[[2]string]bool{}
	for _, v := range verdicts {
		for _, batch := range v.Supersedes {
			corrected[[2]string{v.By, batch}] = true
		}
	}
	verdicts = slices.DeleteFunc(verdicts, func(v Verdict) bool { return corrected[[2]string{v.By, v.batch}] })
	slices.SortFunc(verdicts, func(a, b Verdict) int { return cmp.Or(strings.Compare(a.By, b.By), strings.Compare(a.batch, b.batch)) })
	return verdicts
}

// own returns a signer's standing verdicts on a card. There are several if they graded it on two branches.
func (t *truth) own(signer, id string, oracle bool) []Verdict {
	card := t.cards[id]
	if card == nil {
		return nil
	}
	verdicts := card.people
	if oracle {
		verdicts = card.oracles
	}
	return slices.DeleteFunc(slices.Clone(verdicts), func(v Verdict) bool { return v.By != signer })
}

func (t *truth) byPerson(id string) bool { return t.cards[id] != nil && len(t.cards[id].people) > 0 }

// shown reports whether a person has graded a card, and the locked holdout has not taken it since.
func (t *truth) shown(id string) bool { return t.byPerson(id) && !t.cards[id].row().inHoldout(t.trust) }

// deciding returns the verdicts that decide a card: people's if there are any,
// and otherwise oracles'. A model's count only while the review trusts it.
func (t *truth) deciding(id string) []Verdict {
	switch card := t.cards[id]; {
	case card == nil:
		return nil
	case len(card.people) > 0:
		return card.people
	case t.review.TrustReviewer:
		return card.oracles
	default:
		return slices.DeleteFunc(slices.Clone(card.oracles), func(v Verdict) bool { return v.Model != "" })
	}
}

// agreed returns the label that all the verdicts give, or "".
func agreed(verdicts []Verdict) string {
	if len(verdicts) == 0 || slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Label != verdicts[0].Label }) {
		return ""
	}
	return verdicts[0].Label
}

// settled returns the ids, in order, of the cards that people agree on and that may be shown.
func (t *truth) settled() (ids []string) {
	for id, card := range t.cards {
		if agreed(card.people) != "" && t.shown(id) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// graded returns a card that a person has graded.
func (t *truth) graded(id string) (*standing, error) {
	if !t.shown(id) {
		return nil, hint.With(fmt.Errorf("%w with a person's verdict: %s", ErrNoCard, id), "`goldset deck verdicts` lists them")
	}
	return t.cards[id], nil
}

// row returns the text of a card that a person has graded.
func (s *standing) row() *Row { return s.people[0].Claim }

// reason joins people's reasons.
func (s *standing) reason() string {
	var reasons []string
	for _, v := range s.people {
		if v.Reason != "" && !slices.Contains(reasons, v.Reason) {
			reasons = append(reasons, v.Reason)
		}
	}
	return strings.Join(reasons, "; ")
}

// wrongFields returns the fields that any person named.
func (s *standing) wrongFields() (fields []string) {
	for _, v := range s.people {
		fields = append(fields, v.Fields...)
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}
