package export

import (
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// promptfoo takes nearly every string in a test for a Nunjucks template or for
// a reference to a file. This file keeps logged text from being either.

// interpreted reports whether promptfoo would change s, or fail on it.
func interpreted(s string) bool {
	return isReference(s) || strings.HasSuffix(s, "\n") || strings.Contains(s, "#}") ||
		strings.Contains(s, "{{") || strings.Contains(s, "{%") || strings.Contains(s, "{#")
}

func isReference(s string) bool {
	return strings.HasPrefix(s, "file://") || strings.HasPrefix(s, "package:")
}

// template returns a template that renders as s.
func template(s string) string {
	const nothing = `{{""}}`
	var b strings.Builder
	if isReference(s) {
		b.WriteString(nothing)
	}
	for i := range len(s) {
		c, last := s[i], i == len(s)-1
		if !last && (c == '{' && strings.IndexByte("{%#", s[i+1]) >= 0 || c == '#' && s[i+1] == '}') {
			b.WriteString(`{{"` + s[i:i+1] + `"}}`)
		} else {
			b.WriteByte(c)
		}
	}
	if strings.HasSuffix(s, "\n") {
		b.WriteString(nothing)
	}
	return b.String()
}

func readsEnvironment(s string) bool {
	return strings.Contains(s, "{{") && (strings.Contains(s, "env.") || strings.Contains(s, "env["))
}

// changedOnLoad reports whether promptfoo, which renders nothing inside a list
// or an object, might still read a file or a variable for this JSON text.
func changedOnLoad(json string) bool {
	return readsEnvironment(json) || strings.Contains(json, `"file://`) || strings.Contains(json, `"$ref"`)
}

// shown returns text that promptfoo loads but never renders: raw, unless
// loading alone would read a file or an environment variable.
func shown(s string) string {
	if strings.HasPrefix(s, "file://") || readsEnvironment(s) {
		return template(s)
	}
	return s
}

// inert respells JSON text in ASCII, with no brace inside a string. It is then
// also a JavaScript literal, and holds nothing that starts a template tag.
func inert(json string) string {
	b := make([]byte, 0, len(json))
	inString, escaped := false, false
	for _, r := range json {
		if r >= utf8.RuneSelf || inString && (r == '{' || r == '}') {
			b = appendUnits(b, r)
			continue
		}
		b = append(b, byte(r))
		inString = inString != (r == '"' && !escaped)
		escaped = r == '\\' && !escaped
	}
	return string(b)
}

// appendUnits appends r as \uXXXX, twice if UTF-16 needs a pair for it.
func appendUnits(b []byte, r rune) []byte {
	for _, unit := range utf16.AppendRune(nil, r) {
		b = fmt.Appendf(b, `\u%04x`, unit)
	}
	return b
}
