package logs

import (
	"slices"
	"strings"

	"goldset/casefile"
)

var (
	// inputKeys are where an application's own value has the user's text, best first.
	inputKeys = foldAll("question query user_input user_message user_query user_prompt messages input prompt " +
		"contents prompts message text content input_text new_message inputs kwargs body request")
	historyKeys = foldAll(historyNames)
	// notVars are the members of such a value that say nothing of how to answer, or that a record has elsewhere.
	notVars = foldedSet(idNames, timeNames, sessionNames, userNames, historyNames, contextNames,
		"args self config callbacks run_id stream metadata tags messages agent_scratchpad intermediate_steps")
)

// ask finds the user's text in an input, and reports whether it did. A string of
// JSON is what the user typed, unless the shape is wrapped or it holds messages.
func (p *part) ask(n *node, wrapped bool) bool {
	if n.blank() {
		return true
	}
	inner := n.opened()
	decorated := inner.has("args") && inner.has("kwargs")
	if n.kind < array && (inner == n || !wrapped && !decorated && !holdsMessages(inner)) {
		p.Input = n.String()
		return true
	}
	if inner.kind == text {
		p.Input = inner.String()
		return true
	}
	if messages := readMessages(inner); messages != nil {
		p.turns, p.unknownRoles = exchangesOf(messages), countUnknownRoles(inner.items())
		return true
	}
	if inner.kind == array {
		return p.askList(inner)
	}
	if decorated {
		return p.askArguments(inner)
	}
	return p.askObject(inner)
}

func countUnknownRoles(messages []node) (unknown int) {
	for i := range messages {
		if role := messages[i].first("role", "from", "speaker"); role.is(text) && roleOf(role) == "" {
			unknown++
		}
	}
	return unknown
}

func holdsMessages(n *node) bool {
	return readMessages(n) != nil || readMessages(n.get("messages")) != nil
}

func (p *part) askList(list *node) bool {
	if list.first("0.type", "0.text") != nil { // the parts of one message, or tools' results alone
		m := message{role: user}
		m.add(list)
		p.turns = exchangesOf([]message{m})
		return !m.empty() || strings.Contains(list.get("0.type").String(), "image")
	}
	return len(list.kids) == 0 || len(list.kids) == 1 && p.ask(&list.kids[0], false)
}

func (p *part) askObject(n *node) bool {
	tried := false // asking a member twice would double the work at every level
	for _, key := range inputKeys {
		found := n.get(key)
		tried = tried || found != nil
		if found != nil && p.ask(found, false) {
			p.readBeside(n, found)
			return true
		}
	}
	if len(n.kids) != 1 || tried {
		return len(n.kids) == 0
	}
	only := &n.kids[0] // a function of one argument may call it anything
	return only.kind >= text && !notVars[fold(only.key)] && !namesAReference(only.key) && p.ask(only, false)
}

// namesAReference reports whether a key is like "bodyS3Path", whose value says where a text is and is not the text.
func namesAReference(key string) bool {
	words := NameWords(key)
	return len(words) > 0 && among("id uuid ref path url uri key hash", words[len(words)-1])
}

// askArguments reads {"args": […], "kwargs": {…}}, which a decorator logs for a Python function.
func (p *part) askArguments(n *node) bool {
	kwargs := n.get("kwargs")
	if kwargs.first(inputKeys...) != nil {
		return p.askObject(kwargs.opened())
	}
	arguments := slices.Concat(n.get("args").items(), kwargs.members())
	for i := range arguments {
		if holdsMessages(&arguments[i]) || arguments[i].is(object) && arguments[i].first(inputKeys...) != nil {
			return p.ask(&arguments[i], false)
		}
	}
	best := mostLikeAQuestion(arguments)
	if best == nil {
		return len(arguments) == 0
	}
	p.Input = best.String()
	p.readBeside(kwargs, best)
	return true
}

// mostLikeAQuestion picks among strings one that asks, or else the one of most words.
func mostLikeAQuestion(values []node) (best *node) {
	const asking = 1 << 30
	most := -1
	for i := range values {
		if !values[i].is(text) || values[i].blank() || notVars[fold(values[i].key)] {
			continue
		}
		s := strings.TrimSpace(values[i].String())
		// Chinese and Japanese have no spaces, and an id has no such letters.
		score := strings.Count(s, " ") + len(s) - len([]rune(s))
		if strings.HasSuffix(s, "?") || strings.HasSuffix(s, "？") {
			score += asking
		}
		if score > most {
			best, most = &values[i], score
		}
	}
	return best
}

// readBeside reads the history, documents and other inputs that lie beside the user's text.
func (p *part) readBeside(holder, input *node) {
	if p.History == nil && p.turns == nil {
		p.recall(holder.first(historyKeys...))
	}
	documents := holder.first(contextKeys...)
	if p.Context == nil && looksLikeDocuments(documents) {
		p.Context = readDocuments(documents)
	}
	// Beside messages or a model's name lie the settings of a call, which are under test.
	if p.turns != nil || p.Vars != nil || isModelRequest(holder) {
		return
	}
	vars := slices.DeleteFunc(slices.Clone(holder.members()), func(member node) bool {
		return member.key == input.key || member.blank() || notVars[fold(member.key)]
	})
	if len(vars) > 0 {
		p.Vars = (&node{kind: object, kids: vars}).json()
	}
}

func isModelRequest(n *node) bool {
	return n.first("model", "instructions", "system", "temperature", "maxtokens", "maxgenlen", "tools",
		"previousresponseid", "generationconfig", "textgenerationconfig") != nil
}

// recall reads a history of messages, or of pairs of a question and an answer.
func (p *part) recall(n *node) {
	n = n.opened()
	if n.blank() {
		return
	}
	messages := readMessages(n)
	if messages == nil {
		messages = pairsAsMessages(n.items())
	}
	p.chat, p.History = true, historyOf(exchangesOf(messages))
	if end := len(p.History) - 1; end >= 0 && p.History[end].Equal(casefile.Turn{Role: user, Content: p.Input}) {
		p.History = slices.Clip(p.History[:end])
	}
}

func pairsAsMessages(pairs []node) (messages []message) {
	for i := range pairs {
		pair := &pairs[i]
		if pair.kind == text {
			messages = append(messages, message{role: user, text: pair.String()})
			continue
		}
		messages = append(messages,
			message{role: user, text: pair.first("0", "user", "human", "input", "question").String()},
			message{role: assistant, text: pair.first("1", "assistant", "ai", "bot", "output", "answer").String()})
	}
	return messages
}

// keepTurn makes one of the turns that were read the part's own exchange, and those before it its history.
func (p *part) keepTurn(at int) {
	turn := &p.turns[at]
	p.Input, p.History = turn.Input, historyOf(p.turns[:at])
	p.takeAnswer(turn)
	p.chat, p.asMessages, p.carried, p.turns = true, true, len(p.ToolCalls), nil
}

// findInTranscript takes the history, and the calls, from a conversation that is logged beside the input.
func (p *part) findInTranscript(transcript *node) {
	turns := exchangesOf(readMessages(transcript.opened()))
	for at := range slices.Backward(turns) {
		if turns[at].Input == p.Input {
			p.turns = turns
			p.keepTurn(at)
			return
		}
	}
	p.chat, p.History = len(turns) > 0, historyOf(turns)
}
