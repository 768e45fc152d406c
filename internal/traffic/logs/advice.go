package logs

import (
	"fmt"
	"slices"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/report"
)

// importAdvice is for a file that holds tests and not traffic.
const importAdvice = "this looks like a file of tests; `goldset import` keeps their expectations"

// noInput describes a row of no known shape. Its keys are redacted, since in a
// table without a header they are data.
func (r *reader) noInput(members []node) error {
	const shown = 30
	var names []string
	for i := range members[:min(len(members), shown)] {
		names = append(names, r.showKey(members[i].key))
	}
	if len(members) > shown {
		names = append(names, "…")
	}
	found := "the record is empty"
	if names != nil {
		found = "the fields found are " + strings.Join(names, ", ")
	}
	if path, ok := r.mapping[fieldInput]; ok {
		found = fmt.Sprintf("there is no %q, and %s", path, found)
	}
	err := fmt.Errorf("%w; %s", ErrNoInput, found)
	if slices.ContainsFunc(members, func(member node) bool { return among(testNames, member.key) }) {
		return hint.With(err, "%s", importAdvice)
	}
	guess := "FIELD"
	if path, _ := longestProse(&node{kind: object, kids: members}, 0); path != nil {
		guess = r.showPath(path)
	}
	return hint.With(err, "name the one with the user's text, as in --map %s", display.Shell("input="+guess))
}

// unrecognised describes an input in which no text of a user's was found.
func (r *reader) unrecognised(row *node, plan *plan) *unusable {
	path, _ := longestProse(plan.get(row, fieldInput).opened(), 0)
	return &unusable{reason: report.InputUnrecognised, path: append([]string{plan.source(row, fieldInput)}, path...)}
}

func (r *reader) showKey(key string) string { return display.Line(r.options.Redact(key), 40) }

func (r *reader) showPath(path []string) string {
	shown := make([]string, len(path))
	for i, key := range path {
		shown[i] = r.showKey(key)
	}
	return strings.Join(shown, ".")
}

// longestProse returns the path within n to its longest string of several words that is no output.
func longestProse(n *node, depth int) (path []string, length int) {
	const deepest = 5
	if n.is(text) && strings.Contains(n.raw, " ") {
		return nil, len(n.raw)
	}
	if n.kind < array || depth == deepest {
		return nil, 0
	}
	for i := range n.kids {
		key := n.kids[i].key
		if n.kind == array {
			key = fmt.Sprint(i)
		}
		if below, size := longestProse(&n.kids[i], depth+1); size > length && !among(outputNames+" system", key) {
			path, length = append([]string{strings.Clone(key)}, below...), size
		}
	}
	return path, length
}
