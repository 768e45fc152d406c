package workspace

import (
	"bytes"
	"slices"
	"strings"

	"goldset/casefile"
)

// SameLines reports whether two files differ in their line ends at most, as git's autocrlf has them do.
func SameLines(a, b []byte) bool {
	unix := func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }
	return bytes.Equal(unix(a), unix(b))
}

// SameText reports whether two files differ in their tier, role or line ends at most.
// Such a change adds no text to history, so a stricter redaction must not block it.
func SameText(a, b []byte) bool { return slices.Equal(textLines(a), textLines(b)) }

func textLines(data []byte) (lines []string) {
	for line := range strings.Lines(string(data)) {
		line = strings.TrimRight(line, "\r\n")
		if !isTierOrRole(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// isTierOrRole holds for "set_role: dev", and not for a line with any other value or a comment.
func isTierOrRole(line string) bool {
	key, value, _ := strings.Cut(line, ":")
	value = strings.Trim(value, ` "'`)
	switch key {
	case "trust_tier":
		_, err := casefile.ParseTier(value)
		return err == nil
	case "set_role":
		_, err := casefile.ParseRole(value)
		return err == nil
	}
	return false
}
