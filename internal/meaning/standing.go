package meaning

// standingRules say whether a value is the user's own and current one. They are
// tried in order, and a mention that none fits is [Stated]. V in an example is another known value.
var standingRules = []struct {
	stance Stance
	fits   func(mention) bool
}{
	{Stated, mention.neverLeft},
	{Stated, mention.reaffirmed},
	{Stated, mention.takenForGranted},
	{Former, mention.struckOut},
	{Former, mention.noLongerSo},
	{Theirs, mention.someoneElses},
	{Doubted, mention.guessed},
	{Conditional, mention.supposed},
	{Aside, mention.describedInGeneral},
	{Aside, mention.besideADenial},
	{Denied, mention.denied},
	{Aside, mention.comparedWith},
	{Doubted, mention.oneAlternative},
	{Aside, mention.oneOfTheChoices},
	{Former, mention.movedFrom},
	{Former, mention.replacedOrEnded},
	{Former, mention.changedIntoAnother},
	{Former, mention.followedByAnother},
	{Offered, mention.onOffer},
	{Asked, mention.inQuestion},
	{Stated, mention.calledCurrent},
	{Former, mention.calledOld},
	{Stated, mention.inThePresent},
	{Reported, mention.reported},
	{Former, mention.datedInThePast},
	{Bygone, mention.inThePast},
}

func (m mention) standing() Stance {
	for _, rule := range standingRules {
		if rule.fits(m) {
			return rule.stance
		}
	}
	return Stated
}

// unreal cues keep what follows them from being a fact.
const unreal = modal | condition | negation | doubt

// neverLeft: "You never left [Basic]." "Your plan hasn't changed from [Basic]."
func (m mention) neverLeft() bool {
	c := m.before.skip(light)
	if c.is(from) {
		return c.next().skip(filler | your).over(anyChange).skip(filler | idiom).is(negation)
	}
	return c.over(ended | replaced).skip(filler | idiom).is(negation)
}

// reaffirmed: "You were on [Basic] and still are." "[Basic] is active, and so is V."
func (m mention) reaffirmed() bool {
	c := m.after.skip(filler)
	return c.maybe(comma).over(and|but).skip(filler).over(be).skip(be).is(edge) ||
		c.over(be).skip(be|filler).over(valid).is(comma|and|but)
}

// takenForGranted: "There are no ads on your [Premium] plan." "You can use your [Premium] benefits."
func (m mention) takenForGranted() bool {
	c := m.before.over(your)
	noun := c.over(preposition).skip(filler | be | general | changed)
	return noun.over(content).sees(negation|modal, clauseEnd) ||
		c.over(content).skip(content).is(modal)
}

// someoneElses: "Another user is on [Premium]." "[Lisbon] belongs to someone else."
func (m mention) someoneElses() bool {
	return m.before.sees(someoneElse, clauseEnd) ||
		m.after.skip(filler).maybe(content).over(be|to).skip(filler).is(someoneElse)
}

// describedInGeneral: "[Premium] costs more."
func (m mention) describedInGeneral() bool {
	return m.before.skip(filler).is(edge|comma|but) && m.after.skip(filler).is(general)
}

// besideADenial: "I have not made any changes to [Premium]."
func (m mention) besideADenial() bool {
	const word = content | completion
	return m.before.skip(light).over(to).skip(filler).over(word).skip(filler).over(word).within(4).
		skip(filler | word).is(negation)
}

func (m mention) denied() bool {
	return m.negationBefore().found() || m.deniedAcrossAside() || m.deniedAfter() || m.failed() || m.passedOver() ||
		m.takenBack(ended|failure) || m.before.skip(light).over(failure).is(subject)
}

// comparedWith: "It has more storage than [Basic]."
func (m mention) comparedWith() bool {
	return m.before.skip(light).maybe(past | formerly).skip(light).is(comparison)
}

// oneAlternative: "Gold or [Premium]." "[Premium], Gold or Silver." "You have V to [5]."
func (m mention) oneAlternative() bool {
	c := m.after.skip(filler | now)
	if listed := c.over(comma).skip(light).over(content | known); listed.found() {
		c = listed.skip(filler)
	}
	return m.before.skip(light|be|past|now).is(or) ||
		c.maybe(comma).maybe(opening).over(or).skip(light|be|past|doubt).is(content|known|edge) ||
		m.before.is(be) && m.after.over(to).is(known)
}

// oneOfTheChoices: "We offer Gold, [Premium] and Silver." "Upgrade to [Premium]!"
func (m mention) oneOfTheChoices() bool {
	return m.before.skip(filler|content|known|comma|and|to).skip(be|colon).is(choices) ||
		m.before.skip(light).over(to).over(change).maybe(filler).is(edge)
}

// movedFrom: "You moved from [Basic]." "From [Basic] to V." "[Basic]からVに変更しました。"
func (m mention) movedFrom() bool {
	const stop = comma | colon | opening | closing | but | and
	c := m.before.skip(light | formerly).over(from)
	return c.within(6).sees(anyChange, stop|from) || c.found() && m.after.within(4).sees(known, stop) ||
		c.found() && m.after.within(3).skip(filler|content).is(changed) ||
		m.after.skip(filler).over(fromAfter).sees(known|changed, 0)
}

// replacedOrEnded: "V replaced [Basic]." "You cancelled [Basic]." "Your [Basic] plan has expired."
func (m mention) replacedOrEnded() bool {
	verb := m.after.skip(filler).maybe(comma | opening | colon).maybe(but).skip(filler | be | past | now)
	return m.before.skip(filler|your).is(replaced) || m.before.skip(filler|your|from).is(ended) ||
		verb.over(replaced).skip(filler|now).is(to|preposition|phraseEnd) ||
		verb.is(ended) && !verb.next().skip(filler|your).is(known)
}

