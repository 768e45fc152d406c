package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
)

// isPromptfooTable reports whether a row is from one of promptfoo's tables, whose own columns start with __.
func isPromptfooTable(f *fields) bool { return slices.ContainsFunc(*f, isSpecialColumn) }

func isSpecialColumn(x field) bool { return strings.HasPrefix(x.name, "__") }

// takeVariables removes and returns the other columns of such a row.
func (f *fields) takeVariables() *fields {
	variables := slices.DeleteFunc(slices.Clone(*f), isSpecialColumn)
	*f = slices.DeleteFunc(*f, func(x field) bool { return !isSpecialColumn(x) })
	return &variables
}

// check is one of promptfoo's assertions.
type check struct {
	kind             string
	value, threshold gjson.Result
}

func (t *Test) readPromptfooChecks(f *fields) {
	t.readCheckList(f.take("assert"))
	*f = slices.DeleteFunc(*f, func(x field) bool {
		isCheck := strings.HasPrefix(x.name, "__expected")
		if isCheck {
			t.readCheck(checkInCell(text(x.value)), text(x.value))
		}
		return isCheck
	})
}

// readDefaults adds the variables and the checks that a config gives to all its tests.
func (t *Test) readDefaults() {
	defaults := t.config.Get("defaultTest")
	if defaults.Type == gjson.String {
		t.note("defaultTest", defaults.Str)
	}
	variables := append(*fieldsOf(defaults.Get("vars")), *fieldsOf(gjson.ParseBytes(t.Vars))...)
	t.Vars = variables.object()
	t.readCheckList(defaults.Get("assert"))
}

func (t *Test) readCheckList(list gjson.Result) {
	for _, item := range list.Array() {
		if name, ok := strings.CutPrefix(item.Get("$ref").Str, "#/assertionTemplates/"); ok {
			item = t.config.Get("assertionTemplates." + gjson.Escape(name))
		}
		c := check{item.Get("type").Str, item.Get("value"), item.Get("threshold")}
		switch {
		case c.kind == "assert-set" && !c.threshold.Exists():
			t.readCheckList(item.Get("assert"))
		case item.Get("transform").Exists(), item.Get("weight").Raw == "0": // it checks other text, or cannot fail
			t.note(cmp.Or(c.kind, "assert"), item.Raw)
		default:
			t.readCheck(c, item.Raw)
		}
	}
}

// cellCheck matches "contains: text", "similar(0.8): text" and "is-json".
var cellCheck = regexp.MustCompile(`(?s)^([a-z][a-z0-9-]*)(?:\(([\d.]+)\))?(?::\s*(.*))?$`)

// checkNames matches the names of promptfoo's checks. A cell that starts with any other word is the exact answer.
var checkNames = regexp.MustCompile(`^(not-)?(i?contains(-\w+)?|equals|regex|starts-with|is-[\w-]+|similar|grade|fn|` +
	`eval|javascript|python|ruby|webhook|llm-rubric|g-eval|model-graded-\w+|factuality|answer-relevance|context-\w+|` +
	`levenshtein|rouge-n|bleu|gleu|meteor|latency|cost|perplexity[\w-]*|moderation|classifier|tool-call-f1|file)$`)

func checkInCell(cell string) check {
	quoted := func(s string) gjson.Result { return gjson.ParseBytes(casefile.AppendString(nil, s)) }
	parts := cellCheck.FindStringSubmatch(strings.TrimSpace(cell))
	if parts == nil || !checkNames.MatchString(parts[1]) {
		return check{kind: "equals", value: quoted(cell)}
	}
	return check{parts[1], quoted(parts[3]), gjson.Parse(parts[2])}
}

func (t *Test) readCheck(c check, written string) {
	if !t.translate(c) {
		t.note(cmp.Or(c.kind, "assert"), written)
	}
}

// translate adds what a check becomes, and reports whether that is all of it.
func (t *Test) translate(c check) bool {
	value, fixed := t.render(text(c.value))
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
		if c.value.IsObject() {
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
		return c.threshold.Exists() && t.require(casefile.MaxSeconds, fmt.Sprint(c.threshold.Float()/1000))
	case "cost":
		return t.require(casefile.MaxCost, c.threshold.Raw)
	case "similar", "factuality", "model-graded-factuality", "levenshtein", "rouge-n", "bleu", "gleu", "meteor":
		t.references = append(t.references, value) // the answer is kept, and the way of comparing is noted
	}
	return false
}

// entries returns the values of a list, which a table writes with commas between.
func (t *Test) entries(list gjson.Result) (values []string) {
	if !list.IsArray() {
		values = strings.Split(list.Str, ",")
	}
	for _, item := range list.Array() {
		if list.IsArray() {
			values = append(values, text(item))
		}
	}
	for i := range values {
		values[i], _ = t.render(strings.TrimSpace(values[i]))
	}
	return slices.DeleteFunc(values, func(value string) bool { return value == "" })
}

var templateTag = regexp.MustCompile(`\{\{\s*("[^"]*"|[^{}]*?)\s*\}\}`)

// render fills in a value's variables. It reports false for one that needs promptfoo to load a file or run a template.
func (t *Test) render(value string) (rendered string, fixed bool) {
	fixed = !strings.HasPrefix(value, "file://") && !strings.HasPrefix(value, "package:") && !strings.Contains(value, "{%")
	rendered = templateTag.ReplaceAllStringFunc(value, func(tag string) string {
		name := templateTag.FindStringSubmatch(tag)[1]
		if strings.HasPrefix(name, `"`) {
			return strings.Trim(name, `"`)
		}
		variable := gjson.GetBytes(t.Vars, gjson.Escape(name))
		if !variable.Exists() && slices.Contains(inputNames, keyOf(name)) {
			return t.Input
		}
		fixed = fixed && variable.Exists()
		return text(variable)
	})
	return rendered, fixed
}
