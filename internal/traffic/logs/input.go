package logs

import (
	"slices"
	"strings"
	"unicode/utf8"

	"goldset/casefile"
	"goldset/internal/traffic/tree"
)

var (
	// inputKeys are where an application's own value has the user's text, best first.
	inputKeys = tree.NamesOf("question query user_input user_message user_query user_prompt messages input prompt",
		"contents prompts message text content input_text new_message inputs kwargs body request")
	// notVars are the members of such a value that say nothing of how to answer, or that a record has elsewhere.
	notVars = tree.NamesOf(idNames, timeNames, sessionNames, userNames, historyNames, contextNames,
		"args self config callbacks run_id stream metadata tags messages agent_scratchpad intermediate_steps")
	// modelSettings are the members that show an object to be a request to a model.
	modelSettings = tree.NamesOf("model instructions system temperature max_tokens max_gen_len tools",
		"previous_response_id generation_config text_generation_config")
	referenceWords = tree.NamesOf("id uuid ref path url uri key hash")
)

// ask finds the user's text in an input, and reports whether it did. A string of
// JSON is what the user typed, unless the shape is wrapped or it holds messages.
func (p *part) ask(n *tree.Node, wrapped bool) bool {
	if n.Blank() {
		return true
	}
	inner := n.Opened()
	decorated := inner.Has("args") && inner.Has("kwargs")
	if !n.IsContainer() && !wrapped && !decorated && !holdsMessages(inner) {
		inner = n
	}
	if !inner.IsContainer() {
		p.Input = inner.Copy()
		return true
	}
	messages := readMessages(inner)
	switch {
	case messages != nil:
		p.turns = exchangesOf(messages)
		p.unknownRoles = countUnknownRoles(inner.Items())
		return true
	case inner.Is(tree.Array):
		return p.askList(inner)
	case decorated:
		return p.askArguments(inner)
	}
	return p.askObject(inner)
}

func countUnknownRoles(messages []*tree.Node) (unknown int) {
	for _, m := range messages {
		if role := m.First("role", "from", "speaker"); role.Is(tree.Text) && roleOf(role) == "" {
			unknown++
		}
	}
	return unknown
}

func holdsMessages(n *tree.Node) bool {
	return readMessages(n) != nil || readMessages(n.Get("messages")) != nil
}

func (p *part) askList(list *tree.Node) bool {
	if list.First("0.type", "0.text") != nil { // the parts of one message, or tools' results alone
		m := readContent(user, list)
		p.turns = exchangesOf([]message{m})
		return !m.empty() || strings.Contains(list.Get("0.type").String(), "image")
	}
	return len(list.Kids) == 0 || len(list.Kids) == 1 && p.ask(list.Kids[0], false)
}

func (p *part) askObject(n *tree.Node) bool {
	tried := false // asking a member twice would double the work at every level
	for _, key := range inputKeys {
		found := n.Get(key)
		tried = tried || found != nil
		if found != nil && p.ask(found, false) {
			p.readBeside(n, found)
			return true
		}
	}
	if len(n.Kids) != 1 || tried {
		return len(n.Kids) == 0
	}
	only := n.Kids[0] // a function of one argument may call it anything
	mayBeText := only.Is(tree.Text) || only.IsContainer()
	return mayBeText && !notVars.Has(only.Key) && !namesAReference(only.Key) && p.ask(only, false)
}

// namesAReference reports whether a key is like "bodyS3Path", whose value says where a text is and is not the text.
func namesAReference(key string) bool {
	words := NameWords(key)
	return len(words) > 0 && referenceWords.Has(words[len(words)-1])
}

