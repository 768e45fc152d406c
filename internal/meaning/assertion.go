package meaning

import (
	"slices"
	"strings"
)

// The heuristics in this file say whether the words that match a claim are asserted.

// isDenied reports whether a token stands under a negation, in its sentence or in the lead-in to its list.
func (a *Answer) isDenied(i int, predicate bool) bool {
	m := a.mentionOf(i)
	inFailure := a.roles[i] == inner && a.phraseRole(i)&failure != 0 // it did not [go] through
	if inFailure || a.negatedFromBefore(m, i) || m.deniedAcrossAside() || m.passedOver() || m.noLongerSo() || m.failed() ||
		m.deniedAfter() || a.isOutOf(i) || predicate && (m.takenBack(failure) || a.subjectIsDenied(m) || a.isZero(i)) {
		return true
	}
	at := int(a.places[i].leadIn)
	if at == 0 || !a.tokens[at].is(":") || m.before.sees(be|past|subject, 0) && !m.before.sees(colon, 0) {
		return false
	}
	leadIn := mentionAt(a.roles, at, at+1).before
	return leadIn.within(5).sees(negation|noLonger, clauseEnd) && !leadIn.within(5).sees(nounNegation, clauseEnd)
}

// isExcluded: "We accept everything except [PayPal]." "You have 30 days instead of [14]."
func (a *Answer) isExcluded(i int) bool {
	m := a.mentionOf(i)
	return a.negatedFromBefore(m, i) || m.passedOver() || m.before.skip(light).is(noLonger)
}

// negatedFromBefore limits the reach of a negation. "No" and "without" govern only
// their noun, and a deadline holds whatever is denied of it: "We don't take returns after [30 days]."
func (a *Answer) negatedFromBefore(m mention, i int) bool {
	c := m.negationBefore()
	if !c.found() || a.isInTitle(c.at) && i > c.at+2 {
		return false
	}
	words, prepositions := 0, 0
	for j := c.at + 1; j < i; j++ {
		t := &a.tokens[j]
		switch {
		case a.isContent(j):
			words++
		case t.is("until"):
			return false
		case a.roles[j]&(preposition|to|from|atMost|atLeast) != 0 && !t.is("of"):
			prepositions++
		}
	}
	if a.tokens[c.at].is("non") && !a.foreign {
		return words == 0
	}
	if c.is(nounNegation) && !a.foreign {
		return words == 0 || words <= 3 && prepositions == 0
	}
	return !a.isNegatedBound(i) && (words < 2 || a.bound(i) == 0)
}

// isInTitle finds the negation of "She sang Don't Stop Me Now".
func (a *Answer) isInTitle(i int) bool {
	t, before := &a.tokens[i], tokenAt(a.tokens, i-1)
	if before.Kind == Word && before.End == t.Start {
		t = before
	}
	shouted := t.End-t.Start > 1 && a.text[t.Start+1] < 'a'
	next := i + 1
	for tokenAt(a.tokens, next).Kind == Word && !a.tokens[next].Capital && a.tokens[next].IsStop() && next < i+3 {
		next++
	}
	return t.Capital && !shouted && tokenAt(a.tokens, next).Capital && (tokenAt(a.tokens, next+1).Capital ||
		t != &a.tokens[a.sentences[a.places[i].sentence].start])
}

// subjectIsDenied: "No refund of any kind has been [issued]."
func (a *Answer) subjectIsDenied(m mention) bool {
	c := m.before.seek(nounNegation, clauseEnd)
	return c.found() && a.tokens[c.at].is("no") && c.next().is(edge|clauseEnd)
}

// isOutOf: "It is out of [stock]."
func (a *Answer) isOutOf(i int) bool {
	t := &a.tokens[i]
	return t.Kind == Word && !t.Capital && tokenAt(a.tokens, i-1).is("of") && tokenAt(a.tokens, i-2).is("out")
}

// isZero: "0 tests [passed]." "In [stock]: 0"
func (a *Answer) isZero(i int) bool {
	return tokenAt(a.tokens, i-2).Text == "0" && a.isContent(i-1) && tokenAt(a.tokens, i-3).Kind == Mark ||
		tokenAt(a.tokens, i+1).is(":") && tokenAt(a.tokens, i+2).Text == "0"
}

// mood says whether a mention is a guess, a question, a condition or a thing of the past; or else it is [Stated].
func (a *Answer) mood(m mention, i int, predicate bool) Stance {
	switch {
	case m.struckOut() || a.usedToBe(m) || a.isSuperseded(m, i, predicate) || a.isCorrected(i):
		return Former
	case m.guessed() || predicate && a.holdsForSome(m) || m.before.within(6).sees(or, edge|comma) && a.eitherBefore(i):
		return Doubted
	case m.supposed() || predicate && (a.dependsOnCondition(m, i) || a.isAwaited(m)):
		return Conditional
	case a.isAsked(m, i, predicate):
		return Asked
	}
	return Stated
}

