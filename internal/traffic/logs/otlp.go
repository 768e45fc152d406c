package logs

import (
	"strings"

	"goldset/internal/traffic/tree"
)

// plainSpan rewrites a span of OTLP's JSON, in place, as Phoenix exports one:
// attributes as an object, with those of its events, and its status as a word.
func plainSpan(span *tree.Node) {
	if code := span.Get("status.code"); code.String() == "2" {
		*code = *tree.NewText("error").Named(code.Key)
	}
	attributes := span.Get("attributes")
	if !attributes.IsContainer() {
		return
	}
	plainPairs(attributes)
	var asked, answered []*tree.Node
	for _, event := range span.Get("events").Items() {
		own := event.Get("attributes")
		plainPairs(own)
		// Before version 1.37 of the conventions, each message was an event.
		name, genAI := strings.CutPrefix(event.Get("name").String(), "gen_ai.")
		role, isMessage := strings.CutSuffix(name, ".message")
		switch {
		case genAI && isMessage:
			asked = append(asked, eventMessage(role, own))
		case genAI && name == "choice":
			answered = append(answered, eventMessage(assistant, own))
		default:
			attributes.Kids = append(attributes.Kids, own.Members()...)
		}
	}
	if asked != nil || answered != nil {
		attributes.Kids = append(attributes.Kids,
			tree.NewArray(asked...).Named("gen_ai.prompt"), tree.NewArray(answered...).Named("gen_ai.completion"))
	}
}

func eventMessage(role string, attributes *tree.Node) *tree.Node {
	body := attributes.First("genai.event.content", "message").Opened()
	if !body.Is(tree.Object) {
		body = attributes
	}
	return withMember(body.Members(), "role", role)
}

// plainPairs makes an object of a list of {"key": …, "value": …}.
func plainPairs(list *tree.Node) {
	for i, pair := range list.Items() {
		list.Kind = tree.Object
		list.Kids[i] = plainValue(pair.Get("value"))
		list.Kids[i].Key = pair.Get("key").String()
	}
}

// plainValue unwraps an AnyValue, such as {"stringValue": "hi"}.
func plainValue(wrapper *tree.Node) *tree.Node {
	if len(wrapper.Members()) == 0 {
		return &tree.Node{}
	}
	value := wrapper.Kids[0]
	list := value.Member("values")
	switch {
	case !value.Is(tree.Object):
		return value
	case len(list.Items()) == 0:
		return &tree.Node{}
	case strings.HasPrefix(value.Key, "kvlist"):
		plainPairs(list)
	default:
		for i, item := range list.Kids {
			list.Kids[i] = plainValue(item)
		}
	}
	return list
}
