// Package similar finds the settled cards that resemble the one on screen, for cases and decks alike.
// It compares words, and needs no model.
package similar

import (
	"slices"

	"goldset/internal/mining/vectors"
)

const (
	most          = 3
	minSimilarity = 0.25
	// maxLearnt bounds the texts of each list that the weights of words are learnt from.
	maxLearnt = 2000
)

// Words knows how much each word tells about a card.
type Words struct{ lexicon *vectors.Lexicon }

// Learn weighs words by how rare they are. It counts the waiting cards too, since a few settled
// ones cannot show which words are common.
func Learn(settled, waiting []string) Words {
	first := func(texts []string) []string { return texts[:min(len(texts), maxLearnt)] }
	return Words{vectors.Learn(slices.Concat(first(settled), first(waiting)))}
}

// Index holds the texts of settled cards. A nil Index holds none.
type Index struct {
	words Words
	index *vectors.Index
}

// Index indexes texts.
func (w Words) Index(texts []string) *Index {
	if len(texts) == 0 {
		return nil
	}
	return &Index{w, vectors.NewIndex(w.lexicon.Vectors(texts))}
}

// Match is an indexed text, by its place.
type Match struct {
	At         int
	Similarity float64 // from 0 to 1
}

// Nearest returns up to three indexed texts that resemble text and that keep accepts, the most similar first.
func (x *Index) Nearest(text string, keep func(at int) bool) (matches []Match) {
	if x == nil {
		return nil
	}
	const considered = 4 * most // leaves room for those that keep refuses
	for _, near := range x.index.Nearest(x.words.lexicon.Vectors([]string{text}), considered)[0] {
		if len(matches) < most && near.Similarity >= minSimilarity && keep(int(near.Index)) {
			matches = append(matches, Match{int(near.Index), float64(near.Similarity)})
		}
	}
	return matches
}
