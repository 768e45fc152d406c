package logs

import (
	"cmp"
	"slices"

	"goldset/casefile"
)

// heldBytes bounds the conversations that wait for more turns. One that goes on
// after it was let go starts anew, with its history.
const heldBytes = 64 << 20

// chain finds the rows that are turns of one conversation, or steps of one turn,
// and gives out each conversation whole, in the order in which they began.
type chain struct {
	ready    []Entry
	queue    []*held
	bytes    int
	open     openConversations
	released map[digest]bool   // the ends of the conversations that came whole, and were let go
	aliases  map[string]string // the id of a record, by that of a model call that it took in
}

// held is a conversation that may go on.
type held struct {
	Thread
	turns []exchange
	bytes int
	end   digest
	name  string
	whole bool // a row held all of it
}

func (h *held) last() *exchange { return &h.turns[len(h.turns)-1] }

func (h *held) lastRecord() *Record {
	if len(h.turns) == 0 {
		return nil
	}
	return &h.last().Record
}

func newChain() *chain {
	return &chain{
		open:     openConversations{byEnd: map[digest][]*held{}, byName: map[string]*held{}},
		released: map[digest]bool{},
		aliases:  map[string]string{},
	}
}

// add takes a part that has an input, or turns, or the name of a conversation that it goes on with.
func (c *chain) add(p *part) {
	switch {
	case p.turns != nil:
		c.addConversation(p)
	case p.chat || len(c.queue) > 0:
		c.addTurn(p)
	default:
		p.Turn = 1
		c.ready = append(c.ready, p.Entry)
	}
	for c.bytes > heldBytes {
		c.release()
	}
}

func (c *chain) addTurn(p *part) {
	before := startOf(p)
	for _, turn := range p.History {
		if turn.Role == user {
			before = before.then(turn.Content)
		}
	}
	asked := before.then(p.Input)
	h := c.continueByName(p)
	if h == nil {
		h = c.continueTurn(p, asked)
	}
	if h == nil {
		h = c.continueHistory(p, before)
	}
	if h == nil {
		h = c.begin()
		c.append(h, &p.exchange, Link{Turns: p.History})
	}
	switch last := h.last(); {
	case !p.chat:
	case p.unfinished && p.request != "":
		c.open.add(h, asked.within(p.request), p.name)
	case p.unfinished:
		c.open.add(h, asked.thenCalls(last, len(last.ToolCalls)), p.name)
	default:
		c.open.add(h, asked.then(last.Output), p.name)
	}
}

// continueByName adds a part to the conversation that it names, if that is held.
func (c *chain) continueByName(p *part) *held {
	h := c.open.byName[p.follows]
	switch {
	case h == nil:
		return nil
	case p.Input == "": // the results of the calls that the model asked for
		c.resume(h, p)
	case len(h.turns) < maxTurns:
		c.append(h, &p.exchange, Link{Repeats: true, Turns: p.History})
	default:
		return nil
	}
	c.open.remove(h)
	return h
}

// continueTurn adds a part to the turn of which it is a later call of the model, if any.
func (c *chain) continueTurn(p *part, asked digest) *held {
	if p.request != "" {
		h := c.open.take(asked.within(p.request), p.ID, func(h *held) bool {
			return p.Output != "" || !slices.EqualFunc(p.ToolCalls, h.last().ToolCalls, casefile.ToolCall.Equal)
		})
		if h != nil {
			c.resume(h, p)
			return h
		}
	}
	if p.carried == 0 {
		return nil
	}
	h := c.open.take(asked.thenCalls(&p.exchange, p.carried), p.ID, func(*held) bool { return true })
	if h != nil {
		c.merge(h, &p.exchange)
	}
	return h
}

