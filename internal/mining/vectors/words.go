package vectors

import (
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"goldset/internal/base/placeholder"
	"goldset/internal/meaning"
)

var tokenBuffers = sync.Pool{New: func() any { return new([]meaning.Token) }}

// Tokens yields the tokens of text that say something about a request: all but
// punctuation. "[EMAIL_2]" is the code "[EMAIL]". A token is valid until the next.
func Tokens(text string) iter.Seq[*meaning.Token] {
	return func(yield func(*meaning.Token) bool) {
		buffer := tokenBuffers.Get().(*[]meaning.Token)
		defer tokenBuffers.Put(buffer)
		*buffer = meaning.TokensInto(*buffer, text)
		for i := range *buffer {
			t := &(*buffer)[i]
			if t.Kind == meaning.Code && t.Start > 0 {
				if kind, size := placeholder.At(text[t.Start-1:]); size > 0 {
					t.Text = "[" + kind + "]"
				}
			}
			if t.Kind != meaning.Mark && !yield(t) {
				return
			}
		}
	}
}

// Words lists the text of each of [Tokens].
func Words(text string) (words []string) {
	for t := range Tokens(text) {
		words = append(words, t.Text)
	}
	return words
}

// serial reports whether a token is a long number or code, such as 48211 or A90017.
func serial(t *meaning.Token) bool {
	const leastDigits = 4
	if t.Kind != meaning.Number && t.Kind != meaning.Code {
		return false
	}
	digits := 0
	for _, r := range t.Text {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	return digits >= leastDigits && !strings.ContainsAny(t.Text, "./")
}

// Unspaced reports whether a word is in a script that puts no spaces between words.
func Unspaced(word string) bool {
	const firstThai = 0xe00 // the lowest of them
	r, _ := utf8.DecodeRuneInString(word)
	return r >= firstThai && unicode.In(r, unspacedScripts...)
}

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

func hash(s string) uint64 { return xxhash.Sum64String(s) }

// pair hashes two hashes in order.
func pair(a, b uint64) uint64 {
	h := a*0xff51afd7ed558ccd + b
	h = (h ^ h>>32) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}
