package logs

import (
	"slices"
	"strings"
	"time"

	"goldset/casefile"
)

// trace is a record being put together from parts that come in any order.
// It keeps copies of the best text so far, and nothing else of a part.
type trace struct {
	Entry
	asked, answered claim
	prompt          *prompt // the first call of a model
	calls           []call
	rootCost        float64
	stepsCost       float64
	messages        []part // of a conversation logged a message a row
}

// placed reports whether the trace has an input, and so a place among the records.
func (t *trace) placed() bool { return t.Input != "" || t.messages != nil }

// claim is how good a part's text is as the record's.
type claim struct {
	rank int
	at   int64 // in microseconds, which unlike nanoseconds can hold the zero time
}

type prompt struct {
	input   string
	history []casefile.Turn
	at      time.Time
}

type call struct {
	casefile.ToolCall
	at  time.Time
	ran bool // from a tool's span, and not a model's answer
}

// rank prefers what the application received and returned to what a model did,
// since a model's prompt is often the user's words inside a template.
func (p *part) rank(unrecognised bool) int {
	switch {
	case unrecognised && p.child:
		return 1
	case unrecognised:
		return 2
	case p.role == roleTrace:
		return 6
	case !p.child:
		return 5
	case p.step == stepModel:
		return 4
	}
	return 3
}

// add merges a part. again means that its span has been added before.
func (t *trace) add(p *part, again bool) {
	at := p.Time.UnixMicro()
	if rank := p.rank(p.vague); p.Input != "" && (rank > t.asked.rank || rank == t.asked.rank && at < t.asked.at) {
		t.asked, t.Input, t.History = claim{rank, at}, strings.Clone(p.Input), cloneTurns(p.History)
	}
	if rank := p.rank(p.loose); p.Output != "" && (rank > t.answered.rank || rank == t.answered.rank && at >= t.answered.at) {
		t.answered, t.Output = claim{rank, at}, strings.Clone(p.Output)
	}
	if p.History != nil && (t.prompt == nil || p.Time.Before(t.prompt.at)) {
		if t.prompt = (&prompt{t.Input, t.History, p.Time}); p.Input != t.Input || !slices.EqualFunc(p.History, t.History, casefile.Turn.Equal) {
			t.prompt.input, t.prompt.history = strings.Clone(p.Input), cloneTurns(p.History)
		}
	}
	for _, c := range p.ToolCalls {
		t.calls = append(t.calls, call{casefile.ToolCall{Name: strings.Clone(c.Name), Args: c.Args}, p.Time, p.step == stepTool})
	}
	if !p.Time.IsZero() && (t.Time.IsZero() || p.Time.Before(t.Time)) {
		t.Time = p.Time
	}
	switch {
	case again:
	case p.step != stepOther: // a chain's cost is the sum of its steps'
		t.stepsCost += p.Signals.Cost
	default:
		t.rootCost = max(t.rootCost, p.Signals.Cost)
	}
	t.Complete(&Record{Signals: p.Signals, Note: strings.Clone(p.Note)})
}

func cloneTurns(history []casefile.Turn) []casefile.Turn {
	for i := range history {
		history[i].Content = strings.Clone(history[i].Content)
	}
	return history
}

func (t *trace) finish() Entry {
	t.Signals.Cost = max(t.rootCost, t.stepsCost)
	if t.History == nil && t.prompt != nil && t.Input != "" && strings.Contains(t.prompt.input, t.Input) {
		t.History = t.prompt.history
	}
	if len(t.calls) == 0 {
		return t.Entry
	}
	// Each call of a model repeats the tool calls before it, and a tool's span repeats its call.
	slices.SortStableFunc(t.calls, func(a, b call) int { return a.at.Compare(b.at) })
	requested, seen := map[string]bool{}, map[[2]string]bool{}
	for _, c := range t.calls {
		requested[c.Name] = requested[c.Name] || !c.ran
	}
	for _, c := range t.calls {
		args, _ := casefile.Canonical(c.Args)
		if key := [2]string{c.Name, string(args)}; !seen[key] && (!c.ran || !requested[c.Name]) {
			seen[key], t.ToolCalls = true, append(t.ToolCalls, c.ToolCall)
		}
	}
	return t.Entry
}

// exchanges makes an entry of each of the user's messages in a conversation.
func (t *trace) exchanges() (entries []Entry) {
	// maxTurns keeps the records of an endless conversation from growing as its square.
	const maxTurns = 100
	slices.SortStableFunc(t.messages, func(a, b part) int { return a.Time.Compare(b.Time) })
	var history []casefile.Turn
	var current part
	for _, p := range t.messages {
		if m := *p.message; m.role == user && strings.TrimSpace(m.text) != "" {
			if current.Input != "" {
				entries = append(entries, current.Entry)
			}
			current = part{Entry: p.Entry}
			current.ID, current.Party, current.Log = p.span, t.ID, t.Log
			current.Input, current.History = m.text, slices.Clip(history[max(len(history)-maxTurns, 0):])
		} else {
			cost := current.Signals.Cost + p.Signals.Cost
			current.answer([]message{m})
			current.Complete(&p.Record)
			current.Signals.Cost = cost
		}
		history = append(history, turns([]message{*p.message})...)
	}
	if current.Input != "" {
		entries = append(entries, current.Entry)
	}
	return entries
}
