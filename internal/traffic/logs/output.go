package logs

import (
	"slices"
	"strings"

	"goldset/internal/traffic/tree"
)

var (
	// outputKeys are where an envelope has the answer, best first.
	outputKeys = tree.NamesOf("choices.0 candidates.0 generations.0.0 generations.0 structured_response answer output",
		"response messages message result reply completion generation content text output_text final_output",
		"results.0.output_text outputs body")
	// packaging are the members that an envelope may have beside the answer, and that are not part of it.
	packaging = tree.NamesOf(historyNames, contextNames, sessionNames,
		"request_id trace_id run_id error status_code headers intermediate_steps tool_calls index logprobs")
	// responseMarks are paths that only an API's or a framework's answer has.
	responseMarks = tree.NamesOf("finish_reason stop_reason choices.0.text candidates.0.finish_reason generations.0",
		"input_text_token_count generation_info output.message.role",
		"usage.total_tokens usage.prompt_tokens usage.input_tokens usage.output_tokens")
)

// reply reads an output. Only an envelope is opened: any other structure is the
// product's answer, and is kept whole. wrapped is as for [part.ask].
func (p *part) reply(n *tree.Node, wrapped bool) {
	if n.Blank() {
		return
	}
	inner := n.Opened()
	switch chunks := streamedChunks(inner); {
	case chunks != nil:
		p.replyStream(chunks)
	case !n.IsContainer() && (inner == n || !wrapped && !isModelResponse(inner)):
		p.say(n.Copy())
	case inner.Is(tree.Text):
		p.say(inner.Copy())
	case !p.openEnvelope(inner, wrapped):
		p.say(n.Copy())
		p.structured = true
	}
}

// openEnvelope reads n if it is messages, their parts, or what an API or a framework puts around an answer.
func (p *part) openEnvelope(n *tree.Node, wrapped bool) bool {
	if isChoices(n) || len(n.Items()) == 1 && n.Get("0.object").String() == "response" {
		n = n.Kids[0].Opened()
	}
	p.Signals.Safety = p.Signals.Safety || blocked(n)
	if messages := readMessages(n); messages != nil && (n.Is(tree.Array) || messages[0].role != user) {
		p.answerWith(messages)
		return true
	}
	if n.Is(tree.Array) {
		return p.replyParts(n, wrapped)
	}
	if problem := n.Get("error"); truthy(problem) {
		p.fail(newFailure(problem))
	}
	answer := n.First(outputKeys...)
	if !isModelResponse(n) && !p.isOnlyPackaging(n, answer) {
		return false
	}
	// Google's SDK calls functions by itself, and lists them here.
	p.answerWith(readMessages(n.Get("automaticfunctioncallinghistory")))
	p.findDocuments(n)
	isSettings := answer.Is(tree.Object) && answer.Key == "text" && n.Get("object") != nil // of an empty Response
	if !isSettings {
		p.reply(answer, wrapped && answer.Is(tree.Array))
	}
	if p.ToolCalls == nil {
		p.addCalls(readCalls(n.Get("toolcalls"))...)
	}
	return true
}

// isChoices reports whether n lists a model's alternative answers, of which the first counts.
func isChoices(n *tree.Node) bool {
	return n.Get("0.index") != nil && n.First("0.finishreason", "0.message.role") != nil
}

// isModelResponse reports whether n has a member that only an API's or a framework's answer has.
func isModelResponse(n *tree.Node) bool {
	if n.Is(tree.Array) {
		return roleOf(n.Get("0.role")) != ""
	}
	class := n.Get("object").String()
	return n.First("usagemetadata", "promptfeedback", "choices.0.message", "candidates.0.content").Is(tree.Object) ||
		class == "response" || class == "text_completion" || strings.HasPrefix(class, "chat.completion") ||
		typeOf(n) == "error" || typeOf(n) == "ChatGeneration" || roleOf(n.Get("role")) == assistant ||
		n.Has("choices") && n.Get("choices") == nil ||
		n.Has("model") && n.Has("done") || // Ollama
		n.First(responseMarks...) != nil || readMessages(n.Get("messages")) != nil
}

// isOnlyPackaging reports whether n has nothing but one answer and what frameworks put beside it.
func (p *part) isOnlyPackaging(n, answer *tree.Node) bool {
	isEmptyAnswer := func(member *tree.Node) bool { return member.Blank() && outputKeys.Has(member.Key) }
	if answer == nil && !n.Has("error") && !n.Has("toolcalls") {
		return every(n.Kids, isEmptyAnswer)
	}
	return every(n.Kids, func(member *tree.Node) bool {
		echoesInput := p.Input != "" && member.Scalar() == p.Input
		return member == answer || packaging.Has(member.Key) || isEmptyAnswer(member) || echoesInput
	})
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
	for _, m := range messages {
		p.hear(m)
	}
}

// replyParts reads a list if it is the parts of one message, or the pieces that a generator yielded.
func (p *part) replyParts(list *tree.Node, wrapped bool) bool {
	if text, ok := yieldedText(list.Kids); wrapped && ok {
		p.say(text)
		return true
	}
	isPart := func(part *tree.Node) bool { return part.Is(tree.Object) && (part.Has("type") || len(part.Kids) <= 1) }
	if !every(list.Kids, isPart) {
		return false
	}
	m := readContent(assistant, list)
	if list.Get("0.function") != nil {
		m.calls = readCalls(list)
	}
	p.hear(m)
	return len(list.Kids) == 0 || !m.empty()
}

// yieldedText joins strings that are one text in pieces, which shows in the spaces at their edges.
func yieldedText(pieces []*tree.Node) (string, bool) {
	var joined strings.Builder
	isOneText := len(pieces) == 1
	for _, piece := range pieces {
		if !piece.Is(tree.Text) {
			return "", false
		}
		s := piece.String()
		isOneText = isOneText || s != strings.Trim(s, " ")
		joined.WriteString(s)
	}
	return joined.String(), isOneText
}
