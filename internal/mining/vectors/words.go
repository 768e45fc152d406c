package vectors

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A word is a normalised token, and where it stood in its text.
type word struct {
	text       []byte // valid until the next word
	start, end int
}

// idDigits is the length from which a number is taken for an identifier. An
// order number does not change what is asked; an amount or a seat count may.
const idDigits = 4

// words splits text into lower-case words. Apostrophes vanish ("don't" is
// "dont"), identifiers become "0000", "[EMAIL_2]" becomes "[EMAIL]", and
// symbols and the characters of scripts without spaces are a word each.
func words(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		buf := make([]byte, 0, 64)
		for i := 0; i < len(text); {
			start := i
			if buf, i = scanWord(buf[:0], text, i); len(buf) > 0 && !yield(word{buf, start, i}) {
				return
			}
		}
	}
}

// Words lists the normalised words of text.
func Words(text string) []string {
	var joined []byte
	for w := range words(text) {
		joined = append(append(joined, w.text...), 0)
	}
	return split(joined)
}

// split cuts words that each end in a zero byte into strings that share one allocation.
func split(joined []byte) []string {
	if len(joined) == 0 {
		return nil
	}
	return strings.Split(string(joined[:len(joined)-1]), "\x00")
}

// scanWord appends the word at text[i:] to buf, or skips one separator.
func scanWord(buf []byte, text string, i int) ([]byte, int) {
	ascii, digits := true, 0
scan:
	for i < len(text) {
		if c := text[i] | 0x20; c >= 'a' && c <= 'z' {
			buf = append(buf, c)
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case len(buf) > 0 && (r == '\'' || r == '’'):
		case r == '[' && len(buf) == 0 && placeholder(text[i:]) > 0:
			end := i + placeholder(text[i:])
			return append(append(buf, strings.TrimRight(text[i:end-1], "_0123456789")...), ']'), end
		case standsAlone(r):
			if len(buf) == 0 {
				return utf8.AppendRune(buf, r), i + size
			}
			break scan
		case unicode.IsDigit(r):
			digits++
			fallthrough
		case unicode.IsLetter(r), len(buf) > 0 && unicode.IsMark(r):
			ascii = ascii && r < utf8.RuneSelf
			buf = utf8.AppendRune(buf, unicode.ToLower(r))
		case len(buf) == 0:
			return buf, i + size
		default:
			break scan
		}
		i += size
	}
	if digits >= idDigits {
		return append(buf[:0], "0000"...), i
	}
	if !ascii && !norm.NFKC.IsNormal(buf) {
		buf = append(buf[:0], norm.NFKC.Bytes(buf)...)
	}
	return buf, i
}

// placeholder returns the length of the redactor's placeholder that text starts with, or 0.
func placeholder(text string) int {
	rest := strings.TrimLeft(text[1:min(len(text), 48)], "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789")
	end := min(len(text), 48) - len(rest)
	if !strings.HasPrefix(rest, "]") || !strings.Contains(text[:end], "_") {
		return 0
	}
	return end + 1
}

func standsAlone(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '+' || r == '*' || r == '/' || r == '%' || r == '=' || r == '<' || r == '>' || r == '$'
	}
	return Unspaced(r) || r != utf8.RuneError && r != '～' && unicode.In(r, unicode.So, unicode.Sc, unicode.Sm)
}

// Unspaced reports whether r belongs to a script that puts no spaces between words.
func Unspaced(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// hash is FNV-1a with a finaliser, so that every bit of it can be used.
func hash[T string | []byte](s T) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(s) {
		h = (h ^ uint64(s[i])) * 1099511628211
	}
	return mix(h)
}

func mix(h uint64) uint64 {
	h = (h ^ h>>32) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

// pair hashes two hashes in order.
func pair(a, b uint64) uint64 { return mix(a*0xff51afd7ed558ccd + b) }
