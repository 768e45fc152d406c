package logs

import (
	"strings"

	"goldset/casefile"
	"goldset/internal/traffic/tree"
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

func (m *message) empty() bool {
	return m.text == "" && m.calls == nil && m.results == nil && !m.refused
}

// readMessages reads a list of messages, or one, or returns nil.
func readMessages(n *tree.Node) []message {
	if n.Is(tree.Object) {
		m := readMessage(n)
		if m.role == "" || m.empty() && !n.Has("content") {
			return nil // as {"type": "customer", "plan": "pro"} is not one
		}
		return []message{m}
	}
	list := n.Items()
	if len(list) == 1 && list[0].Get("0").Is(tree.Object) { // LangChain's batch of one
		list = list[0].Opened().Kids
	}
	messages := make([]message, 0, len(list))
	for _, item := range list {
		if m := readMessage(item); m.role != "" {
			messages = append(messages, m)
		}
	}
	if len(messages) == 0 {
		return nil
	}
	return messages
}

// readMessage reads n if it is a message.
func readMessage(n *tree.Node) message {
	if pair := n.Items(); len(pair) == 2 && roleOf(pair[0]) != "" { // LangChain's ("user", "hi")
		return readContent(roleOf(pair[0]), pair[1])
	}
	if !n.Is(tree.Object) {
		return message{}
	}
	inner, role := unwrapMessage(n)
	if role == "" || role == system {
		return message{role: role}
	}
	content := inner.First("content", "parts", "contents", "contentparts", "text", "value", "message")
	if role == tool {
		return readToolMessage(inner, content)
	}
	m := readContent(role, content)
	if len(n.Kids) == 2 && n.Kids[0].Key == "role" && n.Kids[1].Key == "content" { // most have nothing else
		return m
	}
	m.documents = append(m.documents, readDocuments(inner.First(contextKeys...))...)
	if role == assistant {
		m.addAnswerFields(inner, content)
		m.refused = m.refused || blocked(n)
	}
	return m
}

// unwrapMessage returns a message without the wrapper of a choice, of OpenInference or of LangChain.
func unwrapMessage(n *tree.Node) (inner *tree.Node, role string) {
	role = roleOf(n.Get("role"))
	if role != "" && n.Get("message.content") == nil {
		return n, role
	}
	if n.Has("function") { // one of OpenAI's calls, whose type "function" is no role
		return n, role
	}
	inner = n
	if wrapped := n.First("message", "kwargs", "data", "delta"); wrapped.Is(tree.Object) {
		inner, role = unwrapMessage(wrapped)
	}
	if class := n.Get("id").Items(); role == "" && len(class) > 0 {
		role = roleOf(class[len(class)-1])
	}
	for _, key := range [...]string{"type", "from", "sender", "author", "author.role", "speaker"} {
		if role == "" {
			role = roleOf(n.Get(key))
		}
	}
	return inner, role
}

func roleOf(n *tree.Node) string {
	if !n.Is(tree.Text) {
		return ""
	}
	name := strings.ToLower(strings.TrimSpace(n.Raw))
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

// readToolMessage reads a message that is a tool's result, or that has results as its parts.
func readToolMessage(n, content *tree.Node) message {
	m := message{role: tool}
	if content.Is(tree.Array) {
		m.add(content)
		m.text = ""
	}
	if m.results == nil {
		m.results = []result{readResult(n)}
	}
	return m
}

// addAnswerFields adds what an assistant's message holds beside its content.
func (m *message) addAnswerFields(n, content *tree.Node) {
	switch {
	case strings.HasSuffix(typeOf(n), "_call"):
		m.calls = readCalls(n)
	case n.First("from", "role").String() == "function_call": // ShareGPT has the call as the text
		m.text = ""
		m.calls = readCalls(content)
	case m.calls == nil: // LangChain lists Anthropic's calls twice
		m.calls = readCalls(n.First("toolcalls", "additionalkwargs.toolcalls", "functioncall", "toolinvocations"))
	}
	if refusal := n.Get("refusal"); refusal.Is(tree.Text) {
		m.refused = true
		m.add(refusal)
	}
	m.disliked = truthy(n.Get("thumbsdown")) || disapproves(n.First("feedback", "rating", "vote").Scalar())
}

// blocked reports whether an answer ended, or a prompt was refused, for safety's sake.
func blocked(n *tree.Node) bool {
	reason := n.First(
		"finishreason", "stopreason", "incompletedetails.reason", "promptfeedback.blockreason", "error.code")
	switch reason.String() {
	case "content_filter", "content-filter", "content_filtered", "refusal", "guardrail_intervened",
		"SAFETY", "IMAGE_SAFETY", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII":
		return true
	}
	return false
}
