package logs

import (
	"slices"
	"strings"
)

// addConversation takes a row that holds a whole conversation, less the turns that an earlier row held.
func (c *chain) addConversation(p *part) {
	asked := make([]uint64, len(p.turns))
	hash := c.opening(p)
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
	h.turns = slices.Grow(h.turns, len(p.turns)-known)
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
			further := grown || last.Output != turn.Output || progress(last.ToolCalls) < progress(turn.ToolCalls)
			savedAgain := i > 0 && p.ID != "" && last.ID == p.ID
			return (further || savedAgain) && (telling || last.ID == p.ID) && beginsWith(turn.History, last.History)
		}
		// The earlier row may have ended before the answer, or with a remark.
		for _, remark := range append([]Remark{{Text: turn.Output}, {}}, turn.Remarks...) {
			if h := c.take(c.mix(asked[i], remark.Text), p.ID, same); h != nil {
				return h, i + 1
			}
		}
		if grown && telling && c.spent[c.mix(asked[i], turn.Output)] {
			return nil, i + 1
		}
	}
	return nil, 0
}

// addFinished takes a conversation that no other row can go on with.
func (c *chain) addFinished(turns []exchange) {
	h := c.begin()
	h.turns = turns
	if len(c.queue) == 1 {
		c.release()
	}
}

// shareAmong gives turns what their row says of the whole conversation.
func (p *part) shareAmong(turns []exchange) {
	given := false
	for i := range turns {
		turn := &turns[i]
		turn.ID, turn.Log, turn.Row, turn.Party, turn.User = p.ID, p.Log, p.Row, p.Party, p.User
		turn.Time, turn.Count, turn.Vars = p.Time, p.Count, p.Vars
		turn.Signals.Cost = p.Signals.Cost / float64(len(turns))
		if turn.Context == nil {
			turn.Context, turn.sharesContext, given = p.Context, given, true
		}
	}
	Attribute(recordsOf(turns), &p.Record)
}
