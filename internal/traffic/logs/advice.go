package logs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/traffic/tree"
	"goldset/report"
)

// importAdvice is for a file that holds tests and not traffic.
const importAdvice = "this looks like a file of tests; `goldset import` keeps their expectations"

// noInput describes a row of no known shape. Its keys are redacted, since in a table without a header they are data.
func (s *settings) noInput(members []*tree.Node) error {
	const shown = 30
	var names []string
	for _, member := range members[:min(len(members), shown)] {
		names = append(names, s.showKey(member.Key))
	}
	if len(members) > shown {
		names = append(names, "…")
	}
	found := "the record is empty"
	if names != nil {
		found = "the fields found are " + strings.Join(names, ", ")
	}
	if path, ok := s.mapping[fieldInput]; ok {
		found = fmt.Sprintf("there is no %q, and %s", path, found)
	}
	err := fmt.Errorf("%w; %s", report.ErrNoInput, found)
	if slices.ContainsFunc(members, func(member *tree.Node) bool { return testKeys.Has(member.Key) }) {
		return hint.With(err, "%s", importAdvice)
	}
	path, _ := longestProse(tree.NewObject(members...), 0)
	if path == nil {
		path = []string{"FIELD"}
	}
	return hint.With(err, "name the one with the user's text, as in %s", s.inputFlag(path))
}

func (s *settings) showKey(key string) string { return display.Line(s.Redact(key), 40) }

// inputFlag returns the flag that reads the input from a path.
func (s *settings) inputFlag(path []string) string {
	shown := make([]string, len(path))
	for i, key := range path {
		shown[i] = s.showKey(key)
	}
	return "--map " + display.Shell("input="+strings.Join(shown, "."))
}

var notAsked = tree.NamesOf(outputNames, "system")

// longestProse returns the path within n to its longest string of several words that is no output.
func longestProse(n *tree.Node, depth int) (path []string, length int) {
	const deepest = 5
	if n.Is(tree.Text) && strings.Contains(n.Raw, " ") {
		return nil, len(n.Raw)
	}
	if depth == deepest {
		return nil, 0
	}
	for i, kid := range n.Kids {
		key := kid.Key
		if n.Is(tree.Array) {
			key = strconv.Itoa(i)
		}
		below, size := longestProse(kid, depth+1)
		if size > length && !notAsked.Has(key) {
			path = append([]string{strings.Clone(key)}, below...)
			length = size
		}
	}
	return path, length
}
