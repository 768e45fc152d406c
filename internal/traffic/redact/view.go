package redact

import (
	"html"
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

// view is text rewritten for reading, with the way back to the field that it came from.
type view struct {
	text   string
	outer  *view // what it was cut or rewritten from; nil if that is the field
	base   int   // where it starts in outer
	shifts []shift
}

// shift says that offsets from at onwards lie by bytes later in the outer view.
type shift struct{ at, by int }

func (v *view) slice(start, end int) view {
	return view{text: v.text[start:end], outer: v, base: start}
}

// source returns where an offset lies in the field.
func (v *view) source(pos int) int {
	for ; v != nil; v = v.outer {
		if i := sort.Search(len(v.shifts), func(i int) bool { return v.shifts[i].at > pos }); i > 0 {
			pos += v.shifts[i-1].by
		}
		pos += v.base
	}
	return pos
}

// target returns where an offset of the text that v was rewritten from lies in v.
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

// A rule returns the character that stands for the start of a text, or dropped, and how many bytes it
// replaces: 0 for none.
type rule func(text string) (c rune, size int)

// rewritten applies a rule wherever next finds that it might apply, and reports whether it ever did.
func (v view) rewritten(next func(string) int, apply rule) (view, bool) {
	var b strings.Builder
	var shifts []shift
	copied := 0
	for i := 0; ; {
		skip := next(v.text[i:])
		if skip < 0 {
			break
		}
		i += skip
		c, size := apply(v.text[i:])
		if size == 0 {
			i++
			continue
		}
		b.Grow(len(v.text) - copied)
		b.WriteString(v.text[copied:i])
		if c != dropped {
			b.WriteRune(c)
		}
		i += size
		copied = i
		shifts = append(shifts, shift{b.Len(), i - b.Len()})
	}
	if shifts == nil {
		return v, false
	}
	b.WriteString(v.text[copied:])
	return view{text: b.String(), outer: new(v), shifts: shifts}, true
}

// unescaped reads the inside of a JSON string.
func (v view) unescaped() view {
	v, _ = v.rewritten(func(s string) int { return strings.IndexByte(s, '\\') }, backslash)
	return v
}

// folded undoes the spellings that would hide a value from the detectors: other
// scripts' digits, full-width forms, invisible characters, and URL, HTML,
// backslash and terminal escapes. It reports whether there were any.
func (v view) folded() (view, bool) { return v.rewritten(nextFoldable, foldOne) }

func fold(text string) string {
	v, _ := view{text: text}.folded()
	return v.text
}

// foldable marks the first bytes of what [foldOne] may replace.
var foldable = [256]uint8{'%': 1, '&': 1, '\\': 1, '[': 1, '{': 1, 0x1b: 1}

func nextFoldable(s string) int {
	i := 0
	for rest := s; len(rest) >= 4; rest, i = rest[4:], i+4 { // most text has none, and is ASCII
		a, b, c, d := rest[0], rest[1], rest[2], rest[3]
		if foldable[a]|foldable[b]|foldable[c]|foldable[d] != 0 || a|b|c|d >= utf8.RuneSelf {
			break
		}
	}
	for ; i < len(s); i++ {
		if c := s[i]; foldable[c] != 0 || c >= 0xc2 && (c < 0xe4 || c > 0xe9) { // e4 to e9 open Chinese characters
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
	const longest = len("&#x10ffff;")
	end := strings.IndexByte(s[:min(len(s), longest)], ';') + 1
	plain := html.UnescapeString(s[:end])
	c, size := utf8.DecodeRuneInString(plain)
	if end == 0 || size != len(plain) || c < ' ' {
		return 0, 0
	}
	return foldRune(c), end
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
