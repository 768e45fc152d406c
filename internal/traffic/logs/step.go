package logs

import (
	"cmp"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/traffic/tree"
	"goldset/report"
)

// step is what a span does.
type step uint8

const (
	stepOther step = iota
	stepModel
	stepTool
	stepRetrieval
	stepSilent // such as an embedding, whose input no user wrote
)

func stepOf(r row) step {
	kind := strings.ToLower(r.word(fieldKind))
	switch kind {
	case "llm", "generation", "chat", "chat_model", "completion", "text_completion", "generate_content", "response":
		return stepModel
	case "tool", "execute_tool", "ai.toolcall":
		return stepTool
	case "retriever", "retrieval":
		return stepRetrieval
	case "reranker", "evaluator", "score", "vector_db", "data", "/v1/moderations":
		return stepSilent
	}
	switch {
	case strings.Contains(kind, "embed"):
		return stepSilent
	case strings.HasSuffix(kind, ".dogenerate"), strings.HasSuffix(kind, ".dostream"): // Vercel's
		return stepModel
	case kind == "function" && r.shape == &agentSpans:
		return stepTool
	}
	return stepOther
}

// readStep reads a row that is an exchange, or a span of a trace.
func (x *extractor) readStep(p *part, r row) {
	p.child = !denies(r.get(fieldParent).String())
	p.step = stepOf(r)
	switch {
	case p.step == stepSilent:
	case p.step == stepRetrieval:
		p.Context = readDocuments(cmp.Or(r.get(fieldContext), r.get(fieldOutput)))
	case p.step == stepTool:
		p.readToolSpan(r)
	case r.shape.wrapped && r.get(fieldOutput).First("embedding", "embeddings", "data.0.embedding") != nil:
	default:
		x.readInput(p, r)
		p.readOutput(r)
	}
}

func (p *part) readToolSpan(r row) {
	name := r.word(fieldName)
	for _, prefix := range [...]string{"execute_tool ", "running tool: "} { // the span's name, and not the tool's
		name = strings.TrimPrefix(name, prefix)
	}
	if name == "" {
		return
	}
	input, output := r.get(fieldInput), r.get(fieldOutput)
	if len(input.Get("args").Items()) == 0 { // as a decorator logs them
		input = cmp.Or(input.Get("kwargs"), input)
	}
	if masked(input.Scalar()) {
		input = nil
	}
	if len(output.Opened().Members()) == 1 { // as LangSmith and Opik wrap any value
		output = cmp.Or(output.Get("output"), output)
	}
	c := newCall(r.word(fieldCallID), name, input)
	if output != nil && !masked(output.Scalar()) {
		c.Result = resultValue(output)
		c.failure = failureOf(nil, output)
	}
	p.addCalls(c)
}

func (x *extractor) readInput(p *part, r row) {
	input := r.get(fieldInput)
	if !p.ask(input, r.shape.wrapped) {
		if x.mapping[fieldInput] == "" {
			path, _ := longestProse(input.Opened(), 0)
			p.unusable = &unusable{report.InputUnrecognised, slices.Insert(path, 0, r.path(fieldInput))}
			return
		}
		p.Input = input.Copy() // the user has said that this structure is the input
	}
	if holdsWholeConversation(p.turns, r) {
		p.readWholeConversation()
	} else {
		p.keepLastTurn(p.turns)
	}
	if instruction := r.get(fieldInstruction); instruction != input && instruction.Is(tree.Text) && p.turns == nil {
		p.Input = strings.TrimSuffix(instruction.String()+"\n\n"+p.Input, "\n\n")
	}
	if masked(p.Input) {
		p.Input = ""
		p.unusable = &unusable{reason: report.InputMasked}
	}
	x.readSetting(p, r)
	if p.turns == nil {
		x.readPast(p, r)
	}
}

