package tokenizer

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// wordPiece is BERT's scheme: normalise, split at spaces and punctuation, and
// cover each word with the longest pieces that the vocabulary has.
type wordPiece struct {
	heads, tails map[string]int32 // pieces that start a word, and that continue one
	unknown      int32

	lower, stripAccents, splitChinese bool
}

// longestWord is in characters. A longer word is unknown.
const longestWord = 100

func (p *wordPiece) tokenize(tokens []Token, text string, from, limit int) []Token {
	var w word
	flush := func() {
		tokens = p.cover(tokens, &w)
		w.reset()
	}
	put := func(r rune, start, end int, alone bool) {
		if p.lower && r == 'İ' { // the one letter whose lower case is two
			w.add("i\u0307", start, end)
			return
		}
		if p.lower {
			r = unicode.ToLower(r)
		}
		alone = alone || isPunctuation(r)
		if alone {
			flush()
		}
		if n := len(w.text); n > utf8.UTFMax*longestWord {
			w.sources[n-1][1] = end // it is unknown, whatever follows
		} else {
			w.add(string(r), start, end)
		}
		if alone {
			flush()
		}
	}
	for start, end := from, 0; start < len(text) && len(tokens) < limit; start = end {
		r, size := utf8.DecodeRuneInString(text[start:])
		end = start + size
		switch {
		case isIgnored(r):
		case unicode.IsSpace(r):
			flush()
		case r < utf8.RuneSelf || !p.stripAccents:
			put(r, start, end, p.splitChinese && isChinese(r))
		default:
			for _, part := range norm.NFD.String(text[start:end]) {
				if !unicode.Is(unicode.Mn, part) {
					put(part, start, end, p.splitChinese && isChinese(r))
				} else if n := len(w.sources); n > 0 {
					w.sources[n-1][1] = end // an accent stays with its letter's token
				}
			}
		}
	}
	flush()
	return tokens
}

func (p *wordPiece) cover(tokens []Token, w *word) []Token {
	before, n := len(tokens), len(w.text)
	if utf8.RuneCount(w.text) > longestWord {
		return append(tokens, w.token(p.unknown, 0, n))
	}
	for i, pieces := 0, p.heads; i < n; pieces = p.tails {
		j := n
		for ; j > i; j-- {
			if id, ok := pieces[string(w.text[i:j])]; ok {
				tokens = append(tokens, w.token(id, i, j))
				break
			}
		}
		if j == i {
			return append(tokens[:before], w.token(p.unknown, 0, n))
		}
		i = j
	}
	return tokens
}

func isIgnored(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)
}

func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

// isChinese reports whether r is in one of the blocks of ideographs that BERT lists.
func isChinese(r rune) bool {
	return r >= 0x3400 && (r <= 0x4dbf || r >= 0x4e00 && r <= 0x9fff || r >= 0xf900 && r <= 0xfaff ||
		r >= 0x20000 && r <= 0x2a6df || r >= 0x2a700 && r <= 0x2b81f || r >= 0x2b920 && r <= 0x2ceaf ||
		r >= 0x2f800 && r <= 0x2fa1f)
}
