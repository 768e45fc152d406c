package meaning

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// plainMarks maps typographic characters to the ones that the scanner knows.
var plainMarks = map[rune]string{
	'’': "'", '‘': "'", 'ʼ': "'", '´': "'", '‐': "-", '‑': "-", '–': "-", '−': "-", '—': ", ",
	'。': ". ", '।': ". ", '、': ", ", '，': ", ", '،': ", ", '؟': "?", '⇒': "→", '⟶': "→", '➡': "→", '➔': "→", '➜': "→",
	'™': " ", '®': " ", '℠': " ", '½': " 1/2", '¼': " 1/4", '¾': " 3/4",
}

// plainLetters replaces the letters that Unicode does not take apart with what people type for them.
var plainLetters = strings.NewReplacer(
	"ß", "ss", "ς", "σ", "ё", "е", "ı", "i", "ł", "l", "ø", "o", "đ", "d", "æ", "ae", "œ", "oe")

// plainText is a text with one spelling for characters that look the same. It keeps its case.
type plainText struct {
	text    string
	origins []int // for each byte and for the end, its offset in the original; nil if nothing changed
}

func normalise(text string) plainText {
	if isASCII(text) {
		return plainText{text: text}
	}
	plain, origins := make([]byte, 0, len(text)), make([]int, 0, len(text)+1)
	for at := 0; at < len(text); {
		size := max(1, norm.NFKC.NextBoundaryInString(text[at:], true))
		plain = appendPlain(plain, text[at:at+size])
		for len(origins) < len(plain) {
			origins = append(origins, at)
		}
		at += size
	}
	return plainText{string(plain), append(origins, len(text))}
}

// appendPlain appends one character, which comes with its accents.
func appendPlain(plain []byte, character string) []byte {
	if isASCII(character) {
		return append(plain, character...)
	}
	first, _ := utf8.DecodeRuneInString(character)
	if mark, ok := plainMarks[first]; ok {
		return append(plain, mark...)
	}
	if strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹", first) { // a footnote is no part of the figure before it
		plain = append(plain, ' ')
	}
	// People leave out the accents of these alphabets.
	form, bare := norm.NFKC, unicode.In(first, unicode.Latin, unicode.Greek, unicode.Arabic, unicode.Hebrew)
	if bare {
		form = norm.NFKD
	}
	for _, r := range form.String(character) {
		invisible := unicode.In(r, unicode.Cf, unicode.Me, unicode.Variation_Selector)
		if !invisible && (!bare || !unicode.Is(unicode.Mn, r)) {
			plain = utf8.AppendRune(plain, asciiDigit(r))
		}
	}
	return plain
}

func (p plainText) restoreOffsets(tokens []Token) {
	if p.origins == nil {
		return
	}
	for i := range tokens {
		t := &tokens[i]
		for t.End < len(p.text) && p.origins[t.End] == p.origins[t.End-1] { // it ends within a character
			t.End++
		}
		t.Start, t.End = p.origins[t.Start], p.origins[t.End]
	}
}

func isASCII(s string) bool {
	var all byte
	for i := range len(s) {
		all |= s[i]
	}
	return all < utf8.RuneSelf
}

// asciiDigit relies on every script's digits being a run that starts at its zero.
func asciiDigit(r rune) rune {
	if r < utf8.RuneSelf || !unicode.IsDigit(r) {
		return r
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

func fold(s string) string {
	s = strings.ToLower(s)
	if isASCII(s) {
		return s
	}
	return plainLetters.Replace(s)
}

func isGlyph(r rune) bool {
	return r >= 0x0e00 && (r == 'ー' || unicode.In(r, unicode.So, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z'
	}
	return (unicode.IsLetter(r) || unicode.IsMark(r)) && !isGlyph(r)
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isAlphanumeric(r rune) bool { return isLetter(r) || isDigit(r) }

func allDigits(text string) bool { return strings.TrimLeft(text, digits) == "" }

const digits = "0123456789"
