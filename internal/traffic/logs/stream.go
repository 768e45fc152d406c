package logs

import (
	"cmp"
	"strings"

	"goldset/internal/traffic/tree"
)

// streamedChunks returns the events of an answer that was logged as it was
// streamed: a list of them, or the text of server-sent events. Else it returns nil.
func streamedChunks(n *tree.Node) []*tree.Node {
	events := n.Items()
	if n.Is(tree.Text) && (strings.HasPrefix(n.Raw, "data: {") || strings.HasPrefix(n.Raw, "event: ")) {
		for line := range strings.Lines(n.String()) {
			if data, ok := strings.CutPrefix(line, "data: "); ok {
				events = append(events, tree.NewText(data).Opened())
			}
		}
	}
	if len(events) > 0 && (isChunk(events[0]) || isChunk(events[len(events)-1])) {
		return events
	}
	return nil
}

func isChunk(n *tree.Node) bool {
	if !n.Is(tree.Object) {
		return false
	}
	kind := typeOf(n)
	return kind == "message_start" || kind == "AIMessageChunk" || strings.HasPrefix(kind, "response.") ||
		n.Get("object").String() == "chat.completion.chunk" ||
		n.First("choices.0.delta", "candidates.0.content", "messagestart", "contentblockdelta") != nil
}

// stream is an answer that is being put together from its chunks.
type stream struct {
	whole   message // what does not come in pieces
	text    strings.Builder
	calls   []*streamedCall
	byIndex map[string]*streamedCall
}

type streamedCall struct {
	id, name string
	args     strings.Builder
}

// replyStream reads the chunks of OpenAI, Anthropic, Gemini, Bedrock or LangChain.
func (p *part) replyStream(chunks []*tree.Node) {
	s := stream{byIndex: map[string]*streamedCall{}}
	for _, chunk := range chunks {
		switch typeOf(chunk) {
		case "response.completed", "response.failed", "response.incomplete": // it repeats the whole answer
			p.reply(chunk.Get("response"), true)
			return
		case "error":
			p.fail(newFailure(chunk.Get("error")))
		}
		s.add(chunk)
	}
	s.whole.text = s.text.String()
	for _, c := range s.calls {
		s.whole.calls = append(s.whole.calls, newCall(c.id, c.name, tree.NewText(c.args.String())))
	}
	p.hear(s.whole)
}

func (s *stream) add(chunk *tree.Node) {
	event := cmp.Or(chunk.First("choices.0", "candidates.0", "contentblockstart", "contentblockdelta"), chunk)
	if event.Get("index").String() > "0" && chunk.Has("choices") {
		return // of several choices, the first
	}
	piece := readContent(assistant,
		event.First("delta.content", "delta.text", "delta.refusal", "content.parts", "content"))
	if typeOf(event) == "response.output_text.delta" {
		piece.text = event.Get("delta").String()
	}
	s.text.WriteString(piece.text)
	s.whole.calls = append(s.whole.calls, piece.calls...)
	s.whole.refused = s.whole.refused || blocked(event) || blocked(event.First("delta", "messagestop"))

	index := event.First("index", "contentblockindex")
	start := event.First("contentblock", "start.tooluse")
	s.addToCall(index, start.First("id", "tooluseid"), start.Get("name"),
		event.First("delta.partialjson", "delta.tooluse.input"))
	for _, c := range event.First("delta.toolcalls", "toolcallchunks").Items() {
		s.addToCall(c.Get("index"), c.Get("id"), c.First("function.name", "name"), c.First("function.arguments", "args"))
	}
}

// addToCall adds a piece of the arguments to the call at an index. A name starts a call.
func (s *stream) addToCall(index, id, name, args *tree.Node) {
	if name != nil {
		started := &streamedCall{id: id.Copy(), name: name.Copy()}
		s.byIndex[index.String()] = started
		s.calls = append(s.calls, started)
	}
	if c := s.byIndex[index.String()]; c != nil {
		c.args.WriteString(args.String())
	}
}
