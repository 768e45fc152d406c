package logs

import (
	"cmp"
	"strings"

	"goldset/casefile"
)

// The roles of a message. A history has only the first two.
const (
	user      = "user"
	assistant = "assistant"
	tool      = "tool"
	system    = "system" // or anything else that no record keeps
)

// message is one message of a conversation, in any vendor's form.
type message struct {
	role      string // empty if it is no message
	text      string
	calls     []call
	results   []result
	documents []casefile.Document
	refused   bool
	disliked  bool
}

// readMessages reads a list of messages, or one, or returns nil.
func readMessages(n *node) (messages []message) {
	if n.is(object) {
		m := readMessage(n)
		if m.role == "" || m.empty() && !n.has("content") {
			return nil // as {"type": "customer", "plan": "pro"} is not one
		}
		return []message{m}
	}
	list := n.items()
	if len(list) == 1 && list[0].get("0").is(object) { // LangChain's batch of one
		list = list[0].kids
	}
	for i := range list {
		m := readMessage(&list[i])
		if m.role == "" {
			continue
		}
		if messages == nil {
			messages = make([]message, 0, len(list)-i)
		}
		messages = append(messages, m)
	}
	return messages
}

func (m *message) empty() bool {
	return m.text == "" && m.calls == nil && m.results == nil && !m.refused
}

// readMessage reads n if it is a message.
func readMessage(n *node) (m message) {
	if pair := n.items(); len(pair) == 2 && roleOf(&pair[0]) != "" { // LangChain's ("user", "hi")
		m.role = roleOf(&pair[0])
		m.add(&pair[1])
		return m
	}
	if !n.is(object) {
		return m
	}
	inner, role := unwrapMessage(n)
	if role == "" || role == system {
		return message{role: role}
	}
	m.role = role
	content := inner.first("content", "parts", "contents", "contentparts", "text", "value", "message")
	if role == tool {
		m.addToolMessage(inner, content)
		return m
	}
	m.add(content)
	if !isBareMessage(n) {
		m.addExtras(n, inner, content)
	}
	return m
}

// isBareMessage reports whether n is a role and its content alone, as most are.
func isBareMessage(n *node) bool {
	return len(n.kids) == 2 && n.kids[0].key == "role" && n.kids[1].key == "content"
}

// unwrapMessage returns a message without the wrapper of a choice, of OpenInference or of LangChain.
func unwrapMessage(n *node) (inner *node, role string) {
	role = roleOf(n.get("role"))
	if role != "" && n.get("message.content") == nil {
		return n, role
	}
	inner = n
	if wrapped := n.first("message", "kwargs", "data", "delta"); wrapped.is(object) {
		inner, role = unwrapMessage(wrapped)
		if role != "" {
			return inner, role
		}
	}
	if class := n.get("id").items(); len(class) > 0 {
		role = roleOf(&class[len(class)-1])
	}
	for _, key := range [...]string{"type", "from", "sender", "author", "author.role", "speaker"} {
		if role == "" {
			role = roleOf(n.get(key))
		}
	}
	return inner, role
}

func roleOf(n *node) string {
	if !n.is(text) {
		return ""
	}
	name := strings.ToLower(strings.TrimSpace(n.raw))
	switch name {
	case "user", "human", "humanmessage", "customer", "client", "visitor":
		return user
	case "assistant", "ai", "aimessage", "aimessagechunk", "model", "bot", "gpt", "chatgpt", "agent", "chatbot":
		return assistant
	case "tool", "toolmessage", "function", "observation", "function_response", "ipython":
		return tool
	case "system", "systemmessage", "developer", "reasoning":
		return system
	case "tool_call": // a part of a message
		return ""
	}
	switch { // the items of OpenAI's Responses, such as "web_search_call"
	case strings.HasSuffix(name, "_call"):
		return assistant
	case strings.HasSuffix(name, "_call_output"):
		return tool
	}
	return ""
}

// addToolMessage reads a message that is a tool's result, or that has results as its parts.
func (m *message) addToolMessage(n, content *node) {
	if content.is(array) {
		m.add(content)
		m.text = ""
	}
	if m.results == nil {
		m.results = []result{readResult(n)}
	}
}

