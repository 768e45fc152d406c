package export

import (
	_ "embed"
	"strings"

	"goldset/casefile"
)

//go:embed actions.js
var actionsModule string

// actionsScript is actions.js as the function body that promptfoo wants.
func actionsScript() string {
	return strings.Replace(actionsModule, "module.exports = judge;", "return judge(output, context);", 1)
}

// promptfooCheck starts an assertion, and ends where its value goes.
func (e *encoder) promptfooCheck(kind, metric string) {
	e.raw("\n    - type: ", kind, "\n      metric: ", metric, "\n      value: ")
}

// promptfooNoContract writes an assertion that always fails, because promptfoo passes a test with none.
func (e *encoder) promptfooNoContract() {
	e.promptfooCheck("regex", "no_contract")
	e.text("", "(?!)this candidate has no assertions, so nothing can pass")
}

// promptfooScript writes a javascript assertion. A script's text stands once in the file, under an anchor.
func (e *encoder) promptfooScript(anchor string, script func() string, metric, json string) {
	e.promptfooCheck("javascript", metric)
	if e.anchors[anchor] {
		e.raw("*", anchor)
	} else {
		e.anchors[anchor] = true
		e.raw("&", anchor, " |")
		for line := range strings.Lines(script()) {
			if e.raw("\n"); strings.TrimSpace(line) != "" {
				e.raw("        ", strings.TrimRight(line, "\r\n"))
			}
		}
	}
	e.raw("\n      config:\n        ", metric)
	e.promptfooJSON(": ", json)
}

func (e *encoder) promptfooAssertion(a casefile.Assertion) {
	kind, value := "", a.Value
	switch a.Kind {
	case casefile.ToolCalled, casefile.FinalState:
		e.promptfooScript("actions", actionsScript, string(a.Kind), a.Value)
		return
	case casefile.Regex:
		kind, value = "regex", e.translate(a.Value)
	case casefile.Equals:
		if kind = "equals"; interpreted(value) {
			kind, value = "regex", exactRegex(value)
		}
	case casefile.MustMention:
		kind, value = mention(value, true)
	case casefile.MustNotMention, casefile.MustNotClaim:
		kind, value = mention(value, false)
	}
	e.promptfooCheck(kind, string(a.Kind))
	e.text("", value)
}

// mention prefers a regex to a template for text that needs escaping, because
// muteval does not render templates and would pass a wrong answer.
func mention(text string, wanted bool) (kind, value string) {
	if kind = "icontains"; !wanted {
		kind = "not-icontains"
	}
	if !interpreted(text) {
		return kind, text
	}
	pattern, ok := mentionRegex(text)
	switch {
	case !ok:
		return kind, template(text)
	case !wanted:
		return "regex", `^(?![\s\S]*` + pattern + ")"
	}
	return "regex", pattern
}

func (e *encoder) translate(pattern string) string {
	translated, done := e.regexes[pattern]
	if !done {
		var err error
		if translated, err = jsRegex(pattern); err != nil {
			e.err = err
		}
		e.regexes[pattern] = translated
	}
	return translated
}
