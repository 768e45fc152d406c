package logs

import "strings"

// plainSpan rewrites a span of OTLP's JSON, in place, as Phoenix exports one:
// attributes as an object, with those of its events, and its status as a word.
func plainSpan(span *node) {
	if code := span.get("status.code"); code.String() == "2" {
		*code = node{key: code.key, kind: text, raw: "error"}
	}
	attributes := span.get("attributes")
	if !attributes.is(array) && !attributes.is(object) {
		return
	}
	plainPairs(attributes)
	var asked, answered []node
	for _, event := range span.get("events").items() {
		own := event.get("attributes")
		plainPairs(own)
		// Before version 1.37 of the conventions, each message was an event.
		name, genAI := strings.CutPrefix(event.get("name").String(), "gen_ai.")
		role, isMessage := strings.CutSuffix(name, ".message")
		switch {
		case genAI && isMessage:
			asked = append(asked, eventMessage(role, own))
		case genAI && name == "choice":
			answered = append(answered, eventMessage(assistant, own))
		default:
			attributes.kids = append(attributes.kids, own.members()...)
		}
	}
	if asked != nil || answered != nil {
		attributes.kids = append(attributes.kids,
			node{key: "gen_ai.prompt", kind: array, kids: asked}, node{key: "gen_ai.completion", kind: array, kids: answered})
	}
}

func eventMessage(role string, attributes *node) node {
	members := attributes.members()
	if body := attributes.first("genai.event.content", "message").opened(); body.is(object) {
		members = body.kids
	}
	return node{kind: object, kids: append([]node{{key: "role", kind: text, raw: role}}, members...)}
}

// plainPairs makes an object of a list of {"key": …, "value": …}.
func plainPairs(list *node) {
	if !list.is(array) {
		return
	}
	list.kind = object
	for i := range list.kids {
		key := list.kids[i].get("key").String()
		list.kids[i] = plainValue(list.kids[i].get("value"))
		list.kids[i].key = key
	}
}

// plainValue unwraps an AnyValue, such as {"stringValue": "hi"}.
func plainValue(wrapper *node) node {
	if len(wrapper.members()) == 0 {
		return node{}
	}
	value := wrapper.kids[0]
	if value.kind != object {
		return value
	}
	list := value.get("values")
	if !list.is(array) {
		return node{}
	}
	if strings.HasPrefix(value.key, "kvlist") {
		plainPairs(list)
		return *list
	}
	for i := range list.kids {
		list.kids[i] = plainValue(&list.kids[i])
	}
	return *list
}