// askArguments reads {"args": […], "kwargs": {…}}, which a decorator logs for a Python function.
func (p *part) askArguments(n *tree.Node) bool {
	kwargs := n.Get("kwargs")
	if kwargs.First(inputKeys...) != nil {
		return p.askObject(kwargs.Opened())
	}
	arguments := slices.Concat(n.Get("args").Items(), kwargs.Members())
	for _, argument := range arguments {
		if holdsMessages(argument) || argument.Is(tree.Object) && argument.First(inputKeys...) != nil {
			return p.ask(argument, false)
		}
	}
	texts := slices.DeleteFunc(slices.Clone(arguments), func(argument *tree.Node) bool {
		return !argument.Is(tree.Text) || argument.Blank() || notVars.Has(argument.Key)
	})
	if len(texts) == 0 {
		return len(arguments) == 0
	}
	best := slices.MaxFunc(texts, func(a, b *tree.Node) int { return questionScore(a) - questionScore(b) })
	p.Input = best.Copy()
	p.readBeside(kwargs, best)
	return true
}

// questionScore is highest for a text that asks, and then for the one of most words.
func questionScore(text *tree.Node) int {
	const asking = 1 << 30
	s := strings.TrimSpace(text.String())
	// Chinese and Japanese have no spaces, and an id has no such letters.
	score := strings.Count(s, " ") + len(s) - utf8.RuneCountInString(s)
	if strings.HasSuffix(s, "?") || strings.HasSuffix(s, "？") {
		score += asking
	}
	return score
}

// readBeside reads the history, documents and other inputs that lie beside the user's text.
func (p *part) readBeside(holder, input *tree.Node) {
	if p.History == nil && p.turns == nil {
		p.readHistory(holder.First(historyKeys...))
	}
	p.findDocuments(holder)
	// Beside messages or a model's name lie the settings of a call, which are under test.
	if p.turns != nil || p.Vars != nil || holder.First(modelSettings...) != nil {
		return
	}
	vars := slices.DeleteFunc(slices.Clone(holder.Members()), func(member *tree.Node) bool {
		return member.Key == input.Key || member.Blank() || notVars.Has(member.Key)
	})
	if len(vars) > 0 {
		p.Vars = tree.NewObject(vars...).JSON()
	}
}

// readHistory reads messages, or pairs of a question and an answer.
func (p *part) readHistory(n *tree.Node) {
	n = n.Opened()
	if n.Blank() {
		return
	}
	messages := readMessages(n)
	if messages == nil {
		messages = pairsAsMessages(n.Items())
	}
	p.chat = true
	p.History = historyOf(exchangesOf(messages))
	if last := len(p.History) - 1; last >= 0 && p.History[last].Equal(casefile.Turn{Role: user, Content: p.Input}) {
		p.History = slices.Clip(p.History[:last])
	}
}

func pairsAsMessages(pairs []*tree.Node) (messages []message) {
	for _, pair := range pairs {
		if pair.Is(tree.Text) {
			messages = append(messages, message{role: user, text: pair.Copy()})
			continue
		}
		messages = append(messages,
			message{role: user, text: pair.First("0", "user", "human", "input", "question").Copy()},
			message{role: assistant, text: pair.First("1", "assistant", "ai", "bot", "output", "answer").Copy()})
	}
	return messages
}

// keepLastTurn makes the last of some turns the part's own exchange, and those before it its history.
func (p *part) keepLastTurn(turns []exchange) {
	p.turns = nil
	if len(turns) == 0 {
		return
	}
	last := len(turns) - 1
	p.Input = turns[last].Input
	p.History = historyOf(turns[:last])
	p.takeAnswer(&turns[last])
	p.chat, p.asMessages = true, true
	p.carried = len(p.ToolCalls)
}

// findInTranscript takes the history, and the calls, from a conversation that is logged beside the input.
func (p *part) findInTranscript(transcript *tree.Node) {
	turns := exchangesOf(readMessages(transcript.Opened()))
	for i := range slices.Backward(turns) {
		if turns[i].Input == p.Input {
			p.keepLastTurn(turns[:i+1])
			return
		}
	}
	p.chat = len(turns) > 0
	p.History = historyOf(turns)
}
