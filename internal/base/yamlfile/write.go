package yamlfile

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"goldset/internal/base/display"

	"github.com/tidwall/gjson"
)

// Scalar writes text as the value of a key that stands at the given indent:
// bare where every YAML reader takes it as text, as a block where it has
// several lines that no editor would alter, and quoted otherwise.
func Scalar(s string, indent int) string {
	switch {
	case isBare(s):
		return s
	case isBlock(s):
		body, endsLine := strings.CutSuffix(s, "\n")
		var b strings.Builder
		b.WriteByte('|')
		if !endsLine {
			b.WriteByte('-')
		}
		margin := strings.Repeat(" ", indent+2)
		for line := range strings.SplitSeq(body, "\n") {
			b.WriteByte('\n')
			if line != "" {
				b.WriteString(margin + line)
			}
		}
		return b.String()
	}
	return Quoted(s)
}

// flowEnd returns where bare text would end inside {…} or […].
func flowEnd(s string) int {
	for i := range len(s) {
		switch s[i] {
		case ',', '[', ']', '{', '}', ':', '?', '\n':
			return i
		}
	}
	return len(s)
}

// Flow writes text for use inside {…} or […].
func Flow(s string) string {
	if isBare(s) && flowEnd(s) == len(s) {
		return s
	}
	return Quoted(s)
}

// FlowList writes a list of text on one line.
func FlowList(items []string) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = Flow(item)
	}
	return "[" + strings.Join(written, ", ") + "]"
}

// FlowJSON writes a JSON value on one line, so that [Doc.JSON] gives it back.
func FlowJSON(raw string) string {
	v := gjson.Parse(raw)
	if v.Type == gjson.String {
		return Flow(v.Str)
	}
	if v.Type != gjson.JSON {
		return v.Raw
	}
	var parts []string
	for key, value := range v.ForEach {
		if part := FlowJSON(value.Raw); v.IsArray() {
			parts = append(parts, part)
		} else if name := Flow(key.Str); len(name) > maxImplicitKey {
			parts = append(parts, "? "+name+" : "+part)
		} else {
			parts = append(parts, name+": "+part)
		}
	}
	if v.IsArray() {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// maxImplicitKey is just under the length past which YAML wants "? " before a key.
const maxImplicitKey = 1000

// Quoted writes text in double quotes on one line. The result is also JSON.
func Quoted(s string) string { return string(appendQuoted(make([]byte, 0, len(s)+2), s)) }

func appendQuoted(b []byte, s string) []byte {
	b = append(b, '"')
	for _, r := range s {
		switch short := strings.IndexRune("\"\\\n\r\t", r); {
		case short >= 0:
			b = append(b, '\\', `"\nrt`[short])
		case display.Unsafe(r):
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}

func isBare(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	if first >= '0' && first <= '9' { // an id, unless it could be a number
		return strings.Trim(s, "0123456789abcdef") == "" && strings.ContainsAny(s, "acdf")
	}
	if len(s) <= len("false") {
		switch strings.ToLower(s) {
		case "y", "n", "yes", "no", "on", "off", "true", "false", "null":
			return false
		}
	}
	for i := 1; i < len(s); i++ {
		if c := s[i]; c == '\n' || c == ' ' && s[i-1] == ':' || c == '#' && s[i-1] == ' ' {
			return false
		}
	}
	last, _ := utf8.DecodeLastRuneInString(s)
	return unicode.IsLetter(first) && last != ':' && !unicode.IsSpace(last) && isPlainText(s)
}

func isBlock(s string) bool {
	body := strings.TrimSuffix(s, "\n")
	return strings.Contains(body, "\n") && strings.TrimSpace(body) == body &&
		!strings.Contains(body, " \n") && isPlainText(body)
}

// isPlainText reports whether s is UTF-8 with no hidden character but newlines.
func isPlainText(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return r != '\n' && display.Unsafe(r) })
}

// Block lays out a JSON value as an item of a YAML list, with a line for each
// key and each entry. Text keeps its JSON quotes, so that no reader takes it for another type.
func Block(raw string) string { return string(appendBlock([]byte("- "), gjson.Parse(raw), "  ")) }

// appendBlock continues the current line with a value, whose further lines start with margin.
func appendBlock(b []byte, value gjson.Result, margin string) []byte {
	if !isNested(value) {
		return append(append(b, display.JSON([]byte(value.Raw))...), '\n')
	}
	inner, start := margin+"  ", ""
	for key, member := range value.ForEach {
		b, start = append(b, start...), margin
		switch {
		case value.IsArray():
			b = append(b, "- "...)
		case len(key.Raw) > maxImplicitKey:
			b = append(b, "? "+Quoted(key.Str)+"\n"+margin+": "...)
		case isNested(member):
			b = append(append(append(b, Flow(key.Str)...), ":\n"...), inner...)
		default:
			b = append(append(b, Flow(key.Str)...), ": "...)
		}
		b = appendBlock(b, member, inner)
	}
	return b
}

// isNested reports whether compact JSON is an object or a list that holds something.
func isNested(value gjson.Result) bool { return value.Type == gjson.JSON && len(value.Raw) > len("{}") }
