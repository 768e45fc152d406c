package logs

import (
	"strconv"
	"strings"
	"sync"
)

// signal is what a field or a score tells, going by its name.
type signal int

const (
	noSignal signal = iota
	thumbsDown
	feedback // a rating, where low is bad
	escalated
	failed
	flagged
)

// signalFields are the fields by which the user maps or turns off each signal.
var signalFields = [...]field{
	thumbsDown: fieldThumbsDown, feedback: fieldFeedback, escalated: fieldEscalated,
	failed: fieldError, flagged: fieldSafety,
}

var signalNames = sync.OnceValue(func() map[string]signal {
	names := map[string]signal{}
	for s, spellings := range [...]string{
		thumbsDown: "thumbs_down thumb_down negative_feedback feedback_negative downvote downvoted dislike disliked " +
			"unhelpful not_helpful",
		feedback: "feedback user_feedback rating user_rating feedback_rating feedback_score user_score thumbs thumb " +
			"thumbs_rating vote helpful csat stars star_rating satisfaction user_satisfaction",
		escalated: "escalated escalation escalate escalated_to_human escalated_to_agent handoff handed_off " +
			"human_handoff handover transferred_to_human",
		failed: "error errors errored error_message error_type tool_error tool_errors tool_failed tool_failure " +
			"failed failure exception",
		flagged: "safety safety_flag safety_flags safety_flagged safety_violation flagged unsafe moderation " +
			"moderation_flag moderation_flagged content_filter content_filtered policy_violation " +
			"guardrail_triggered guardrail_intervened toxic jailbreak",
	} {
		for name := range strings.FieldsSeq(spellings) {
			for _, prefix := range []string{"", "is", "was", "has", "had"} {
				names[prefix+fold(name)] = signal(s)
			}
		}
	}
	return names
})

// signalNamed knows the common spellings of each signal.
func signalNamed(name string) signal { return signalNames()[fold(name)] }

// numeric reads a number, also from a string, with a decimal comma or a currency sign.
func numeric(n *node) (float64, bool) {
	if !n.is(number) && !n.is(text) {
		return 0, false
	}
	s := n.String()
	if n.kind == text {
		s = strings.Trim(s, " \u00a0$€£")
		if s == "" || s[0] > '9' {
			return 0, false
		}
		s = strings.Replace(s, ",", ".", 1)
	}
	f, err := strconv.ParseFloat(s, 64)
	return f, err == nil && f-f == 0 // not infinite
}

// denies reports whether a word says no, or says nothing.
func denies(word string) bool {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "", "false", "f", "no", "n", "off", "none", "null", "nil", "nan", "n/a", "#n/a", "na",
		"-", "[]", "{}", "undefined", `\n`, "ok", "success", "safe", "pass", "passed", "clean", "allowed", "unknown",
		"falsch", "faux", "falso", "nein", "non":
		return true
	}
	return false
}

// negates reports whether a word is the opposite of a signal, as "non-toxic" is.
// An error's "not found" is not.
func negates(word string) bool {
	folded := fold(word)
	for _, prefix := range []string{"not", "non", "no"} {
		rest, ok := strings.CutPrefix(folded, prefix)
		if ok && (signalNames()[rest] != noSignal || rest == "run" || rest == "triggered") {
			return true
		}
	}
	return false
}

// truthy reports whether a value raises a flag. Any word but a denial does,
// since logs put the error's message or the violated policy there.
func truthy(n *node) bool {
	if f, ok := numeric(n); ok {
		return f >= 0.5 || f <= -1
	}
	n = n.opened()
	switch {
	case n.blank():
		return false
	case n.kind < array:
		return !denies(n.String()) && !negates(n.String())
	}
	if verdict := n.first("flagged", "results.0.flagged", "avg", "value"); verdict != nil {
		return truthy(verdict)
	}
	for i := range n.kids {
		if truthy(&n.kids[i]) {
			return true
		}
	}
	return false
}

// disapproves reports whether a word is negative feedback.
func disapproves(word string) bool {
	word = fold(word)
	switch word {
	case "false", "no", "down", "thumbsdown", "thumbdown", "negative", "neg", "bad", "dislike", "disliked",
		"downvote", "unhelpful", "nothelpful", "incorrect", "wrong", "poor", "dissatisfied", "unsatisfied", "fail":
		return true
	}
	return strings.HasPrefix(word, "👎")
}
