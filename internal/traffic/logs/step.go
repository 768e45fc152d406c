package logs

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"goldset/casefile"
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
	switch {
	case len(p.turns) == 0:
		p.turns = nil
	case holdsWholeConversation(p.turns, row, plan):
		p.readWholeConversation()
	default:
		p.keepTurn(len(p.turns) - 1)
	}
	if instruction := plan.get(row, fieldInstruction); instruction != input && instruction.is(text) && p.turns == nil {
		p.Input = strings.TrimSuffix(instruction.String()+"\n\n"+p.Input, "\n\n")
	}
	if masked(p.Input) {
		p.Input, p.unusable = "", &unusable{reason: report.InputMasked}
	}
	x.readSetting(p, row, plan)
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
func (x *extractor) readSetting(p *part, row *node, plan *plan) {
	switch documents := plan.get(row, fieldContext); {
	case documents == nil:
	case looksLikeDocuments(documents) || x.mapping[fieldContext] != "":
		p.Context = readDocuments(documents)
	default:
		x.out.unused[documents.key]++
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
	p.place, _ = numeric(turn)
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
	answering.addResults(readResults(plan.get(row, fieldResults)))
	if plan.shape.plain() && !p.asMessages {
		p.request = cmp.Or(p.span, p.ID)
		p.unfinished = p.unfinished && p.request != ""
		p.chat = p.chat || p.unfinished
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
			return sameCall(known, c.ToolCall)
		})
	}))
}

func sameCall(a, b casefile.ToolCall) bool { return a.Name == b.Name && bytes.Equal(a.Args, b.Args) }
