package review

import (
	"cmp"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/mining/vectors"
	"goldset/internal/trust/gate"
)

// Offer is an assertion that another case of the same intent has.
type Offer struct {
	Clause
	Golden int `json:"golden"` // how many golden cases have it; 0 if it comes from a card accepted in this review
}

// Precedent is a golden case that resembles a card.
type Precedent struct {
	ID         string   `json:"id"`
	Title      string   `json:"title"`
	Assertions []Clause `json:"assertions"`
}

const (
	maxOffers     = 9 // one for each digit key
	maxSimilar    = 3
	minSimilarity = 0.3
	// maxCompared bounds the golden cases that a card is compared with, so that
	// its cost does not grow with the set. A larger set is searched by intent.
	maxCompared = 128
	maxLearnt   = 2000 // of the cards, and of the golden cases, that word weights are learnt from
)

// precedents is what the visible golden cases, and the cards accepted so far, can teach.
type precedents struct {
	words    *vectors.Lexicon
	all      *pool // nil if there are too many golden cases
	byIntent map[string]*pool
	accepted map[string][]casefile.Assertion // by intent, newest first
}

type pool struct {
	cases  []*casefile.Case
	common []commonAssertion
	index  *vectors.Index
}

type commonAssertion struct {
	casefile.Assertion
	cases int
}

func newPrecedents(report *gate.Report, queue []*entry) *precedents {
	p := &precedents{all: &pool{}, byIntent: map[string]*pool{}, accepted: map[string][]casefile.Assertion{}}
	// The cards' words are learnt too, or a few golden cases would resemble every card by their grammar alone.
	var texts []string
	for i, e := range queue {
		if i < maxLearnt {
			texts = append(texts, e.item.Text())
		}
		p.byIntent[e.item.Intent] = &pool{}
		if e.state == Accepted && e.item.Case != nil {
			p.noteAccepted(e.item.Case)
		}
	}
	for _, item := range report.Golden() {
		if item.Case == nil || report.Trust.Hides(item) {
			continue
		}
		p.all.cases = append(p.all.cases, item.Case)
		if own := p.byIntent[item.Intent]; own != nil {
			own.cases = append(own.cases, item.Case)
		}
	}
	if len(p.all.cases) == 0 {
		return p
	}
	p.words = vectors.Learn(append(texts, inputs(p.all.cases, maxLearnt)...))
	if len(p.all.cases) > maxCompared {
		p.all = nil
	} else {
		p.all.learn(p.words)
	}
	for _, own := range p.byIntent {
		if own.count(); p.all == nil {
			own.learn(p.words)
		}
	}
	return p
}

func (p *pool) count() {
	at := map[casefile.Assertion]int{}
	for _, c := range p.cases {
		for _, a := range c.Assertions {
			if _, known := at[a]; !known {
				at[a], p.common = len(p.common), append(p.common, commonAssertion{Assertion: a})
			}
			p.common[at[a]].cases++
		}
	}
	slices.SortStableFunc(p.common, func(a, b commonAssertion) int { return cmp.Compare(b.cases, a.cases) })
}

// learn indexes the cases that stand for the most traffic.
func (p *pool) learn(words *vectors.Lexicon) {
	slices.SortStableFunc(p.cases, func(a, b *casefile.Case) int { return cmp.Compare(b.Source.Count, a.Source.Count) })
	if len(p.cases) > 0 {
		p.index = vectors.NewIndex(words.Vectors(inputs(p.cases, maxCompared)))
	}
}

func inputs(cases []*casefile.Case, limit int) []string {
	texts := make([]string, min(len(cases), limit))
	for i := range texts {
		texts[i] = cases[i].Input
	}
	return texts
}

func (p *precedents) noteAccepted(c *casefile.Case) {
	recent := slices.Concat(c.Assertions, p.accepted[c.Intent])
	p.accepted[c.Intent] = recent[:min(len(recent), maxOffers)]
}

// offers puts the commonest golden assertions first. A case with no intent gets none.
func (p *precedents) offers(c *casefile.Case) []Offer {
	offers := []Offer{}
	own := p.byIntent[c.Intent]
	if own == nil || c.Intent == "" {
		return offers
	}
	add := func(a casefile.Assertion, golden int) {
		clause := clauseOf(a)
		if len(offers) < maxOffers && !slices.Contains(c.Assertions, a) && !slices.ContainsFunc(offers, func(o Offer) bool { return o.Clause == clause }) {
			offers = append(offers, Offer{clause, golden})
		}
	}
	const goldenFirst = 6 // leaves room for what the person has just written
	for _, common := range own.common[:min(len(own.common), goldenFirst)] {
		add(common.Assertion, common.cases)
	}
	for _, a := range p.accepted[c.Intent] {
		add(a, 0)
	}
	return offers
}

func (p *precedents) similar(c *casefile.Case) []Precedent {
	similar := []Precedent{}
	from := cmp.Or(p.all, p.byIntent[c.Intent])
	if from == nil || from.index == nil {
		return similar
	}
	for _, match := range from.index.Nearest(p.words.Vectors([]string{c.Input}), maxSimilar)[0] {
		if other := from.cases[match.Index]; match.Similarity >= minSimilarity && other.ID != c.ID {
			similar = append(similar, Precedent{other.ID, display.Line(other.Input, titleWidth), Contract(other, nil)})
		}
	}
	return similar
}
