package meaning

import (
	"slices"
	"strings"
	"sync"
)

// Answer is an answer that has been read once, for any number of claims. It is safe for concurrent use.
type Answer struct {
	text, question string
	tokens         []Token
	roles          []role
	roots          []root
	sentences      []span
	places         []place                // for each token
	asked          func() *Answer         // the question, read on first use
	stems          func() map[string]bool // of all tokens, on first use
	foreign        bool                   // it has more stop words of other languages than of English
}

// place is where a token stands.
type place struct {
	sentence, clause int32
	leadIn           int32 // the colon before its list, or the end of its table's header; or 0
}

// Read reads an answer. The question is what it replies to, or "".
func Read(answer, question string) *Answer {
	tokens := Tokens(answer)
	a := &Answer{text: answer, question: question, tokens: tokens, roles: rolesOf(tokens)}
	a.asked = sync.OnceValue(func() *Answer { return Read(question, "") })
	a.stems = sync.OnceValue(func() map[string]bool { return stemsOf(tokens) })
	a.roots = make([]root, len(tokens))
	english := 0
	for i := range tokens {
		t := &tokens[i]
		a.roots[i] = rootOf(t)
		if t.entry != nil && t.entry.foreign {
			english--
		} else if t.entry != nil && t.entry.stop {
			english++
		}
	}
	a.foreign = english < 0
	a.sentences = sentencesOf(tokens)
	a.findPlaces()
	return a
}

// Sentences splits a text into sentences. A line is one too, and so is each side of a semicolon.
func Sentences(text string) (sentences []string) {
	a := Answer{text: text, tokens: Tokens(text)}
	a.sentences = sentencesOf(a.tokens)
	for n := range a.sentences {
		sentences = append(sentences, a.sentence(n))
	}
	return sentences
}

// sentencesOf covers all tokens. Each sentence holds the marks that end it.
func sentencesOf(tokens []Token) (sentences []span) {
	start, hasWords := 0, false
	for i := range tokens {
		hasWords = hasWords || tokens[i].Kind != Mark
		if i+1 == len(tokens) || hasWords && tokens[i].endsSentence() && !tokens[i+1].endsSentence() {
			sentences = append(sentences, span{start, i + 1})
			start, hasWords = i+1, false
		}
	}
	return sentences
}

// sentence returns a sentence as it was written, with the quotes and the markup that touch it.
func (a *Answer) sentence(n int) string {
	boundary := func(n int) int {
		switch n {
		case 0:
			return 0
		case len(a.sentences):
			return len(a.text)
		}
		first := a.sentences[n].start
		from := a.tokens[first-1].End
		return from + max(0, strings.IndexAny(a.text[from:max(from, a.tokens[first].Start)], " \t"))
	}
	return strings.TrimSpace(a.text[boundary(n):boundary(n+1)])
}

func (a *Answer) sentenceAt(token int) string { return a.sentence(int(a.places[token].sentence)) }

func (a *Answer) findPlaces() {
	a.places = make([]place, len(a.tokens))
	var at place
	var header int32 // the end of the first row of the table that this is in
	for n, s := range a.sentences {
		row := a.isTableRow(s)
		switch {
		case row && header == 0:
			header, at.leadIn = int32(s.end-1), 0
		case row:
			at.leadIn = header
		case a.tokens[s.start].Text != listItem && !a.followsColon(s.start):
			header, at.leadIn = 0, 0
		}
		at.sentence, at.clause = int32(n), at.clause+1
		hasVerb := false
		for i := s.start; i < s.end; i++ {
			if a.startsClause(i, hasVerb) {
				at.clause++
				hasVerb = false
			}
			hasVerb = hasVerb || a.showsVerb(i)
			a.places[i] = at
			if a.tokens[i].is(":") && tokenAt(a.tokens, i+1).is("\n") {
				at.leadIn = int32(i)
			}
		}
	}
}