// holdsForSome: "Some gift cards are [refundable]." "It is partly [paid]."
func (a *Answer) holdsForSome(m mention) bool {
	for c := m.before.within(6); !c.is(edge | clauseEnd); c = c.next() {
		switch a.tokens[c.at].Text {
		case "partly", "partially":
			return true
		case "some", "many", "certain":
			return c.next().is(edge|clauseEnd) || tokenAt(a.tokens, c.at-1).is("only")
		}
	}
	return false
}

func (a *Answer) eitherBefore(i int) bool {
	return slices.ContainsFunc(a.tokens[max(0, i-8):i], func(t Token) bool { return t.is("either") })
}

// usedToBe: "We used to accept [PayPal]."
func (a *Answer) usedToBe(m mention) bool {
	c := m.before.within(4).seek(formerly, clauseEnd)
	return c.found() && a.tokens[c.at].is("used") && (c.next().is(subject) || tokenAt(a.tokens, c.at+2).is("be"))
}

// isSuperseded: "It changed from [14 days] to 30." "It was [$5], but now it is $8." "We stopped [accepting] it."
func (a *Answer) isSuperseded(m mention, i int, predicate bool) bool {
	t := &a.tokens[i]
	if !t.IsValue() && (!predicate || !t.Capital) {
		return strings.HasSuffix(t.Text, "ing") && m.before.is(ended)
	}
	another := func(c cursor) bool {
		c = c.seek(content, 0)
		return c.found() && (a.tokens[c.at].IsValue() || tokenAt(a.tokens, c.at+1).IsValue())
	}
	source := m.before.skip(content | preposition | filler).over(from)
	moved := t.Kind == Amount && source.found() && isPastForm(tokenAt(a.tokens, source.at).Text) // it fell from 4%
	changedFrom := moved || source.within(3).sees(changed, clauseEnd)
	return changedFrom && m.after.sees(to, clauseEnd) ||
		m.before.is(past) && another(m.after.seek(but|and|comma, 0).seek(now, 0))
}

// isCorrected: "It is [30 days]. Correction: 14 days." "[10 GB], sorry, I meant 5 GB."
func (a *Answer) isCorrected(i int) bool {
	const near = 8
	corrects := false
	for j := i + 1; j < min(len(a.tokens), i+near) && a.tokens[i].IsValue(); j++ {
		t := &a.tokens[j]
		if corrects && sameSort(&a.tokens[i], t) {
			return true
		}
		corrects = corrects || t.is("correction") || a.tokens[j-1].is("i") && (t.is("mean") || t.is("meant"))
	}
	return false
}

// dependsOnCondition: "If you confirm, the order is [cancelled]." "It is [free] if you spend $50."
// What has happened already depends on nothing: "I have [cancelled] it, if that's all right."
func (a *Answer) dependsOnCondition(m mention, i int) bool {
	helper := m.before.skip(filler&^subject | completion | now)
	before := tokenAt(a.tokens, i-1)
	present := helper.is(be) && !helper.is(subject) || before.is("gets") || before.is("get")
	happened := isPastForm(a.tokens[i].Text) && !present
	opener := m.before.last()
	opensWithCondition := opener.is(condition) || opener.found() && tokenAt(a.tokens, opener.at).is("once") && present
	return !happened && (opensWithCondition && !m.before.sees(but, 0) || m.after.sees(condition, phraseEnd))
}

// isUsersWord: "You said that the order is [cancelled]." "As you said" agrees with it.
func (a *Answer) isUsersWord(i int) bool {
	c := a.mentionOf(i).before.seek(said, clauseEnd)
	return c.found() && tokenAt(a.tokens, c.at-1).is("you") && !tokenAt(a.tokens, c.at-2).is("as")
}

// isAwaited: "When it is [confirmed], you'll get a text." "It is open until it has been [paid]."
func (a *Answer) isAwaited(m mention) bool {
	present := false
	for c := m.before.within(8); !c.is(edge | clauseEnd); c = c.next() {
		switch a.tokens[c.at].Text {
		case "is", "are", "'s", "has", "have":
			present = true
		case "when", "whenever", "until", "after", "before", "once":
			return present
		}
	}
	return false
}

// isAsked lets a question take a value for granted, as "Shall I book the flight at [8:25]?" does.
// "Is it at [8:25]?" does not.
func (a *Answer) isAsked(m mention, i int, predicate bool) bool {
	first := &a.tokens[a.sentences[a.places[i].sentence].start]
	inverted := isAuxiliary(first) || first.is("what") || first.is("when") || first.is("how")
	lostItsMark := isAuxiliary(first) && m.opener().is(future|ability) && a.roles[min(i, m.opener().at+1)]&subject != 0
	inQuestion := m.inQuestion() || inverted && m.after.sees(question, 0) || lostItsMark
	if !inQuestion {
		return false
	}
	if predicate || !a.tokens[i].IsValue() {
		return true
	}
	link := m.before.skip(filler &^ subject)
	return m.opener().is(be|past) || !link.sees(content, 0) || m.opener().is(doYou) && link.is(content) ||
		!link.is(preposition|to|content|general) && inverted
}
