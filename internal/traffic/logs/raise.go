package logs

import "strings"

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
func (p *part) fail(cause *node) {
	p.Signals.Error = true
	if message := cause.first("message", "error.message", "0.message", "0", "type", "code"); message != nil {
		cause = message
	}
	if _, isNumber := numeric(cause); p.Note == "" && cause.is(text) && !isNumber && !among("true yes y t", cause.String()) {
		p.Note = cause.String()
	}
}

func (p *part) rate(name string, value *node) {
	if f, ok := numeric(value); ok {
		p.ratings = append(p.ratings, rating{name, f})
		return
	}
	switch value = value.opened(); {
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
	case disapproves(value.String()):
		p.Signals.ThumbsDown = true
	}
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
	if x.score(p, name, value); p.Note == "" && (p.Signals != signals || len(p.ratings) > before) {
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
	scores := path == "scores" || path == "feedback_stats"
	for i := range holder.kids {
		switch kid := &holder.kids[i]; {
		case holder.kind == array && kid.kind == text:
			x.word(p, kid.String())
		case holder.kind == array:
			x.scored(p, kid.first("name", "key").String(), kid.first("value", "score", "result.score"),
				kid.first("stringvalue", "label", "result.label"), kid.first("comment", "result.explanation"))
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
		if s = meaning(name); len(meanings) < maxRemembered {
			meanings[strings.Clone(name)] = s
		}
	}
	return s
}