// holdsWholeConversation tells a transcript, each of whose turns is a record, from
// a request, whose earlier turns have rows of their own.
func holdsWholeConversation(turns []exchange, r row) bool {
	if len(turns) == 0 || !r.shape.plain() || r.get(fieldHistory) != nil {
		return false
	}
	last := &turns[len(turns)-1]
	if r.get(fieldOutput) != nil {
		return len(turns) > 1 && last.Output != "" && last.spokeLast()
	}
	return last.Output != "" || r.routes[fieldOutput] == nil && !strings.HasPrefix(r.path(fieldInput), "req")
}

func (p *part) readWholeConversation() {
	for i := range p.turns {
		p.orphans = append(p.orphans, p.turns[i].orphans...)
		if masked(p.turns[i].Input) {
			p.unusable = &unusable{reason: report.InputMasked}
		}
	}
	p.turns = askedTurns(p.turns)
	p.ID = cmp.Or(p.ID, p.session)
}

// readSetting reads the documents and other inputs that a row has in fields of their own.
func (x *extractor) readSetting(p *part, r row) {
	switch documents := r.get(fieldContext); {
	case documents == nil:
	case looksLikeDocuments(documents) || x.mapping[fieldContext] != "":
		p.Context = readDocuments(documents)
	default:
		x.unused[documents.Key]++
	}
	switch vars := r.get(fieldVars); {
	case vars.Opened().Blank():
	case vars.Opened().Is(tree.Object):
		p.Vars = vars.Opened().JSON()
	default: // one column, which the user has mapped
		p.Vars = tree.NewObject(vars).JSON()
	}
}

// readPast reads a history, or what names the conversation that the row goes on with.
func (x *extractor) readPast(p *part, r row) {
	switch history, transcript := r.get(fieldHistory), r.get(fieldTranscript); {
	case history != nil:
		p.readHistory(history)
	case transcript != nil && transcript != r.get(fieldInput) && p.History == nil:
		p.findInTranscript(transcript)
	}
	p.chat = p.chat || r.routes[fieldHistory] != nil
	numbered := r.get(fieldTurn) != nil
	switch {
	case strings.HasPrefix(p.ID, "resp_"): // OpenAI keeps the history, and a request names the last response
		p.name, p.follows = p.ID, r.word(fieldPrevious)
	case p.session != "" && !p.chat && (numbered || x.mapping[fieldSession] != ""):
		p.name, p.follows = p.session, p.session
	}
	p.chat = p.chat || p.name != "" || numbered
}

func (p *part) readOutput(r row) {
	if len(p.turns) > 0 { // the row's output belongs to the last of them
		last := &p.turns[len(p.turns)-1]
		answering := part{exchange: *last}
		answering.readAnswer(r)
		*last = answering.exchange
		return
	}
	p.readAnswer(r)
	if r.shape.plain() && !p.asMessages {
		p.request = cmp.Or(p.span, p.ID)
		p.unfinished = p.unfinished && p.request != ""
		p.chat = p.chat || p.unfinished
	}
}

func (p *part) readAnswer(r row) {
	if output := r.get(fieldOutput); output != nil {
		if p.spokeLast() { // it is the same answer, or its first words
			p.Output = ""
		}
		p.reply(output, r.shape.wrapped)
		p.unfinished = p.role == roleExchange && p.waiting()
	}
	if calls := r.get(fieldToolCalls).Opened(); !calls.Blank() && (calls.IsContainer() || !denies(calls.Raw)) {
		p.setCalls(readCalls(calls), r.shape.wrapped)
		p.unfinished = p.role == roleExchange && p.Output == "" && p.waiting()
	}
	p.addResults(readResults(r.get(fieldResults)))
}

// setCalls takes the calls of a field of their own: all of the turn's, or in a span only the newest.
func (p *part) setCalls(calls []call, onlyNewest bool) {
	if !onlyNewest && len(calls) > len(p.ToolCalls) {
		p.ToolCalls, p.callIDs, p.Remarks = nil, nil, nil
		p.answered, p.carried = 0, 0
	}
	isKnown := func(c call) bool {
		return slices.ContainsFunc(p.ToolCalls, func(known casefile.ToolCall) bool { return sameCall(known, c.ToolCall) })
	}
	p.addCalls(slices.DeleteFunc(calls, isKnown)...)
}
