package cluster

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"goldset/internal/base/parallel"
	"goldset/internal/meaning"
	"goldset/internal/mining/catalog"
	"goldset/internal/mining/vectors"
)

// A usage is how a group of texts uses a word.
type usage struct {
	word     string
	texts    float64 // in the group
	position float64 // summed over the texts
	score    float64
}

// Describe gives each of count groups of texts its keywords and a name made of
// them. A group whose texts share no word gets neither.
func Describe(texts []string, labels []int32, count int) []catalog.Intent {
	terms := parallel.Map(texts, KeywordsIn)
	everywhere := map[string]float64{}
	for _, words := range terms {
		for _, word := range words {
			everywhere[word]++
		}
	}
	intents := make([]catalog.Intent, count)
	for c, members := range Members(labels, count) {
		var used []usage
		at := map[string]int{}
		for _, i := range members {
			for position, word := range terms[i] {
				if _, ok := at[word]; !ok {
					at[word] = len(used)
					used = append(used, usage{word: word})
				}
				u := &used[at[word]]
				u.texts++
				u.position += float64(position+1) / float64(len(terms[i])+1)
			}
		}
		for n, u := range used {
			inside := u.texts / float64(len(members))
			outside := (everywhere[u.word] - u.texts + 1) / float64(len(texts)-len(members)+2)
			used[n].score = inside * math.Log(1+inside/outside)
		}
		intents[c] = nameGroup(used, len(members))
	}
	return intents
}

// KeywordsIn lists, once each, the words of text that could be keywords, as they
// are spelt there. Where a script has no spaces, those are pairs of characters.
func KeywordsIn(text string) []string {
	const longest = 30
	var found []string
	var previous string
	for t := range vectors.Tokens(text) {
		word := strings.ToLower(text[t.Start:t.End])
		if vectors.Unspaced(word) && !t.IsValue() {
			word, previous = previous+word, word
		} else {
			previous = ""
			if t.Kind != meaning.Word || t.IsStop() || t.IsNegation() || filler(t.Text) {
				continue
			}
		}
		n := utf8.RuneCountInString(word)
		plain := !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
		if plain && n > 1 && n <= longest && !slices.Contains(found, word) {
			found = append(found, strings.Clone(word))
		}
	}
	return found
}

// filler reports whether an English word, though no stop word, says nothing of what a user wants.
// Other languages rely on such words being common to all intents.
func filler(word string) bool {
	switch word {
	case "hi", "hello", "hey", "thank", "thanks", "sorry", "pls", "plz", "kindly", "yes", "yeah", "ok", "okay", "sure",
		"help", "helping", "assist", "assistance", "want", "wanted", "wanna", "need", "needed", "needs", "like", "wish",
		"hoping", "trying", "try", "looking", "wondering", "tell", "know", "let", "give", "get", "getting", "got", "go",
		"going", "make", "able", "possible", "way", "thing", "things", "something", "anything", "one", "all", "yet",
		"again", "im", "ive", "id", "ur", "ya", "whats", "thats", "actually", "maybe", "well", "great", "good",
		"because", "before", "after", "while", "since", "regarding", "today", "up", "out", "many", "much", "more",
		"other", "back":
		return true
	}
	return false
}
