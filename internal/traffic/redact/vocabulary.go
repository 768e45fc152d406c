package redact

import (
	"embed"
	"strings"
	"sync"
)

// The public word lists are ten times the size of the lexicon. They are loaded
// only when a text has a word that needs them.
//
//go:embed words/public/*.txt
var publicFiles embed.FS

// listing says which public lists hold a word.
type listing uint8

const (
	englishWord listing = 1 << iota
	publicGiven
	publicSurname
	publicPlace
)

var publicLists = map[string]listing{
	"english": englishWord, "given": publicGiven, "surnames": publicSurname, "places": publicPlace,
}

// eachPublicWord visits the words of a list.
func eachPublicWord(list string, visit func(word string)) {
	data, _ := publicFiles.ReadFile("words/public/" + list + ".txt") // it is built in
	for word := range strings.FieldsSeq(string(data)) {
		visit(word)
	}
}

var loadListings = sync.OnceValue(func() map[uint64]listing {
	listings := make(map[uint64]listing, 1<<17)
	for list, bit := range publicLists {
		eachPublicWord(list, func(word string) { listings[wordHash(word)] |= bit })
	}
	return listings
})

// wordHash is the hash that a token of this word has.
func wordHash(word string) (hash uint64) {
	for _, c := range word {
		hash = mixLetter(hash, c)
	}
	return hash
}

func (t token) listed(lists listing) bool { return t.word() && loadListings()[t.hash]&lists != 0 }

// inflections are the endings that the English list leaves out, and what each replaces.
var inflections = [][2]string{
	{"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", ""}, {"ed", "e"}, {"ing", ""}, {"ing", "e"}, {"ly", ""},
}

// english reports whether t is an English word.
func (r *reader) english(t token) bool {
	if t.listed(englishWord) {
		return true
	}
	for _, inflection := range inflections {
		stem, inflected := strings.CutSuffix(r.str(t), inflection[0])
		if inflected && loadListings()[wordHash(stem+inflection[1])]&englishWord != 0 {
			return true
		}
	}
	return false
}

// rare reports whether t is a word of prose that is neither English nor known to the lexicon as ordinary.
func (r *reader) rare(t token) bool {
	const longest = 24
	if !t.word() || t.size() < 3 || t.size() > longest || t.is(common|month|measure|release|title) || t.cue != 0 {
		return false
	}
	oneCapitalAtMost := !t.has(upper) || t.titleCase() && count(r.str(t)).upper <= 1 || strings.HasPrefix(r.str(t), "Mc")
	return oneCapitalAtMost && !r.english(t) && !t.is(nameLead|greeting|person|introduction|mailHost)
}

// Letters are told apart by their last five bits. 0 marks either end of a word.
const trigrams = 1 << 15

func eachTrigram(word string, visit func(trigram int)) {
	trigram := 0
	for _, c := range word {
		trigram = (trigram<<5 | int(plainLetter(c))&31) % trigrams
		visit(trigram)
	}
	visit(trigram << 5 % trigrams)
}

// trigramCounts says how often each three letters occur in some lists.
type trigramCounts struct {
	of    [trigrams]int32
	total int32
}

func countTrigrams(lists ...string) *trigramCounts {
	counts := new(trigramCounts)
	for _, list := range lists {
		eachPublicWord(list, func(word string) {
			eachTrigram(word, func(trigram int) {
				counts.of[trigram]++
				counts.total++
			})
		})
	}
	return counts
}

// share has Laplace's smoothing.
func (c *trigramCounts) share(trigram int) float64 {
	return float64(c.of[trigram]+1) / float64(c.total)
}

var loadTrigrams = sync.OnceValues(func() (names, words *trigramCounts) {
	return countTrigrams("given", "surnames"), countTrigrams("english")
})

// spelledLikeName tells a rare name from a misspelt or technical word, by naive Bayes over its trigrams.
func spelledLikeName(word string) bool {
	names, words := loadTrigrams()
	odds := 1.0
	eachTrigram(word, func(trigram int) { odds *= names.share(trigram) / words.share(trigram) })
	vowel := func(c rune) bool { return strings.ContainsRune("aeiouy", plainLetter(c)) }
	return odds > 1 && strings.ContainsFunc(word, vowel)
}
