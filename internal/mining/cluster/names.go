package cluster

import (
	"cmp"
	"slices"
	"strings"

	"goldset/internal/mining/catalog"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

const maxKeywords = 10

// nameGroup names a group of texts by the words that three of them share, or else two.
// A name goes into the case of everyone in the group, so one person's words name only a group of one.
func nameGroup(used []usage, texts int) catalog.Intent {
	for least := 3; least >= min(2, texts); least-- {
		common := slices.DeleteFunc(slices.Clone(used), func(u usage) bool { return u.texts < float64(least) })
		if len(common) > 0 {
			slices.SortStableFunc(common, func(a, b usage) int { return cmp.Compare(b.score, a.score) })
			return named(common)
		}
	}
	return catalog.Intent{}
}

// named makes a name of the best of the ranked words.
func named(ranked []usage) (intent catalog.Intent) {
	leastScore := [...]float64{0, 0.1, 0.6} // of each word of the name, beside the first's
	var naming []usage
	for _, u := range ranked[:min(len(ranked), maxKeywords)] {
		intent.Keywords = append(intent.Keywords, u.word)
		worth := len(naming) < len(leastScore) && u.score >= leastScore[len(naming)]*ranked[0].score
		if worth && !slices.ContainsFunc(naming, func(n usage) bool { return stutters(n.word, u.word) }) {
			u.word = phrase(u, ranked)
			naming = append(naming, u)
		}
	}
	slices.SortStableFunc(naming, func(a, b usage) int { return cmp.Compare(a.place(), b.place()) })
	for _, u := range naming {
		intent.Name = strings.TrimPrefix(intent.Name+"-"+u.word, "-")
	}
	return intent
}

// place orders the words of a name: as users say them, but with a verb of action rather first.
func (u usage) place() float64 {
	const verbLead = 0.2 // not enough to move a noun such as "order" from the end
	place := u.position / u.texts
	if logs.ChangesState(u.word) {
		place -= verbLead
	}
	return place
}

// phrase grows a pair of characters by the pairs that overlap it and are about as common.
func phrase(u usage, used []usage) string {
	const longest = 5
	if !vectors.Unspaced(u.word) {
		return u.word
	}
	grown := []rune(u.word)
	for range 2 {
		for _, other := range used {
			pair := []rune(other.word)
			asCommon := other.texts >= 0.7*u.texts
			switch {
			case len(grown) == longest || len(pair) != 2 || !asCommon || strings.Contains(string(grown), other.word):
			case pair[0] == grown[len(grown)-1]:
				grown = append(grown, pair[1])
			case pair[1] == grown[0]:
				grown = append([]rune{pair[0]}, grown...)
			}
		}
	}
	return string(grown)
}

// stutters reports whether two words are too alike for one name.
func stutters(a, b string) bool {
	if vectors.Unspaced(a) {
		return strings.ContainsAny(a, b)
	}
	x, y := []rune(a), []rune(b)
	n := min(4, len(x), len(y))
	return slices.Equal(x[:n], y[:n])
}
