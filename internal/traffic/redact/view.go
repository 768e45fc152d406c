package redact

import (
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"goldset/internal/base/placeholder"
)

// barrier stands for a placeholder or a template slot in folded text. No
// detector reads across it, which is what leaves redacted text as it is.
const barrier = 0

// view is text rewritten for reading, with the way back to where it came from.
type view struct {
	text   string
	base   int // where it starts in its source
	shifts []shift
}

// shift says that offsets from at onwards lie by bytes later in the source.
type shift struct{ at, by int }

func (v *view) source(pos int) int {
	if i := sort.Search(len(v.shifts), func(i int) bool { return v.shifts[i].at > pos }); i > 0 {
		pos += v.shifts[i-1].by
	}
	return v.base + pos
}

// target is the inverse of source, for a view with no base.
func (v *view) target(pos int) int {
	i := sort.Search(len(v.shifts), func(i int) bool { return v.shifts[i].at+v.shifts[i].by > pos })
	if i > 0 {
		pos -= v.shifts[i-1].by
	}
	if i < len(v.shifts) {
		pos = min(pos, v.shifts[i].at)
		for pos < len(v.text) && !utf8.RuneStart(v.text[pos]) {
			pos++
		}
	}
	return pos
}

const dropped = -1

// rewrite applies a rule wherever next says that it might apply. The rule returns
// a character, or dropped, and how many bytes that replaces: 0 for none.
func rewrite(text string, next func(string) int, rule func(string) (rune, int)) view {
	var v view
	var b strings.Builder
	copied := 0
	for i := 0; ; {
		skip := next(text[i:])
		if skip < 0 {
			break
		}
		i += skip
		c, size := rule(text[i:])
		if size == 0 {
			i++
			continue
		}
		if copied == 0 {
			b.Grow(len(text))
		}
		b.WriteString(text[copied:i])
		if c != dropped {
			b.WriteRune(c)
		}
		i += size
		copied = i
		v.shifts = append(v.shifts, shift{b.Len(), i - b.Len()})
	}
	v.text = text
	if copied > 0 {
		b.WriteString(text[copied:])
		v.text = b.String()
	}
	return v
}

// unescape reads the inside of a JSON string.
func unescape(text string) view {
	return rewrite(text, func(s string) int { return strings.IndexByte(s, '\\') }, backslash)
}

// fold undoes the spellings that would hide a value from the detectors: other
// scripts' digits, full-width forms, invisible characters, and URL, HTML,
// backslash and terminal escapes.
func fold(text string) view {
	if nextFoldable(text) < 0 {
		return view{text: text}
	}
	return rewrite(text, nextFoldable, foldOne)
}

var foldable = [256]bool{'%': true, '&': true, '\\': true, '[': true, '{': true, 0x1b: true}

func nextFoldable(s string) int {
	for i := range len(s) {
		if c := s[i]; foldable[c] || c >= 0xc2 && (c < 0xe4 || c > 0xe9) { // e4 to e9 open Chinese characters
			return i
		}
	}
	return -1
}

func foldOne(s string) (rune, int) {
	switch s[0] {
	case '%':
		return percent(s)
	case '&':
		return entity(s)
	case '\\':
		return backslash(s)
	case '[':
		_, size := placeholder.At(s)
		return barrier, size
	case '{':
		return barrier, slotAt(s)
	case 0x1b:
		return dropped, colourAt(s)
	}
	c, size := utf8.DecodeRuneInString(s)
	if plain := foldRune(c); plain != c {
		return plain, size
	}
	return 0, 0
}

func foldRune(c rune) rune {
	switch {
	case c >= 0xc0 && c < 0x660 || isHan(c):
		return c
	case c >= 0xff01 && c <= 0xff5e:
		return c - 0xfee0
	case c >= 0x2010 && c <= 0x2013 || c == 0x2212:
		return '-'
	case c == '‘' || c == '’' || c == '‚':
		return '\''
	case strings.ContainsRune("“”„«»「」", c):
		return '"'
	case unicode.Is(unicode.Zs, c):
		return ' '
	case unicode.Is(unicode.Cf, c):
		return dropped
	case unicode.IsDigit(c): // every script's digits lie in runs of ten, from zero
		zero := c
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (c-zero)%10
	}
	return c
}

func hexAt(s string, from, to int) (rune, bool) {
	if to > len(s) {
		return 0, false
	}
	for i := from; i < to; i++ {
		if !isHex(s[i]) {
			return 0, false
		}
	}
	n, err := strconv.ParseUint(s[from:to], 16, 32)
	return rune(n), err == nil
}

func percent(s string) (rune, int) {
	if strings.HasPrefix(s, "%2540") {
		return '@', 5
	}
	var encoded [utf8.UTFMax]byte
	for n := 0; n < len(encoded) && strings.HasPrefix(s[3*n:], "%"); n++ {
		b, ok := hexAt(s, 3*n+1, 3*n+3)
		if !ok || b < ' ' && b != '\n' {
			break
		}
		encoded[n] = byte(b)
		if c, _ := utf8.DecodeRune(encoded[:n+1]); c != utf8.RuneError {
			return c, 3 * (n + 1)
		}
	}
	return 0, 0
}

func entity(s string) (rune, int) {
	name, _, ok := strings.Cut(s[1:min(len(s), 10)], ";")
	if !ok {
		return 0, 0
	}
	size := len(name) + 2
	switch {
	case name == "commat":
		return '@', size
	case name == "nbsp":
		return ' ', size
	case name == "quot":
		return '"', size
	case hasPrefixFold(name, "#x"):
		if c, ok := hexAt(name, 2, len(name)); ok && c >= ' ' {
			return c, size
		}
	case strings.HasPrefix(name, "#"):
		if n, err := strconv.Atoi(name[1:]); err == nil && n >= ' ' {
			return rune(n), size
		}
	}
	return 0, 0
}

func backslash(s string) (rune, int) {
	if len(s) < 2 {
		return 0, 0
	}
	if i := strings.IndexByte(`"\/bfnrt`, s[1]); i >= 0 {
		return rune("\"\\/\b\f\n\r\t"[i]), 2
	}
	c, ok := hexAt(s, 2, 6)
	if s[1] != 'u' || !ok {
		return 0, 0
	}
	if low, ok := hexAt(s, 8, 12); ok && s[6:8] == `\u` && utf16.DecodeRune(c, low) != utf8.RuneError {
		return utf16.DecodeRune(c, low), 12
	}
	return c, 6
}

// slotAt returns the length of the template slot, such as {{Order Number}},
// that starts s, or 0. Braces around anything but words protect nothing.
func slotAt(s string) int {
	if !strings.HasPrefix(s, "{{") {
		return 0
	}
	name, _, ok := strings.Cut(s[2:min(len(s), 80)], "}}")
	if !ok || count(name).digits > 2 || strings.ContainsAny(name, `@:="{`) {
		return 0
	}
	return len(name) + 4
}

// colourAt returns the length of the terminal colour code that starts s, or 0.
func colourAt(s string) int {
	code, _, ok := strings.Cut(s[:min(len(s), 24)], "m")
	if !ok || !strings.HasPrefix(code, "\x1b[") || !only(code[2:], "0123456789;") {
		return 0
	}
	return len(code) + 1
}
