// Package display keeps users' text as text in a terminal and in a shell command.
package display

import (
	"fmt"
	"strings"
	"unicode"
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

func active(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x2069)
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
	if s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("@%+=:,./_-", r)
	}) {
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