// changedIntoAnother: "You upgraded your [Basic] plan to V." "[Basic] was changed to V." "V (was: [Basic])."
func (m mention) changedIntoAnother() bool {
	after := m.after.skip(filler)
	verb := m.before.skip(filler | your).is(changed)
	return verb && after.maybe(content).skip(filler).is(to) ||
		verb && m.before.is(your) && after.over(comma|and|but).sees(known, unreal|past|formerly) ||
		m.after.over(be|past|filler).skip(be|past|filler).over(changed).is(to) ||
		after.over(to).skip(filler|your).is(known) || m.before.over(colon).over(past).is(opening)
}

// followedByAnother: "[Basic] at first, then V." "You were on [Basic], and are now on V."
// "It was [Premium], but not now."
func (m mention) followedByAnother() bool {
	after := m.after.skip(filler)
	if after.maybe(comma).maybe(and).over(andBack).is(edge) || m.before.sees(past|said, clauseEnd) && m.nowOtherwise() {
		return true
	}
	if m.before.skip(light).is(be|now) && !m.before.sees(said, known) { // it is put in the present tense
		return false
	}
	then, nextClause := m.after.seek(later, unreal), m.after.seek(comma|and|but, unreal)
	if then.sees(known, unreal) || then.next().within(2).sees(changed, unreal) ||
		nextClause.seek(now, unreal).sees(known, unreal|from|past|formerly) ||
		after.over(earlier).over(comma|but).sees(known, unreal|past|formerly) {
		return true
	}
	for c := nextClause.seek(to, unreal); c.found(); c = c.next().seek(to, unreal) {
		if c.next().skip(light).is(known) {
			return true
		}
	}
	return false
}

// nowOtherwise finds a later clause such as "but not any more", "and now you're on Gold" or "but switched to Gold".
func (m mention) nowOtherwise() bool {
	const joiner, stop = comma | and | but, modal | condition
	for c := m.after.seek(joiner, stop); c.found(); c = c.next().seek(joiner, stop) {
		rest := c.next().skip(filler | be | your | idiom)
		if rest.maybe(negation).skip(filler).is(noLonger) || rest.over(negation).is(now) || rest.is(ended) ||
			rest.over(now).skip(filler|be).over(preposition).is(content) ||
			rest.over(changed).skip(filler).over(to).is(content) {
			return true
		}
	}
	return false
}

// onOffer: "You can upgrade to [Premium]." "You will move to [Premium]."
func (m mention) onOffer() bool {
	const stop = comma | colon | opening | closing | but | known | be
	c := beforeJoined(m.before, comma|and|to)
	return c.sees(modal, stop) || c.seek(change, stop).next().is(future)
}

// calledCurrent: "You were on V and are now on [Premium]." "[Premium] (current)."
func (m mention) calledCurrent() bool {
	return m.before.sees(now, past|formerly|earlier|known|comma) ||
		m.after.skip(filler).maybe(comma|opening).maybe(but).maybe(be).skip(filler|your).over(now).skip(filler).is(phraseEnd)
}

// calledOld: "Your old plan was [Basic]." "Previously, you were on [Basic]." "[Basic] was your old plan."
func (m mention) calledOld() bool {
	label := m.after.skip(filler)
	if label.maybe(comma).maybe(but).is(be | past) {
		label = label.maybe(comma).maybe(but).next().skip(light)
	} else {
		label = label.over(opening | comma)
	}
	return beforeJoined(m.before, comma|and).sees(formerly, comma|opening|closing|but|known|and|said) ||
		m.before.seek(comma, but|be|known).next().skip(filler).over(formerly).skip(filler).is(edge) ||
		label.over(formerly).maybe(content).skip(filler).is(phraseEnd)
}

// inThePresent: "You are on [Premium]." "It was changed to [Premium]."
func (m mention) inThePresent() bool {
	c := m.before.skip(filler&^subject | preposition | your | idiom)
	return c.is(be) || c.over(to).skip(filler|your).is(anyChange|replaced|past)
}

// reported: "You told me that it was [Premium]." "Your latest update was [Premium]."
func (m mention) reported() bool {
	told := m.before.seek(said, known)
	return m.before.seek(past, clauseEnd).sees(said|now, known) || told.sees(formerly|earlier|past, known) ||
		told.found() && m.after.skip(filler|preposition|content).is(formerly|earlier)
}

// datedInThePast: "You were on [Basic] until May." "Before: [Basic]." "[Basic] was what you had before."
func (m mention) datedInThePast() bool {
	was, after := m.before.seek(past, clauseEnd), m.after.skip(filler)
	return was.found() && m.after.skip(filler|preposition|content).is(formerly|earlier) || was.sees(earlier, known) ||
		after.maybe(be).maybe(valid).skip(filler).over(past).skip(filler|your|content).is(earlier) ||
		m.before.is(edge|comma) && after.over(earlier).is(comma|edge) ||
		m.before.maybe(colon).skip(filler).is(earlier) || m.before.over(colon).is(later) ||
		after.over(formerly).skip(filler|your|content|be).is(phraseEnd)
}

// inThePast: "You were on [Premium]." "After [Porto], you settled in V."
func (m mention) inThePast() bool {
	return m.before.sees(past, clauseEnd) || m.after.skip(filler).is(past) ||
		m.before.skip(light|content).is(atLeast) && m.after.skip(filler).over(comma).sees(known, unreal)
}
