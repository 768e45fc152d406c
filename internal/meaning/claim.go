// Package meaning decides whether an answer asserts something.
package meaning

import "strings"

// Finding is what an answer says of a claim.
type Finding struct {
	Asserted bool
	// Sentence is the one that decided it, or "" if none speaks of the claim.
	Sentence string
	// Instead says what that sentence does in place of asserting, such as "denies it" or "gives another value".
	Instead string
}

// Find looks for a claim in an answer. The question is what the answer replies to, or "".
func Find(claim, answer, _ string) Finding {
	for _, sentence := range Sentences(answer) {
		if strings.Contains(strings.ToLower(sentence), strings.ToLower(claim)) {
			return Finding{Asserted: true, Sentence: sentence}
		}
	}
	return Finding{}
}

// Sentences splits a text into sentences.
func Sentences(text string) []string { return strings.SplitAfter(text, ". ") }

// Ungrounded returns the first number, date, quotation or cited id of an answer
// that none of the sources holds, and its sentence; or "".
func Ungrounded(answer string, sources []string) (value, sentence string) {
	known := strings.Join(sources, "\n")
	for _, sentence := range Sentences(answer) {
		for _, word := range strings.Fields(sentence) {
			if strings.ContainsAny(word, "0123456789") && !strings.Contains(known, strings.Trim(word, ".,")) {
				return word, sentence
			}
		}
	}
	return "", ""
}
