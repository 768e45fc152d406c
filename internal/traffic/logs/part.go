package logs

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"goldset/internal/base/hint"
	"goldset/internal/traffic/tree"
	"goldset/report"
)

// The limits, each far above what real logs hold.
const (
	maxText  = 24 << 20 // kept of one row; redacting it can take fifty times as much
	maxTurns = 5000     // the user's messages in one conversation
	maxCount = 1e12     // keeps sums of counts far from overflow
)

func checkSize(turns, textBytes int) error {
	switch {
	case turns > maxTurns:
		return fmt.Errorf("%w of %d turns in one conversation", report.ErrLogLimit, maxTurns)
	case textBytes > maxText:
		return fmt.Errorf("%w of %d MiB for the text of one record", report.ErrLogLimit, maxText>>20)
	}
	return nil
}

// part is what one row says: a conversation, an exchange, or a piece of one. It shares no memory with the row.
type part struct {
	exchange
	role role
	line int

	turns   []exchange // if it holds a whole conversation
	message *message   // if it holds one message
	place   float64    // in its conversation, if the log numbers the rows
	session string

	// How the chain links it to other rows.
	chat       bool   // it may be a turn of a conversation that other rows go on with
	asMessages bool   // its input was a list of messages
	unfinished bool   // the model asked for a call, and will be asked again
	carried    int    // how many of its calls were in the request already
	request    string // what that call of the model and the next share, if they do not repeat the messages
	name       string // by which a later row would refer to it
	follows    string // the name of the one that it goes on with

	// Its place in a trace.
	span       string
	step       step
	child      bool // the span has a parent
	structured bool // the output is a structure, and not a message

	unusable     *unusable // why its input is not taken
	unknownRoles int       // how many of its messages are neither a user's nor the product's
	ratings      []rating
	date         *date // if its order of day and month tells or needs anything
}

// addPart reads a row of a known shape.
func (x *extractor) addPart(r row) error {
	if r.shape == &openTelemetrySpans {
		plainSpan(r.object)
	}
	transcript := r.get(fieldTranscript)
	if transcript != nil && transcript == r.get(fieldInput) && !transcript.Opened().IsContainer() {
		return x.noInput(r.object.Kids) // "conversation" is an id here, or "messages" a number
	}
	if r.shape.role == roleIndex {
		return nil
	}
	x.parts = append(x.parts, part{role: r.shape.role, line: x.source.Line})
	if r.shape.plain() && isTotalsRow(r) {
		return nil // it counts as a row with no input
	}
	p := &x.parts[len(x.parts)-1]
	if err := x.fill(p, r); err != nil {
		x.parts = x.parts[:len(x.parts)-1]
		return err
	}
	if p.unusable != nil {
		p.line = x.source.LineOf(r.object)
	}
	x.describe(r)
	return nil
}

// isTotalsRow reports whether a row is the sum that a spreadsheet has below its data: a label, and numbers.
func isTotalsRow(r row) bool {
	if r.get(fieldOutput) != nil {
		return false
	}
	labelled, summed := false, false
	for i, cell := range r.object.Kids {
		switch {
		case cell.Blank():
		case cell.IsNumeric():
			summed = summed || !slices.ContainsFunc(r.routes[fieldID], func(id route) bool { return id.member == i })
		case isTotalsLabel(cell.Raw):
			labelled = true
		default:
			return false
		}
	}
	return labelled && summed
}

func isTotalsLabel(s string) bool {
	label := strings.ToLower(strings.Trim(s[:min(len(s), 20)], " :"))
	return slices.Contains([]string{"total", "totals", "grand total", "subtotal", "sum", "average"}, label)
}

func (x *extractor) fill(p *part, r row) (err error) {
	p.Log = x.log
	p.Exported = p.role == roleCase
	p.ID = r.word(fieldID)
	p.span = r.word(fieldSpan)
	p.session = r.word(fieldSession)
	p.User = userOf(r.get(fieldUser).Opened())
	p.Party = cmp.Or(p.session, p.User)
	p.place, _ = r.get(fieldTurn).Float()
	x.readTime(p, r.get(fieldTime).Opened().String())
	x.readCost(p, r.get(fieldCost))
	p.Count, err = countOf(r.get(fieldCount))
	if err != nil {
		return err
	}
	switch {
	case r.shape.isVendorScore():
		x.readScore(p, r.word(fieldName), r.get(fieldValue), r.get(fieldKind), r.get(fieldNote))
	case p.role == roleMessage || p.role == roleStored:
		p.readMessageRow(r.object)
	case p.role != roleScore:
		x.readStep(p, r)
	}
	x.readSignals(p, r)
	size := p.textBytes() + historyBytes(p.History) + turnsBytes(p.turns)
	if p.message != nil {
		size += len(p.message.text)
	}
	return checkSize(len(p.turns), size)
}

func userOf(n *tree.Node) string {
	if n.Is(tree.Object) {
		n = n.First("id", "userid", "email")
	}
	return n.Copy()
}

func (x *extractor) readTime(p *part, written string) {
	if written == "" {
		return
	}
	p.Time, p.date = parseTime(written)
	if p.Time.IsZero() && p.date == nil && !denies(written) {
		p.Party += strings.Clone(written) // it still tells this record from its like
		x.unread[fieldTime]++
	}
}

func (x *extractor) readCost(p *part, cost *tree.Node) {
	cost = cmp.Or(cost.First("total", "usd"), cost)
	if amount, ok := cost.Float(); ok {
		p.Signals.Cost = amount
	} else if !denies(cost.String()) {
		x.unread[fieldCost]++
	}
}

func countOf(count *tree.Node) (int, error) {
	if count == nil {
		return 1, nil
	}
	n, ok := count.Float()
	grouped := strings.HasSuffix(count.Raw, "000") && strings.ContainsAny(count.Raw, ",.") // 1,000 would be read as 1
	if !ok || n < 1 || n > maxCount || n != math.Trunc(n) || grouped {
		return 0, hint.With(errors.New("count is not a whole number from 1 up, in plain digits"),
			"count is how many exchanges a row stands for; "+
				"if it means something else here, turn it off with --map count=")
	}
	return int(n), nil
}

func (p *part) readMessageRow(object *tree.Node) {
	m := readMessage(object)
	if m.role == "" {
		p.unusable = &unusable{reason: report.InputUnknownRole}
	}
	m.disliked = false // the row's signals are read as any row's are
	p.message = &m
	p.ID = cmp.Or(p.session, p.ID)
}
