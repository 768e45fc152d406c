// Package display keeps users' text as text in a terminal and in a shell command.
package display

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text spells out control characters and direction overrides, so that a
// terminal shows them and does not obey them. Newlines and tabs stay.
func Text(s string) string {
	if !strings.ContainsFunc(s, active) {
		return s
	}
	var b strings.Builder
	for _, r := range strings.ReplaceAll(s, "\r\n", "\n") {
		switch {
		case !active(r):
			b.WriteRune(r)
		case r < 0x80:
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

// Unsafe reports the characters that a terminal obeys, that YAML forbids or takes
// for line ends, and that make text look other than it is.
func Unsafe(r rune) bool {
	switch {
	case unicode.IsControl(r):
	case r == 0x2028, r == 0x2029: // line and paragraph separators
	case r >= 0x202a && r <= 0x202e, r >= 0x2066 && r <= 0x2069: // direction overrides and isolates
	case r == 0xfeff, r == 0xfffe, r == 0xffff: // a byte order mark, and non-characters
	default:
		return false
	}
	return true
}

func active(r rune) bool { return r != '\n' && r != '\t' && Unsafe(r) }

// JSON spells the unsafe characters that valid JSON may hold as escapes, which mean the same.
func JSON(data []byte) []byte {
	if !slices.ContainsFunc(data, func(b byte) bool { return b >= 0x7f }) {
		return data
	}
	raw := func(r rune) bool { return r >= 0x7f && Unsafe(r) }
	var escaped []byte
	for at := bytes.IndexFunc(data, raw); at >= 0; at = bytes.IndexFunc(data, raw) {
		r, size := utf8.DecodeRune(data[at:])
		escaped = fmt.Appendf(append(escaped, data[:at]...), `\u%04x`, r)
		data = data[at+size:]
	}
	if escaped == nil {
		return data
	}
	return append(escaped, data...)
}

// WriteJSON writes a value as JSON that is safe to print, on one line if indent is "".
func WriteJSON(w io.Writer, value any, indent string) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := w.Write(JSON(text.Bytes()))
	return err
}

// Line is [Text] on one line of at most width characters; 0 means any length.
func Line(s string, width int) string {
	if width > 0 && len(s) > 64*width {
		s = strings.ToValidUTF8(s[:64*width], "") + "…"
	}
	runes := []rune(strings.Join(strings.Fields(Text(s)), " "))
	if width > 0 && len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return string(runes)
}

// Shell quotes s as one word of a POSIX shell command.
func Shell(s string) string {
	needsQuotes := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("@%+=:,./_-", r)
	}
	if s != "" && !strings.ContainsFunc(s, needsQuotes) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Count returns "1 case" or "3 cases".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
