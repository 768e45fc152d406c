package importer

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
)

// readInput finds the question, and with it any conversation and variables. It reports whether there is one.
func (t *Test) readInput(f *fields, inputName string) bool {
	names := inputNames
	if inputName != "" {
		names = append([]string{keyOf(inputName)}, names...)
	}
	if isPromptfooTable(f) {
		t.readVariables(f.takeVariables(), names)
		return t.Input != ""
	}
	value := f.take(names...)
	if !value.Exists() {
		value = f.take("vars")
	}
	if t.ID == "" { // the input of goldset's own table is text, even if it looks like JSON
		value = structured(value)
	}
	switch {
	case isChat(value):
		t.readChat(value)
	case value.IsObject():
		t.readVariables(fieldsOf(value), names)
	default:
		t.Input = text(value)
	}
	return strings.TrimSpace(t.Input) != ""
}

// readVariables takes the question from a prompt's variables: the one with a usual name, or else the longest.
func (t *Test) readVariables(variables *fields, names []string) {
	t.readContext(variables)
	chat := structured(variables.take("messages"))
	if isChat(chat) {
		t.readChat(chat)
		*variables = slices.DeleteFunc(*variables, func(x field) bool { return x.value.Str == t.Input })
	} else if chat.Exists() {
		*variables = append(*variables, field{"messages", "messages", chat})
	}
	if t.Input == "" && len(*variables) > 0 {
		longest := slices.MaxFunc(*variables, func(a, b field) int { return len(a.value.Str) - len(b.value.Str) })
		question := variables.take(append(slices.Clip(names), longest.key)...)
		if isChat(structured(question)) {
			t.readChat(structured(question))
		} else {
			t.Input = text(question)
		}
	}
	if vars := variables.take("vars"); vars.IsObject() { // as goldset's exports hold them
		*variables = append(*variables, *fieldsOf(vars)...)
	}
	t.decode(variables, "toolresults", &t.ToolResults)
	t.Vars = variables.object()
}

func isChat(value gjson.Result) bool {
	first := value.Get("0")
	return value.IsArray() && (first.Get("role").Exists() || first.Get("type").Exists() && first.Get("content").Exists())
}

// readChat takes the user's last message as the question, and an answer after it as a reference.
func (t *Test) readChat(messages gjson.Result) {
	exchange := logs.LastExchange(messages.Raw)
	t.Input = exchange.Input
	// In a test, unlike a log, the system's message is often part of the question.
	for _, message := range messages.Get(`#(role=="system")#.content`).Array() {
		t.History = append(t.History, casefile.Turn{Role: "system", Content: text(message)})
	}
	t.History = append(t.History, exchange.History...)
	if exchange.Output != "" {
		t.references = append(t.references, exchange.Output)
	}
}