// continueHistory adds a turn to the conversation that its history repeats, if any.
func (c *chain) continueHistory(p *part, before digest) *held {
	last := len(p.History) - 1
	if last < 0 {
		return nil
	}
	repeated := func(h *held) bool { return len(h.turns) < maxTurns && beginsWith(p.History[:last], h.last().History) }
	h := c.open.take(before.then(p.History[last].Content), p.ID, repeated)
	if h == nil { // the log may have no answers
		h = c.open.take(before.then(""), p.ID, repeated)
	}
	if h != nil {
		c.learnCalls(h, p.History[len(h.last().History)+1:])
		c.append(h, &p.exchange, p.LinkTo(h.lastRecord()))
	}
	return h
}

func beginsWith(history, start []casefile.Turn) bool {
	return len(history) >= len(start) && slices.EqualFunc(history[:len(start)], start, casefile.Turn.Equal)
}

// learnCalls gives a conversation's last turn the calls and results that only the next request shows.
func (c *chain) learnCalls(h *held, answer []casefile.Turn) {
	var seen exchange
	for _, turn := range answer {
		seen.ToolCalls = append(seen.ToolCalls, turn.ToolCalls...)
		seen.say(turn.Content)
	}
	if last := h.last(); progress(seen.ToolCalls) > progress(last.ToolCalls) {
		c.weigh(h, seen.textBytes())
		last.ToolCalls = seen.ToolCalls
		last.Remarks = seen.Remarks
		last.callIDs = make([]string, len(seen.ToolCalls))
	}
}

// resume adds to a turn a call of the model whose request does not repeat the turn's messages.
func (c *chain) resume(h *held, p *part) {
	turn := *h.last()
	turn.addResults(p.orphans)
	turn.orphans = nil
	turn.say(p.Output)
	for i, later := range p.ToolCalls {
		if i < len(turn.ToolCalls) && turn.ToolCalls[i].Result == nil && sameCall(turn.ToolCalls[i], later) {
			turn.ToolCalls[i] = later
		} else {
			turn.addCalls(call{ToolCall: later, id: p.callIDs[i]})
		}
	}
	p.takeAnswer(&turn)
	c.merge(h, &p.exchange)
}

// merge takes in a later call of the model for the same question.
func (c *chain) merge(h *held, later *exchange) {
	c.weigh(h, later.textBytes())
	turn := h.last()
	turn.Signals.Cost += later.Signals.Cost
	turn.takeAnswer(later)
	if later.ID != "" && turn.ID != "" && later.ID != turn.ID { // feedback is on the answer that the user saw
		c.aliases[turn.ID] = later.ID
		turn.FirstID = cmp.Or(turn.FirstID, turn.ID)
		turn.ID = later.ID
	}
}

func (c *chain) begin() *held {
	h := &held{}
	c.queue = append(c.queue, h)
	return h
}

func (c *chain) append(h *held, e *exchange, link Link) {
	const exchangeBytes = 640
	previous := h.lastRecord()
	c.weigh(h, exchangeBytes+e.textBytes()+historyBytes(link.Turns))
	if e.SharesSetting(previous) {
		e.Context, e.Vars = previous.Context, previous.Vars
		c.weigh(h, -e.settingBytes())
	}
	h.turns = append(h.turns, *e)
	h.Attach(&h.last().Record, previous, link)
}

func (c *chain) weigh(h *held, bytes int) {
	h.bytes += bytes
	c.bytes += bytes
}

// release lets the oldest conversation go.
func (c *chain) release() {
	h := c.queue[0]
	c.queue[0] = nil
	c.queue = c.queue[1:]
	c.open.remove(h)
	c.bytes -= h.bytes
	if h.whole {
		c.released[h.end] = true
	}
	for i := range h.turns {
		c.ready = append(c.ready, h.turns[i].Entry)
	}
}

// recordID returns the id of the record that took in the model call with that id, or else the id itself.
func (c *chain) recordID(id string) string {
	for range len(c.aliases) { // ids that repeat could make a circle
		later, merged := c.aliases[id]
		if !merged {
			break
		}
		id = later
	}
	return id
}