func (a *Answer) isTableRow(s span) bool {
	return strings.HasSuffix(strings.TrimRight(a.text[:a.tokens[s.start].Start], " *`"), "|")
}

func (a *Answer) followsColon(i int) bool {
	for i > 0 && a.tokens[i-1].is("\n") {
		i--
	}
	return tokenAt(a.tokens, i-1).is(":")
}

// showsVerb reports whether a token is a verb, or comes with one.
func (a *Answer) showsVerb(i int) bool {
	t := &a.tokens[i]
	return t.Kind == Word && (isAuxiliary(t) || a.roles[i]&(subject|general) != 0 || !t.Capital && isPastForm(t.Text))
}

// startsClause tells "Returns are free, and shipping costs $5" from "We accept Visa, Amex and PayPal".
func (a *Answer) startsClause(i int, hasVerb bool) bool {
	const joiner = comma | and | colon
	if a.roles[i]&but != 0 {
		return !a.tokens[i].is("which") && !a.tokens[i].is("who")
	}
	if a.joinsTwo(i) {
		return true
	}
	if !hasVerb || a.roles[i]&joiner == 0 {
		return false
	}
	if tokenAt(a.tokens, i+1).is("only") {
		return true
	}
	for j := i + 1; j < min(len(a.tokens), i+reach) && a.roles[j]&(joiner|but|edge) == 0; j++ {
		if a.showsVerb(j) {
			return true
		}
	}
	return false
}

// joinsTwo reports whether a comma and an "and" come with no comma before, so that they end no list.
func (a *Answer) joinsTwo(i int) bool {
	return a.roles[i]&comma != 0 && tokenAt(a.tokens, i+1).is("and") && !a.mentionOf(i).before.sees(comma, be|subject)
}

var auxiliaries = strings.Fields(`is are am was were be been has have had do does did will would shall should can cannot
	could may might must 're 'm 've 'll 'd`)

func isAuxiliary(t *Token) bool {
	return t.entry != nil && (t.entry.stop || t.Text == "cannot") && slices.Contains(auxiliaries, t.Text)
}

// isContent reports whether a token says something of its own, as no stop word, negation or set phrase does.
func (a *Answer) isContent(i int) bool {
	if i < 0 || i >= len(a.tokens) {
		return false
	}
	if a.tokens[i].IsStop() {
		return a.isSwitchedOn(i)
	}
	r := a.phraseRole(i)
	if r&(atMost|atLeast) != 0 || a.tokens[i].is("before") || a.tokens[i].is("until") { // with a value, it is a bound
		return !slices.ContainsFunc(a.tokens[i:min(len(a.tokens), i+4)], Token.IsValue)
	}
	return r&(negation|negationAfter|noLonger|idiom|future|ability) == 0
}

// isSwitchedOn finds the "on" that is a state, and no preposition: "Roaming is [on]." "I turned [on] the lamp."
func (a *Answer) isSwitchedOn(i int) bool {
	if !a.tokens[i].is("on") {
		return false
	}
	verb := tokenAt(a.tokens, i-1).Stem()
	return verb == "turn" || verb == "switch" || a.mentionOf(i).after.is(phraseEnd|now|earlier)
}

// phraseRole returns the role of the phrase that a token is in.
func (a *Answer) phraseRole(i int) role {
	for i > 0 && a.roles[i] == inner && a.tokens[i].Kind != Mark {
		i--
	}
	return a.roles[i]
}

// mention returns the words around some tokens.
func (a *Answer) mention(s span) mention {
	for s.start > 0 && a.roles[s.start] == inner && a.tokens[s.start].Kind != Mark {
		s.start--
	}
	return mentionAt(a.roles, s.start, s.end)
}

func (a *Answer) mentionOf(i int) mention { return a.mention(span{i, i + 1}) }

// Tokens returns the answer's tokens, which the caller must not change.
func (a *Answer) Tokens() []Token { return a.tokens }
