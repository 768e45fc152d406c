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
	role            role
	line            int
	session         string
	asked, answered claim
	unusable        *unusable // why a part's input was not taken
	prompt          *prompt   // the first call of a model
	retrieved       []casefile.Document
	calls           []tracedCall
	rootCost        float64
	stepsCost       float64

	messages []loggedMessage // if it is a conversation that was logged a message a row
	whole    *part           // if it only holds the place of a row that needs no joining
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

type tracedCall struct {
	casefile.ToolCall
	id  string
	at  time.Time
	ran bool // from a tool's span, and not a model's answer
}

// rank prefers what the application received and returned to what a model did,
// since a model's prompt is often the user's words inside a template.
func (p *part) rank() int {
	switch {
	case p.role == roleTrace:
		return 5
	case !p.child:
		return 4
	case p.step == stepModel:
		return 3
	case p.structured:
		return 1
	}
	return 2
}

// add merges a part. again means that its span has been added before.
func (t *trace) add(p *part, again bool) {
	t.addInput(p)
	now := claim{p.rank(), p.Time.UnixMicro()}
	if p.Output != "" && (now.rank > t.answered.rank || now.rank == t.answered.rank && now.at >= t.answered.at) {
		t.answered, t.Output = now, strings.Clone(p.Output)
	}
	for i, c := range p.ToolCalls {
		c.Name = strings.Clone(c.Name)
		t.calls = append(t.calls, tracedCall{c, strings.Clone(p.callIDs[i]), p.Time, p.step == stepTool})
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
	if t.session == "" {
		t.session = strings.Clone(p.session)
	}
	t.Complete(&Record{Signals: p.Signals, Note: strings.Clone(p.Note), User: strings.Clone(p.User)})
}

func (t *trace) addInput(p *part) {
	if p.unusable != nil && !t.placed() && (t.unusable == nil || !p.child) {
		t.unusable, t.Log, t.line = p.unusable, p.Log, p.line
	}
	now := claim{p.rank(), p.Time.UnixMicro()}
	best := p.Input != "" && (now.rank > t.asked.rank || now.rank == t.asked.rank && now.at < t.asked.at)
	first := p.History != nil && (t.prompt == nil || p.Time.Before(t.prompt.at))
	if !best && !first && p.Context == nil {
		return
	}
	p.detach(p.History)
	if best {
		t.asked, t.Input, t.History, t.Vars = now, p.Input, p.History, p.Vars
	}
	if first {
		t.prompt = &prompt{p.Input, p.History, p.Time}
	}
	if p.step == stepRetrieval {
		t.retrieved = append(t.retrieved, p.Context...)
	} else if best && p.Context != nil || t.Context == nil {
		t.Context = p.Context
	}
}

// finish returns the trace as a part that needs no other.
func (t *trace) finish() *part {
	p := &part{exchange: exchange{Entry: t.Entry}, line: t.line, session: t.session, chat: t.prompt != nil}
	p.Signals.Cost = max(t.rootCost, t.stepsCost)
	if t.messages != nil { // the request of a stored completion
		p.turns = exchangesOf(t.sortedMessages())
		if len(p.turns) > 0 {
			last := len(p.turns) - 1
			p.Input, p.History = p.turns[last].Input, historyOf(p.turns[:last])
		}
		p.turns = nil
	}
	if p.History == nil && t.prompt != nil && t.Input != "" && strings.Contains(t.prompt.input, t.Input) {
		p.History = t.prompt.history
	}
	if p.Context == nil {
		p.Context = distinctDocuments(t.retrieved)
	}
	p.ToolCalls = distinctCalls(t.calls)
	p.chat = p.chat || p.session != ""
	return p
}

func distinctDocuments(documents []casefile.Document) []casefile.Document {
	seen := map[casefile.Document]bool{}
	return slices.DeleteFunc(documents, func(d casefile.Document) bool {
		again := seen[d]
		seen[d] = true
		return again
	})
}

// distinctCalls returns each call once, with its result. Each call of a model
// repeats the tool calls before it, and a tool's span repeats its call.
func distinctCalls(traced []tracedCall) (calls []casefile.ToolCall) {
	if traced == nil {
		return nil
	}
	slices.SortStableFunc(traced, func(a, b tracedCall) int { return a.at.Compare(b.at) })
	requested := map[string]bool{}
	for _, c := range traced {
		requested[c.Name] = requested[c.Name] || !c.ran
	}
	var ids []string
	places := map[[2]string][]int{} // by name and arguments
	var ranOnly []tracedCall
	for _, c := range traced {
		args, _ := casefile.Canonical(c.Args)
		key := [2]string{c.Name, string(args)}
		at := slices.IndexFunc(places[key], func(i int) bool { return ids[i] == c.id || ids[i] == "" || c.id == "" })
		switch {
		case at >= 0 && calls[places[key][at]].Result == nil:
			calls[places[key][at]].Result = c.Result
		case at >= 0:
		case c.ran && requested[c.Name]: // its span spells the arguments otherwise
			ranOnly = append(ranOnly, c)
		default:
			places[key] = append(places[key], len(calls))
			calls, ids = append(calls, c.ToolCall), append(ids, c.id)
		}
	}
	answering := exchange{Entry: Entry{Record: Record{ToolCalls: calls}}, callIDs: ids}
	for _, c := range ranOnly {
		if at := answering.callOf(result{id: c.id, name: c.Name}); at >= 0 {
			calls[at].Result = c.Result
		}
	}
	return calls
}
