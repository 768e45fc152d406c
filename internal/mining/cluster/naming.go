package cluster

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"goldset/internal/mining/vectors"
)

// describe names a group by the words that it uses. A small group makes do with weaker ones.
func describe(used []usage) Intent {
	for _, poor := range []func(usage) bool{
		func(u usage) bool { return u.records < several || grammar(u.word) },
		func(u usage) bool { return u.records < 2 || grammar(u.word) },
		func(u usage) bool { return u.records < 2 },
	} {
		if good := slices.DeleteFunc(slices.Clone(used), poor); len(good) > 0 {
			return named(good)
		}
	}
	return Intent{}
}

// named ranks the words, and makes a name of the best two or three in the order that users say them.
func named(used []usage) Intent {
	slices.SortStableFunc(used, func(a, b usage) int { return cmp.Compare(b.score, a.score) })
	var intent Intent
	var naming []usage
	for _, u := range used[:min(len(used), maxKeywords)] {
		intent.Keywords = append(intent.Keywords, u.word)
		worth := u.score >= [...]float64{0, 0.1, 0.6, math.Inf(1)}[len(naming)]*used[0].score
		if worth && !slices.ContainsFunc(naming, func(n usage) bool { return overlap(n.word, u.word) }) {
			u.word = phrase(u, used)
			naming = append(naming, u)
		}
	}
	slices.SortStableFunc(naming, func(a, b usage) int { return cmp.Compare(a.position/a.texts, b.position/b.texts) })
	for _, u := range naming {
		intent.Name = strings.TrimPrefix(intent.Name+"-"+u.word, "-")
	}
	return intent
}

// phrase grows a pair of characters by the pairs that overlap it and are about as common.
func phrase(u usage, used []usage) string {
	const longest = 5
	grown := []rune(u.word)
	if !vectors.Unspaced(grown[0]) {
		return u.word
	}
	for range 2 {
		for _, other := range used {
			pair := []rune(other.word)
			switch {
			case len(grown) == longest || len(pair) != 2 || other.texts < 0.7*u.texts || strings.Contains(string(grown), other.word):
			case pair[0] == grown[len(grown)-1]:
				grown = append(grown, pair[1])
			case pair[1] == grown[0]:
				grown = append([]rune{pair[0]}, grown...)
			}
		}
	}
	return string(grown)
}

// overlap reports whether a name that held both words would stutter.
func overlap(a, b string) bool {
	x, y := []rune(a), []rune(b)
	if vectors.Unspaced(x[0]) {
		return strings.ContainsAny(a, b)
	}
	n := min(4, len(x), len(y))
	return slices.Equal(x[:n], y[:n])
}

// keywordsIn lists, once each, the words of text that could be keywords. Where
// a script has no spaces, those are pairs of characters.
func keywordsIn(text string) []string {
	var found []string
	var previous string
	for _, word := range vectors.Words(text) {
		if r, _ := utf8.DecodeRuneInString(word); vectors.Unspaced(r) {
			word, previous = previous+word, word
		} else {
			previous = ""
		}
		n := utf8.RuneCountInString(word)
		plain := !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
		if plain && n > 1 && n <= 30 && !slices.Contains(found, word) {
			found = append(found, word)
		}
	}
	return found
}

// grammar reports whether an English word would say nothing in a name. Other
// languages rely on such words being common to all intents.
func grammar(word string) bool {
	switch word {
	case "the", "an", "my", "me", "im", "ive", "id", "you", "your", "ur", "we", "our", "it", "its", "this", "that", "there",
		"is", "are", "am", "was", "were", "be", "been", "do", "does", "did", "have", "has", "had", "can", "could", "would",
		"will", "should", "to", "of", "in", "on", "at", "for", "from", "with", "about", "by", "as", "and", "or", "but", "if",
		"so", "some", "any", "what", "whats", "how", "please", "hi", "hello", "hey", "thank", "thanks", "sorry", "want", "need", "like", "just":
		return true
	}
	return false
}
