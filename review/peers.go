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
	Number int `json:"number"` // from 1 to 9; it stays the same while the contract is edited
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

// peers are what a card is compared with: the visible golden cases, the other cards, and the log.
type peers struct {
	golden, waiting []*casefile.Case
	byIntent        map[string]*peerGroup
	all             *peerGroup
	words           similar.Words

	library   *contract.Library // nil until a card needs it
	exchanges int               // in the cached log
}

// A peerGroup is the golden cases of one intent, or of all.
type peerGroup struct {
	cases  []*casefile.Case
	uses   map[casefile.Assertion]int
	index  *similar.Index   // nil until a card needs it
	recent []*casefile.Case // accepted in this review, newest first
}

func newPeers(report *gate.Report, view *holdout.View, entries []*entry) *peers {
	p := &peers{byIntent: map[string]*peerGroup{}}
	for _, item := range report.Golden() {
		if item.IsCase() && !view.Hides(item) {
			p.golden = append(p.golden, item.Case)
		}
	}
	slices.SortStableFunc(p.golden, func(a, b *casefile.Case) int { return cmp.Compare(b.Source.Count, a.Source.Count) })
	p.all = &peerGroup{cases: p.golden}
	for _, c := range p.golden {
		own := p.of(c.Intent)
		own.cases = append(own.cases, c)
		for _, a := range c.Assertions {
			own.uses[a]++
		}
	}
	for _, e := range entries {
		if e.item.IsCase() && !e.golden {
			p.waiting = append(p.waiting, e.item.Case)
			p.noteDecision(e)
		}
	}
	if len(p.golden) > 0 {
		p.words = similar.Learn(inputs(p.golden), inputs(p.waiting))
	}
	return p
}

func (p *peers) of(intent string) *peerGroup {
	if p.byIntent[intent] == nil {
		p.byIntent[intent] = &peerGroup{uses: map[casefile.Assertion]int{}}
	}
	return p.byIntent[intent]
}

func inputs(cases []*casefile.Case) []string {
	texts := make([]string, len(cases))
	for i, c := range cases {
		texts[i] = c.Input
	}
	return texts
}

// noteDecision lets the other cards of an intent learn from one that is accepted.
func (p *peers) noteDecision(e *entry) {
	own := p.of(e.item.Intent)
	own.recent = slices.DeleteFunc(own.recent, func(c *casefile.Case) bool { return c.ID == e.item.ID })
	if e.state == Accepted && e.item.IsCase() && e.item.Intent != "" {
		own.recent = slices.Insert(own.recent[:min(len(own.recent), maxRecent-1)], 0, e.item.Case)
	}
}

// evidence returns what is known about a case beyond its own file.
func (q *queue) evidence(c *casefile.Case) contract.Evidence {
	if q.peers.library == nil {
		q.readLog()
	}
	evidence := q.peers.library.Evidence(c)
	recent := q.peers.of(c.Intent).recent
	isRecent := func(peer *casefile.Case) bool {
		return slices.ContainsFunc(recent, func(other *casefile.Case) bool { return other.ID == peer.ID })
	}
	peers := slices.Concat(recent, slices.DeleteFunc(evidence.Peers, isRecent))
	evidence.Peers = slices.DeleteFunc(peers, func(peer *casefile.Case) bool { return peer.ID == c.ID })
	return evidence
}

// readLog reads the cached log once. If that fails, the person is told, and a card still has its own logged answer.
func (q *queue) readLog() {
	p := q.peers
	records, err := q.src.Traffic.Records()
	if err == nil {
		p.library, err = contract.NewLibrary(slices.Concat(p.golden, p.waiting), records)
	}
	if err == nil {
		err = records.Heads(0, func(_ int, head corpus.Head) error {
			p.exchanges += max(1, head.Count)
			return nil
		})
	}
	if err != nil {
		q.broken = append(q.broken, err.Error())
		p.library, _ = contract.NewLibrary(slices.Concat(p.golden, p.waiting), nil) // only records can fail
	}
}

// offers numbers the suggestions for a card. Taking one must not give another its key, so each keeps its number.
func (p *peers) offers(e *entry, evidence contract.Evidence) []Offer {
	c := e.item.Case
	suggested := contract.Suggest(c, evidence)
	for _, a := range suggested {
		if len(e.offered) < maxOffers && !slices.Contains(e.offered, a) {
			e.offered = append(e.offered, a)
		}
	}
	offers := []Offer{}
	for i, a := range e.offered {
		if slices.Contains(suggested, a) && !slices.Contains(c.Assertions, a) {
			offers = append(offers, Offer{clauseOf(a), i + 1, p.of(c.Intent).uses[a]})
		}
	}
	return offers
}

func (p *peers) similar(c *casefile.Case) []Precedent {
	from := p.all
	if len(from.cases) > maxCompared {
		from = p.of(c.Intent)
	}
	if from.index == nil {
		from.index = p.words.Index(inputs(from.cases[:min(len(from.cases), maxCompared)]))
	}
	found := []Precedent{}
	for _, match := range from.index.Nearest(c.Input, func(at int) bool { return from.cases[at].ID != c.ID }) {
		other := from.cases[match.At]
		found = append(found, Precedent{other.ID, display.Line(other.Input, titleWidth), clausesOf(other.Assertions)})
	}
	return found
}
