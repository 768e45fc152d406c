package logs

import "strings"

// readSignals reads a row's signals, wherever its shape has them.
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
	if p.role == roleTrace || p.role == roleSpan {
		x.readScoreColumns(p, row)
	}
	if status := plan.get(row, fieldStatus); status != nil {
		x.status(p, status)
	}
	if note := plan.get(row, fieldNote); note.is(text) && (p.role != roleScore || plan.shape == &feedbackShape) {
		p.Note = note.String()
	}
}

// readScoreColumns reads Langfuse's tables, which have a column of short lists for each score.
func (x *extractor) readScoreColumns(p *part, row *node) {
	const longest = 64
	for i := range row.kids {
		column := &row.kids[i]
		isList := column.kind >= text && strings.HasPrefix(column.raw, "[") && len(column.raw) < longest
		if isList && len(column.opened().items()) > 0 && columnNamed(column.key) == noSignal {
			x.score(p, column.key, column)
		}
	}
}

// raise notes a named value that is a signal.
func (x *extractor) raise(p *part, s signal, name string, value *node) {
	if _, remapped := x.mapping[signalFields[s]]; s != noSignal && !remapped {
		x.out.paths[Fields[signalFields[s]]] = name
		p.raise(s, name, value)
	}
}

func (p *part) raise(s signal, name string, value *node) {
	if value.blank() {
		return
	}
	switch s {
	case feedback:
		p.rate(name, value)
	case thumbsDown:
		p.Signals.ThumbsDown = p.Signals.ThumbsDown || truthy(value)
	case escalated:
		p.Signals.Escalated = p.Signals.Escalated || truthy(value)
	case flagged:
		p.Signals.Safety = p.Signals.Safety || truthy(value)
	case failed:
		if truthy(value) {
			p.fail(value)
		}
	}
}

// fail sets the error signal, and keeps the error's message if it has one.
func (p *part) fail(cause *node) { p.note(&failure{errorNote(cause)}) }

func (p *part) rate(name string, value *node) {
	if f, ok := numeric(value); ok {
		p.ratings = append(p.ratings, rating{name, f})
		return
	}
	value = value.opened()
	switch {
	case value.blank():
	case value.kind == array:
		for i := range value.kids {
			p.rate(name, &value.kids[i])
		}
	case value.kind == object:
		p.rate(name, value.first("avg", "rating", "score", "value", "thumbs", "label", "type", "helpful"))
		p.raise(thumbsDown, name, value.first("thumbsdown", "negative"))
		for _, vote := range value.get("values").members() { // LangSmith counts each word
			p.Signals.ThumbsDown = p.Signals.ThumbsDown || disapproves(vote.key)
		}
		if p.Note == "" {
			p.Note = value.first("comment", "text").String()
		}
	case leadingNumber(value) != nil:
		p.rate(name, leadingNumber(value))
	case disapproves(value.String()):
		p.Signals.ThumbsDown = true
	}
}

// leadingNumber returns the number in a rating such as "2/5", "4 stars" or "1 - Poor".
func leadingNumber(value *node) *node {
	s := value.String()
	rest := strings.TrimLeft(s, "0123456789.")
	if len(rest) == len(s) || rest == "" || rest[0] != '/' && rest[0] != ' ' || len(s) > len("10 - Very dissatisfied") {
		return nil
	}
	return textNode(s[:len(s)-len(rest)])
}

// scoreSignal returns what a score of that name tells. The user may map a
// signal to a score's name as to a field's.
func (x *extractor) scoreSignal(name string) (s signal, mapped bool) {
	for s := thumbsDown; s <= flagged && len(x.mapping) > 0; s++ {
		if path := x.mapping[signalFields[s]]; path != "" && fold(path) == fold(name) {
			return s, true
		}
	}
	return remembered(x.scores, name, scoreNamed), false
}

func (x *extractor) score(p *part, name string, value *node) {
	if s, mapped := x.scoreSignal(name); mapped {
		p.raise(s, name, value)
	} else {
		x.raise(p, s, name, value)
	}
}

// scored reads a score that has a number, a label or both. The number of a
// category means nothing, so a label wins.
func (x *extractor) scored(p *part, name string, value, label, comment *node) {
	if _, isNumber := numeric(label); label != nil && !isNumber {
		value = label
	}
	before := len(p.ratings)
	signals := p.Signals
	x.score(p, name, value)
	if p.Note == "" && (p.Signals != signals || len(p.ratings) > before) {
		p.Note = comment.String()
	}
}

// signalsIn reads an object of signals, a list of their names, or a list of scores.
func (x *extractor) signalsIn(p *part, holder *node, path string) {
	holder = holder.opened()
	if holder.is(text) {
		for name := range strings.FieldsFuncSeq(holder.String(), func(r rune) bool { return r == ',' || r == ';' }) {
			x.word(p, name)
		}
		return
	}
	if name := holder.get("name"); name != nil && strings.HasSuffix(path, "evaluation") {
		x.scored(p, name.String(), holder.get("score.value"), holder.get("score.label"), holder.get("explanation"))
		return
	}
	scores := strings.HasSuffix(path, "scores") || path == "feedback_stats"
	for i := range holder.kids {
		switch kid := &holder.kids[i]; {
		case holder.kind == array && kid.kind == text:
			x.word(p, kid.String())
		case holder.kind == array:
			x.scored(p, kid.first("name", "key", "assessmentname").String(),
				kid.first("value", "score", "result.score", "feedback.value"),
				kid.first("stringvalue", "label", "result.label"),
				kid.first("comment", "result.explanation", "reason", "rationale"))
		case scores && strings.HasSuffix(kid.key, "_reason"): // Opik's tables have the comment beside the score
		case scores:
			x.score(p, kid.key, kid)
		case kid.key == "guardrail_status":
			x.word(p, kid.String())
		case kid.key == "finish_reasons":
			p.Signals.Safety = p.Signals.Safety || strings.Contains(kid.String(), "content_filter")
		default:
			x.raise(p, x.signalNamed(kid.key), kid.key, kid)
		}
	}
}

// word raises the signal that a tag or a status names.
func (x *extractor) word(p *part, word string) {
	if s := x.signalNamed(word); s != feedback {
		x.raise(p, s, word, &node{kind: boolean, raw: "true"})
	}
}

// status reads an HTTP status, a log level or a word such as "failure".
func (x *extractor) status(p *part, status *node) {
	if code, ok := numeric(status); ok {
		if code >= 400 && code < 600 || code < 0 { // Helicone marks timeouts and blocks below zero
			x.word(p, "error")
		}
		return
	}
	switch word := status.String(); word {
	case "", "OK", "ok", "success", "DEFAULT", "UNSET":
	case "STATUS_CODE_ERROR", "expired", "timeout":
		x.word(p, "error")
	default:
		x.word(p, word)
	}
}

func (x *extractor) signalNamed(name string) signal { return remembered(x.signals, name, signalNamed) }

// remembered keeps what names mean, since working that out allocates.
func remembered(meanings map[string]signal, name string, meaning func(string) signal) signal {
	s, ok := meanings[name]
	if !ok {
		s = meaning(name)
		if len(meanings) < maxRemembered {
			meanings[strings.Clone(name)] = s
		}
	}
	return s
}
