package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"goldset/casefile"
	"goldset/internal/traffic/tree"
)

// isPromptfooColumn reports whether a column of one of promptfoo's tables is its own, and not a variable.
func isPromptfooColumn(x field) bool { return strings.HasPrefix(x.Key, "__") }

// check is one of promptfoo's assertions.
type check struct {
	kind             string
	value, threshold *tree.Node
}

func (t *Test) readPromptfooChecks(f *fields) {
	t.readCheckList(f.take("assert"))
	for _, cell := range f.takeAll(func(x field) bool { return strings.HasPrefix(x.Key, "__expected") }) {
		t.readCheck(checkInCell(cell.String()), cell.String())
	}
}

// readDefaults adds the variables and the checks that a config gives to all its tests.
func (t *Test) readDefaults() {
	defaults := member(t.config, "defaultTest")
	if defaults.Is(tree.Text) {
		t.note("defaultTest", defaults.String())
	}
	t.vars = append(*fieldsOf(member(defaults, "vars")), t.vars...)
	t.readCheckList(member(defaults, "assert"))
}

func (t *Test) readCheckList(list *tree.Node) {
	for _, item := range listOf(list) {
		written := item.String()
		if name, ok := strings.CutPrefix(member(item, "$ref").String(), "#/assertionTemplates/"); ok {
			item = member(member(t.config, "assertionTemplates"), name)
			written = cmp.Or(item.String(), written)
		}
		c := check{member(item, "type").String(), member(item, "value"), member(item, "threshold")}
		switch {
		case c.kind == "assert-set" && c.threshold == nil:
			t.readCheckList(member(item, "assert"))
		case item.Has("transform"), member(item, "weight").String() == "0": // it checks other text, or cannot fail
			t.note(cmp.Or(c.kind, "assert"), written)
		default:
			t.readCheck(c, written)
		}
	}
}

// cellCheck matches "contains: text", "similar(0.8): text" and "is-json".
var cellCheck = sync.OnceValue(func() *regexp.Regexp {
	const (
		mechanical = `i?contains(?:-\w+)?|equals|regex|starts-with|is-[a-z0-9-]+|latency|cost|tool-call-f1`
		scripted   = `fn|eval|javascript|python|ruby|webhook|file`
		graded     = `grade|llm-rubric|g-eval|model-graded-\w+|factuality|answer-relevance|context-\w+`
		scored     = `similar|levenshtein|rouge-n|bleu|gleu|meteor|perplexity[a-z0-9-]*|moderation|classifier`
		kind       = `((?:not-)?(?:` + mechanical + `|` + scripted + `|` + graded + `|` + scored + `))`
		threshold  = `(?:\(([\d.]+)\))?`
		value      = `(?::\s*(.*))?`
	)
	return regexp.MustCompile(`(?s)^` + kind + threshold + value + `$`)
})

// checkInCell takes a cell that does not start with the name of a check for the exact answer.
func checkInCell(cell string) check {
	parts := cellCheck().FindStringSubmatch(strings.TrimSpace(cell))
	if parts == nil {
		return check{kind: "equals", value: tree.NewText(cell)}
	}
	return check{kind: parts[1], threshold: tree.NewText(parts[2]), value: tree.NewText(parts[3])}
}

func (t *Test) readCheck(c check, written string) {
	if !t.translate(c) {
		t.note(cmp.Or(c.kind, "assert"), written)
	}
}

// translate adds what a check becomes, and reports whether that is all of it.
func (t *Test) translate(c check) bool {
	value, fixed := t.render(c.value.String())
	if !fixed {
		return false
	}
	requireAll := func(kind casefile.Kind) bool {
		return !slices.ContainsFunc(t.entries(c.value), func(entry string) bool { return !t.require(kind, entry) })
	}
	switch strings.Replace(c.kind, "icontains", "contains", 1) {
	case "contains":
		return t.require(casefile.MustMention, value)
	case "not-contains":
		return t.require(casefile.MustNotMention, value)
	case "contains-all":
		return requireAll(casefile.MustMention)
	case "not-contains-any":
		return requireAll(casefile.MustNotMention)
	case "tool-call-f1":
		return requireAll(casefile.ToolCalled)
	case "contains-any":
		entries := t.entries(c.value)
		for i := range entries {
			entries[i] = regexp.QuoteMeta(entries[i])
		}
		return len(entries) > 0 && t.require(casefile.Regex, "(?i)"+strings.Join(entries, "|"))
	case "equals":
		if c.value.Is(tree.Object) {
			return t.require(casefile.JSON, value)
		}
		return t.require(casefile.Equals, value)
	case "starts-with":
		return t.require(casefile.Regex, "^"+regexp.QuoteMeta(value))
	case "regex":
		return t.require(casefile.Regex, value)
	case "not-regex":
		return t.require(casefile.NotRegex, value)
	case "llm-rubric", "grade", "g-eval", "model-graded-closedqa":
		return t.require(casefile.Rubric, value)
	case "latency":
		milliseconds, ok := c.threshold.Float()
		return ok && t.require(casefile.MaxSeconds, fmt.Sprint(milliseconds/1000))
	case "cost":
		return t.require(casefile.MaxCost, c.threshold.String())
	case "similar", "factuality", "model-graded-factuality", "levenshtein", "rouge-n", "bleu", "gleu", "meteor":
		t.references = append(t.references, value) // the answer is kept, and the way of comparing is noted
	}
	return false
}

// entries returns the values of a list, which a table writes with commas between.
func (t *Test) entries(list *tree.Node) []string {
	values := strings.Split(list.Scalar(), ",")
	for _, item := range list.Items() {
		values = append(values, item.String())
	}
	for i := range values {
		values[i], _ = t.render(strings.TrimSpace(values[i]))
	}
	return slices.DeleteFunc(values, func(value string) bool { return value == "" })
}

var templateTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{\s*("[^"]*"|[^{}]*?)\s*\}\}`) })

// render fills in a value's variables. It reports false for one that needs promptfoo to load a file or run a template.
func (t *Test) render(value string) (rendered string, fixed bool) {
	fixed = !strings.HasPrefix(value, "file://") && !strings.HasPrefix(value, "package:") && !strings.Contains(value, "{%")
	rendered = templateTag().ReplaceAllStringFunc(value, func(tag string) string {
		name := templateTag().FindStringSubmatch(tag)[1]
		if strings.HasPrefix(name, `"`) {
			return strings.Trim(name, `"`)
		}
		for _, variable := range slices.Backward(t.vars) { // the test's own come after the defaults
			if variable.Key == name {
				return variable.String()
			}
		}
		if slices.Contains(inputNames, nameOf(name)) {
			return t.Input
		}
		fixed = false
		return ""
	})
	return rendered, fixed
}
