package web

import (
	"goldset/review/deck"
)

// claim is all the text of a row. JSON values are text in it, since a browser would round their long numbers.
type claim struct {
	Task     string       `json:"task"`
	Kind     deck.Kind    `json:"kind"`
	Title    string       `json:"title"`
	Claimed  string       `json:"claimed"`
	Question []deck.Part  `json:"question"`
	Output   deck.Part    `json:"output"`
	Fields   []deck.Field `json:"fields"`
}

func showClaim(row *deck.Row) claim {
	return claim{
		Task: row.Task, Kind: row.Kind, Title: row.Subject(), Claimed: row.Claimed(), Question: row.Question(),
		Output: deck.PartOf("output", row.Output), Fields: append([]deck.Field{}, row.Fields()...),
	}
}

// gradedCard is a [deck.Graded] whose claim is text.
type gradedCard struct {
	deck.Graded
	Claim claim       `json:"claim"`
	Own   *deck.Draft `json:"own"` // the person's own verdict

	From        string `json:"from,omitempty"` // of a regression
	To          string `json:"to,omitempty"`
	ModelLabel  string `json:"model_label,omitempty"` // where the model disagrees
	ModelReason string `json:"model_reason,omitempty"`
}

// A grader is the person at the page, by their name as a reviewer.
type grader string

func (s *Server) grader() grader {
	me, _ := s.set.Identity() // without one no verdict is the person's own, and the page says why they cannot sign
	return grader(me.Name)
}

func (me grader) own(opinions []deck.Opinion) *deck.Draft {
	for _, opinion := range opinions {
		if opinion.By == string(me) {
			return &opinion.Draft
		}
	}
	return nil
}

func (me grader) showGraded(g deck.Graded) gradedCard {
	return gradedCard{Graded: g, Claim: showClaim(g.Claim), Own: me.own(g.Verdicts)}
}

func (me grader) showAll(graded []deck.Graded) []gradedCard {
	cards := make([]gradedCard, len(graded))
	for i, g := range graded {
		cards[i] = me.showGraded(g)
	}
	return cards
}

type deckCard struct {
	ID      string       `json:"id"`
	Seal    string       `json:"seal"`
	Labels  []string     `json:"labels"`
	Claim   claim        `json:"claim"`
	Earlier *earlier     `json:"earlier"` // set if the card was dealt because it changed
	Draft   deck.Draft   `json:"draft"`
	Signed  *deck.Draft  `json:"signed"` // the person's own verdict; nobody else's is shown
	Similar []gradedCard `json:"similar"`
}

type earlier struct {
	Version string       `json:"version"`
	Label   string       `json:"label"`
	Output  deck.Part    `json:"output"`
	Fields  []deck.Field `json:"fields"`
}

func (me grader) showDeck(d *deck.Deck, review *deck.Review) object {
	cards := make([]deckCard, len(d.Claims))
	for i, card := range d.Claims {
		cards[i] = me.showCard(d, card)
	}
	return object{
		"review": review, "deck": d.ID, "version": d.Version, "versions": d.Versions, "newer": d.Newer, "cards": cards,
	}
}

func (me grader) showCard(d *deck.Deck, card deck.Card) deckCard {
	c := deckCard{
		ID: card.ID, Seal: card.Seal, Labels: card.Labels, Claim: showClaim(&card.Row),
		Draft: d.Drafts[card.ID], Signed: me.own(d.Graded[card.ID]), Similar: []gradedCard{},
	}
	if e := card.Earlier; e != nil {
		was := showClaim(&deck.Row{Kind: card.Kind, Output: e.Output})
		c.Earlier = &earlier{e.Version, e.Label, was.Output, was.Fields}
	}
	for _, similar := range d.Similar[card.ID] {
		if !card.Changed || similar.Claim.Subject() != card.Subject() { // the earlier output is on the card
			c.Similar = append(c.Similar, me.showGraded(similar.Graded))
		}
	}
	return c
}
