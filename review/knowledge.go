package review

import (
	"cmp"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/reviewing/similar"
	"goldset/internal/suite/contract"
	"goldset/internal/traffic/corpus"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
)

// Offer is an assertion that a card might take. A person accepts each one.
type Offer struct {
	Clause
	Golden int `json:"golden"` // how many golden cases of the card's intent have it
}

// Precedent is a golden case that resembles a card.
type Precedent struct {
	ID         string   `json:"id"`
	Title      string   `json:"title"`
	Assertions []Clause `json:"assertions"`
}

const (
	maxOffers = 9 // one for each digit key
	maxRecent = 8 // accepted cards of an intent that its other cards learn from
	// maxCompared bounds the golden cases that a card is compared with, so that
	// its cost does not grow with the set. A larger set is searched by intent.
	maxCompared = 128
)

// knowledge is what the log, the visible golden cases and the cards accepted so far can teach.
type knowledge struct {
	golden, waiting []*casefile.Case
	byIntent        map[string]*precedents
	all             *precedents
	words           similar.Words

	library   *contract.Library // nil until a card needs it
	exchanges int               // in the cached log
}

// precedents are the golden cases of one intent, or of all.
type precedents struct {
	cases  []*casefile.Case
	uses   map[casefile.Assertion]int
	index  *similar.Index   // nil until a card needs it
	recent []*casefile.Case // accepted in this review, newest first
}

func newKnowledge(report *gate.Report, view *holdout.View, entries []*entry) *knowledge {
	k := &knowledge{byIntent: map[string]*precedents{}}
	for _, item := range report.Golden() {
		if item.Case != nil && !view.Hides(item) {
			k.golden = append(k.golden, item.Case)
		}
	}
	slices.SortStableFunc(k.golden, func(a, b *casefile.Case) int { return cmp.Compare(b.Source.Count, a.Source.Count) })
	k.all = &precedents{cases: k.golden}
	for _, c := range k.golden {
		own := k.of(c.Intent)
		own.cases = append(own.cases, c)
		for _, a := range c.Assertions {
			own.uses[a]++
		}
	}
	for _, e := range entries {
		if e.item.Case != nil && !e.golden {
			k.waiting = append(k.waiting, e.item.Case)
			k.noteDecision(e)
		}
	}
	if len(k.golden) > 0 {
		k.words = similar.Learn(inputs(k.golden), inputs(k.waiting))
	}
	return k
}

func (k *knowledge) of(intent string) *precedents {
	if k.byIntent[intent] == nil {
		k.byIntent[intent] = &precedents{uses: map[casefile.Assertion]int{}}
	}
	return k.byIntent[intent]
}

func inputs(cases []*casefile.Case) []string {
	texts := make([]string, len(cases))
	for i, c := range cases {
		texts[i] = c.Input
	}
	return texts
}

// noteDecision lets the other cards of an intent learn from one that is accepted.
func (k *knowledge) noteDecision(e *entry) {
	own := k.of(e.item.Intent)
	own.recent = slices.DeleteFunc(own.recent, func(c *casefile.Case) bool { return c.ID == e.item.ID })
	if e.state == Accepted && e.item.Case != nil && e.item.Intent != "" {
		own.recent = slices.Insert(own.recent[:min(len(own.recent), maxRecent-1)], 0, e.item.Case)
	}
}

// evidence returns what is known about a case beyond its own file.
func (q *queue) evidence(c *casefile.Case) contract.Evidence {
	if q.known.library == nil {
		q.readLog()
	}
	evidence := q.known.library.Evidence(c)
	recent := q.known.of(c.Intent).recent
	isRecent := func(peer *casefile.Case) bool {
		return slices.ContainsFunc(recent, func(other *casefile.Case) bool { return other.ID == peer.ID })
	}
	peers := slices.Concat(recent, slices.DeleteFunc(evidence.Peers, isRecent))
	evidence.Peers = slices.DeleteFunc(peers, func(peer *casefile.Case) bool { return peer.ID == c.ID })
	return evidence
}

// readLog reads the cached log once. If that fails, the person is told, and a card still has its own logged answer.
func (q *queue) readLog() {
	k := q.known
	records, err := q.src.Traffic.Records()
	if err == nil {
		k.library, err = contract.NewLibrary(slices.Concat(k.golden, k.waiting), records)
	}
	if err == nil {
		err = records.Heads(0, func(_ int, head corpus.Head) error {
			k.exchanges += max(1, head.Count)
			return nil
		})
	}
	if err != nil {
		q.broken = append(q.broken, err.Error())
		k.library, _ = contract.NewLibrary(slices.Concat(k.golden, k.waiting), nil) // only records can fail
	}
}

func (k *knowledge) offers(c *casefile.Case, evidence contract.Evidence) []Offer {
	offers := []Offer{}
	for _, a := range contract.Suggest(c, evidence) {
		if len(offers) < maxOffers && !slices.Contains(c.Assertions, a) {
			offers = append(offers, Offer{clauseOf(a), k.of(c.Intent).uses[a]})
		}
	}
	return offers
}

func (k *knowledge) similar(c *casefile.Case) []Precedent {
	from := k.all
	if len(from.cases) > maxCompared {
		from = k.of(c.Intent)
	}
	if from.index == nil {
		from.index = k.words.Index(inputs(from.cases[:min(len(from.cases), maxCompared)]))
	}
	found := []Precedent{}
	for _, match := range from.index.Nearest(c.Input, func(at int) bool { return from.cases[at].ID != c.ID }) {
		other := from.cases[match.At]
		found = append(found, Precedent{other.ID, display.Line(other.Input, titleWidth), clausesOf(other.Assertions)})
	}
	return found
}
