package logs

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"goldset/casefile"
)

// trace is a record being put together from parts that come in any order. It keeps only the best text so far.
type trace struct {
	Entry
	role       role
	line       int
	session    string
	inputFrom  source
	outputFrom source
	unusable   *unusable // why a part's input was not taken
	prompt     *prompt   // the first call of a model
	retrieved  []casefile.Document
	calls      []tracedCall
	rootCost   float64
	stepsCost  float64

	messages []loggedMessage // if it was logged a message a row
}

// placed reports whether the trace has an input, and so a place among the records.
func (t *trace) placed() bool { return t.Input != "" || t.messages != nil }

// source is how good a part's text is as the record's.
type source struct {
	rank int
	at   int64 // in microseconds, which unlike nanoseconds can hold the zero time
}

// The ranks prefer what the application received and returned to what a model did,
// since a model's prompt is often the user's words inside a template.
const (
	rankStructure = iota + 1
	rankStep
	rankModel
	rankRoot
	rankTrace
)

func (p *part) rank() int {
	switch {
	case p.role == roleTrace:
		return rankTrace
	case !p.child:
		return rankRoot
	case p.step == stepModel:
		return rankModel
	case p.structured:
		return rankStructure
	}
	return rankStep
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

// add merges a part. again means that its span has been added before.
func (t *trace) add(p *part, again bool) {
	from := source{p.rank(), p.Time.UnixMicro()}
	t.addInput(p, from)
	if best := t.outputFrom; p.Output != "" && (from.rank > best.rank || from.rank == best.rank && from.at >= best.at) {
		t.outputFrom = from
		t.Output = p.Output
	}
	for i, c := range p.ToolCalls {
		t.calls = append(t.calls, tracedCall{c, p.callIDs[i], p.Time, p.step == stepTool})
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
	t.session = cmp.Or(t.session, p.session)
	t.Complete(&Record{Signals: p.Signals, Note: p.Note, User: p.User})
}

func (t *trace) addInput(p *part, from source) {
	if p.unusable != nil && !t.placed() && (t.unusable == nil || !p.child) {
		t.unusable = p.unusable
		t.Log, t.line = p.Log, p.line
	}
	best := t.inputFrom
	better := p.Input != "" && (from.rank > best.rank || from.rank == best.rank && from.at < best.at)
	if better {
		t.inputFrom = from
		t.Input, t.History, t.Vars = p.Input, p.History, p.Vars
	}
	if p.History != nil && (t.prompt == nil || p.Time.Before(t.prompt.at)) {
		t.prompt = &prompt{p.Input, p.History, p.Time}
	}
	if p.step == stepRetrieval {
		t.retrieved = append(t.retrieved, p.Context...)
	} else if better && p.Context != nil || t.Context == nil {
		t.Context = p.Context
	}
}

// finish returns the trace as a part that needs no other.
func (t *trace) finish() *part {
	p := &part{exchange: exchange{Entry: t.Entry}, line: t.line, session: t.session}
	p.chat = t.prompt != nil || t.session != ""
	p.Signals.Cost = max(t.rootCost, t.stepsCost)
	p.ToolCalls = distinctCalls(t.calls)
	if p.Context == nil {
		p.Context = distinctDocuments(t.retrieved)
	}
	t.sortMessages()
	var request []exchange // that of a stored completion
	for _, m := range t.messages {
		request = appendMessage(request, *m.message)
	}
	if last := len(request) - 1; last >= 0 {
		p.Input = request[last].Input
		p.History = historyOf(request[:last])
	}
	if p.History == nil && t.prompt != nil && t.Input != "" && strings.Contains(t.prompt.input, t.Input) {
		p.History = t.prompt.history
	}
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

func mayBeSame(id, other string) bool { return id == other || id == "" || other == "" }

// distinctCalls returns each call once, with its result. Each call of a model
// repeats the tool calls before it, and a tool's span repeats its call.
func distinctCalls(traced []tracedCall) []casefile.ToolCall {
	slices.SortStableFunc(traced, func(a, b tracedCall) int { return a.at.Compare(b.at) })
	requested := map[string]bool{}
	for _, c := range traced {
		requested[c.Name] = requested[c.Name] || !c.ran
	}
	var all exchange
	var respelled []result         // of spans that spell the arguments otherwise than the model did
	alike := map[[2]string][]int{} // by name and arguments
	for _, c := range traced {
		args, _ := casefile.Canonical(c.Args)
		key := [2]string{c.Name, string(args)}
		at := slices.IndexFunc(alike[key], func(i int) bool { return mayBeSame(all.callIDs[i], c.id) })
		switch {
		case at >= 0:
			if known := &all.ToolCalls[alike[key][at]]; known.Result == nil {
				known.Result = c.Result
			}
		case c.ran && requested[c.Name]:
			respelled = append(respelled, result{id: c.id, name: c.Name, value: c.Result})
		default:
			alike[key] = append(alike[key], len(all.ToolCalls))
			all.addCalls(call{ToolCall: c.ToolCall, id: c.id})
		}
	}
	for _, r := range respelled {
		if at := all.callOf(r); at >= 0 {
			all.ToolCalls[at].Result = r.value
		}
	}
	return all.ToolCalls
}
