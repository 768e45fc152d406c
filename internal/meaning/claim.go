package meaning

import (
	"slices"
	"strings"
)

// Claim is a claim that has been read once, for any number of answers.
type Claim struct {
	text  string
	words []Token // all but the marks
	parts []part  // "the order is cancelled and the refund is issued" has two
}

// part is one statement, or a bare phrase such as "14 days".
type part struct {
	terms []term
	// key is the term to look for first: a statement's predicate, or else a value, or else the last word.
	key       int
	statement bool
	aspect    aspect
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

// term is a word or a value of a claim.
type term struct {
	Token
	root      root
	name      bool     // a proper noun or a code
	subject   bool     // it stands before a statement's predicate
	light     bool     // a word such as "made" or "completed", which says only that something was done
	obtaining bool     // one of the [verbsOfObtaining]
	linking   bool     // it joins a subject to a value, as "takes" does in "the refund takes 5 days"
	joined    bool     // it directly follows the term before it
	optional  bool     // it is in parentheses, or is the country of "Hesse, Germany"
	synonyms  []string // of a predicate
	direction role     // from or to
	bound     role     // atMost or atLeast
}

// verbsOfObtaining are implied when their object is confirmed: "Your car is confirmed" says that it is hired.
var verbsOfObtaining = strings.Fields("acquire book buy charter hire lease obtain order procure purchase rent reserve")

// ParseClaim reads a claim.
func ParseClaim(text string) *Claim {
	a := Read(text, "")
	c := &Claim{text: text, words: slices.DeleteFunc(slices.Clone(a.tokens), isMark)}
	start := 0
	for i := range a.tokens {
		last := i+1 == len(a.tokens)
		if last || a.places[i+1].clause != a.places[i].clause && a.startsStatement(i+1) && a.predicate(span{start, i + 1}) >= 0 {
			c.parts = append(c.parts, a.part(span{start, i + 1}))
			start = i + 1
		}
	}
	return c
}

func isMark(t Token) bool { return t.Kind == Mark }

// startsStatement reports whether the rest of a claim, from token i, is a statement of its own.
func (a *Answer) startsStatement(i int) bool {
	return a.predicate(span{i, len(a.tokens)}) >= 0 && !a.mentionOf(i).after.sees(condition, 0)
}

// predicate returns the token that says what happens or is the case, or -1 in a bare phrase.
// It follows an auxiliary or a pronoun, or else it is a participle.
func (a *Answer) predicate(s span) int {
	first, participle := -1, -1
	afterVerb := false
	for i := s.start; i < s.end; i++ {
		t := &a.tokens[i]
		title := t.Capital && i > s.start && t.Text != "i" // Here Comes the Sun
		switch {
		case (isAuxiliary(t) || a.roles[i]&subject != 0 || t.is("'s") && first < 0) && !title:
			afterVerb = true
		case !a.isContent(i) || t.Kind == Word && isAdverb(t.Text) && a.isContent(i+1):
		case afterVerb && (first >= 0 || !t.Capital):
			return i
		case first < 0:
			first = i
			fallthrough
		default:
			last := i+1 == s.end || i > first && a.tokens[i+1].Capital ||
				!a.isContent(i+1) && (i > first || strings.HasSuffix(t.Text, "ed"))
			if participle < 0 && !title && last && t.Kind == Word && isPastForm(t.Text) {
				participle = i
			}
		}
	}
	return participle
}

func isAdverb(word string) bool {
	return len(word) > 5 && word[len(word)-2:] == "ly" && word != "supply"
}

func (a *Answer) part(s span) part {
	predicate := a.predicate(s)
	p := part{key: -1, statement: predicate >= 0}
	for i := s.start; i < s.end; i++ {
		if !a.isContent(i) || a.roles[i]&completion != 0 && isAdverb(a.tokens[i].Text) {
			continue
		}
		if i == predicate || !p.statement && (p.key < 0 || !p.terms[p.key].IsValue()) {
			p.key = len(p.terms)
		}
		p.terms = append(p.terms, a.term(i, s, predicate))
	}
	if p.key < 0 {
		return part{}
	}
	for i := 1; i+1 < len(p.terms); i++ {
		t := &p.terms[i]
		t.linking = t.Kind == Word && !t.name && i != p.key && p.terms[i+1].Kind == Amount
	}
	key := slices.IndexFunc(a.tokens, func(t Token) bool { return t.Start == p.terms[p.key].Start && t.Text == p.terms[p.key].Text })
	p.negative = a.isDenied(key, p.statement) != a.roots[key].negated
	p.stance = a.mood(a.mentionOf(key), key, p.statement)
	if p.statement {
		p.aspect = a.aspectOf(key)
		p.habit = p.key > 0 && !a.tokens[s.start].is("the") && !a.tokens[s.start].is("your") &&
			a.mentionOf(key).before.skip(negation).is(be)
	}
	return p
}

func (a *Answer) term(i int, s span, predicate int) term {
	t := term{Token: a.tokens[i], root: a.roots[i], subject: i < predicate, joined: i > s.start && a.isContent(i-1)}
	// A capital on a sentence's first word says nothing.
	startsName := predicate < 0 && !a.isContent(i+1) || tokenAt(a.tokens, i+1).Capital
	t.name = t.Kind == Code || t.Kind == Word && t.Capital && (i > s.start || startsName)
	t.light = i == predicate && a.roles[i]&completion != 0
	isThisVerb := func(verb string) bool { return sameWord(verb, t.root.text) }
	t.obtaining = i == predicate && isPastForm(t.Text) && slices.ContainsFunc(verbsOfObtaining, isThisVerb)
	before := a.mentionOf(i).before
	t.optional = predicate < 0 && !t.IsValue() && (before.sees(opening, closing) ||
		t.name && before.skip(content).is(comma) && !a.mentionOf(i).after.sees(comma|and, 0) && a.tokens[s.start].Capital)
	isEvent := i < predicate && a.roles[predicate]&completion != 0 // "the booking was made"
	if (i == predicate && !t.light || isEvent) && t.Kind == Word && !t.name {
		t.synonyms = synonymsOf(t.root.text)
	}
	t.direction, t.bound = a.direction(i), a.bound(i)
	return t
}

// aspectOf reads the verbs around a claim's predicate.
func (a *Answer) aspectOf(i int) aspect {
	switch m := a.mentionOf(i); {
	case m.before.sees(future|ability, clauseEnd):
		return coming
	case a.tokens[i].Kind == Word && isPastForm(a.tokens[i].Text) || a.roles[i]&completion != 0:
		return done
	case strings.HasSuffix(a.tokens[i].Text, "ing") && m.before.skip(now).is(be):
		return ongoing
	}
	return lasting
}

// direction tells the two accounts of "from savings to checking" apart.
func (a *Answer) direction(i int) role {
	c := a.mentionOf(i).before.skip(filler | your)
	if c.is(from|to) && (a.tokens[c.at].is("from") || a.tokens[c.at].is("to") || a.tokens[c.at].is("into")) {
		return c.role()
	}
	return 0
}

// bound tells "within 30 days" from "after 30 days".
func (a *Answer) bound(i int) role {
	if !a.tokens[i].IsValue() {
		return 0
	}
	c := a.mentionOf(i).before.skip(filler | preposition)
	if c.is(earlier) && (a.tokens[c.at].is("before") || a.tokens[c.at].is("until")) {
		return atMost
	}
	return c.role() & (atMost | atLeast)
}
