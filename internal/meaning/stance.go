package meaning

// Stance is what a sentence makes of something that it mentions.
type Stance uint8

// The stances.
const (
	Stated      Stance = iota // You are on Premium.
	Reported                  // You said you were on Premium.
	Bygone                    // You were on Premium.
	Former                    // You used to be on Premium.
	Denied                    // You are not on Premium.
	Doubted                   // Either Basic or Premium.
	Asked                     // Are you on Premium?
	Conditional               // If you are on Premium, it is free.
	Offered                   // You can upgrade to Premium.
	Aside                     // Premium costs more.
	Theirs                    // Another user is on Premium.
)

// The heuristics in this file serve claims and scenarios alike. The examples put the mention in brackets.

// beforeList steps back over the earlier members of a list: "not Basic, Gold or [Premium]".
func (m mention) beforeList() cursor {
	c := m.before.skip(light).over(or).maybe(comma).skip(filler).over(content | known)
	if !c.found() {
		return m.before
	}
	for c.is(comma) && c.next().skip(filler).is(content|known) {
		c = c.next().skip(filler).next()
	}
	return c
}

// beforeJoined steps back over known values that share the mention's fate: "previously Free and [Basic]".
func beforeJoined(c cursor, joiner role) cursor {
	for {
		earlier := c.skip(light).over(joiner).skip(joiner).skip(filler | preposition).over(known)
		if !earlier.found() {
			return c
		}
		c = earlier
	}
}

// negationBefore finds the negation of "I don't think you are on [Premium]".
func (m mention) negationBefore() cursor { return m.beforeList().within(16).seek(negation, clauseEnd) }

// deniedAcrossAside: "You are not, as far as I can tell, on [Premium]."
func (m mention) deniedAcrossAside() bool {
	c := m.before.skip(filler|preposition).over(comma|closing).within(12).seek(comma|opening, known)
	return c.next().over(negation).is(filler | be)
}

// deniedAfter: "[Premium] is not your plan." "[Premium]: no." "[Premium]ではありません。"
func (m mention) deniedAfter() bool {
	notSo := m.after.skip(filler | your).maybe(be | past).skip(filler).over(negation).skip(filler | be | preposition)
	labelled := m.after.skip(filler).over(colon | opening).over(negation).skip(filler | valid)
	return notSo.is(your|valid|now|edge|comma|closing|but) || labelled.is(phraseEnd) ||
		m.after.within(8).sees(negationAfter, clauseEnd)
}

// failed: "Your upgrade to [Premium] failed." "[Premium]: false."
func (m mention) failed() bool { return m.failure().found() }

func (m mention) failure() cursor {
	return m.after.skip(filler).maybe(be|past|colon).skip(filler|be).within(0).seek(failure, 0)
}

// takenBack: "You moved to [Premium], but that was reversed." "It requires [Premium], which you don't have."
func (m mention) takenBack(by role) bool {
	c := m.after.skip(filler).maybe(comma).over(but | later)
	return c.skip(filler|your|be|past|change).over(by).skip(filler).is(edge) ||
		c.over(filler|subject).skip(filler).maybe(be).over(negation).skip(filler).is(edge)
}

// passedOver: "You have Gold instead of [Premium]."
func (m mention) passedOver() bool {
	return m.before.skip(light).maybe(past | formerly).skip(light).is(instead)
}

// noLongerSo: "You are no longer on [Basic]." "[Basic] doesn't apply any more."
func (m mention) noLongerSo() bool {
	return m.before.within(5).sees(noLonger, clauseEnd) ||
		m.after.skip(filler|your).maybe(be|past).maybe(filler|content|negation).is(noLonger)
}

// struckOut: "~~[Basic]~~ Premium." "[Basic] → Premium."
func (m mention) struckOut() bool {
	after := m.after.skip(filler)
	return after.is(arrow) || after.is(strike) && m.before.skip(filler).is(strike)
}

// guessed: "It might be [Premium]." "[Premium], perhaps."
func (m mention) guessed() bool {
	trailing := m.after.skip(filler).maybe(comma | opening)
	if trailing.is(but) {
		trailing = trailing.next().skip(filler | be)
	}
	return beforeJoined(m.beforeList(), comma|and).sees(doubt, clauseEnd) ||
		trailing.over(doubt).skip(filler|your).is(phraseEnd) || m.after.skip(filler|be|preposition).is(doubtAfter)
}

// supposed: "If you are on [Premium], it is free."
func (m mention) supposed() bool {
	return beforeJoined(m.beforeList(), and|to).sees(condition, clauseEnd)
}

// inQuestion: "Are you on [Premium], Sam?" A tag does not make one: "You are on [Premium], right?"
func (m mention) inQuestion() bool {
	return m.after.sees(question, comma|opening|but) || m.opener().is(be|past|doYou) && m.after.sees(question, 0)
}

// opener goes to the first phrase of the sentence, if no comma stands between.
func (m mention) opener() cursor {
	if m.before.sees(comma, 0) {
		return cursor{}
	}
	return m.before.last()
}
