package meaning

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"goldset/internal/base/parallel"
)

// Pair asks whether Hypothesis follows from Premise.
type Pair struct{ Premise, Hypothesis string }

// Entailment gives, for each pair, the probability that it holds.
type Entailment func(context.Context, []Pair) ([]float32, error)

// EntailmentOf converts a function whose pairs are of another type with the same fields. It keeps nil.
func EntailmentOf[P ~struct{ Premise, Hypothesis string }](
	entails func(context.Context, []P) ([]float32, error),
) Entailment {
	if entails == nil {
		return nil
	}
	return func(ctx context.Context, pairs []Pair) ([]float32, error) {
		converted := make([]P, len(pairs))
		for i, pair := range pairs {
			converted[i] = P(pair)
		}
		return entails(ctx, converted)
	}
}

// Query asks whether an answer to a question asserts a claim.
type Query struct {
	Claim, Answer, Question string
	Earlier                 string // what the user said before the question
}

// likely is the probability of entailment from which the model asserts a claim.
const likely = 0.5

// Infer asks a model about what the matcher leaves open, sentence by sentence.
// A finding is asserted only if the model found it so.
func Infer(ctx context.Context, entails Entailment, queries []Query) ([]Finding, error) {
	trials := parallel.Map(queries, Query.trials)
	var pairs []Pair
	index := map[Pair]int{}
	for _, t := range slices.Concat(trials...) {
		if _, ok := index[t.Pair]; !ok {
			index[t.Pair] = len(pairs)
			pairs = append(pairs, t.Pair)
		}
	}
	findings := make([]Finding, len(queries))
	if len(pairs) == 0 {
		return findings, nil
	}
	probabilities, err := entails(ctx, pairs)
	if err != nil {
		return nil, err
	}
	if len(probabilities) != len(pairs) {
		return nil, fmt.Errorf("the model judged %d pairs of %d", len(probabilities), len(pairs))
	}
	holds := func(t trial) bool { return probabilities[index[t.Pair]] >= likely }
	for i := range queries {
		if at := slices.IndexFunc(trials[i], holds); at >= 0 {
			findings[i] = Finding{Asserted: true, Sentence: trials[i][at].sentence}
		}
	}
	return findings, nil
}

// trial is some of an answer's sentences, and what the model is asked about them.
type trial struct {
	Pair
	sentence string
}

// trials returns each open sentence, and then all as one passage, since a list or an "it" needs what came before.
func (q Query) trials() (trials []trial) {
	a, claim := Read(q.Answer, q.Question), ParseClaim(q.Claim)
	e := a.weigh(claim)
	if q.isSettled(claim, e) {
		return nil
	}
	open := a.openSentences(claim, e)
	for _, n := range open[:min(len(open), mostSentences)] {
		trials = append(trials, trial{a.pair(n, claim), a.sentence(n)})
	}
	if len(open) > 1 && claim.parts[0].statement && (e.outcome < notYet || e.outcome == denied) {
		passage := a.passage(open[:min(len(open), longestPassage)])
		trials = append(trials, trial{Pair{passage, claim.sentence()}, passage})
	}
	return trials
}

// isSettled reports whether the matcher's word stands.
func (q Query) isSettled(claim *Claim, e evidence) bool {
	terms := claim.terms()
	if len(terms) == 0 {
		return true
	}
	p := &claim.parts[0]
	switch e.outcome {
	case denied: // "We exclude gift cards" has no word of denial, so it seems the opposite of a negative claim
		return !p.negative
	case otherValue:
		return slices.ContainsFunc(terms, func(t *term) bool { return t.IsValue() || t.Kind == Code })
	case otherSubject: // models take any cancelled thing for the one that the user named
		return p.statement && p.key > 0 && Read(q.Earlier+"\n"+q.Question, "").has(&p.terms[p.key-1])
	}
	return e.outcome == asserted
}

// passage joins some sentences in the answer's order.
func (a *Answer) passage(sentences []int) string {
	var texts []string
	for _, n := range slices.Sorted(slices.Values(sentences)) {
		texts = append(texts, a.sentence(n))
	}
	return strings.Join(texts, " ")
}

// sentence returns the claim with a capital and a full stop, as the model was trained to see it.
func (c *Claim) sentence() string {
	first, size := utf8.DecodeRuneInString(c.text)
	return string(unicode.ToUpper(first)) + strings.TrimRight(c.text[size:], ". ") + "."
}

