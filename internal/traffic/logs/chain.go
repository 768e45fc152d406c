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

// opening starts the hash of a part's conversation. Many users open alike, and they must stay apart.
func (c *chain) opening(p *part) uint64 { return c.mix(c.mix(0, p.session), p.User) }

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
	before := c.opening(p)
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
	case p.unfinished && p.request != "":
		c.remember(h, c.mix(^asked, p.request), p.name)
	case p.unfinished:
		c.remember(h, c.afterCalls(asked, last, len(last.ToolCalls)), p.name)
	default:
		c.remember(h, c.mix(asked, last.Output), p.name)
	}
}

// continueByText adds a turn to the conversation that its request repeats, or else to a new one.
func (c *chain) continueByText(p *part, before, asked uint64) *held {
	if p.request != "" {
		goesOn := func(h *held) bool {
			return p.Output != "" || !slices.EqualFunc(p.ToolCalls, h.last().ToolCalls, casefile.ToolCall.Equal)
		}
		if h := c.take(c.mix(^asked, p.request), p.ID, goesOn); h != nil {
			c.resume(h, p)
			return h
		}
	}
	if p.carried > 0 {
		if h := c.take(c.afterCalls(asked, &p.exchange, p.carried), p.ID, nil); h != nil {
			c.merge(h, &p.exchange)
			return h
		}
	}
	if n := len(p.History); n > 0 {
		repeated := func(h *held) bool {
			return len(h.turns) < maxTurns && beginsWith(p.History[:n-1], h.last().History)
		}
		h := c.take(c.mix(before, p.History[n-1].Content), p.ID, repeated)
		if h == nil { // the log has no answers
			h = c.take(c.mix(before, ""), p.ID, repeated)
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
		last.ToolCalls, last.Remarks, last.callIDs = seen.ToolCalls, seen.Remarks, make([]string, len(seen.ToolCalls))
	}
}

func beginsWith(history, start []casefile.Turn) bool {
	return len(history) >= len(start) && slices.EqualFunc(history[:len(start)], start, casefile.Turn.Equal)
}

// resume adds to a turn a call of the model whose request does not repeat the turn's messages.
func (c *chain) resume(h *held, p *part) {
	turn := *h.last()
	turn.addResults(p.strays)
	turn.say(p.Output)
	for i, later := range p.ToolCalls {
		if i < len(turn.ToolCalls) && turn.ToolCalls[i].Result == nil && sameCall(turn.ToolCalls[i], later) {
			turn.ToolCalls[i] = later
		} else {
			turn.ToolCalls, turn.callIDs = append(turn.ToolCalls, later), append(turn.callIDs, p.callIDs[i])
		}
	}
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

// take returns a conversation with that end which fits, and forgets its end. It
// prefers one that has the id, and then the latest.
func (c *chain) take(end uint64, id string, fits func(*held) bool) (found *held) {
	const mostTried = 32 // bounds the work on a popular opening
	candidates := c.open[end]
	for _, h := range slices.Backward(candidates[max(len(candidates)-mostTried, 0):]) {
		better := found == nil || found.last().ID != id && h.last().ID == id
		if better && (fits == nil || fits(h)) {
			found = h
		}
	}
	if found != nil {
		c.forget(found)
	}
	return found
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
