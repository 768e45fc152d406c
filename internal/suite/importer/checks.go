package importer

import (
	"encoding/json"
	"slices"

	"goldset/casefile"
	"goldset/internal/traffic/tree"
)

// readContract reads the test's checks, and the answers that it calls right.
func (t *Test) readContract(f *fields) {
	for _, value := range listOf(structured(f.take("assertions"))) {
		var a casefile.Assertion
		if err := json.Unmarshal(value.JSON(), &a); err != nil {
			t.note("assertion", value.String())
		} else {
			t.add(a)
		}
	}
	t.readPromptfooChecks(f)
	for _, kind := range casefile.Kinds { // a table may have a column for a kind
		if value := f.take(nameOf(string(kind))); value != nil && !t.require(kind, value.String()) {
			t.note(string(kind), value.String())
		}
	}
	for _, call := range listOf(structured(f.take("expectedtools"))) {
		t.requireCall(call)
	}
	t.decode(f, "examples", &t.Examples)
	t.readReference(f.take(referenceNames...))
	t.Suggestion = f.take(actualNames...).String()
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
func (t *Test) requireCall(call *tree.Node) {
	typed := call.Scalar()
	if call.Is(tree.Object) {
		typed = call.Get("name").String() + " " + call.First("inputparameters", "args", "arguments").String()
	}
	if !t.require(casefile.ToolCalled, typed) {
		t.note("expected_tools", call.String())
	}
}

// readReference takes an answer, a list of answers that are all right, or an object that holds one.
func (t *Test) readReference(written *tree.Node) {
	value := structured(written)
	members := fieldsOf(value)
	switch {
	case value.Blank():
	case isChat(value):
		t.readReference(value.Kids[len(value.Kids)-1].Get("content"))
	case value.Is(tree.Array) && !value.Kids[0].IsContainer():
		for _, answer := range value.Kids {
			t.readReference(answer)
		}
	case members.has("role"):
		t.readReference(value.Get("content"))
	case len(*members) == 1 && (members.has(referenceNames...) || members.has("messages", "text")):
		t.readReference((*members)[0].Node)
	default:
		t.references = append(t.references, written.String())
	}
}
