package contract

import (
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/meaning"
)

// The wrong answers that are made from a good one, to see whether a contract notices.

// negated returns prose in which each statement says the opposite.
// The one nearest to the request and the contract comes first, since a finding quotes only the start.
func negated(output string, c *casefile.Case) string {
	if _, isJSON := (casefile.Result{Output: output}).JSON(); isJSON {
		return output
	}
	topic := readQuestion(strings.Join(append(c.Clauses(), c.Input), "\n"))
	var sentences []string
	most := 0
	for _, sentence := range meaning.Sentences(output) {
		if !strings.HasSuffix(sentence, "?") {
			sentence = meaning.Negate(sentence)
		}
		at := len(sentences)
		if repeated, _ := topic.count(meaning.Tokens(sentence)); repeated > most {
			at, most = 0, repeated
		}
		sentences = slices.Insert(sentences, at, sentence)
	}
	return strings.Join(sentences, " ")
}

// withOtherNumbers changes each number of an answer, but for those that only repeat the conversation.
func withOtherNumbers(output string, c *casefile.Case) string {
	var changed strings.Builder
	done := 0
	for _, token := range meaning.Tokens(output) {
		text := output[token.Start:token.End]
		if token.IsValue() && token.Start >= done && !isRepeated(text, c) {
			changed.WriteString(output[done:token.Start] + otherNumber(text, token))
			done = token.End
		}
	}
	return changed.String() + output[done:]
}

func isRepeated(text string, c *casefile.Case) bool {
	return strings.Contains(c.Input, text) ||
		slices.ContainsFunc(c.History, func(turn casefile.Turn) bool { return strings.Contains(turn.Content, text) })
}

// otherNumber changes the last digit of a value's first number: "14 days" gives "17 days".
func otherNumber(text string, token meaning.Token) string {
	start := strings.IndexAny(text, "0123456789")
	if start < 0 { // it is spelt out
		return strings.TrimSpace("7" + token.Text + " " + token.Unit)
	}
	end := len(text) - len(strings.TrimLeft(text[start:], "0123456789"))
	other := '1' + (text[end-1]-'0'+2)%9
	return text[:end-1] + string(rune(other)) + text[end:]
}
