package logs

import (
	"slices"
	"strings"
)

// addConversation takes a row that holds a whole conversation, less the turns that an earlier row held.
func (c *chain) addConversation(p *part) {
	asked := make([]digest, len(p.turns))
	said := startOf(p)
	for i := range p.turns {
		said = said.then(p.turns[i].Input)
		asked[i] = said
	}
	h, known := c.earlierSnapshot(p, asked)
	p.shareAmong(p.turns[min(known, len(p.turns)-1):])
	if h == nil {
		h = c.begin()
	} else {
		h.last().takeAnswer(&p.turns[known-1])
	}
	h.turns = slices.Grow(h.turns, len(p.turns)-known)
	for i := known; i < len(p.turns); i++ {
		c.append(h, &p.turns[i], p.turns[i].LinkTo(h.lastRecord()))
	}
	h.whole = true
	c.open.add(h, said.then(h.last().Output), "")
}

// earlierSnapshot finds the conversation that p has grown from, and how many of its
// turns that has. There is a count and no conversation if it has been let go.
func (c *chain) earlierSnapshot(p *part, asked []digest) (*held, int) {
	for i := range slices.Backward(p.turns) {
		turn := &p.turns[i]
		grown := i < len(p.turns)-1
		// Many conversations open alike, so a greeting does not outweigh different ids.
		distinctive := p.session != "" || i > 0 || strings.Count(turn.Input, " ") >= 3
		same := func(h *held) bool {
			last := h.last()
			further := grown || last.Output != turn.Output || progress(last.ToolCalls) < progress(turn.ToolCalls)
			savedAgain := i > 0 && p.ID != "" && last.ID == p.ID
			return (further || savedAgain) && (distinctive || last.ID == p.ID) && beginsWith(turn.History, last.History)
		}
		// The earlier row may have ended before the answer, or with a remark.
		for _, remark := range append([]Remark{{Text: turn.Output}, {}}, turn.Remarks...) {
			if h := c.open.take(asked[i].then(remark.Text), p.ID, same); h != nil {
				return h, i + 1
			}
		}
		if grown && distinctive && c.released[asked[i].then(turn.Output)] {
			return nil, i + 1
		}
	}
	return nil, 0
}

// addFinished takes a conversation that no other row can go on with.
func (c *chain) addFinished(turns []exchange) {
	c.begin().turns = turns
	if len(c.queue) == 1 {
		c.release()
	}
}

// shareAmong gives turns what their row says of the whole conversation.
func (p *part) shareAmong(turns []exchange) {
	for i := range turns {
		turn := &turns[i]
		turn.Origin = Origin{Log: p.Log, Row: p.Row, Party: p.Party}
		turn.ID = p.ID
		turn.User = p.User
		turn.Time = p.Time
		turn.Count = p.Count
		turn.Vars = p.Vars
		turn.Signals.Cost = p.Signals.Cost / float64(len(turns))
		if turn.Context == nil {
			turn.Context = p.Context
		}
	}
	Attribute(recordsOf(turns), &p.Record)
}
