package deck

import (
	"slices"
	"strings"

	"goldset/internal/mining/vectors"
)

// Graded is a card that people have judged, with what they said.
type Graded struct {
	Card     string    `json:"card"`
	Claim    *Row      `json:"claim"`
	Labels   []string  `json:"labels"`
	Label    string    `json:"label"` // "" while they disagree
	Verdicts []Opinion `json:"verdicts"`
}

// Opinion is what one reviewer said of a card.
type Opinion struct {
	By string `json:"by"`
	Draft
}

func (t *truth) describe(id string) Graded {
	card := t.cards[id]
	g := Graded{Card: id, Claim: card.row(), Labels: t.review.labels(card.row().Kind), Label: agreed(card.people)}
	for _, v := range card.people {
		g.Verdicts = append(g.Verdicts, Opinion{v.By, v.Draft})
	}
	return g
}

func (t *truth) allGraded() []Graded {
	graded := []Graded{}
	for id := range t.cards {
		if t.shown(id) {
			graded = append(graded, t.describe(id))
		}
	}
	slices.SortFunc(graded, func(a, b Graded) int { return strings.Compare(a.Card, b.Card) })
	return graded
}

// Graded returns the cards that people have judged, in order of id, without those of the locked holdout.
func (c *Curation) Graded() ([]Graded, error) {
	truth, err := c.truth()
	if err != nil {
		return nil, err
	}
	return truth.allGraded(), nil
}

// Similar is a graded card that is like another.
type Similar struct {
	Graded
	Similarity float64 `json:"similarity"`
}

// similar finds, for each card, the few most like it on which people agree.
func (t *truth) similar(cards []Card) map[string][]Similar {
	const most, least = 3, 0.2
	ids := t.settled()
	if len(ids) == 0 {
		return nil
	}
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = t.cards[id].row().Subject()
	}
	index, found := vectors.NewSimilar(texts), map[string][]Similar{}
	for _, card := range cards {
		for _, match := range index.Nearest(card.Subject(), most+1) {
			id, similarity := ids[match.Index], float64(match.Similarity)
			if id != card.ID && similarity >= least && len(found[card.ID]) < most && t.cards[id].row().Kind == card.Kind {
				found[card.ID] = append(found[card.ID], Similar{t.describe(id), round(similarity)})
			}
		}
	}
	return found
}
