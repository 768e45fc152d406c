package vectors

import "goldset/internal/meaning"

// maxWords is how much of a text counts, half from each end.
const maxWords = 128

// A termWord is a word as a lexicon sees it.
type termWord struct {
	text string
	stop bool
}

// appendWords appends the words of text that count. Which number a request
// has says nothing of its intent, so each is "0".
func appendWords(words []termWord, text string) []termWord {
	for t := range Tokens(text) {
		switch {
		case t.Kind == meaning.Amount:
			words = append(words, termWord{text: "0"}, termWord{text: t.Unit})
		case t.IsValue() || serial(t):
			words = append(words, termWord{text: "0"})
		default:
			words = append(words, termWord{t.Text, t.IsStop()})
		}
	}
	if n := len(words); n > maxWords {
		return append(words[:maxWords/2], words[n-maxWords/2:]...)
	}
	return words
}

// eachTerm visits each word, with no second, and each pair of neighbouring words. A pair
// may also reach across stop words, so that "cancel my order" has "cancel order".
func eachTerm(words []termWord, visit func(h uint64, first, second string)) {
	var previous, content uint64 // the hashes of the last word, and of the last that is no stop word
	contentAt := -1
	for i, word := range words {
		h := hash(word.text)
		visit(h, word.text, "")
		if i > 0 {
			visit(pair(previous, h), words[i-1].text, word.text)
		}
		previous = h
		if word.stop {
			continue
		}
		if contentAt >= 0 && contentAt < i-1 {
			visit(pair(content, h), words[contentAt].text, word.text)
		}
		content, contentAt = h, i
	}
}