// For one claim, the model reads so many of an answer's sentences one by one, and so many together.
const mostSentences, longestPassage = 4, 8

// openSentences returns the sentences that may assert a claim in other words, the most alike first.
func (a *Answer) openSentences(claim *Claim, e evidence) (open []int) {
	terms := claim.terms()
	shared := make([]int, len(a.sentences))
	for n, s := range a.sentences {
		settled := e.outcome >= notYet && e.outcome != denied && int(a.places[e.at].sentence) == n
		if settled || !a.statesSomething(s, &claim.parts[0]) || a.differs(s, claim) {
			continue
		}
		open = append(open, n)
		for _, t := range terms {
			if a.holds(s, t) {
				shared[n]++
			}
		}
	}
	slices.SortStableFunc(open, func(m, n int) int { return cmp.Compare(shared[n], shared[m]) })
	return open
}

func (c *Claim) terms() (terms []*term) {
	for i := range c.parts {
		for n := range c.parts[i].terms {
			terms = append(terms, &c.parts[i].terms[n])
		}
	}
	return terms
}

func (a *Answer) holds(s span, t *term) bool {
	for i := s.start; i < s.end; i++ {
		if a.matches(t, i) {
			return true
		}
	}
	return false
}

// statesSomething reports whether a sentence has a word that is not asked or supposed. For a claim
// that something was done, a promise or a request, such as "Please confirm: …", says nothing either.
func (a *Answer) statesSomething(s span, p *part) bool {
	if a.tokens[s.end-1].is("?") {
		return false
	}
	happens := (p.aspect == done || p.aspect == ongoing) && !p.habit && !p.negative
	for i := s.start; i < s.end; i++ {
		if happens && a.phraseRole(i)&(intention|future) != 0 {
			return false
		}
		m := a.mentionOf(i)
		promises := happens && m.after.within(3).sees(future|intention, 0) // "[OK], I'll send it"
		if a.isContent(i) && a.mood(m, i, true) == Stated && !promises {
			return true
		}
	}
	return false
}

// differs reports whether a sentence lacks one of the claim's values or names, and has another.
func (a *Answer) differs(s span, claim *Claim) bool {
	terms, phrase := claim.terms(), !claim.parts[0].statement
	lacksValue, lacksName := false, false
	for n, t := range terms {
		if t.optional || a.holds(s, t) {
			continue
		}
		// "The Gupta dynasty" may be the Gupta Empire. Had another name stood there, the matcher would have decided.
		endsHeldName := t.joined && terms[n-1].name && a.holds(s, terms[n-1]) && t.Kind == Word && phrase
		lacksValue, lacksName = lacksValue || t.IsValue(), lacksName || t.name && !endsHeldName
	}
	for i := s.start; i < s.end; i++ {
		if rival := lacksValue && a.tokens[i].IsValue() || lacksName && a.isName(i); !rival {
			continue
		}
		claimed := slices.ContainsFunc(terms, func(t *term) bool { return a.matches(t, i) })
		if !claimed && !a.asked().has(a.termAt(i)) {
			return true
		}
	}
	return false
}

// isName takes a sentence's first word for a name too, as nothing tells that it is not one.
func (a *Answer) isName(i int) bool {
	return a.tokens[i].Kind == Code || a.tokens[i].Capital && a.isContent(i) && a.roles[i] == content
}

// pair puts the question before a bare phrase, and before a sentence that leans on it, such as "Done!"
// That one also gets the next, which may say that something else was done.
func (a *Answer) pair(n int, claim *Claim) Pair {
	sentence, question := a.sentence(n), strings.TrimSpace(a.question)
	if claim.parts[0].statement || question == "" {
		if a.leansOnQuestion(a.sentences[n]) && question != "" {
			sentence = question + " - " + sentence
			if n+1 < len(a.sentences) {
				sentence += " " + a.sentence(n+1)
			}
		}
		return Pair{sentence, claim.sentence()}
	}
	question = strings.TrimRight(question, "?. ") + "? "
	return Pair{question + sentence, question + strings.TrimRight(claim.text, ". ") + "."}
}

func (a *Answer) leansOnQuestion(s span) bool {
	words := 0
	for i := s.start; i < s.end; i++ {
		if a.isContent(i) {
			words++
		}
	}
	return words <= 1
}
