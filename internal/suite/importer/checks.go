package importer

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"goldset/casefile"
)

// readContract reads the test's checks, and the answers that it calls right.
func (t *Test) readContract(f *fields) {
	for _, value := range structured(f.take("assertions")).Array() {
		var a casefile.Assertion
		if err := json.Unmarshal([]byte(value.Raw), &a); err != nil {
			t.note("assertion", value.Raw)
		} else {
			t.add(a)
		}
	}
	t.readPromptfooChecks(f)
	for _, kind := range casefile.Kinds { // a table may have a column for a kind
		if value := f.take(keyOf(string(kind))); value.Exists() && !t.require(kind, text(value)) {
			t.note(string(kind), text(value))
		}
	}
	for _, call := range structured(f.take("expectedtools")).Array() {
		t.requireCall(call)
	}
	t.decode(f, "examples", &t.Examples)
	t.readReference(structured(f.take(referenceNames...)))
	t.Suggestion = text(f.take(actualNames...))
	good := casefile.Example{Good: true}
	for _, a := range t.Assertions { // the right answer comes with the right calls
		if a.Kind == casefile.ToolCalled {
			good.ToolCalls = append(good.ToolCalls, a.Call())
		}
	}
	for _, reference := range t.references {
		good.Output = reference
		t.Examples = append(t.Examples, good)
	}
}

func (t *Test) add(a casefile.Assertion) {
	if !slices.Contains(t.Assertions, a) {
		t.Assertions = append(t.Assertions, a)
	}
}

// require adds an assertion, and reports whether the value makes one.
func (t *Test) require(kind casefile.Kind, value string) bool {
	a, err := casefile.NewAssertion(kind, value)
	if err == nil {
		t.add(a)
	}
	return err == nil
}

// requireCall takes a tool's name, or one of DeepEval's expected tools.
func (t *Test) requireCall(call gjson.Result) {
	typed := call.Str
	if call.IsObject() {
		typed = call.Get("name").Str + " " + fieldsOf(call).take("inputparameters", "args", "arguments").Raw
	}
	if !t.require(casefile.ToolCalled, typed) {
		t.note("expected_tools", call.Raw)
	}
}

// readReference takes an answer, a list of answers that are all right, or an object that holds one.
func (t *Test) readReference(value gjson.Result) {
	members := fieldsOf(value)
	switch {
	case !value.Exists():
	case isChat(value):
		t.readReference(value.Get("@reverse.0.content"))
	case value.IsArray() && value.Get("0").Type != gjson.JSON:
		for _, answer := range value.Array() {
			t.readReference(answer)
		}
	case value.IsObject() && members.has("role"):
		t.readReference(value.Get("content"))
	case value.IsObject() && len(*members) == 1 && members.has(append(slices.Clip(referenceNames), "messages", "text")...):
		t.readReference((*members)[0].value)
	default:
		t.references = append(t.references, text(value))
	}
}
