package importer

import (
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/tree"
)

// readInput finds the question, and with it any conversation and variables.
func (t *Test) readInput(f *fields, names []string) {
	if slices.ContainsFunc(*f, isPromptfooColumn) {
		variables := f.takeAll(func(x field) bool { return !isPromptfooColumn(x) })
		t.readVariables(&variables, names)
		return
	}
	value := f.take(names...)
	if value == nil {
		value = f.take("vars")
	}
	switch {
	case t.ID != "" && !value.IsContainer(): // the input of goldset's own table is text, even if it looks like JSON
		t.Input = value.String()
	case structured(value).Is(tree.Object):
		t.readVariables(fieldsOf(structured(value)), names)
	default:
		t.readQuestion(value)
	}
}

// readVariables takes the question from a prompt's variables: the one with a usual name, or else the longest.
func (t *Test) readVariables(variables *fields, names []string) {
	t.readContext(variables)
	if messages := structured(variables.take("messages")); isChat(messages) {
		t.readQuestion(messages)
		variables.takeAll(func(x field) bool { return x.Scalar() == t.Input && t.Input != "" })
	} else if messages != nil {
		variables.add(messages.Named("messages"))
	}
	if t.Input == "" && len(*variables) > 0 {
		longest := slices.MaxFunc(*variables, func(a, b field) int { return textLength(a) - textLength(b) })
		t.readQuestion(variables.take(append(slices.Clip(names), longest.name)...))
	}
	variables.add(variables.take("vars").Members()...) // as goldset's exports hold them
	t.decode(variables, "toolresults", &t.ToolResults)
	t.vars = *variables
}

func textLength(x field) int {
	if !x.Is(tree.Text) {
		return 0
	}
	return len(x.String())
}

func isChat(value *tree.Node) bool {
	items := value.Items()
	return len(items) > 0 && (items[0].Has("role") || items[0].Has("type") && items[0].Has("content"))
}

// readQuestion takes a text. Of messages it takes the user's last, and an answer after that as a reference.
func (t *Test) readQuestion(value *tree.Node) {
	messages := structured(value)
	if !isChat(messages) {
		t.Input = value.String()
		return
	}
	// In a test, unlike a log, the system's message is often part of the question.
	for _, message := range messages.Kids {
		if content := message.Get("content"); content != nil && message.Get("role").String() == "system" {
			t.History = append(t.History, casefile.Turn{Role: "system", Content: content.String()})
		}
	}
	exchange := logs.LastExchange(messages)
	t.Input = exchange.Input
	t.History = append(t.History, exchange.History...)
	if exchange.Output != "" {
		t.references = append(t.references, exchange.Output)
	}
}

// readSetting reads what the system is given beside the question.
func (t *Test) readSetting(f *fields) {
	t.decode(f, "history", &t.History)
	t.decode(f, "toolresults", &t.ToolResults)
	if vars := structured(f.take("vars")); vars.Is(tree.Object) {
		t.vars = *fieldsOf(vars)
	} else if vars != nil {
		t.note("vars", vars.String())
	}
	t.readContext(f)
}

func (t *Test) readContext(f *fields) {
	joined := f.has("sourcefile", "retrievalcontext") // DeepEval's flat files put | between documents
	for f.has(contextNames...) {
		value := structured(f.take(contextNames...))
		if joined && value.Is(tree.Text) {
			for text := range strings.SplitSeq(value.String(), "|") {
				t.Context = append(t.Context, casefile.Document{Text: text})
			}
			continue
		}
		for _, item := range listOf(value) {
			t.Context = append(t.Context, logs.Document(item))
		}
	}
}
