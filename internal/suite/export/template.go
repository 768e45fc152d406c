package export

import (
	"strings"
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

// appendShown appends text that promptfoo loads but never renders: raw, unless
// loading alone would read a file or an environment variable.
func appendShown(b []byte, s string) []byte {
	if strings.HasPrefix(s, "file://") || strings.Contains(s, "{{") && (strings.Contains(s, "env.") || strings.Contains(s, "env[")) {
		s = template(s)
	}
	return appendString(b, s)
}

// inert respells JSON text in ASCII, with no brace inside a string. It is then
// also a JavaScript literal, and holds nothing that starts a template tag.
func inert(json []byte) string {
	b := make([]byte, 0, len(json)+16)
	inString, escaped := false, false
	for _, r := range string(json) {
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
