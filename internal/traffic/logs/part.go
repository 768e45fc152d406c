package logs

import (
	"errors"
	"math"
	"slices"
	"strings"

	"goldset/internal/base/hint"
)

// maxCount keeps sums of counts far from overflow.
const maxCount = 1e12

// step is what a span does.
type step uint8

const (
	stepOther step = iota
	stepModel
	stepTool
	stepSilent // such as an embedding, whose input no user wrote
)

// part is what one row says: a whole entry, or a piece of one.
type part struct {
	Entry
	role    role
	step    step
	child   bool // the span has a parent
	vague   bool // the input is JSON in which no text was recognised
	loose   bool // so is the output
	span    string
	message *message
	ratings []rating
}

func (p *plan) get(row *node, f field) *node {
	for _, r := range p.routes[f] {
		if found := r.follow(row); found != nil {
			return found
		}
	}
	return nil
}

func (x *extractor) read(row *node, plan *plan) error {
	if plan.shape.name == openTelemetry {
		plainSpan(row)
	}
	if t := plan.get(row, fieldTranscript); t != nil && t == plan.get(row, fieldInput) && t.opened().kind < array {
		return x.noInput(row.kids) // "conversation" is an id here, or "messages" a number
	}
	x.out.parts = append(x.out.parts, part{role: plan.shape.role})
	p := &x.out.parts[len(x.out.parts)-1]
	p.Log, p.Case = x.out.index, p.role == roleCase
	p.ID, p.span, p.Party = plan.get(row, fieldID).String(), plan.get(row, fieldSpan).String(), plan.get(row, fieldParty).String()
	if err := x.readNumbers(p, row, plan); err != nil {
		x.out.parts = x.out.parts[:len(x.out.parts)-1]
		return err
	}
	switch p.role {
	case roleScore:
		if plan.shape != &feedbackShape {
			x.scored(p, plan.get(row, fieldName).String(), plan.get(row, fieldValue), plan.get(row, fieldKind), plan.get(row, fieldNote))
		}
	case roleMessage, roleStored:
		m := readMessage(row)
		if m.failure != nil {
			p.fail(m.failure)
		}
		p.message, m.failure = &m, nil // the message outlives its row's nodes
	default:
		p.readText(row, plan)
	}
	x.readSignals(p, row, plan)
	if p.textBytes() > maxText {
		x.out.parts = x.out.parts[:len(x.out.parts)-1]
		return errTooLong
	}
	x.describe(row, plan)
	return nil
}

func (p *part) textBytes() int {
	n := len(p.ID) + len(p.Input) + len(p.Output) + len(p.Note)
	for _, turn := range p.History {
		n += len(turn.Content)
	}
	for _, call := range p.ToolCalls {
		n += len(call.Args)
	}
	if p.message != nil {
		n += len(p.message.text)
	}
	return n
}

func (x *extractor) readNumbers(p *part, row *node, plan *plan) error {
	var ok bool
	if at := plan.get(row, fieldTime).opened(); at != nil {
		if p.Time, ok = parseTime(at.String()); !ok && !denies(at.String()) {
			p.Party += at.String() // it still tells this record from its like
			x.out.unread[fieldTime]++
		}
	}
	if cost := plan.get(row, fieldCost); cost != nil {
		if total := cost.first("total", "usd"); total != nil {
			cost = total
		}
		if p.Signals.Cost, ok = numeric(cost); !ok {
			if p.Signals.Cost = 0; !denies(cost.String()) {
				x.out.unread[fieldCost]++
			}
		}
	}
	p.Count = 1
	if count := plan.get(row, fieldCount); count != nil {
		n, ok := numeric(count)
		if !ok || n < 1 || n > maxCount || n != math.Trunc(n) || strings.HasSuffix(count.raw, "000") && strings.ContainsAny(count.raw, ",.") {
			return hint.With(errors.New("count is not a whole number from 1 up, in plain digits"),
				"count is how many exchanges a row stands for; if it means something else here, turn it off with --map count=")
		}
		p.Count = int(n)
	}
	return nil
}

func (p *part) readText(row *node, plan *plan) {
	p.child = !denies(plan.get(row, fieldParent).String())
	input := plan.get(row, fieldInput)
	switch p.step = stepOf(plan.get(row, fieldKind).String()); p.step {
	case stepSilent:
		return
	case stepTool:
		if name := plan.get(row, fieldName); name != nil {
			p.ToolCalls = append(p.ToolCalls, newCall(name.String(), input))
		}
		return
	}
	if p.vague = !p.ask(input, plan.shape.wrapped); p.vague {
		p.Input = input.String()
	}
	if history := plan.get(row, fieldHistory); history != nil {
		p.recall(history)
	} else if transcript := plan.get(row, fieldTranscript); transcript != nil && transcript != input && p.History == nil {
		messages := conversation(transcript.opened())
		for i, m := range slices.Backward(messages) {
			if m.role == user && m.text == p.Input {
				messages = messages[:i]
				break
			}
		}
		p.History = turns(messages)
	}
	if output := plan.get(row, fieldOutput); output != nil {
		p.Output = ""
		if p.loose = !p.reply(output, plan.shape.wrapped); p.loose {
			p.Output = output.String()
		}
	}
	if calls := plan.get(row, fieldToolCalls).opened(); !calls.blank() && (calls.kind >= array || !denies(calls.raw)) {
		p.ToolCalls = toolCalls(calls)
		for i := range calls.items() {
			if p.raise(failed, "", calls.kids[i].first("error", "iserror")); calls.kids[i].get("status").String() == "error" {
				p.Signals.Error = true
			}
		}
	}
}

func stepOf(kind string) step {
	switch kind = strings.ToLower(kind); kind {
	case "":
	case "llm", "generation", "chat", "completion", "text_completion", "generate_content":
		return stepModel
	case "tool", "execute_tool":
		return stepTool
	case "embedding", "embeddings", "aembedding", "/v1/embeddings", "reranker", "evaluator":
		return stepSilent
	}
	return stepOther
}

func (x *extractor) readSignals(p *part, row *node, plan *plan) {
	for _, member := range plan.signals {
		value := &row.kids[member.member]
		x.raise(p, member.signal, value.key, value)
	}
	for s := thumbsDown; s <= flagged; s++ {
		if routes := plan.routes[signalFields[s]]; routes != nil {
			p.raise(s, routes[0].name, plan.get(row, signalFields[s]))
		}
	}
	for _, r := range plan.routes[fieldSignals] {
		if holder := r.follow(row); holder != nil {
			x.signalsIn(p, holder, r.name)
		}
	}
	if p.role == roleTrace || p.role == roleSpan { // Langfuse's tables have a column of lists for each score
		for i := range row.kids {
			if column := &row.kids[i]; column.kind >= text && strings.HasPrefix(column.raw, "[") && len(column.raw) < 64 &&
				len(column.opened().items()) > 0 && x.signalNamed(column.key) == noSignal {
				x.score(p, column.key, column)
			}
		}
	}
	if status := plan.get(row, fieldStatus); status != nil {
		x.status(p, status)
	}
	if note := plan.get(row, fieldNote); note.is(text) && (p.role != roleScore || plan.shape == &feedbackShape) {
		p.Note = note.String()
	}
}
