package logs

import (
	"slices"
	"strings"
)

var (
	// outputKeys are where an envelope has the answer, best first.
	outputKeys = foldAll("choices.0 candidates.0 generations.0.0 generations.0 structured_response answer output " +
		"response messages message result reply completion generation content text output_text final_output " +
		"results.0.output_text outputs body")
	// packaging are the members that an envelope may have beside the answer, and that are not part of it.
	packaging = foldedSet(historyNames, contextNames, sessionNames,
		"request_id trace_id run_id error status_code headers intermediate_steps tool_calls index logprobs")
)

// reply reads an output. Only an envelope is opened: any other structure is the
// product's answer, and is kept whole. wrapped is as for [part.ask].
func (p *part) reply(n *node, wrapped bool) {
	if n.blank() {
		return
	}
	inner := n.opened()
	if chunks := streamedChunks(inner); chunks != nil {
		p.replyStream(chunks)
		return
	}
	switch {
	case n.kind < array && (inner == n || !wrapped && !isModelResponse(inner)):
		p.say(n.String())
	case inner.kind == text:
		p.say(inner.String())
	case !p.openEnvelope(inner, wrapped):
		p.say(n.String())
		p.structured = true
	}
}

// openEnvelope reads n if it is messages, their parts, or what an API or a framework puts around an answer.
func (p *part) openEnvelope(n *node, wrapped bool) bool {
	if isChoices(n) || len(n.items()) == 1 && n.get("0.object").String() == "response" {
		n = &n.kids[0]
	}
	p.Signals.Safety = p.Signals.Safety || blocked(n)
	if messages := readMessages(n); messages != nil && (n.kind == array || messages[0].role != user) {
		p.answerWith(messages)
		return true
	}
	if n.kind == array {
		return p.replyParts(n, wrapped)
	}
	problem := n.get("error")
	if truthy(problem) {
		p.fail(problem)
	}
	answer := n.first(outputKeys...)
	if !isModelResponse(n) && !p.isOnlyPackaging(n, answer) {
		return false
	}
	// Google's SDK calls functions by itself, and lists them here.
	p.answerWith(readMessages(n.get("automaticfunctioncallinghistory")))
	if documents := n.first(contextKeys...); p.Context == nil && looksLikeDocuments(documents) {
		p.Context = readDocuments(documents)
	}
	if !isResponseSettings(n, answer) {
		p.reply(answer, wrapped && answer.is(array))
	}
	if p.ToolCalls == nil {
		p.addCalls(readCalls(n.get("toolcalls")))
	}
	return true
}

// isChoices reports whether n lists a model's alternative answers, of which the first counts.
func isChoices(n *node) bool {
	return n.get("0.index") != nil && n.first("0.finishreason", "0.message.role") != nil
}

// isModelResponse reports whether n has a member that only an API's or a framework's answer has.
func isModelResponse(n *node) bool {
	if n.is(array) {
		return roleOf(n.get("0.role")) != ""
	}
	metadata := n.first("usagemetadata", "promptfeedback", "choices.0.message", "candidates.0.content")
	tokens := n.get("usage").first("totaltokens", "prompttokens", "inputtokens", "outputtokens")
	switch class := n.get("object").String(); {
	case metadata.is(object), tokens != nil, roleOf(n.get("role")) == assistant, n.get("type").String() == "error":
		return true
	case class == "response", class == "text_completion", strings.HasPrefix(class, "chat.completion"):
		return true
	case n.has("choices") && n.get("choices") == nil, n.has("model") && n.has("done"):
		return true
	}
	return n.first("finishreason", "stopreason", "choices.0.text", "candidates.0.finishreason", "generations.0",
		"inputtexttokencount", "generationinfo", "output.message.role") != nil ||
		readMessages(n.get("messages")) != nil || n.get("type").String() == "ChatGeneration"
}

// isResponseSettings reports whether the "text" of a Response that has no output was taken for one.
func isResponseSettings(n, answer *node) bool {
	return answer.is(object) && answer.key == "text" && n.get("object") != nil
}

// isOnlyPackaging reports whether n has nothing but one answer and what frameworks put beside it.
func (p *part) isOnlyPackaging(n, answer *node) bool {
	if answer == nil && !n.has("error") && !n.has("toolcalls") {
		return !slices.ContainsFunc(n.kids, func(member node) bool { return !isEmptyAnswer(&member) })
	}
	for i := range n.kids {
		member := &n.kids[i]
		echoesInput := p.Input != "" && member.scalar() == p.Input
		if member != answer && !packaging[fold(member.key)] && !isEmptyAnswer(member) && !echoesInput {
			return false
		}
	}
	return true
}

// isEmptyAnswer reports whether a member is like "output": null.
func isEmptyAnswer(member *node) bool {
	return member.blank() && slices.Contains(outputKeys, fold(member.key))
}

// answerWith takes what follows the user's last message. An agent's state repeats the whole conversation.
func (p *part) answerWith(messages []message) {
	for i, m := range slices.Backward(messages) {
		if m.role == user && m.text != "" {
			messages = messages[i+1:]
			p.takeAnswer(&exchange{})
			break
		}
	}
	for i := range messages {
		if messages[i].role != system {
			p.hear(&messages[i])
		}
	}
}

// replyParts reads a list if it is the parts of one message, or the pieces that a generator yielded.
func (p *part) replyParts(list *node, wrapped bool) bool {
	if pieces, ok := yieldedText(list.kids); wrapped && ok {
		p.say(pieces)
		return true
	}
	for i := range list.kids {
		if part := &list.kids[i]; !part.is(object) || !part.has("type") && len(part.kids) > 1 {
			return false
		}
	}
	m := message{role: assistant}
	m.add(list)
	if list.get("0.function") != nil {
		m.calls = readCalls(list)
	}
	p.hear(&m)
	return len(list.kids) == 0 || !m.empty()
}

// yieldedText joins strings that are one text in pieces, which shows in the spaces at their edges.
func yieldedText(pieces []node) (string, bool) {
	var joined strings.Builder
	cutAtSpace := len(pieces) == 1
	for i := range pieces {
		if !pieces[i].is(text) {
			return "", false
		}
		piece := pieces[i].String()
		cutAtSpace = cutAtSpace || strings.HasPrefix(piece, " ") || strings.HasSuffix(piece, " ")
		joined.WriteString(piece)
	}
	return joined.String(), cutAtSpace
}
