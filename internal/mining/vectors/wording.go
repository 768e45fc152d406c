package vectors

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Wording is a text as the duplicate check sees it: its words, without courtesies.
type Wording struct {
	words  []string
	Sketch Sketch
}

// NewWording prepares text for comparison.
func NewWording(text string) Wording {
	var w Wording
	joined := make([]byte, 0, len(text)+1)
	for word := range essentials(text) {
		joined = append(append(joined, word...), 0)
		w.Sketch.add(word, hash(word))
	}
	w.words = split(joined)
	return w
}

// essentials yields the words of text other than courtesies. If there are none
// it yields the text, since "hi" and "thanks" are different requests.
func essentials(text string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		none, thank := true, false
		for w := range words(text) {
			thanked := thank && string(w.text) == "you"
			if thank = string(w.text) == "thank"; thanked || thank || courtesy(w.text) {
				continue
			}
			if none = false; !yield(w.text) {
				return
			}
		}
		if none {
			yield([]byte(" " + strings.ToLower(strings.Trim(text, " \t\r\n.!,\x00"))))
		}
	}
}

const (
	maxEdits     = 2 // however long the texts: prompts that share a template differ in a few words
	wordsPerEdit = 7 // a text of fewer words may differ by a typo, but not by a word
	typoLength   = 5 // in a shorter word, one letter makes another word
	slipLength   = 3 // but in a long text, a letter lost from a word this short is likelier a slip
)

// edits is how many words of a text of n words may differ in a near duplicate.
func edits(n int) int { return min(maxEdits, max(1, n/wordsPerEdit)) }

// Alike reports whether w and v differ only by typos and added words, as few
// as their length allows. A replaced word is a difference in meaning
// ("enable", "disable"), and so is an added negation or number.
func (w Wording) Alike(v Wording) bool {
	short, long := w.words, v.words
	if len(short) > len(long) {
		short, long = long, short
	}
	added := len(long) - len(short)
	spare := edits(len(short)) - added
	if spare < 0 || added > 0 && len(short) < wordsPerEdit {
		return false
	}
	least := typoLength
	if len(short) >= wordsPerEdit {
		least = slipLength
	}
	for _, word := range long {
		switch {
		case len(short) > 0 && word == short[0]:
			short = short[1:]
		case len(short) > 0 && spare > 0 && typo(word, short[0], least):
			short, spare = short[1:], spare-1
		case added > 0 && !decisive(word):
			added--
		default:
			return false
		}
	}
	return true
}

// typo reports whether one slip of the keyboard after the first letter turns a
// into b. A letter can be lost only from a word of at least least letters.
func typo(a, b string, least int) bool {
	if a[0] != b[0] || max(len(a)-len(b), len(b)-len(a)) > utf8.UTFMax || decisive(a) || decisive(b) {
		return false
	}
	x, y := []rune(a), []rune(b)
	if len(x) > len(y) {
		x, y = y, x
	}
	if len(x) == len(y) {
		least = typoLength
	}
	if len(y) < least || x[0] != y[0] {
		return false
	}
	for len(x) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	if len(x) != len(y) {
		return slices.Equal(x, y[1:])
	}
	swapped := len(x) > 1 && x[0] == y[1] && x[1] == y[0] && slices.Equal(x[2:], y[2:])
	return swapped || len(x) > 0 && slices.Equal(x[1:], y[1:])
}

func courtesy(word []byte) bool {
	switch string(word) {
	case "please", "pls", "plz", "kindly", "just", "hi", "hello", "hey", "thanks", "thx", "bitte", "danke", "merci", "gracias", "hola", "请":
		return true
	}
	return false
}

// decisive reports whether a word changes a request however long that is: a
// number, a symbol or a negation.
func decisive(word string) bool {
	switch word {
	case "off", "not", "no", "never", "without", "except", "nor", "neither", "none", "nothing", "nobody", "cannot", "cant", "dont",
		"doesnt", "didnt", "wont", "wouldnt", "couldnt", "shouldnt", "isnt", "arent", "wasnt", "werent", "hasnt", "havent",
		"hadnt", "mustnt", "aint", "stop", "nicht", "kein", "keine", "keinen", "nie", "ohne", "ne", "pas", "non", "jamais",
		"sans", "nunca", "sin", "não", "nao", "sem", "senza", "niet", "geen", "ikke", "inte", "ej", "ei", "nem", "nu", "değil",
		"tidak", "jangan", "bukan", "không", "đừng", "не", "нет", "без", "δεν", "μην", "לא", "אל", "لا", "لم", "لن", "नहीं", "मत",
		"안", "못", "不", "没", "沒", "别", "別", "未", "无", "無", "非", "勿", "な", "ず", "ん":
		return true
	}
	return strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}
