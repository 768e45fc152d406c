package logs

import (
	"cmp"
	"strings"

	"goldset/casefile"
)

// The roles of a history.
const (
	user      = "user"
	assistant = "assistant"
)

// message is one message of a conversation, in any vendor's form.
type message struct {
	role    string // user, assistant, "other", or "" if it is no message
	text    string
	calls   []casefile.ToolCall
	failure *node // a tool's result that is an error
	refused bool
}

// unwrap returns a message without the wrapper of a choice, of OpenInference or of LangChain.
func unwrap(n *node) (inner *node, role string) {
	inner = n
	if role = roleOf(n.get("role")); role != "" && n.get("message.content") == nil {
		return n, role
	}
	if wrapped := n.first("message", "kwargs", "data", "delta"); wrapped.is(object) {
		if inner, role = unwrap(wrapped); role != "" {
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
	switch strings.ToLower(n.raw) {
	case "user", "human", "humanmessage", "customer":
		return user
	case "assistant", "ai", "aimessage", "aimessagechunk", "model", "bot", "gpt", "agent", "chatbot", "function_call", "custom_tool_call":
		return assistant
	case "system", "systemmessage", "developer", "tool", "toolmessage", "function", "function_call_output", "reasoning":
		return "other"
	}
	return ""
}

// readMessage reads n if it is a message. The text of roles that no record keeps is left alone.
func readMessage(n *node) (m message) {
	if pair := n.items(); len(pair) == 2 && roleOf(&pair[0]) != "" { // LangChain's ("user", "hi")
		m.role = roleOf(&pair[0])
		m.add(&pair[1])
		return m
	}
	if !n.is(object) {
		return m
	}
	inner, role := unwrap(n)
	if m.role = role; role != user && role != assistant {
		content := inner.first("content", "parts")
		if inner.get("status").String() == "error" || truthy(inner.get("iserror")) {
			m.failure = content
		}
		return m
	}
	m.add(inner.first("content", "parts", "contents", "contentparts", "text", "value", "message"))
	if role == assistant {
		m.addAnswer(n, inner)
	}
	return m
}

// addAnswer adds what an assistant's message holds beside its content.
func (m *message) addAnswer(outer, inner *node) {
	if len(m.calls) == 0 { // LangChain lists Anthropic's calls twice
		m.calls = toolCalls(inner.first("toolcalls", "additionalkwargs.toolcalls", "functioncall"))
	}
	if strings.HasSuffix(inner.get("type").String(), "_call") {
		m.calls = toolCalls(inner)
	}
	if refusal := inner.get("refusal"); refusal.is(text) {
		m.refused = true
		m.add(refusal)
	}
	m.refused = m.refused || blocked(outer)
}

// blocked reports whether an answer ended, or a prompt was refused, for safety's sake.
func blocked(n *node) bool {
	switch n.first("finishreason", "stopreason", "incompletedetails.reason", "promptfeedback.blockreason", "error.code").String() {
	case "content_filter", "refusal", "guardrail_intervened", "SAFETY", "IMAGE_SAFETY", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII":
		return true
	}
	return false
}

// add reads content: a string, a part, or a list of either.
func (m *message) add(content *node) {
	switch {
	case content.blank():
	case content.kind == array:
		var texts []string
		for i := range content.kids {
			before := m.text
			m.text = ""
			if m.add(&content.kids[i]); m.text != "" {
				texts = append(texts, m.text)
			}
			m.text = before
		}
		m.say(strings.Join(texts, "\n"))
	case content.kind == object:
		m.addPart(content)
	case content.kind == text && strings.HasPrefix(content.raw, "[{") && isParts(content.opened()):
		m.add(content.opened())
	default:
		m.say(content.String())
	}
}

// isParts reports whether a string of JSON is a list of parts that a tracer encoded.
func isParts(n *node) bool { return n.get("0.type").String() == "text" && n.get("0.text") != nil }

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
	switch part.get("type").String() {
	case "text", "input_text", "output_text":
		m.say(part.first("text", "content").String())
	case "refusal":
		m.refused = true
		m.say(part.get("refusal").String())
	case "tool_use", "tool_call", "tool-call", "server_tool_use":
		m.calls = append(m.calls, toolCalls(part)...)
	case "tool_result":
		if truthy(part.get("iserror")) {
			m.failure = cmp.Or(part.first("content.0.text", "content"), part)
		}
	case "": // Gemini and Bedrock name a part by its key
		if m.calls = append(m.calls, toolCalls(part.first("functioncall", "tooluse"))...); !truthy(part.get("thought")) {
			m.add(part.first("text", "parts"))
		}
	}
}

// toolCalls reads a call or a list of them.
func toolCalls(n *node) (calls []casefile.ToolCall) {
	switch n = n.opened(); {
	case n.blank():
		return nil
	case n.kind == array:
		for i := range n.kids {
			calls = append(calls, toolCalls(&n.kids[i])...)
		}
		return calls
	case n.kind == text:
		if _, isCount := numeric(n); isCount {
			return nil
		}
		return []casefile.ToolCall{{Name: n.String()}}
	}
	if inner := n.first("toolcall.function", "function"); inner.is(object) {
		n = inner
	}
	name := n.first("name", "toolname", "tool")
	if name == nil {
		return nil
	}
	return []casefile.ToolCall{newCall(name.String(), n.first("arguments", "args", "input", "parameters"))}
}

// newCall keeps arguments as JSON, even those that a model left unfinished.
func newCall(name string, args *node) casefile.ToolCall {
	call := casefile.ToolCall{Name: name}
	if args = args.opened(); !args.blank() {
		call.Args = args.appendJSON(nil)
	}
	return call
}
