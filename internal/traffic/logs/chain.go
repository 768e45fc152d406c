package logs

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"goldset/casefile"
)

// heldBytes bounds the conversations that wait for more turns. One that goes on
// after it was let go starts anew, with its history.
const heldBytes = 64 << 20

// chain finds the rows that are turns of one conversation, or steps of one turn,
// and gives out each conversation whole, in the order in which they began.
type chain struct {
	ready   []Entry
	queue   []*held
	bytes   int
	open    map[uint64][]*held // by how they end
	named   map[string]*held   // by the name that a later row would give
	spent   map[uint64]bool    // the ends of whole conversations that were let go
	aliases map[string]string  // the id of a record, by that of a model call that it took in
	seed    maphash.Seed
}

// held is a conversation that may go on.
type held struct {
	Thread
	turns []exchange
	bytes int
	end   uint64
	name  string
	whole bool
}

func (h *held) last() *exchange { return &h.turns[len(h.turns)-1] }

func newChain() *chain {
	return &chain{
		open: map[uint64][]*held{}, named: map[string]*held{}, spent: map[uint64]bool{},
		aliases: map[string]string{}, seed: maphash.MakeSeed(),
	}
}

// mix extends a hash of what a conversation has said.
func (c *chain) mix(hash uint64, s string) uint64 {
	return (hash+1)*0x9e3779b97f4a7c15 ^ maphash.String(c.seed, s)
}

// afterCalls is the end of a conversation whose model waits for those calls' results.
func (c *chain) afterCalls(asked uint64, e *exchange, calls int) uint64 {
	for i := range min(calls, len(e.callIDs)) {
		asked = c.mix(c.mix(asked, e.ToolCalls[i].Name), e.callIDs[i])
	}
	return asked
}

// add takes a part that has an input, or turns, or the name of a conversation that it goes on with.
func (c *chain) add(p *part) {
	switch {
	case p.turns != nil:
		c.addConversation(p)
	case p.chat || len(c.queue) > 0:
		c.addTurn(p)
	default:
		c.ready = append(c.ready, p.Entry)
		c.ready[len(c.ready)-1].Turn = 1
	}
	for c.bytes > heldBytes {
		c.release()
	}
}

// knows reports whether a conversation of that name is held.
func (c *chain) knows(name string) bool { return c.named[name] != nil }

func (c *chain) addTurn(p *part) {
	before := c.mix(0, p.session)
	for _, turn := range p.History {
		if turn.Role == user {
			before = c.mix(before, turn.Content)
		}
	}
	asked := c.mix(before, p.Input)
	h := c.named[p.follows]
	switch {
	case h != nil && p.Input == "": // the results of the calls that the model asked for
		c.forget(h)
		c.resume(h, p)
	case h != nil && len(h.turns) < maxTurns:
		c.forget(h)
		c.append(h, &p.exchange, Link{Repeats: true, Turns: p.History})
	default:
		h = c.continueByText(p, before, asked)
	}
	switch last := h.last(); {
	case !p.chat:
	case p.unfinished:
		c.remember(h, c.afterCalls(asked, last, len(last.ToolCalls)), p.name)
	default:
		c.remember(h, c.mix(asked, last.Output), p.name)
	}
}

// continueByText adds a turn to the conversation that its request repeats, or else to a new one.
func (c *chain) continueByText(p *part, before, asked uint64) *held {
	if p.carried > 0 {
		if h := c.take(c.afterCalls(asked, &p.exchange, p.carried), nil); h != nil {
			c.merge(h, &p.exchange)
			return h
		}
	}
	if n := len(p.History); n > 0 {
		repeated := func(h *held) bool {
			return len(h.turns) < maxTurns && beginsWith(p.History[:n-1], h.last().History)
		}
		h := c.take(c.mix(before, p.History[n-1].Content), repeated)
		if h == nil { // the log has no answers
			h = c.take(c.mix(before, ""), repeated)
		}
		if h != nil {
			c.learnCalls(h, p.History[len(h.last().History):])
			c.append(h, &p.exchange, p.LinkTo(&h.last().Record))
			return h
		}
	}
	h := c.begin()
	c.append(h, &p.exchange, Link{Turns: p.History})
	return h
}

// learnCalls gives a conversation's last turn the calls and results that only the next request shows.
func (c *chain) learnCalls(h *held, later []casefile.Turn) {
	var seen exchange
	for _, turn := range later[1:] {
		seen.ToolCalls = append(seen.ToolCalls, turn.ToolCalls...)
		seen.say(turn.Content)
	}
	if last := h.last(); progress(seen.ToolCalls) > progress(last.ToolCalls) {
		c.weigh(h, seen.detach(nil))
		last.ToolCalls, last.Remarks = seen.ToolCalls, seen.Remarks
	}
}

func beginsWith(history, start []casefile.Turn) bool {
	return len(history) >= len(start) && slices.EqualFunc(history[:len(start)], start, casefile.Turn.Equal)
}

// resume adds to a turn a call of the model that repeats nothing of it.
func (c *chain) resume(h *held, p *part) {
	turn := *h.last()
	turn.addResults(p.strays)
	turn.say(p.Output)
	turn.ToolCalls, turn.callIDs = append(turn.ToolCalls, p.ToolCalls...), append(turn.callIDs, p.callIDs...)
	turn.strays = nil
	p.takeAnswer(&turn)
	c.merge(h, &p.exchange)
}

// merge takes in a later call of the model for the same question.
func (c *chain) merge(h *held, later *exchange) {
	c.weigh(h, later.detach(nil))
	turn := h.last()
	cost := turn.Signals.Cost + later.Signals.Cost
	turn.takeAnswer(later)
	turn.Signals.Cost = cost
	if later.ID != "" && turn.ID != "" && later.ID != turn.ID { // feedback is on the answer that the user saw
		c.aliases[turn.ID] = later.ID
		turn.FirstID, turn.ID = cmp.Or(turn.FirstID, turn.ID), later.ID
	}
}

