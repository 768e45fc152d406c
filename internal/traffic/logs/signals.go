package logs

import (
	"cmp"
	"strings"

	"goldset/internal/traffic/tree"
)

// readSignals reads a row's signals, wherever its shape has them.
func (x *extractor) readSignals(p *part, r row) {
	for _, column := range r.signals {
		x.raise(p, column.signal, r.keys[column.member], r.object.Kids[column.member])
	}
	for s := thumbsDown; s <= flagged; s++ {
		if routes := r.routes[s]; routes != nil {
			p.raise(s, routes[0].name, r.get(s))
		}
	}
	for _, route := range r.routes[fieldSignals] {
		if holder := route.follow(r.object); holder != nil {
			x.readSignalsIn(p, holder.Opened(), route.name)
		}
	}
	if p.role == roleTrace || p.role == roleSpan {
		x.readScoreColumns(p, r.object)
	}
	if status := r.get(fieldStatus); status != nil {
		x.readStatus(p, status)
	}
	if note := r.get(fieldNote); note.Is(tree.Text) && !r.shape.isVendorScore() {
		p.Note = note.Copy()
	}
}

// readSignalsIn reads an object of signals, a list of their names, or a list of scores.
func (x *extractor) readSignalsIn(p *part, holder *tree.Node, path string) {
	if holder.Is(tree.Text) {
		for name := range strings.FieldsFuncSeq(holder.String(), func(r rune) bool { return r == ',' || r == ';' }) {
			x.raiseWord(p, name)
		}
		return
	}
	if name := holder.Get("name"); name != nil && strings.HasSuffix(path, "evaluation") {
		x.readScore(p, name.String(), holder.Get("score.value"), holder.Get("score.label"), holder.Get("explanation"))
		return
	}
	for _, item := range holder.Items() {
		if item.Is(tree.Text) {
			x.raiseWord(p, item.String())
			continue
		}
		x.readScore(p, item.First("name", "key", "assessmentname").String(),
			item.First("value", "score", "result.score", "feedback.value"),
			item.First("stringvalue", "label", "result.label"),
			item.First("comment", "result.explanation", "reason", "rationale"))
	}
	scores := strings.HasSuffix(path, "scores") || path == "feedback_stats"
	for _, member := range holder.Members() {
		s := signalNamed(member.Key)
		if s != noSignal && x.paths[s] == "" {
			x.paths[s] = path + "." + member.Key
		}
		switch {
		case scores && strings.HasSuffix(member.Key, "_reason"): // Opik's tables have the comment beside the score
		case scores:
			x.raiseScore(p, member.Key, member)
		case member.Key == "guardrail_status":
			x.raiseWord(p, member.String())
		case member.Key == "finish_reasons":
			p.Signals.Safety = p.Signals.Safety || strings.Contains(member.String(), "content_filter")
		default:
			x.raise(p, s, member.Key, member)
		}
	}
}

// readScoreColumns reads Langfuse's tables, which have a column of short lists for each score.
func (x *extractor) readScoreColumns(p *part, object *tree.Node) {
	const longest = 64
	for _, column := range object.Kids {
		isShortList := strings.HasPrefix(column.Raw, "[") && len(column.Raw) < longest
		if isShortList && len(column.Opened().Items()) > 0 && columnSignal(column.Key) == noSignal {
			x.raiseScore(p, column.Key, column)
		}
	}
}

// readScore reads a score that has a number, a label or both. The number of a category means nothing, so a label wins.
func (x *extractor) readScore(p *part, name string, value, label, comment *tree.Node) {
	if label != nil && !label.IsNumeric() {
		value = label
	}
	signals, ratings := p.Signals, len(p.ratings)
	x.raiseScore(p, name, value)
	if p.Signals != signals || len(p.ratings) > ratings {
		p.Note = cmp.Or(p.Note, comment.Copy())
	}
}

// readStatus reads an HTTP status, a log level or a word such as "failure".
func (x *extractor) readStatus(p *part, status *tree.Node) {
	word := status.String()
	code, _ := status.Float()
	failedRequest := code >= 400 && code < 600 || code < 0 // Helicone marks timeouts and blocks below zero
	if failedRequest || word == "STATUS_CODE_ERROR" || word == "expired" || word == "timeout" {
		word = "error"
	}
	x.raiseWord(p, word)
}

// raiseWord raises the signal that a tag or a status names.
func (x *extractor) raiseWord(p *part, word string) {
	if s := signalNamed(word); s != noSignal && s != feedback {
		x.raise(p, s, word, tree.NewText("true"))
	}
}

// raiseScore raises what a score tells. The user may map a signal to a score's name as to a field's.
func (x *extractor) raiseScore(p *part, name string, value *tree.Node) {
	for s := thumbsDown; s <= flagged; s++ {
		if path := x.mapping[s]; path != "" && tree.Fold(path) == tree.Fold(name) {
			x.paths[s] = path
			p.raise(s, name, value)
			return
		}
	}
	x.raise(p, scoreSignal(name), name, value)
}

// raise reads a value that has a signal's name, unless the user has said that the signal is elsewhere.
func (x *extractor) raise(p *part, s signal, name string, value *tree.Node) {
	if _, remapped := x.mapping[s]; s != noSignal && !remapped {
		x.paths[s] = cmp.Or(x.paths[s], name)
		p.raise(s, name, value)
	}
}

func (p *part) raise(s signal, name string, value *tree.Node) {
	switch {
	case s == feedback:
		p.rate(name, value)
	case !truthy(value):
	case s == failed:
		p.fail(newFailure(value))
	default:
		p.Signals.add(Signals{ThumbsDown: s == thumbsDown, Escalated: s == escalated, Safety: s == flagged})
	}
}

// rate reads feedback: a number, a word, or a structure that holds them.
func (p *part) rate(name string, value *tree.Node) {
	if f, ok := value.Float(); ok {
		p.ratings = append(p.ratings, rating{strings.Clone(name), f})
		return
	}
	value = value.Opened()
	switch {
	case value.Blank():
	case value.Is(tree.Array):
		for _, item := range value.Kids {
			p.rate(name, item)
		}
	case value.Is(tree.Object):
		p.rate(name, value.First("avg", "rating", "score", "value", "thumbs", "label", "type", "helpful"))
		p.raise(thumbsDown, name, value.First("thumbsdown", "negative"))
		for _, vote := range value.Get("values").Members() { // LangSmith counts each word
			p.Signals.ThumbsDown = p.Signals.ThumbsDown || disapproves(vote.Key)
		}
		p.Note = cmp.Or(p.Note, value.First("comment", "text").Copy())
	case leadingNumber(value.String()) != "":
		p.rate(name, tree.NewText(leadingNumber(value.String())))
	case disapproves(value.String()):
		p.Signals.ThumbsDown = true
	}
}

// leadingNumber returns the number in a rating such as "2/5", "4 stars" or "1 - Poor", or else "".
func leadingNumber(s string) string {
	rest := strings.TrimLeft(s, "0123456789.")
	if !strings.HasPrefix(rest, "/") && !strings.HasPrefix(rest, " ") || len(s) > len("10 - Very dissatisfied") {
		return ""
	}
	return strings.TrimSuffix(s, rest)
}
