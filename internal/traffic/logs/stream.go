package logs

import (
	"cmp"
	"strings"
)

// streamedChunks returns the events of an answer that was logged as it was
// streamed: a list of them, or the text of server-sent events. Else it returns nil.
func streamedChunks(n *node) []node {
	if n.is(text) && (strings.HasPrefix(n.raw, "data: {") || strings.HasPrefix(n.raw, "event: ")) {
		n = serverSentEvents(n.String())
	}
	if list := n.items(); len(list) > 0 && (isChunk(&list[0]) || isChunk(&list[len(list)-1])) {
		return list
	}
	return nil
}

func serverSentEvents(s string) *node {
	events := &node{kind: array}
	for line := range strings.Lines(s) {
		if data, ok := strings.CutPrefix(line, "data: "); ok {
			events.kids = append(events.kids, *textNode(data).opened())
		}
	}
	return events
}

func isChunk(n *node) bool {
	if !n.is(object) {
		return false
	}
	kind := n.get("type").String()
	return kind == "message_start" || kind == "AIMessageChunk" || strings.HasPrefix(kind, "response.") ||
		n.get("object").String() == "chat.completion.chunk" ||
		n.first("choices.0.delta", "candidates.0.content", "messagestart", "contentblockdelta") != nil
}

// stream is an answer that is being put together from its chunks.
type stream struct {
	text    strings.Builder
	calls   []*streamedCall
	byIndex map[string]*streamedCall
	message // what comes whole
}

type streamedCall struct {
	id, name string
	args     strings.Builder
}

// replyStream reads the chunks of OpenAI, Anthropic, Gemini, Bedrock or LangChain.
func (p *part) replyStream(chunks []node) {
	s := stream{byIndex: map[string]*streamedCall{}}
	for i := range chunks {
		chunk := &chunks[i]
		switch chunk.get("type").String() {
		case "response.completed", "response.failed", "response.incomplete": // it repeats the whole answer
			p.reply(chunk.get("response"), true)
			return
		case "error":
			p.fail(chunk.get("error"))
		}
		s.add(chunk)
	}
	m := s.message
	m.text = s.text.String()
	for _, streamed := range s.calls {
		c := newCall(streamed.name, textNode(streamed.args.String()))
		c.id = streamed.id
		m.calls = append(m.calls, c)
	}
	p.hear(&m)
}

func (s *stream) add(chunk *node) {
	event := cmp.Or(chunk.first("choices.0", "candidates.0", "contentblockstart", "contentblockdelta"), chunk)
	if event.get("index").String() > "0" && chunk.has("choices") {
		return // of several choices, the first
	}
	s.refused = s.refused || blocked(event) || blocked(event.first("delta", "messagestop"))
	piece := message{role: assistant}
	piece.add(event.first("delta.content", "delta.text", "delta.refusal", "content.parts", "content"))
	if event.get("type").String() == "response.output_text.delta" {
		piece.text = event.get("delta").String()
	}
	s.text.WriteString(piece.text)
	s.message.calls = append(s.message.calls, piece.calls...)

	index := event.first("index", "contentblockindex").String()
	if start := event.first("contentblock", "start.tooluse"); start.get("name") != nil {
		s.addToCall(index, start.first("id", "tooluseid"), start.get("name"), nil)
	}
	if args := event.first("delta.partialjson", "delta.tooluse.input"); args != nil {
		s.addToCall(index, nil, nil, args)
	}
	for _, c := range event.first("delta.toolcalls", "toolcallchunks").items() {
		s.addToCall(c.get("index").String(), c.get("id"), c.first("function.name", "name"),
			c.first("function.arguments", "args"))
	}
}

func (s *stream) addToCall(index string, id, name, args *node) {
	if name != nil {
		s.byIndex[index] = &streamedCall{id: id.String(), name: name.String()}
		s.calls = append(s.calls, s.byIndex[index])
	}
	if c := s.byIndex[index]; c != nil {
		c.args.WriteString(args.String())
	}
}
