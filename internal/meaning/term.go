package meaning

import (
	"slices"
	"strings"
)

// term is a word or a value of a claim.
type term struct {
	Token
	root        root
	name        bool   // a proper noun or a code
	subject     bool   // it stands before a statement's predicate
	light       bool   // a word such as "made" or "completed", which says only that something was done
	single      bool   // it follows "one"
	linking     bool   // it joins a subject to a value, as "takes" does in "the refund takes 5 days"
	joined      bool   // it directly follows the term before it
	excluded    bool   // the claim denies this term: "all cards except Amex"
	optional    bool   // it is in parentheses, or is the country of "Hesse, Germany"
	preposition string // the one that it follows, after a predicate
	particle    string // of a verb: the "off" of "turned off"
	synonyms    []wording
	direction   role // from or to
	bound       role // atMost or atLeast
}

// term reads token i of a claim. predicate is -1 in a bare phrase.
func (a *Answer) term(i int, s span, predicate int) term {
	t := term{
		Token: a.tokens[i], root: a.roots[i], subject: i < predicate,
		direction: a.direction(i), bound: a.bound(i), excluded: a.isExcluded(i),
	}
	t.hyphenated, t.single = strings.HasSuffix(a.text[:t.Start], "-"), tokenAt(a.tokens, i-1).is("one")
	// A capital on a sentence's first word says nothing.
	startsName := predicate < 0 && !a.isContent(i+1) || tokenAt(a.tokens, i+1).Capital
	t.name = t.Kind == Code || t.Kind == Word && t.Capital && (i > s.start || startsName)
	if c := a.mentionOf(i).before.skip(filler | your); predicate >= 0 && c.at > predicate && c.is(preposition|to|from) {
		t.preposition = a.tokens[c.at].Text
	}
	if predicate < 0 {
		m := a.mentionOf(i)
		region := t.name && a.tokens[s.start].Capital && m.before.skip(content).is(comma) && !m.after.sees(comma|and, 0)
		t.optional = !t.IsValue() && (region || m.before.sees(opening, closing))
	}
	if t.Kind != Word || t.name {
		return t
	}
	classes := []wordClass{nouns, adjectives}
	lightVerb := predicate >= 0 && a.roles[predicate]&completion != 0
	switch {
	case i == predicate:
		classes, t.light = []wordClass{verbs, adjectives}, lightVerb
		if at := a.particleOf(i); at >= 0 {
			t.particle = a.tokens[at].Text
		}
	case i < predicate && lightVerb: // in "the booking was made", the noun is the deed
		classes = append(classes, verbs)
	}
	t.synonyms = a.synonyms(wording{t.root.text, t.particle}, classes...)
	return t
}

// direction tells the two accounts of "from savings to checking" apart.
func (a *Answer) direction(i int) role {
	c := a.mentionOf(i).before.skip(filler | your)
	if c.is(from|to) && (a.tokens[c.at].is("from") || a.tokens[c.at].is("to") || a.tokens[c.at].is("into")) {
		return c.role()
	}
	return 0
}

// bound tells "within 30 days" from "after 30 days". "Not after 30 days" is the first.
func (a *Answer) bound(i int) role {
	if a.isNegatedBound(i) {
		return atMost
	}
	return a.writtenBound(i)
}

func (a *Answer) writtenBound(i int) role {
	if !a.tokens[i].IsValue() {
		return 0
	}
	c := a.mentionOf(i).before.skip(filler)
	if c.is(earlier) && (a.tokens[c.at].is("before") || a.tokens[c.at].is("until")) {
		return atMost
	}
	return c.role() & (atMost | atLeast)
}

// isNegatedBound finds a limit that is put as a denial: "Do not take more than [4] tablets."
func (a *Answer) isNegatedBound(i int) bool {
	if a.writtenBound(i) != atLeast {
		return false
	}
	c := a.mentionOf(i).negationBefore()
	return c.found() && !c.is(nounNegation)
}

