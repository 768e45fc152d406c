package logs

import (
	"strconv"
	"strings"

	"goldset/casefile"
)

// fromPython returns the JSON for a dict or a list as Python prints it, which is
// how pandas writes one in a cell. Any other text comes back as it is.
func fromPython(s string) string {
	if inside := strings.TrimLeft(s, "[{("); inside == s || !strings.HasPrefix(inside, "'") {
		return s
	}
	var out []byte
	for rest := s; rest != ""; {
		between := strings.IndexAny(rest, `'"`)
		if between < 0 {
			return string(out) + pythonWords.Replace(rest)
		}
		out = append(out, pythonWords.Replace(rest[:between])...)
		quote := rest[between]
		var quoted strings.Builder
		rest = rest[between+1:]
		for rest == "" || rest[0] != quote {
			r, _, tail, err := strconv.UnquoteChar(rest, quote)
			if err != nil {
				return s
			}
			quoted.WriteRune(r)
			rest = tail
		}
		out, rest = casefile.AppendString(out, quoted.String()), rest[1:]
	}
	return string(out)
}

var pythonWords = strings.NewReplacer(
	"True", "true", "False", "false", "None", "null", "nan", "null", "(", "[", ")", "]")
