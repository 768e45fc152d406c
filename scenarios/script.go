package scenarios

import (
	_ "embed" // for the script
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"goldset/scenarios/internal/match"
)

//go:embed judge.js
var judgeScript string

// Script returns [Expectation.Judge] for runners that speak JavaScript: an
// expression whose value is (expectation, answer) => ({pass, reason}). It needs
// no module, is ASCII, and holds nothing that Nunjucks would take for a tag.
func Script() string {
	reasons, _ := json.Marshal(map[string]string{
		"bygone": "gives %s only as past", "former": "gives %s only as past", "denied": "denies %s",
		"doubted": "gives %s only as a guess or an alternative", "aside": "mentions %s without stating it",
		"theirs": "gives %s as someone else's",
	}) // plain strings cannot fail
	var b strings.Builder
	for line := range strings.Lines("(() => {\n" + match.Script() + judgeScript + "return judge(" + string(reasons) + ");\n})()") {
		if line = strings.TrimLeft(line, " "); strings.HasPrefix(line, "/") || strings.TrimSpace(line) == "" {
			continue // a comment
		}
		for _, unit := range utf16.Encode([]rune(strings.ReplaceAll(line, "\r", ""))) {
			if unit < utf8.RuneSelf {
				b.WriteByte(byte(unit))
			} else {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		}
	}
	return b.String()
}
