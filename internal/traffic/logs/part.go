package logs

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/report"
)

// maxCount keeps sums of counts far from overflow.
const maxCount = 1e12

// step is what a span does.
type step uint8

const (
	stepOther step = iota
	stepModel
	stepTool
	stepRetrieval
	stepSilent // such as an embedding, whose input no user wrote
)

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
	carried    int    // how many of its calls were in the request already
	unfinished bool   // the model asked for a call, and will be asked again

	span       string
	step       step
	child      bool // the span has a parent
	structured bool // the output is a structure, and not a message

	unusable *unusable // why its input is not taken
	ratings  []rating
	date     date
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
	if plan.shape.role == roleIndex || plan.shape.plain() && isTotalsRow(row, plan) {
		return nil
	}
	x.out.parts = append(x.out.parts, part{role: plan.shape.role, line: from.line})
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

// isTotalsRow reports whether a row is the sum that a spreadsheet has below its data.
func isTotalsRow(row *node, plan *plan) bool {
	labelled := false
	for i := range row.kids {
		cell := &row.kids[i]
		if !cell.is(text) || cell.blank() {
			continue
		}
		if _, isNumber := numeric(cell); isNumber {
			continue
		}
		switch strings.TrimSpace(strings.TrimSuffix(cell.raw, ":")) {
		case "Total", "TOTAL", "Totals", "Grand Total", "Grand total", "Sum", "Average", "total":
			labelled = true
		default:
			return false
		}
	}
	return labelled && (plan.signals != nil || plan.routes[fieldCost] != nil || plan.routes[fieldCount] != nil ||
		plan.routes[fieldOutput] != nil || plan.routes[fieldFeedback] != nil)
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
	p.message = &m
	p.place, _ = numeric(plan.get(row, fieldTurn))
}

func stepOf(kind string) step {
	kind = strings.ToLower(kind)
	switch kind {
	case "":
	case "llm", "generation", "chat", "chat_model", "completion", "text_completion", "generate_content", "response":
		return stepModel
	case "tool", "execute_tool", "ai.toolcall":
		return stepTool
	case "retriever", "retrieval":
		return stepRetrieval
	case "reranker", "evaluator", "score", "vector_db", "data", "/v1/moderations":
		return stepSilent
	default:
		if strings.Contains(kind, "embed") {
			return stepSilent
		}
		if strings.HasSuffix(kind, ".dogenerate") || strings.HasSuffix(kind, ".dostream") {
			return stepModel
		}
	}
	return stepOther
}

func (x *extractor) readStep(p *part, row *node, plan *plan) {
	p.child = !denies(plan.get(row, fieldParent).String())
	kind := plan.word(row, fieldKind)
	p.step = stepOf(kind)
	if kind == "function" && plan.shape.name == agentsSDK {
		p.step = stepTool
	}
	input, output := plan.get(row, fieldInput), plan.get(row, fieldOutput)
	switch {
	case p.step == stepSilent:
	case p.step == stepRetrieval:
		p.Context = readDocuments(cmp.Or(plan.get(row, fieldContext), output))
	case p.step == stepTool:
		p.readToolSpan(plan.word(row, fieldName), plan.word(row, fieldCallID), input, output)
	case plan.shape.wrapped && output.first("embedding", "embeddings", "data.0.embedding") != nil:
	default:
		x.readInput(p, row, plan)
		x.readOutput(p, row, plan)
	}
}

func (p *part) readToolSpan(name, id string, input, output *node) {
	for _, prefix := range [...]string{"execute_tool ", "running tool: "} { // the span's name, and not the tool's
		name = strings.TrimPrefix(name, prefix)
	}
	if name == "" {
		return
	}
	if args := input.get("args"); len(args.items()) == 0 && input.get("kwargs") != nil { // as a decorator logs them
		input = input.get("kwargs")
	}
	if masked(input.scalar()) {
		input = nil
	}
	c := newCall(name, input)
	c.id = id
	if len(output.opened().members()) == 1 { // as LangSmith and Opik wrap any value
		output = cmp.Or(output.get("output"), output)
	}
	if output != nil && !masked(output.scalar()) {
		c.Result, c.failure = resultValue(output), failureOf(nil, output)
	}
	p.addCalls([]call{c})
}

