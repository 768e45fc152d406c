package audit

import (
	"strings"
	"unicode"

	"goldset/report"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Words compares two texts word by word.
func Words(from, to string) (spans []report.Span) {
	// The library compares characters, so each distinct word stands in as one.
	const firstCode = 0xE000 // past the surrogates, which no string can hold
	codes := map[string]rune{}
	var words []string
	encode := func(text string) (encoded []rune) {
		for _, word := range split(text) {
			if _, known := codes[word]; !known {
				codes[word] = firstCode + rune(len(words))
				words = append(words, word)
			}
			encoded = append(encoded, codes[word])
		}
		return encoded
	}
	differ := diffmatchpatch.New()
	for _, d := range differ.DiffCleanupSemantic(differ.DiffMainRunes(encode(from), encode(to), false)) {
		var text strings.Builder
		for _, code := range d.Text {
			text.WriteString(words[code-firstCode])
		}
		spans = append(spans, report.Span{Op: strings.ToLower(d.Type.String()), Text: text.String()})
	}
	return spans
}

// split cuts text into words and single other characters.
// Scripts that put no spaces between words go by character.
func split(text string) (words []string) {
	start := 0
	for i, r := range text {
		unspaced := unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
		if (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_') && !unspaced {
			continue
		}
		if start < i {
			words = append(words, text[start:i])
		}
		words = append(words, string(r))
		start = i + len(string(r))
	}
	if start < len(text) {
		words = append(words, text[start:])
	}
	return words
}
