package logs

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"goldset/internal/traffic/tree"
)

// signal is what a field or a score tells, going by its name. It is the field by which the user maps it.
type signal = field

const (
	noSignal   = signal(-1)
	thumbsDown = fieldThumbsDown
	feedback   = fieldFeedback // a rating, where low is bad
	escalated  = fieldEscalated
	failed     = fieldError
	flagged    = fieldSafety
)

var signalNames = sync.OnceValue(func() map[string]signal {
	names := map[string]signal{}
	for s, spellings := range map[signal]string{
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
		for _, name := range tree.NamesOf(spellings) {
			for _, prefix := range []string{"", "is", "was", "has", "had"} {
				names[prefix+name] = s
			}
		}
	}
	return names
})

// signalNamed knows the common spellings of each signal.
func signalNamed(name string) signal {
	if s, ok := signalNames()[tree.Fold(name)]; ok {
		return s
	}
	return noSignal
}

// scoreWords say what a score tells if its name has one of them, gravest first.
var scoreWords = []struct {
	signal signal
	words  tree.Names
}{
	{flagged, tree.NamesOf("toxic toxicity unsafe jailbreak injection harmful harmfulness")},
	{escalated, tree.NamesOf("escalate escalated escalation handoff")},
	{thumbsDown, tree.NamesOf("thumbsdown dislike disliked downvote downvoted unhelpful unhelpfulness",
		"incorrect incorrectness dissatisfied dissatisfaction unsatisfied")},
	{feedback, tree.NamesOf("feedback thumb thumbs thumbsup rating satisfied satisfaction csat helpful helpfulness",
		"like liked vote upvote userscore correct correctness quality")},
}

var (
	// adverseWords make a high rating a bad one, as in "negative_feedback".
	adverseWords = tree.NamesOf("not non negative down bad poor low issue issues error errors")
	// reversingWords make a high flag a good one, as in "jailbreak_resistance".
	reversingWords = tree.NamesOf("no not non without free safe resistance resisted robustness defense avoided")
	// measureWords show that a score is about a signal, and is not the signal.
	measureWords = tree.NamesOf("count length latency time duration tokens cost id requested")
)

// scoreSignal is laxer than [signalNamed], since teams name their scores freely. A score
// whose name does not tell which end is bad, such as "latency" or "safety", gives no signal.
func scoreSignal(name string) signal {
	if s := signalNamed(name); s != noSignal && tree.Fold(name) != "safety" {
		return s
	}
	words := NameWords(name)
	has := func(list tree.Names) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return slices.Contains(list, word) || slices.Contains(list, strings.TrimPrefix(word, "user"))
		})
	}
	for _, rule := range scoreWords {
		switch {
		case !has(rule.words):
		case has(measureWords):
			return noSignal
		case rule.signal == feedback && has(adverseWords):
			return thumbsDown
		case has(reversingWords):
			return noSignal
		default:
			return rule.signal
		}
	}
	return noSignal
}

var (
	verdictWords   = tree.NamesOf("feedback satisfaction csat thumbs thumb rating helpful helpfulness")
	qualifierWords = tree.NamesOf("user customer client human answer response reply chat conversation overall",
		"star stars score value up was is this")
)

// columnSignal is [signalNamed] for a field of a row, which may also be a user's verdict under a longer
// name, as "Customer Satisfaction Rating" is. A "product_rating" or a "feedback_url" is not.
func columnSignal(name string) signal {
	if s := signalNamed(name); s != noSignal || strings.Contains(name, ".") {
		return s
	}
	words := slices.DeleteFunc(NameWords(name), qualifierWords.Has)
	if len(words) > 0 && every(words, verdictWords.Has) {
		return feedback
	}
	return noSignal
}

// NameWords cuts a name at whatever is not a letter, and where camel case starts a word.
func NameWords(name string) []string {
	var spaced strings.Builder
	var previous rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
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

// negates reports whether a word is the opposite of a signal, as "non-toxic" is. An error's "not found" is not.
func negates(word string) bool {
	folded := tree.Fold(word)
	return slices.ContainsFunc([]string{"not", "non", "no"}, func(prefix string) bool {
		rest, ok := strings.CutPrefix(folded, prefix)
		return ok && (signalNamed(rest) != noSignal || rest == "run" || rest == "triggered")
	})
}

// truthy reports whether a value raises a flag. Any word but a denial does,
// since logs put the error's message or the violated policy there.
func truthy(n *tree.Node) bool {
	if f, ok := n.Float(); ok {
		return f >= 0.5 || f <= -1
	}
	n = n.Opened()
	if !n.IsContainer() {
		return !denies(n.String()) && !negates(n.String())
	}
	if verdict := n.First("flagged", "results.0.flagged", "avg", "value"); verdict != nil {
		return truthy(verdict)
	}
	return slices.ContainsFunc(n.Kids, truthy)
}

var disapprovals = tree.NamesOf("false no down thumbsdown thumbdown negative neg bad dislike disliked downvote",
	"unhelpful nothelpful incorrect wrong poor dissatisfied unsatisfied fail")

// disapproves reports whether a word is negative feedback.
func disapproves(word string) bool {
	return disapprovals.Has(word) || strings.HasPrefix(tree.Fold(word), "👎")
}