// addExtras adds what a message holds beside its content.
func (m *message) addExtras(outer, inner, content *node) {
	m.documents = append(m.documents, readDocuments(inner.first(contextKeys...))...)
	if m.role != assistant {
		return
	}
	switch {
	case strings.HasSuffix(inner.get("type").String(), "_call"):
		m.calls = readCalls(inner)
	case inner.first("from", "role").String() == "function_call": // ShareGPT has the call as the text
		m.text, m.calls = "", readCalls(content)
	case m.calls == nil: // LangChain lists Anthropic's calls twice
		m.calls = readCalls(inner.first("toolcalls", "additionalkwargs.toolcalls", "functioncall", "toolinvocations"))
	}
	if refusal := inner.get("refusal"); refusal.is(text) {
		m.refused = true
		m.add(refusal)
	}
	m.refused = m.refused || blocked(outer)
	m.disliked = truthy(inner.get("thumbsdown")) || disapproves(inner.first("feedback", "rating", "vote").scalar())
}

// blocked reports whether an answer ended, or a prompt was refused, for safety's sake.
func blocked(n *node) bool {
	reason := n.first(
		"finishreason", "stopreason", "incompletedetails.reason", "promptfeedback.blockreason", "error.code")
	switch reason.String() {
	case "content_filter", "content-filter", "content_filtered", "refusal", "guardrail_intervened",
		"SAFETY", "IMAGE_SAFETY", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII":
		return true
	}
	return false
}

// add reads content: a string, a part, or a list of either.
func (m *message) add(content *node) {
	switch {
	case content.blank():
	case content.kind == array:
		m.addParts(content.kids)
	case content.kind == object:
		m.addPart(content)
	case isEncodedParts(content):
		m.add(content.opened())
	default:
		m.say(content.String())
	}
}

// isEncodedParts reports whether a string is a list of parts that a tracer encoded as JSON.
func isEncodedParts(n *node) bool {
	if !strings.HasPrefix(n.raw, "[{") {
		return false
	}
	switch n.get("0.type").String() {
	case "text":
		return n.get("0.text") != nil
	case "tool_use", "tool_result":
		return true
	}
	return false
}

// addParts puts each part's text on a line of its own, unless the parts are cuts
// of one passage: a model's answer is cut at each citation, and by streaming.
func (m *message) addParts(parts []node) {
	var joined strings.Builder
	before, cited := m.text, false
	for i := range parts {
		m.text = ""
		m.add(&parts[i])
		if m.text == "" {
			continue
		}
		if len(parts) == 1 && before == "" {
			return
		}
		cites := parts[i].get("citations") != nil
		midSentence := strings.HasSuffix(joined.String(), " ") || strings.HasPrefix(m.text, " ")
		if joined.Len() > 0 && !cited && !cites && (m.role == user || !midSentence) {
			joined.WriteByte('\n')
		}
		joined.WriteString(m.text)
		cited = cites
	}
	m.text = before
	m.say(joined.String())
}

func (m *message) say(s string) {
	if m.text != "" && s != "" {
		m.text += "\n"
	}
	m.text += s
}

func (m *message) addPart(part *node) {
	if inner := part.get("messagecontent"); inner != nil {
		part = inner
	}
	switch kind := part.get("type").String(); {
	case kind == "":
		m.addKeyedPart(part)
	case kind == "text", kind == "input_text", kind == "output_text":
		m.say(part.first("text.value", "text", "content").String())
	case kind == "refusal":
		m.refused = true
		m.say(part.get("refusal").String())
	case kind == "tool_call", kind == "tool-call", strings.HasSuffix(kind, "tool_use"):
		m.calls = append(m.calls, readCalls(part)...)
	case kind == "tool_call_response", kind == "tool-result", strings.HasSuffix(kind, "tool_result"):
		m.results = append(m.results, readResult(part))
	case kind == "tool-invocation":
		m.calls = append(m.calls, readCalls(part.get("toolinvocation"))...)
	case kind == "dynamic-tool", strings.HasPrefix(kind, "tool-") && part.has("state"): // of Vercel's UI messages
		name := node{key: "name", kind: text, raw: cmp.Or(part.get("toolname").String(), kind[len("tool-"):])}
		m.calls = append(m.calls, readCalls(&node{kind: object, kids: append([]node{name}, part.kids...)})...)
	case kind == "search_result", kind == "document" && part.get("source.type").String() == "text":
		m.documents = append(m.documents, readDocuments(part)...)
	}
}

// addKeyedPart reads a part of Gemini's or Bedrock's, which its key names.
func (m *message) addKeyedPart(part *node) {
	m.calls = append(m.calls, readCalls(part.first("functioncall", "tooluse"))...)
	if response := part.first("functionresponse", "toolresult"); response != nil {
		m.results = append(m.results, readResult(response))
	}
	if !truthy(part.get("thought")) {
		m.add(part.first("text", "parts", "guardcontent.text.text"))
	}
}
