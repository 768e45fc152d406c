package export

import (
	_ "embed" // for the script
	"slices"
	"strconv"
	"strings"

	"goldset/casefile"
)

type promptfooAssert struct {
	Type      string            `json:"type"`
	Metric    string            `json:"metric"`
	Value     string            `json:"value,omitempty"`
	Threshold *float64          `json:"threshold,omitempty"`
	Config    map[string]string `json:"config,omitempty"`
}

// noContract always fails, because promptfoo passes a test with no assertions.
var noContract = promptfooAssert{
	Type: "regex", Metric: "no_contract", Value: "(?!)this candidate has no assertions, so nothing can pass",
}

// asksGoldset reports whether promptfoo's own assertions are not the whole of the check.
func asksGoldset(a casefile.Assertion) bool { return !a.Kind.Spec().Exact }

func needsScript(it *item) bool {
	return it.HasContract && !it.IsCase() || slices.ContainsFunc(it.Rules(), asksGoldset)
}

// nativeAsserts returns what promptfoo can check of an assertion by itself, which may be nothing.
func nativeAsserts(a casefile.Assertion) (asserts []promptfooAssert, err error) {
	spec := a.Kind.Spec()
	if spec.Promptfoo == "" {
		return nil, nil
	}
	if spec.Reads == casefile.Measures {
		limit, err := strconv.ParseFloat(a.Value, 64)
		if spec.Promptfoo == "latency" {
			limit *= 1000 // milliseconds
		}
		return []promptfooAssert{{Type: spec.Promptfoo, Metric: string(a.Kind), Threshold: &limit}}, err
	}
	for _, text := range a.Texts() {
		kind, value, err := literal(spec.Promptfoo, text)
		if err != nil {
			return nil, err
		}
		asserts = append(asserts, promptfooAssert{Type: kind, Metric: string(a.Kind), Value: value})
	}
	return asserts, nil
}

// literal returns a promptfoo assertion that takes text as it stands. Where
// the text needs escaping it prefers a regex to a template, because muteval
// does not render templates and would pass a wrong answer.
func literal(kind, text string) (promptfooKind, value string, err error) {
	switch {
	case strings.HasSuffix(kind, "regex"):
		pattern, err := jsRegex(text)
		return kind, pattern, err
	case !interpreted(text):
		return kind, text, nil
	case kind == "equals":
		return "regex", exactRegex(text), nil
	}
	pattern, ok := mentionRegex(text)
	switch {
	case !ok:
		return kind, template(text), nil
	case strings.HasPrefix(kind, "not-"):
		return "regex", `^(?![\s\S]*` + pattern + ")", nil
	}
	return "regex", pattern, nil
}

//go:embed judge.js
var judgeModule string

// judgeScript is the body of the function in judge.js.
var judgeScript = func() string {
	_, body, _ := strings.Cut(strings.ReplaceAll(judgeModule, "\r", ""), "(output, context) => {")
	return strings.TrimSuffix(strings.ReplaceAll(body, "\n  ", "\n")[1:], "};\n")
}()

// askGoldset returns an assertion that the goldset program judges. Its value stays JSON
// in a string: as YAML it would lose digits, and promptfoo would follow its $ref keys.
func askGoldset(kind, value string) promptfooAssert {
	config := map[string]string{kind: inert(value)}
	return promptfooAssert{Type: "javascript", Metric: kind, Value: judgeScript, Config: config}
}

// shareScript keeps a file short: the script's text stands once, under a YAML anchor, and an alias elsewhere.
func shareScript(tests string, define bool) string {
	const key, margin = "\n      value: ", "\n        "
	if define {
		block := margin + strings.ReplaceAll(strings.TrimSpace(judgeScript), "\n", margin)
		tests = strings.Replace(tests, key+quotedScript, key+"&goldset |"+block, 1)
	}
	return strings.ReplaceAll(tests, key+quotedScript, key+"*goldset")
}

var quotedScript, _ = jsonText(judgeScript) // a string always encodes
