package logs

import (
	"slices"
	"strings"
	"unicode"
)

// scoreWords say what a score tells if its name has one of them, gravest first.
var scoreWords = []struct {
	signal signal
	words  string
}{
	{flagged, "toxic toxicity unsafe jailbreak injection harmful harmfulness"},
	{escalated, "escalate escalated escalation handoff"},
	{thumbsDown, "thumbsdown dislike disliked downvote downvoted unhelpful unhelpfulness " +
		"incorrect incorrectness dissatisfied dissatisfaction unsatisfied"},
	{feedback, "feedback thumb thumbs thumbsup rating satisfied satisfaction csat helpful helpfulness " +
		"like liked vote upvote userscore correct correctness quality"},
}

const (
	// adverseWords make a high rating a bad one, as in "negative_feedback".
	adverseWords = "not non negative down bad poor low issue issues error errors"
	// reversingWords make a high flag a good one, as in "jailbreak_resistance".
	reversingWords = "no not non without free safe resistance resisted robustness defense avoided"
	// measureWords show that a score is about a signal, and is not the signal.
	measureWords = "count length latency time duration tokens cost id requested"
)

// scoreNamed is laxer than [signalNamed], since teams name their scores freely. A score
// whose name does not tell which end is bad, such as "latency" or "safety", gives no signal.
func scoreNamed(name string) signal {
	if s := signalNamed(name); s != noSignal && fold(name) != "safety" {
		return s
	}
	words := NameWords(name)
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return among(list, word) || among(list, strings.TrimPrefix(word, "user"))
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

// columnNamed is [signalNamed] for a field of a row, which may also be a user's verdict under a longer
// name, as "Customer Satisfaction Rating" is. A "product_rating" or a "feedback_url" is not.
func columnNamed(name string) signal {
	if s := signalNamed(name); s != noSignal || strings.Contains(name, ".") {
		return s
	}
	const (
		verdictWords   = "feedback satisfaction csat thumbs thumb rating helpful helpfulness"
		qualifierWords = "user customer client human answer response reply chat conversation overall " +
			"star stars score value up was is this"
	)
	words := NameWords(name)
	for _, word := range words {
		if !among(verdictWords, word) && !among(qualifierWords, word) {
			return noSignal
		}
	}
	if slices.ContainsFunc(words, func(word string) bool { return among(verdictWords, word) }) {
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
