package web

import "goldset/review/deck"

// The page gets a deck's JSON values as text, since a browser would round their long numbers.
// deck.d.ts has the shape of each answer.

func showClaim(row *deck.Row) object {
	return object{
		"task": row.Task, "kind": row.Kind, "title": row.Subject(), "claimed": row.Claimed(),
		"question": row.Question(), "output": deck.PartOf("output", row.Output), "fields": fieldsOf(row),
	}
}

func fieldsOf(row *deck.Row) []deck.Field { return append([]deck.Field{}, row.Fields()...) }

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

func (me grader) showGraded(g deck.Graded) object {
	return object{
		"card": g.Card, "claim": showClaim(g.Claim), "labels": g.Labels, "label": g.Label,
		"verdicts": g.Verdicts, "own": me.own(g.Verdicts),
	}
}

func (me grader) showRegression(r deck.Regression) object {
	claim := showClaim(r.Claim)
	claim["claimed"] = r.Claimed
	card := me.showGraded(r.Graded)
	card["claim"] = claim
	card["from"], card["to"] = r.From, r.To
	return card
}

func (me grader) showMiss(miss deck.Miss) object {
	card := me.showGraded(miss.Graded)
	card["model_label"], card["model_reason"] = miss.ModelLabel, miss.ModelReason
	return card
}

// showCard gives the person's own verdict on an open card, and nobody else's.
func (me grader) showCard(d *deck.Deck, card deck.Card) object {
	var earlier object
	if e := card.Earlier; e != nil {
		fields := fieldsOf(&deck.Row{Kind: card.Kind, Output: e.Output})
		earlier = object{"version": e.Version, "label": e.Label, "output": deck.PartOf("output", e.Output), "fields": fields}
	}
	similar := []object{}
	for _, other := range d.Similar[card.ID] {
		shownAsEarlier := card.Changed && other.Claim.Subject() == card.Subject()
		if !shownAsEarlier {
			similar = append(similar, me.showGraded(other.Graded))
		}
	}
	return object{
		"id": card.ID, "seal": card.Seal, "labels": card.Labels, "claim": showClaim(&card.Row), "earlier": earlier,
		"draft": d.Drafts[card.ID], "signed": me.own(d.Graded[card.ID]), "similar": similar,
	}
}

func showEach[T any](list []T, show func(T) object) []object {
	shown := make([]object, len(list))
	for i, each := range list {
		shown[i] = show(each)
	}
	return shown
}
