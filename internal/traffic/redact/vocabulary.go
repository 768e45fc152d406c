package redact

import (
	_ "embed"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go/bloom"
)

// The public word lists are ten times the size of the lexicon, and are loaded only when a text needs them.
var (
	//go:embed words/public/english.txt
	englishList string
	//go:embed words/public/given.txt
	givenList string
	//go:embed words/public/surnames.txt
	surnameList string
	//go:embed words/public/places.txt
	placeList string
)

// A wordList is a set of words, and how they are spelled.
type wordList struct {
	// words errs for about one word in a million, and loads in a tenth of the time that a map takes.
	words    bloom.SplitBlockFilter
	trigrams [trigrams]uint16 // how often each occurs
	letters  int              // the sum of those counts
}

// vocabulary is the public lists.
type vocabulary struct{ english, given, surnames, places wordList }

var public = sync.OnceValue(func() *vocabulary {
	v := new(vocabulary)
	var loading sync.WaitGroup
	loading.Go(func() { v.given.load(givenList) })
	loading.Go(func() { v.surnames.load(surnameList) })
	loading.Go(func() { v.places.load(placeList) })
	v.english.load(englishList)
	loading.Wait()
	return v
})

// load reads words that each end in a space or a line break.
func (l *wordList) load(list string) {
	const bitsPerByte = 8 // about 64 for a word
	l.words = make(bloom.SplitBlockFilter, bloom.NumSplitBlocksOf(int64(len(list)), bitsPerByte))
	for t := range tokensOf(list) {
		l.words.Insert(t.hash)
	}
	var last trigram
	for _, c := range list {
		if c > ' ' {
			last = last.then(c)
			l.trigrams[last]++
		} else {
			l.trigrams[last.then(0)]++
			last = 0
		}
	}
	l.letters = utf8.RuneCountInString(list)
}

func (l *wordList) holds(t token) bool { return t.word() && l.words.Check(t.hash) }

func (t token) publicGiven() bool   { return public().given.holds(t) }
func (t token) publicSurname() bool { return public().surnames.holds(t) }
func (t token) publicPlace() bool   { return public().places.holds(t) }
func (t token) publicName() bool    { return t.publicGiven() || t.publicSurname() }

// inflections are the endings that the English list leaves out, and what each replaces.
var inflections = [...]struct{ ending, replaced string }{
	{"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", ""}, {"ed", "e"}, {"ing", ""}, {"ing", "e"}, {"ly", ""},
}

// english reports whether t is an English word.
func (r *reader) english(t token) bool {
	english := &public().english
	if english.holds(t) {
		return true
	}
	word := r.str(t)
	if !oneOf(r.at(t.end-1), "sdgy") {
		return false
	}
	for _, inflection := range inflections {
		stem, inflected := strings.CutSuffix(word, inflection.ending)
		if inflected && english.words.Check(wordHash(stem+inflection.replaced)) {
			return true
		}
	}
	return false
}

// A trigram is three letters, each told by its last five bits. 0 marks either end of a word.
type trigram uint16

const trigrams = 1 << 15

func (t trigram) then(c rune) trigram {
	if c >= utf8.RuneSelf {
		c = unaccent(c)
	}
	return (t<<5 | trigram(c&31)) % trigrams
}

// spelledLikeName tells a rare name from a misspelt or technical word, by naive Bayes over its trigrams.
func spelledLikeName(word string) bool {
	v, odds := public(), 1.0
	var last trigram
	for _, c := range word + "\x00" {
		last = last.then(c)
		// Adding one is Laplace's smoothing.
		inNames := float64(v.given.trigrams[last]+v.surnames.trigrams[last]+1) / float64(v.given.letters+v.surnames.letters)
		inWords := float64(v.english.trigrams[last]+1) / float64(v.english.letters)
		odds *= inNames / inWords
	}
	vowel := func(c rune) bool { return strings.ContainsRune("aeiouy", plainLetter(c)) }
	return odds > 1 && strings.ContainsFunc(word, vowel)
}
