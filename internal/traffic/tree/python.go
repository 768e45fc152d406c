package tree

import (
	"strconv"
	"strings"

	"goldset/casefile"
)

// pythonWords rewrites what lies between a literal's strings.
var pythonWords = strings.NewReplacer(
	"True", "true", "False", "false", "None", "null", "nan", "null", "(", "[", ")", "]")

// fromPython returns the JSON for a dict or a list as Python prints it, which is
// how pandas writes one in a cell. Any other text comes back as it is.
func fromPython(s string) string {
	if inside := strings.TrimLeft(s, "[{("); inside == s || !strings.HasPrefix(inside, "'") {
		return s
	}
	var out []byte
	for rest := s; ; {
		quote := strings.IndexAny(rest, `'"`)
		if quote < 0 {
			return string(out) + pythonWords.Replace(rest)
		}
		text, after, err := cutPythonString(rest[quote:])
		if err != nil {
			return s
		}
		out = append(out, pythonWords.Replace(rest[:quote])...)
		out = casefile.AppendString(out, text)
		rest = after
	}
}

// cutPythonString reads the quoted string that s starts with.
func cutPythonString(s string) (text, rest string, err error) {
	quote, rest := s[0], s[1:]
	var unquoted strings.Builder
	for rest == "" || rest[0] != quote {
		r, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil {
			return "", "", err
		}
		unquoted.WriteRune(r)
		rest = tail
	}
	return unquoted.String(), rest[1:], nil
}
