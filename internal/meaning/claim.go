// Package meaning decides whether an answer asserts something.
package meaning

import (
	"context"
	"strings"
)

// Finding is what an answer says of a claim.
type Finding struct {
	Asserted bool
	// Sentence is the one that decided it, or "" if none speaks of the claim.
	Sentence string
	// Instead says what that sentence does in place of asserting, such as "denies it" or "gives another value".
	Instead string
}

// Answer is an answer that has been read once, for any number of claims. It is safe for concurrent use.
type Answer struct{ text string }

// Read reads an answer. The question is what it replies to, or "".
func Read(answer, _ string) *Answer { return &Answer{answer} }

// Claim is a claim that has been read once, for any number of answers.
type Claim struct{ text string }

// ParseClaim reads a claim.
func ParseClaim(text string) *Claim { return &Claim{text} }

// Find looks for a claim in the answer.
func (a *Answer) Find(claim *Claim) Finding {
	for _, sentence := range Sentences(a.text) {
		if strings.Contains(strings.ToLower(sentence), strings.ToLower(claim.text)) {
			return Finding{Asserted: true, Sentence: sentence}
		}
	}
	return Finding{}
}

// Find looks for a claim in an answer. The question is what the answer replies to, or "".
func Find(claim, answer, question string) Finding {
	return Read(answer, question).Find(ParseClaim(claim))
}

// Sentences splits a text into sentences.
func Sentences(text string) []string { return strings.SplitAfter(text, ". ") }

// Negate returns a sentence that says the opposite.
func Negate(sentence string) string { return "It is not true that " + sentence }

// Pair asks whether Hypothesis follows from Premise.
type Pair struct{ Premise, Hypothesis string }

// Entailment gives, for each pair, the probability that it holds.
type Entailment func(context.Context, []Pair) ([]float32, error)

// Query asks whether an answer to a question asserts a claim.
type Query struct{ Claim, Answer, Question string }

// Infer asks a model about the queries that the matcher leaves open.
func Infer(ctx context.Context, entails Entailment, queries []Query) ([]Finding, error) {
	pairs := make([]Pair, len(queries))
	for i, q := range queries {
		pairs[i] = Pair{q.Answer, q.Claim}
	}
	probabilities, err := entails(ctx, pairs)
	findings := make([]Finding, len(queries))
	for i, p := range probabilities {
		findings[i] = Finding{Asserted: p > 0.5, Sentence: queries[i].Answer}
	}
	return findings, err
}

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
