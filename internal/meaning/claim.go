package meaning

import (
	"slices"
	"strings"
)

// Claim is a claim that has been read once, for any number of answers.
type Claim struct {
	text  string
	words []Token // all but the marks
	key   string  // those joined
	parts []part  // "the order is cancelled and the refund is issued" has two
}

// part is one statement, or a bare phrase such as "14 days".
type part struct {
	terms []term
	// key is the term to look for first: a statement's predicate, or else a value, or else the last word.
	key       int
	statement bool
	aspect    aspect
	present   bool // "is cancelled", and not "was cancelled"
	habit     bool // "returns are accepted" speaks of no one return, as "the return is accepted" does
	negative  bool
	stance    Stance // a claim may itself be a guess, a question or a condition
}

// aspect is how a statement stands in time.
type aspect uint8

const (
	lasting aspect = iota // shipping is free; we accept PayPal
	done                  // the refund has been issued
	ongoing               // the song is playing
	coming                // the refund will arrive; you can return it
)

// ParseClaim reads a claim.
func ParseClaim(text string) *Claim {
	a := Read(text, "")
	c := &Claim{text: text, words: slices.DeleteFunc(slices.Clone(a.tokens), isMark)}
	c.key = keyOf(c.words)
	start := 0
	for i := range a.tokens {
		if i+1 == len(a.tokens) || a.partsStatements(start, i+1) {
			c.parts = append(c.parts, a.part(span{start, i + 1}))
			start = i + 1
		}
	}
	return c
}

func isMust(t Token) bool { return t.is("must") }

func isMark(t Token) bool { return t.Kind == Mark }

func isTitleWord(t Token) bool { return t.Capital && t.IsStop() }

// isPlain reports whether the claim is one positive statement or phrase, all of whose meaning is in its terms.
func (c *Claim) isPlain() bool {
	p := &c.parts[0]
	title := !p.statement && slices.ContainsFunc(c.words, isTitleWord)
	return len(c.parts) == 1 && len(p.terms) > 0 && !p.negative && p.stance == Stated && !title
}

// partsStatements reports whether a claim's statement from start ends before token i, and another follows.
func (a *Answer) partsStatements(start, i int) bool {
	return a.places[i].clause != a.places[i-1].clause && a.predicate(span{start, i}) >= 0 &&
		a.predicate(span{i, len(a.tokens)}) >= 0 && !a.mentionOf(i).after.sees(condition, 0)
}

// predicate returns the token that says what happens or is the case, or -1 in a bare phrase.
// It follows an auxiliary or a pronoun, or else it is a participle: "refund completed".
func (a *Answer) predicate(s span) int {
	first, participle := -1, -1
	afterVerb := false
	for i := s.start; i < s.end; i++ {
		t := &a.tokens[i]
		inTitle := t.Capital && i > s.start && t.Text != "i" // Love Is Blind
		if (isAuxiliary(t) || a.roles[i]&subject != 0 && t.Kind == Word) && !inTitle {
			afterVerb = true
			continue
		}
		if !a.isContent(i) || isAdverb(t.Text) && a.isContent(i+1) {
			continue
		}
		if afterVerb && first < 0 && a.tokens[s.start].is("there") { // there is a shipping [fee]
			return a.headOf(i, s.end)
		}
		if afterVerb && (first >= 0 || !t.Capital) {
			return i
		}
		if first < 0 {
			first = i
		}
		if participle < 0 && !inTitle && a.isFiniteParticiple(i, first) {
			participle = i
		}
	}
	return participle
}

// headOf returns the last word of the noun phrase that starts at token i.
func (a *Answer) headOf(i, end int) int {
	for i+1 < end && a.tokens[i+1].Kind == Word && a.isContent(i+1) && !isPastForm(a.tokens[i+1].Text) {
		i++
	}
	return i
}

// isFiniteParticiple tells "order cancelled" and "Ann paid Bob" from "cancelled orders" and "reset your password".
func (a *Answer) isFiniteParticiple(i, firstWord int) bool {
	t := &a.tokens[i]
	if i == firstWord {
		return strings.HasSuffix(t.Text, "ed") && isPastForm(t.Text) && !a.isContent(i+1)
	}
	return t.Kind == Word && isPastForm(t.Text) && (!a.isContent(i+1) || a.tokens[i+1].Capital)
}

func isAdverb(word string) bool { return len(word) > 6 && strings.HasSuffix(word, "ly") }

// isTerm leaves out of a claim its stop words, "successfully", and the rest of a verb such as "went through".
func (a *Answer) isTerm(i, predicate int) bool {
	completes := a.phraseRole(i)&completion != 0 && (a.roles[i] == inner || isAdverb(a.tokens[i].Text))
	return a.isContent(i) && !completes && (predicate < 0 || i != a.particleOf(predicate))
}

func (a *Answer) part(s span) part {
	predicate := a.predicate(s)
	p := part{key: -1, statement: predicate >= 0}
	key, last := -1, -2 // the tokens of the key term, and of the latest one
	for i := s.start; i < s.end; i++ {
		if !a.isTerm(i, predicate) {
			continue
		}
		if i == predicate || !p.statement && (p.key < 0 || !p.terms[p.key].IsValue()) {
			p.key, key = len(p.terms), i
		}
		t := a.term(i, s, predicate)
		t.joined, last = last == i-1, i
		p.terms = append(p.terms, t)
	}
	if p.key < 0 {
		return part{}
	}
	for i := 1; i+1 < len(p.terms); i++ {
		t := &p.terms[i]
		t.linking = t.Kind == Word && !t.name && i != p.key && p.terms[i+1].Kind == Amount
	}
	p.negative = a.isDenied(key, p.statement) != a.roots[key].negated
	p.stance = a.mood(a.mentionOf(key), key, p.statement)
	if p.statement {
		p.aspect = a.aspectOf(key)
		p.present = p.key > 0 && a.mentionOf(key).before.skip(negation).is(be)
		p.habit = p.present && !a.tokens[s.start].is("the") && !a.tokens[s.start].is("your")
	}
	return p
}

// aspectOf reads the verbs around a claim's predicate.
func (a *Answer) aspectOf(i int) aspect {
	switch m := a.mentionOf(i); {
	case m.before.sees(future|modal, clauseEnd) || slices.ContainsFunc(a.tokens[:i], isMust):
		return coming
	case tokenAt(a.tokens, i-1).is("being"):
		return ongoing
	case a.tokens[i].Kind == Word && isPastForm(a.tokens[i].Text) || a.roles[i]&completion != 0:
		return done
	case strings.HasSuffix(a.tokens[i].Text, "ing") && m.before.skip(now).is(be):
		return ongoing
	}
	return lasting
}
