package logs

import (
	"cmp"
	"slices"
	"strings"

	"goldset/internal/traffic/tree"
)

// readContent makes a message of its content: a string, a part, or a list of either.
func readContent(role string, content *tree.Node) message {
	m := message{role: role}
	m.add(content)
	return m
}

func (m *message) add(content *tree.Node) {
	switch {
	case content.Blank():
	case content.Is(tree.Array):
		m.addParts(content.Kids)
	case content.Is(tree.Object):
		m.addPart(cmp.Or(content.Get("messagecontent"), content))
	case isEncodedParts(content):
		m.add(content.Opened())
	default:
		m.say(content.Copy())
	}
}

func (m *message) say(s string) {
	if m.text != "" && s != "" {
		m.text += "\n"
	}
	m.text += s
}

// isEncodedParts reports whether a string is a list of parts that a tracer encoded as JSON.
func isEncodedParts(n *tree.Node) bool {
	if !strings.HasPrefix(n.Raw, "[{") {
		return false
	}
	kind := n.Get("0.type").String()
	return kind == "text" && n.Get("0.text") != nil || kind == "tool_use" || kind == "tool_result"
}

// addParts puts each part's text on a line of its own, unless the parts are cuts
// of one passage: a model's answer is cut at each citation, and by streaming.
func (m *message) addParts(parts []*tree.Node) {
	var texts []string
	before, cited := m.text, false
	for _, part := range parts {
		m.text = ""
		m.add(part)
		if m.text == "" {
			continue
		}
		cites := part.Get("citations") != nil
		if texts != nil && !cited && !cites && (m.role == user || !cutAtSpace(texts[len(texts)-1], m.text)) {
			texts = append(texts, "\n")
		}
		texts = append(texts, m.text)
		cited = cites
	}
	m.text = before
	m.say(strings.Join(texts, ""))
}

func cutAtSpace(left, right string) bool {
	return strings.HasSuffix(left, " ") || strings.HasPrefix(right, " ")
}

func (m *message) addPart(part *tree.Node) {
	switch kind := typeOf(part); {
	case kind == "":
		m.addKeyedPart(part)
	case kind == "text", kind == "input_text", kind == "output_text":
		m.say(part.First("text.value", "text", "content").Copy())
	case kind == "refusal":
		m.refused = true
		m.say(part.Get("refusal").Copy())
	case kind == "tool_call", kind == "tool-call", strings.HasSuffix(kind, "tool_use"):
		m.calls = append(m.calls, readCalls(part)...)
	case kind == "tool_call_response", kind == "tool-result", strings.HasSuffix(kind, "tool_result"):
		m.results = append(m.results, readResult(part))
	case kind == "tool-invocation":
		m.calls = append(m.calls, readCalls(part.Get("toolinvocation"))...)
	case kind == "dynamic-tool", strings.HasPrefix(kind, "tool-") && part.Has("state"): // of Vercel's UI messages
		name := cmp.Or(part.Get("toolname").String(), kind[len("tool-"):])
		m.calls = append(m.calls, readCalls(withMember(part.Kids, "name", name))...)
	case kind == "search_result", kind == "document" && part.Get("source.type").String() == "text":
		m.documents = append(m.documents, readDocuments(part)...)
	}
}

// withMember returns an object of members, and of one more that takes precedence.
func withMember(members []*tree.Node, key, value string) *tree.Node {
	return tree.NewObject(slices.Concat([]*tree.Node{tree.NewText(value).Named(key)}, members)...)
}

// addKeyedPart reads a part of Gemini's or Bedrock's, which its key names.
func (m *message) addKeyedPart(part *tree.Node) {
	m.calls = append(m.calls, readCalls(part.First("functioncall", "tooluse"))...)
	if response := part.First("functionresponse", "toolresult"); response != nil {
		m.results = append(m.results, readResult(response))
	}
	if !truthy(part.Get("thought")) {
		m.add(part.First("text", "parts", "guardcontent.text.text"))
	}
}
