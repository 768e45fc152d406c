package logs

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"goldset/internal/base/hint"
	"goldset/report"
)

// maxCount keeps sums of counts far from overflow.
const maxCount = 1e12

// part is what one row says: a conversation, an exchange, or a piece of one.
type part struct {
	exchange
	role role
	line int

	turns      []exchange // if it holds a whole conversation
	message    *message   // if it holds one message
	place      float64    // of that message in its conversation, if the log numbers them
	session    string
	chat       bool   // it may be a turn of a conversation that other rows go on with
	name       string // by which such a row would refer to it
	follows    string // the name of the one that it goes on with
	asMessages bool   // its input was a list of messages
	carried    int    // how many of its calls were in the request already
	unfinished bool   // the model asked for a call, and will be asked again
	request    string // what that call and the next share, if they do not repeat the messages

	span       string
	step       step
	child      bool // the span has a parent
	structured bool // the output is a structure, and not a message

	unusable     *unusable // why its input is not taken
	unknownRoles int       // how many of its messages are neither a user's nor the product's
	ratings      []rating
	date         date
}

func (p *plan) get(row *node, f field) *node {
	for _, r := range p.routes[f] {
		if found := r.follow(row); found != nil {
			return found
		}
	}
	return nil
}

// word returns a field that names something. MLflow encodes even those as JSON.
func (p *plan) word(row *node, f field) string {
	n := p.get(row, f)
	if p.shape.wrapped && n.opened().is(text) {
		n = n.opened()
	}
	return n.String()
}

// read adds the part that a row of a known shape holds.
func (x *extractor) read(row *node, plan *plan, from row) error {
	if plan.shape.name == openTelemetry {
		plainSpan(row)
	}
	transcript := plan.get(row, fieldTranscript)
	if transcript != nil && transcript == plan.get(row, fieldInput) && transcript.opened().kind < array {
		return x.noInput(row.kids) // "conversation" is an id here, or "messages" a number
	}
	if plan.shape.role == roleIndex {
		return nil
	}
	x.out.parts = append(x.out.parts, part{role: plan.shape.role, line: from.line})
	if plan.shape.plain() && isTotalsRow(row, plan) {
		return nil // it counts as a row with no input
	}
	p := &x.out.parts[len(x.out.parts)-1]
	if err := x.fill(p, row, plan); err != nil {
		x.out.parts = x.out.parts[:len(x.out.parts)-1]
		return err
	}
	if p.unusable != nil {
		p.line = from.lineOf(row)
	}
	x.describe(row, plan)
	return nil
}

// isTotalsRow reports whether a row is the sum that a spreadsheet has below its data: a label, and numbers.
func isTotalsRow(row *node, plan *plan) bool {
	labelled, summed := false, false
	for i := range row.kids {
		cell := &row.kids[i]
		if _, isNumber := numeric(cell); isNumber || cell.blank() {
			summed = summed || isNumber && !plan.fills(fieldID, i)
			continue
		}
		switch strings.ToLower(strings.Trim(cell.raw[:min(len(cell.raw), 20)], " :")) {
		case "total", "totals", "grand total", "subtotal", "sum", "average":
			labelled = true
		default:
			return false
		}
	}
	return labelled && summed && plan.get(row, fieldOutput) == nil
}

func (x *extractor) fill(p *part, row *node, plan *plan) error {
	p.Log, p.Case = x.out.index, p.role == roleCase
	p.ID, p.span = plan.word(row, fieldID), plan.word(row, fieldSpan)
	p.session, p.User = plan.word(row, fieldSession), userOf(plan.get(row, fieldUser))
	p.Party = cmp.Or(p.session, p.User)
	x.readTime(p, plan.get(row, fieldTime).opened())
	x.readCost(p, plan.get(row, fieldCost))
	if err := p.readCount(plan.get(row, fieldCount)); err != nil {
		return err
	}
	switch {
	case plan.shape == &feedbackShape:
	case p.role == roleScore:
		x.scored(p, plan.word(row, fieldName),
			plan.get(row, fieldValue), plan.get(row, fieldKind), plan.get(row, fieldNote))
	case p.role == roleMessage || p.role == roleStored:
		p.readMessageRow(row, plan)
	default:
		x.readStep(p, row, plan)
	}
	x.readSignals(p, row, plan)
	if len(p.turns) > maxTurns {
		return errTooManyTurns
	}
	if p.textBytes() > maxText {
		return errTooLong
	}
	return nil
}

func userOf(n *node) string {
	n = n.opened()
	if n.is(object) {
		n = n.first("id", "userid", "email")
	}
	return n.String()
}

func (p *part) textBytes() int {
	n := p.Record.textBytes()
	for _, turn := range p.History {
		n += len(turn.Content) + callBytes(turn.ToolCalls)
	}
	for i := range p.turns {
		n += p.turns[i].textBytes()
	}
	if p.message != nil {
		n += len(p.message.text)
	}
	return n
}

func (x *extractor) readTime(p *part, at *node) {
	if at == nil {
		return
	}
	var ok bool
	p.Time, p.date, ok = parseTime(at.String())
	if !ok && !denies(at.String()) {
		p.Party += at.String() // it still tells this record from its like
		x.out.unread[fieldTime]++
	}
}

func (x *extractor) readCost(p *part, cost *node) {
	if cost == nil {
		return
	}
	cost = cmp.Or(cost.first("total", "usd"), cost)
	if amount, ok := numeric(cost); ok {
		p.Signals.Cost = amount
	} else if !denies(cost.String()) {
		x.out.unread[fieldCost]++
	}
}

func (p *part) readCount(count *node) error {
	p.Count = 1
	if count == nil {
		return nil
	}
	n, ok := numeric(count)
	grouped := strings.HasSuffix(count.raw, "000") && strings.ContainsAny(count.raw, ",.") // 1,000 would be read as 1
	if !ok || n < 1 || n > maxCount || n != math.Trunc(n) || grouped {
		return hint.With(errors.New("count is not a whole number from 1 up, in plain digits"),
			"count is how many exchanges a row stands for; "+
				"if it means something else here, turn it off with --map count=")
	}
	p.Count = int(n)
	return nil
}

func (p *part) readMessageRow(row *node, plan *plan) {
	m := readMessage(row)
	if m.role == "" {
		p.unusable = &unusable{reason: report.InputUnknownRole}
	}
	m.disliked = false // the row's signals are read as any row's are
	p.message, p.ID = &m, cmp.Or(p.session, p.ID)
	p.place, _ = numeric(plan.get(row, fieldTurn))
}