// matches reports whether token i is a form of a term.
func (a *Answer) matches(t *term, i int) bool {
	got := &a.tokens[i]
	switch {
	case got.Kind == Mark:
		return false
	case t.IsValue():
		return a.givesValue(t, i)
	case t.light && a.roles[i]&completion != 0:
		return true
	case t.Kind == Code:
		return got.Kind == Code && (got.key() == t.key() || isPageOf(t.Text, got.Text))
	case got.IsValue():
		return t.namesPartOf(got)
	case got.Kind == Code: // iPhone15
		return len(t.Text) >= distinct && strings.TrimRight(got.Text, digits) == t.Text
	case t.Kind == Glyph:
		return got.Text == t.Text
	case t.isUnit() && (got.entry != nil && got.entry.unit == t.entry.unit || got.Text == t.Text+"ly"):
		return true
	case got.IsStop() && !a.isSwitchedOn(i) && (got.Text != t.Text || t.is("on")) || a.phraseRole(i)&idiom != 0:
		return false
	}
	word := a.roots[i].text
	samePrefix := t.root.negated != a.roots[i].negated && sameWord(t.Text, got.Text) // unlock, unlocked
	return a.says(wording{t.root.text, t.particle}, i) || samePrefix || a.foreign && sameForeignWord(t.Text, word) ||
		t.name && (sameButForDoubling(t.Text, word) || got.Capital && isShortFor(t.Text, got.Text)) ||
		slices.ContainsFunc(t.synonyms, func(w wording) bool { return a.says(w, i) })
}

func (a *Answer) givesValue(t *term, i int) bool {
	got := &a.tokens[i]
	if sameValue(&t.Token, got) {
		return !isDecoy(a.tokens, i) && !a.isEndOfRange(t, i)
	}
	return t.isIn(got) || a.givesBareNumber(t, i)
}

// givesBareNumber finds an amount whose unit goes without saying: "The total is 313." "days: 14"
func (a *Answer) givesBareNumber(t *term, i int) bool {
	if t.Kind != Amount || a.tokens[i].Kind != Number || !sameNumber(&t.Token, &a.tokens[i]) {
		return false
	}
	m := a.mentionOf(i)
	namesUnit := func(word Token) bool { return word.entry != nil && word.entry.unit == t.Unit }
	if a.isContent(i+1) && namesUnit(*tokenAt(a.tokens, i+2)) { // 18 paid weeks
		return true
	}
	return m.before.is(be|past|colon|edge) && m.after.is(phraseEnd) &&
		(isCurrency(t.Unit) || slices.ContainsFunc(a.tokens[max(0, i-4):i], namesUnit))
}

// isPageOf lets example.org/help give example.org.
func isPageOf(site, link string) bool {
	return !strings.Contains(site, "/") && strings.HasPrefix(link, site+"/")
}

// isUnit finds the "month" of "$5 per month".
func (t *term) isUnit() bool { return t.Kind == Word && t.entry != nil && t.entry.unit != "" }

// isIn finds a number that ends a code: 5521 in ORD5521.
func (t *term) isIn(code *Token) bool {
	return code.Kind == Code && t.Kind == Number && len(t.Text) >= distinct &&
		strings.TrimLeftFunc(code.Text, func(r rune) bool { return !isDigit(r) }) == t.Text
}

// namesPartOf finds "March" in a date, "dollars" in an amount, and "first" in 1st.
func (t *term) namesPartOf(value *Token) bool {
	switch e := t.entry; {
	case e == nil:
		return false
	case value.Kind == Date:
		return e.month == dateOf(*value).month
	case e.isNumeral:
		return value.Text == t.key() && !value.ambiguous
	}
	return value.Kind == Amount && t.entry.unit == value.Unit
}

// isEndOfRange: "5-7 days" does not give "7 days". A span of years does give each.
func (a *Answer) isEndOfRange(t *term, i int) bool {
	got, before := &a.tokens[i], tokenAt(a.tokens, i-1)
	if t.joined || t.direction != 0 || t.glued || t.Kind != Amount {
		return false
	}
	return got.glued && before.Kind == Number || before.is("to") && tokenAt(a.tokens, i-2).Kind == Number
}
