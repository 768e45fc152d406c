package logs

import (
	"slices"
	"strings"

	"goldset/casefile"
)

// conversation reads a list of messages, or one, or returns nil.
func conversation(n *node) (messages []message) {
	if n.is(object) {
		if m := readMessage(n); m.role != "" {
			return []message{m}
		}
		return nil
	}
	list := n.items()
	if len(list) == 1 && list[0].get("0").is(object) { // LangChain's batch of one
		list = list[0].kids
	}
	for i := range list {
		if m := readMessage(&list[i]); m.role != "" {
			messages = append(messages, m)
		}
	}
	return messages
}

// converse takes the last text that the user wrote as the input. What came
// before is the history, and what came after is the product's answer.
func (p *part) converse(messages []message) {
	last := lastAsked(messages)
	if last >= 0 {
		p.Input, p.History = messages[last].text, turns(messages[:last])
	}
	p.answer(messages[last+1:])
}

// lastAsked returns the index of the last message in which the user wrote something, or -1.
func lastAsked(messages []message) int {
	last := len(messages) - 1
	for last >= 0 && (messages[last].role != user || strings.TrimSpace(messages[last].text) == "") {
		last--
	}
	return last
}

// turns keeps what the user and the assistant said. The system prompt is left
// out, because it is the thing under test.
func turns(messages []message) (history []casefile.Turn) {
	for _, m := range messages {
		if m.text != "" && (m.role == user || m.role == assistant) {
			history = append(history, casefile.Turn{Role: m.role, Content: m.text})
		}
	}
	return history
}

func (p *part) answer(messages []message) {
	for _, m := range messages {
		if m.role == assistant && m.text != "" {
			p.Output = m.text
		}
		p.ToolCalls = append(p.ToolCalls, m.calls...)
		p.Signals.Safety = p.Signals.Safety || m.refused
		if m.failure != nil {
			p.fail(m.failure)
		}
	}
}

// ask finds the user's text in an input, and reports whether it did. A string of
// JSON is what the user typed, unless the shape is wrapped or it holds messages.
func (p *part) ask(n *node, wrapped bool) bool {
	if n.blank() {
		return true
	}
	inner := n.opened()
	if n.kind < array && (inner == n || !wrapped && conversation(inner) == nil && conversation(inner.get("messages")) == nil) {
		p.Input = n.String()
		return true
	}
	if inner.kind == text {
		p.Input = inner.String()
		return true
	}
	if messages := conversation(inner); messages != nil {
		p.converse(messages)
		return true
	}
	if inner.kind == array {
		var m message
		if inner.get("0.type") != nil { // the parts of one message
			m.add(inner)
			p.Input = m.text
			return true
		}
		return len(inner.kids) == 0 || len(inner.kids) == 1 && p.ask(&inner.kids[0], false)
	}
	tried := false // asking a member twice would double the work at every level
	for _, key := range [...]string{
		"question", "query", "userinput", "usermessage", "userquery", "messages", "input", "prompt", "contents", "prompts",
		"message", "text", "content", "inputs", "kwargs", "args.0", "body", "request",
	} {
		found := inner.get(key)
		if tried = tried || found != nil; found != nil && p.ask(found, false) {
			if p.History == nil {
				p.recall(inner.first("history", "chathistory", "conversationhistory"))
			}
			return true
		}
	}
	return len(inner.kids) == 0 || !tried && len(inner.kids) == 1 && inner.kids[0].kind >= text && p.ask(&inner.kids[0], false)
}

// recall reads a history of messages, or of pairs of a question and an answer.
func (p *part) recall(n *node) {
	if n = n.opened(); n.blank() {
		return
	}
	messages := conversation(n)
	if messages == nil {
		for _, item := range n.items() {
			if item.kind == text {
				messages = append(messages, message{role: user, text: item.String()})
				continue
			}
			messages = append(messages,
				message{role: user, text: item.first("0", "user", "human", "input", "question").String()},
				message{role: assistant, text: item.first("1", "assistant", "ai", "bot", "output", "answer").String()})
		}
	}
	p.History = turns(messages)
	if end := len(p.History) - 1; end >= 0 && p.History[end].Equal(casefile.Turn{Role: user, Content: p.Input}) {
		p.History = slices.Clip(p.History[:end])
	}
}

// reply finds the product's text, calls and errors in an output, and reports
// whether it understood it. wrapped is as for [part.ask].
func (p *part) reply(n *node, wrapped bool) bool {
	if n.blank() {
		return true
	}
	inner := n.opened()
	if n.kind < array && (inner == n || !wrapped && inner.first("choices", "role", "0.role") == nil) {
		p.Output = n.String()
		return true
	}
	if inner.kind == text {
		p.Output = inner.String()
		return true
	}
	if inner.get("0.finishreason") != nil && inner.get("0.index") != nil { // of several choices, the first
		inner = &inner.kids[0]
	}
	p.Signals.Safety = p.Signals.Safety || blocked(inner)
	if messages := conversation(inner); messages != nil {
		p.answer(messages[lastAsked(messages)+1:]) // an agent's state repeats the conversation
		return true
	}
	if inner.kind == array {
		return p.replyParts(inner)
	}
	problem := inner.get("error")
	if truthy(problem) {
		p.fail(problem)
	}
	for _, key := range [...]string{
		"choices.0", "candidates.0", "generations.0.0", "generations.0", "answer", "output", "response", "messages", "message",
		"result", "reply", "completion", "content", "text", "outputtext", "outputs", "body",
	} {
		if found := inner.get(key); found != nil && p.reply(found, false) {
			return true
		}
	}
	return truthy(problem) || inner.first("usage", "object", "finishreason", "promptfeedback") != nil || len(inner.kids) == 0 ||
		len(inner.kids) == 1 && inner.kids[0].kind == text && p.reply(&inner.kids[0], false)
}

// replyParts reads an output that is the parts of one message.
func (p *part) replyParts(list *node) bool {
	if len(list.kids) == 1 && list.kids[0].kind == text {
		return p.reply(&list.kids[0], false)
	}
	m := message{role: assistant}
	m.add(list)
	if list.get("0.function") != nil {
		m.calls = toolCalls(list)
	}
	understood := len(list.kids) == 0 || list.kids[0].kind == object && (m.text != "" || m.calls != nil)
	if understood {
		p.answer([]message{m})
	}
	return understood
}