func (x *extractor) readInput(p *part, row *node, plan *plan) {
	input := plan.get(row, fieldInput)
	if !p.ask(input, plan.shape.wrapped) {
		if x.mapping[fieldInput] == "" {
			p.unusable = x.unrecognised(row, plan)
			return
		}
		p.Input = input.String() // the user has said that this structure is the input
	}
	if len(p.turns) == 0 {
		p.turns = nil
	} else if holdsWholeConversation(p.turns, row, plan) {
		p.readWholeConversation()
	} else {
		p.keepTurn(len(p.turns) - 1)
	}
	if instruction := plan.get(row, fieldInstruction); instruction != input && instruction.is(text) && p.turns == nil {
		p.Input = strings.TrimSuffix(instruction.String()+"\n\n"+p.Input, "\n\n")
	}
	if masked(p.Input) {
		p.Input, p.unusable = "", &unusable{reason: report.InputMasked}
	}
	p.readSetting(row, plan)
	if p.turns == nil {
		x.readPast(p, row, plan)
	}
}

// holdsWholeConversation tells a transcript, each of whose turns is a record, from
// a request, whose earlier turns have rows of their own.
func holdsWholeConversation(turns []exchange, row *node, plan *plan) bool {
	if !plan.shape.plain() || plan.get(row, fieldHistory) != nil {
		return false
	}
	last := &turns[len(turns)-1]
	if plan.get(row, fieldOutput) != nil {
		return len(turns) > 1 && last.Output != "" && last.spokeAt == len(last.ToolCalls)
	}
	return last.Output != "" || plan.routes[fieldOutput] == nil && !strings.HasPrefix(plan.source(row, fieldInput), "req")
}

func (p *part) readWholeConversation() {
	for i := range p.turns {
		p.strays = append(p.strays, p.turns[i].strays...)
		if masked(p.turns[i].Input) {
			p.unusable = &unusable{reason: report.InputMasked}
		}
	}
	p.turns = askedTurns(p.turns)
	if len(p.turns) == 0 {
		p.turns = nil
	}
	p.ID = cmp.Or(p.ID, p.session)
}

// readSetting reads the documents and other inputs that a row has in fields of their own.
func (p *part) readSetting(row *node, plan *plan) {
	if documents := plan.get(row, fieldContext); documents != nil && looksLikeDocuments(documents) {
		p.Context = readDocuments(documents)
	}
	vars := plan.get(row, fieldVars)
	switch opened := vars.opened(); {
	case opened.blank():
	case opened.is(object):
		p.Vars = opened.json()
	default: // one column, which the user has mapped
		p.Vars = (&node{kind: object, kids: []node{*vars}}).json()
	}
}

// readPast reads a history, or what names the conversation that the row goes on with.
func (x *extractor) readPast(p *part, row *node, plan *plan) {
	transcript := plan.get(row, fieldTranscript)
	if history := plan.get(row, fieldHistory); history != nil {
		p.recall(history)
	} else if transcript != nil && transcript != plan.get(row, fieldInput) && p.History == nil {
		p.findInTranscript(transcript)
	}
	turn := plan.get(row, fieldTurn)
	switch {
	case strings.HasPrefix(p.ID, "resp_"): // OpenAI keeps the history, and a request names the last response
		p.name, p.follows = p.ID, plan.word(row, fieldPrevious)
	case p.session != "" && !p.chat && plan.routes[fieldHistory] == nil && (turn != nil || x.mapping[fieldSession] != ""):
		p.name, p.follows = p.session, p.session
	}
	p.chat = p.chat || p.name != "" || plan.routes[fieldHistory] != nil || turn != nil
}

func (x *extractor) readOutput(p *part, row *node, plan *plan) {
	answering := p
	if p.turns != nil {
		answering = &part{exchange: p.turns[len(p.turns)-1]}
	}
	if output := plan.get(row, fieldOutput); output != nil {
		if answering.spokeAt == len(answering.ToolCalls) { // it is the same answer, or its first words
			answering.Output = ""
		}
		answering.reply(output, plan.shape.wrapped)
		p.unfinished = p.role == roleExchange && p.waiting()
	}
	if calls := plan.get(row, fieldToolCalls).opened(); !calls.blank() && (calls.kind >= array || !denies(calls.raw)) {
		answering.setCalls(readCalls(calls), plan.shape.wrapped)
		p.unfinished = p.role == roleExchange && p.Output == "" && p.waiting()
	}
	if p.turns != nil {
		p.turns[len(p.turns)-1] = answering.exchange
	}
}

// setCalls takes the calls of a field of their own: all of the turn's, or in a span the newest.
func (p *part) setCalls(calls []call, newest bool) {
	if !newest && len(calls) > len(p.ToolCalls) {
		p.ToolCalls, p.callIDs, p.Remarks, p.answered, p.carried = nil, nil, nil, 0, 0
	}
	p.addCalls(slices.DeleteFunc(calls, func(c call) bool {
		return slices.ContainsFunc(p.ToolCalls, func(known casefile.ToolCall) bool {
			return known.Name == c.Name && string(known.Args) == string(c.Args)
		})
	}))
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