// addConversation takes a row that holds a whole conversation, less the turns that an earlier row held.
func (c *chain) addConversation(p *part) {
	asked := make([]uint64, len(p.turns))
	hash := c.mix(0, p.session)
	for i := range p.turns {
		hash = c.mix(hash, p.turns[i].Input)
		asked[i] = hash
	}
	h, known := c.earlierSnapshot(p, asked)
	fresh := p.turns[min(known, len(p.turns)-1):]
	p.shareAmong(fresh)
	if h == nil {
		h = c.begin()
	} else {
		c.weigh(h, p.turns[known-1].detach(nil))
		h.last().takeAnswer(&p.turns[known-1])
	}
	for i := known; i < len(p.turns); i++ {
		link := Link{Turns: p.turns[i].History}
		if len(h.turns) > 0 {
			link = p.turns[i].LinkTo(&h.last().Record)
		}
		c.append(h, &p.turns[i], link)
	}
	h.whole = true
	c.remember(h, c.mix(hash, h.last().Output), "")
}

// earlierSnapshot finds the conversation that p has grown from, and how many of its
// turns that has. There is a count and no conversation if it has been let go.
func (c *chain) earlierSnapshot(p *part, asked []uint64) (*held, int) {
	for i := range slices.Backward(p.turns) {
		turn, grown := &p.turns[i], i < len(p.turns)-1
		// Many conversations open alike, so a greeting does not outweigh different ids.
		telling := p.session != "" || i > 0 || strings.Count(turn.Input, " ") >= 3
		same := func(h *held) bool {
			last := h.last()
			return (telling || last.ID == p.ID) && beginsWith(turn.History, last.History) &&
				(grown || last.Output != turn.Output || len(last.ToolCalls) < len(turn.ToolCalls))
		}
		end := c.mix(asked[i], turn.Output)
		h := c.take(end, same)
		if h == nil {
			h = c.take(c.mix(asked[i], ""), same)
		}
		if h != nil || grown && telling && c.spent[end] {
			return h, i + 1
		}
	}
	return nil, 0
}

func (c *chain) begin() *held {
	h := &held{}
	c.queue = append(c.queue, h)
	return h
}

func (c *chain) append(h *held, e *exchange, link Link) {
	c.weigh(h, e.detach(link.Turns))
	h.turns = append(h.turns, *e)
	var previous *Record
	if n := len(h.turns); n > 1 {
		previous = &h.turns[n-2].Record
	}
	h.Attach(&h.last().Record, previous, link)
}

func (c *chain) weigh(h *held, bytes int) {
	h.bytes += bytes
	c.bytes += bytes
}

func (c *chain) remember(h *held, end uint64, name string) {
	h.end, h.name = end, strings.Clone(name)
	c.open[end] = append(c.open[end], h)
	if name != "" {
		c.named[h.name] = h
	}
}

// take returns the latest conversation with that end which fits, and forgets its end.
func (c *chain) take(end uint64, fits func(*held) bool) *held {
	const mostTried = 32 // bounds the work on a popular opening
	candidates := c.open[end]
	for _, h := range slices.Backward(candidates[max(len(candidates)-mostTried, 0):]) {
		if fits == nil || fits(h) {
			c.forget(h)
			return h
		}
	}
	return nil
}

func (c *chain) forget(h *held) {
	if c.named[h.name] == h {
		delete(c.named, h.name)
	}
	// The oldest is let go and the latest goes on, so h is at or near one end of the list.
	list := c.open[h.end]
	if len(list) > 0 && list[0] == h {
		list[0], list = nil, list[1:]
	} else {
		for i := range slices.Backward(list) {
			if list[i] == h {
				list = slices.Delete(list, i, i+1)
				break
			}
		}
	}
	c.open[h.end] = list
	if len(list) == 0 {
		delete(c.open, h.end)
	}
}

// release lets the oldest conversation go.
func (c *chain) release() {
	h := c.queue[0]
	c.queue[0], c.queue = nil, c.queue[1:]
	c.forget(h)
	c.bytes -= h.bytes
	if h.whole {
		c.spent[h.end] = true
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

// detach copies the strings of e and of its new history, so that they do not
// keep the text of their file in memory. It returns about how much they take.
func (e *exchange) detach(history []casefile.Turn) int {
	const fixedSize = 640
	size := fixedSize
	own := func(texts ...*string) {
		for _, s := range texts {
			*s = strings.Clone(*s)
			size += len(*s)
		}
	}
	ownCalls := func(calls []casefile.ToolCall) {
		for i := range calls {
			own(&calls[i].Name)
			size += len(calls[i].Args) + len(calls[i].Result)
		}
	}
	own(&e.ID, &e.Input, &e.Output, &e.Note, &e.Party, &e.User)
	ownCalls(e.ToolCalls)
	for i := range e.callIDs {
		own(&e.callIDs[i])
	}
	for i := range e.Remarks {
		own(&e.Remarks[i].Text)
	}
	for i := range history {
		own(&history[i].Content)
		ownCalls(history[i].ToolCalls)
	}
	if !e.sharesContext {
		for i := range e.Context {
			own(&e.Context[i].ID, &e.Context[i].Text)
		}
	}
	return size
}

// addFinished takes a conversation that no other row can go on with.
func (c *chain) addFinished(turns []exchange) {
	h := c.begin()
	h.turns = turns
	if len(c.queue) == 1 {
		c.release()
	}
}
