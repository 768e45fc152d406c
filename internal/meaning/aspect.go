package meaning

import (
	"slices"
	"strings"
)

// The heuristics in this file say whether a thing has happened, or is only to come.

// isOnlyProspect reports whether a predicate is wished for, offered or promised, where the claim wants more.
func (a *Answer) isOnlyProspect(i int, want aspect) bool {
	m := a.mentionOf(i)
	const stop = comma | colon | opening | closing | but | known
	governs := func(c cursor) bool {
		return c.found() && a.places[c.at].clause == a.places[i].clause && !a.subjectBetween(c.at, i)
	}
	switch {
	case want == coming:
		return false
	case governs(m.before.seek(intention, stop|be)) || a.isToBeHad(i):
		return true
	case want == lasting:
		return false
	case governs(m.before.seek(future|ability, stop|past)):
		return true
	}
	helper := tokenAt(a.tokens, m.before.skip(completion|now).at)
	return want == done && (helper.is("being") || helper.is("to") || helper.is("be") || helper.is("must")) ||
		m.after.skip(filler|your).is(future|modal) && !isPastForm(a.tokens[i].Text)
}

// isToBeHad: "I asked them to have the access [revoked]."
func (a *Answer) isToBeHad(i int) bool {
	c := a.mentionOf(i).before.over(content).skip(content | your | filler)
	return c.is(to) && a.tokens[c.at+1].is("have")
}

// subjectBetween finds a new clause, as in "You will see that I have cancelled it."
func (a *Answer) subjectBetween(from, to int) bool {
	for i := from + 2; i < to; i++ {
		t := &a.tokens[i]
		if (t.is("has") || t.is("is") || t.is("are") || t.is("'ve")) || t.is("have") && a.roles[i-1]&subject != 0 {
			return true
		}
	}
	return false
}

// isDone reports whether a form of a claim's participle says that the thing happened: "I cancelled it",
// "I'm cancelling it" and "the cancellation is complete" do, and "our cancellation policy" does not.
func (a *Answer) isDone(i int, habit bool) bool {
	t, m := &a.tokens[i], a.mentionOf(i)
	verb := m.before.skip(completion | now)
	for verb.is(filler) && (a.tokens[verb.at].is("just") || a.tokens[verb.at].is("already")) {
		verb = verb.next()
	}
	helper := tokenAt(a.tokens, verb.at)
	switch {
	case t.Kind != Word || a.foreign:
		return true
	case isPastForm(t.Text):
		return !a.isAdjective(i) && !a.isPlainForm(i)
	case a.roles[i]&completion != 0:
		return verb.is(be|past|colon|content|edge) || helper.is("been") || helper.is("a") || isAdverb(t.Text)
	case a.isUnderWay(i, verb):
		return true
	case verb.is(be) && m.before.is(be|now) && m.after.is(phraseEnd|now): // it is off
		return true
	case habit && (verb.is(subject) || a.isPresentVerb(i)), a.isCarriedOut(i):
		return true
	case helper.is("'ve") || helper.is("have") || helper.is("did"):
		return true
	case verb.is(idiom) && tokenAt(a.tokens, i-1).is("to"): // was able to
		return true
	}
	return a.completionNear(i) >= 0 || m.after.over(colon).is(valid) || tokenAt(a.tokens, i+2).is("yes")
}

// isPresentVerb: "Your plan [requires] a referral."
func (a *Answer) isPresentVerb(i int) bool {
	return strings.HasSuffix(a.tokens[i].Text, "s") && a.isContent(i-1) && a.mentionOf(i).after.is(filler|your|content)
}

// isCarriedOut finds a noun for a deed with a verb that adds nothing to it: "The [freeze] is in place."
func (a *Answer) isCarriedOut(noun int) bool {
	return a.mentionOf(noun).after.skip(be | filler | now).is(inEffect)
}

// isUnderWay: "I'm [cancelling] it." "[Cancelling] your order now." Neither "You are [cancelling] it", which
// repeats a request, nor "[Cancelling] your order is final" says that anything is being done.
func (a *Answer) isUnderWay(i int, verb cursor) bool {
	after := a.mentionOf(i).after
	if !strings.HasSuffix(a.tokens[i].Text, "ing") || tokenAt(a.tokens, i+1).is("that") {
		return false
	}
	failed := func(r role) bool { return r&failure != 0 }
	if slices.ContainsFunc(a.roles[i:min(len(a.roles), i+reach)], failed) {
		return false
	}
	return verb.is(be) && !tokenAt(a.tokens, verb.at-1).is("you") ||
		verb.is(edge|comma) && after.is(filler|your|now) && !after.sees(be|future|ability|general, comma|colon|and)
}

// isOngoing: "It is [playing]." "It is being [played]." "It has started to [play]." A bare "[Play] it" is an order.
func (a *Answer) isOngoing(i int) bool {
	before := tokenAt(a.tokens, i-1)
	return strings.HasSuffix(a.tokens[i].Text, "ing") || before.is("being") ||
		before.is("to") && slices.Contains([]string{"start", "begin"}, tokenAt(a.tokens, i-2).Stem())
}

// isAdjective: "[Cancelled] orders are refunded." "That goes for [cancelled] orders."
func (a *Answer) isAdjective(i int) bool {
	before := tokenAt(a.tokens, i-1)
	return a.isContent(i+1) && (before.is("a") || before.is("for") || before.is("any") || before.is("all") ||
		(before.Kind == Mark || a.isContent(i-1)) && isAuxiliary(tokenAt(a.tokens, i+2)))
}

// isPlainForm finds a verb that looks past and is not: "[Reset] your password." "Here is a password [reset] link."
func (a *Answer) isPlainForm(i int) bool {
	m := a.mentionOf(i)
	return slices.Contains([]string{"reset", "set", "put", "shut", "split"}, a.tokens[i].Text) &&
		(m.before.is(edge) && m.after.is(your) || a.isContent(i-1) && m.after.is(content) && a.isNoun(i-1))
}

// completionNear finds the word that says that a noun was carried out, as in "the booking was successful"; or -1.
func (a *Answer) completionNear(noun int) int {
	m := a.mentionOf(noun)
	after, before := m.after.seek(completion, comma|but|and|or), m.before.within(4).seek(completion, clauseEnd)
	for _, c := range []cursor{after, before} {
		if c.found() && a.isDone(c.at, false) && !a.isDenied(c.at, true) && !a.isOnlyProspect(c.at, done) {
			return c.at
		}
	}
	return -1
}
