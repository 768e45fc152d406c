package vectors

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"goldset/internal/meaning"
)

// A Wording is a text as the duplicate check sees it: its words, without courtesies.
type Wording struct {
	words  []word
	Sketch Sketch
}

type word struct {
	text     string
	decisive bool // it changes a request however long that is
}

// NewWording prepares text for comparison.
func NewWording(text string) Wording {
	w := Wording{words: make([]word, 0, len(text)/5+1)}
	for word := range essentials(text) {
		w.words = append(w.words, word)
		w.Sketch.add(word.text, hash(word.text))
	}
	return w
}

// essentials yields the words of text other than courtesies. If there are none
// it yields the text, since "hi" and "thanks" are different requests.
func essentials(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		var previous, noun string
		end, count := 0, 0
		for t := range Tokens(text) {
			w := word{t.Text, decisive(t)}
			if serial(t) && numbered(noun) {
				w.text = "#"
			} else if t.Kind != meaning.Word {
				w.text = operators(text[min(end, t.Start):t.Start]) + t.Text + t.Unit
			}
			skipped := courtesy(t.Text) || previous == "thank" && t.Text == "you"
			previous, end = t.Text, t.End
			if !introducesNumber(t.Text) {
				noun = t.Text
			}
			if skipped {
				continue
			}
			count++
			if !yield(w) {
				return
			}
		}
		if count == 0 {
			yield(word{" " + strings.ToLower(strings.Trim(text, " \t\r\n.!,")), true})
		}
	}
}

// numbered reports whether the number after a noun only says which one is meant. Another
// order makes the same request; another error code or amount does not.
func numbered(noun string) bool {
	switch noun {
	case "order", "purchase", "parcel", "package", "shipment", "tracking", "invoice", "receipt", "ticket", "case",
		"booking", "reservation", "confirmation", "reference", "ref", "account", "customer", "transaction", "单":
		return true
	}
	return false
}

func introducesNumber(word string) bool {
	return word == "number" || word == "no" || word == "nr" || word == "id" || word == "is" || word == "号"
}

// operators keeps what tells 6+2 from 6/2, of the text between two tokens.
func operators(between string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("+-*/=<>^×÷", r) {
			return r
		}
		return -1
	}, between)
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
			short = short[1:]
			spare--
		case added > 0 && !word.decisive:
			added--
		default:
			return false
		}
	}
	return true
}

// typo reports whether one slip of the keyboard after the first letter turns a
// into b. A letter can be lost only from a word of at least least letters.
func typo(first, second word, least int) bool {
	a, b := first.text, second.text
	if a[0] != b[0] || max(len(a)-len(b), len(b)-len(a)) > utf8.UTFMax || first.decisive || second.decisive {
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

func courtesy(word string) bool {
	switch word {
	case "please", "pls", "plz", "kindly", "just", "hi", "hello", "hey", "thank", "thanks", "thx",
		"bitte", "danke", "merci", "gracias", "hola", "请":
		return true
	}
	return false
}

// decisive reports whether a token is a value, a code, a symbol, a negation or a word that reverses a request.
func decisive(t *meaning.Token) bool {
	switch t.Kind {
	case meaning.Word:
		return t.IsNegation() || t.Text == "off" || t.Text == "stop" || t.Text == "except" || t.Text == "without"
	case meaning.Glyph:
		return t.IsNegation() || !Unspaced(t.Text)
	}
	return true
}
