package meaning

import (
	"slices"
	"strings"
)

// The heuristics in this file find what an answer says in place of a claim's terms.

// isFree reports whether token i says something that the claim does not account for.
func (s *search) isFree(i int) bool {
	if !s.isContent(i) || s.phraseRole(i)&(completion|now) != 0 || isAdverb(s.tokens[i].Text) {
		return false
	}
	return !slices.ContainsFunc(s.hits, func(hits []int) bool {
		_, ok := slices.BinarySearch(hits, i)
		return ok
	})
}

// rival returns the token that stands where a missing term should, or -1:
// the "Basic" of "the Basic plan", when the claim is "the Premium plan".
func (s *search) rival(n int, found []int) int {
	t := &s.terms[n]
	if n+1 < len(s.terms) && s.terms[n+1].joined && found[n+1] >= 0 && s.isRival(t, found[n+1]-1) {
		return found[n+1] - 1
	}
	if t.joined && found[n-1] >= 0 && s.isRival(t, found[n-1]+1) {
		return found[n-1] + 1
	}
	if t.optional && !t.joined && n > 0 && found[n-1] >= 0 && tokenAt(s.tokens, found[n-1]+1).is(",") &&
		s.isRival(t, found[n-1]+2) && len(s.hits[n]) == 0 {
		return found[n-1] + 2
	}
	if t.subject && n+1 == s.key && found[s.key] >= 0 {
		object := found[s.key] + 1
		if s.asked().hasName(t.Text) && tokenAt(s.tokens, object).Capital && s.isRival(t, object) {
			return object // "I invited Pedro", where the user named Petra
		}
		return s.otherSubject(found[s.key])
	}
	if t.preposition != "" && found[s.key] >= 0 {
		return s.otherObject(n, found[s.key])
	}
	return -1
}

// isOtherIdentifier tells staging-new from staging-old, where the term that was not found follows a hyphen.
func (s *search) isOtherIdentifier(n int, found []int) bool {
	t := &s.terms[n]
	return t.hyphenated && t.joined && found[n-1] >= 0 && strings.HasPrefix(s.text[s.tokens[found[n-1]].End:], "-")
}

// otherObject returns the "Friday" of "moved to Friday", when the claim is "moved to Thursday"; or -1.
func (s *search) otherObject(n, predicate int) int {
	t := &s.terms[n]
	for c := s.mentionOf(predicate).after; !c.is(clauseEnd | edge); c = c.next() {
		object := c.next().skip(filler | your)
		if s.tokens[c.at].is(t.preposition) && object.found() && s.isRival(t, object.at) {
			return object.at
		}
	}
	return -1
}

// isValuedElsewhere reports whether a word that the value's clause lacks has another value in its own:
// "It has a 12-month [warranty]. Replace the filter every two years."
func (s *search) isValuedElsewhere(n int) bool {
	key := &s.terms[s.key]
	return key.IsValue() && len(s.hits[n]) > 0 && s.rivalValue(key, s.hits[n][0]) >= 0
}

// isRival wants a name for a name, a value for a value, and a word for a word.
func (s *search) isRival(t *term, i int) bool {
	if !s.isFree(i) {
		return false
	}
	got := &s.tokens[i]
	switch {
	case t.IsValue():
		return sameSort(&t.Token, got) || got.Kind == Code && s.statement
	case t.name:
		isInitial := len(got.Text) == 1 && got.Text[0] == t.Text[0] || len(t.Text) == 1
		isShortForm := strings.HasPrefix(t.Text, got.Text) || strings.HasPrefix(got.Text, t.Text)
		return (got.Capital || got.Kind == Code || s.statement && got.Kind == Word) && !isInitial && !isShortForm
	}
	return !got.IsValue()
}

// otherSubject returns the noun that a predicate is said of, if the claim does not have it; or -1.
// That noun stands before a passive, and after an active verb.
func (s *search) otherSubject(predicate int) int {
	if s.isNoun(predicate) {
		return s.owner(predicate)
	}
	before := predicate - 1
	for before >= 0 && !s.isFree(before) && s.roles[before]&(subject|edge|clauseEnd) == 0 && predicate-before < reach {
		before--
	}
	if s.isFree(before) && s.mentionOf(before).before.is(preposition) { // your hotel in Lisbon
		before -= 2
	}
	if s.isCommonNoun(before) && !s.isVerb(before) {
		return before
	}
	after := predicate + 1
	for after < len(s.tokens) && s.precedesNoun(after) {
		after++
	}
	if s.isCommonNoun(after) && !s.tokens[predicate].IsValue() && !strings.HasSuffix(s.tokens[after].Text, "ing") {
		return after
	}
	return s.antecedent(predicate)
}

// precedesNoun finds all but the last word of "your $10 voucher" and "the saved cards".
func (s *search) precedesNoun(i int) bool {
	t := &s.tokens[i]
	if t.IsStop() {
		return s.roles[i]&(filler|your) != 0
	}
	modifies := t.Kind == Amount || strings.HasSuffix(t.Text, "ed") || strings.HasSuffix(t.Text, "ing")
	return modifies && s.tokens[i-1].IsStop() && s.isFree(i) && s.isContent(i+1)
}

// antecedent returns the "subscription" of "I found your subscription and cancelled it", or -1.
func (s *search) antecedent(predicate int) int {
	if !tokenAt(s.tokens, predicate+1).is("it") || len(s.hits[s.key-1]) > 0 {
		return -1
	}
	for i := predicate - 1; i > max(predicate-reach, s.sentences[s.places[predicate].sentence].start); i-- {
		if s.tokens[i-1].is("your") && s.isCommonNoun(i) {
			return i
		}
	}
	return -1
}

// isCommonNoun guesses so of a word that the claim does not have. A name is none:
// in "I've reserved the Honda Civic" it may well be the claim's car.
func (s *search) isCommonNoun(i int) bool {
	if !s.isFree(i) || s.tokens[i].IsValue() || s.roles[i]&(subject|earlier|later) != 0 {
		return false
	}
	t := &s.tokens[i]
	isName := t.Capital && tokenAt(s.tokens, i-1).Kind == Word && t.End-t.Start > 1 && s.text[t.Start+1] >= 'a'
	return !isName && !strings.HasSuffix(t.Text, "ed") && !s.isNamedInQuestion(i)
}

// isNamedInQuestion finds the "Figma" of "Install Figma", and the "web" of "Restart web-03".
func (s *search) isNamedInQuestion(i int) bool {
	t := &s.tokens[i]
	isIdentifier := strings.HasSuffix(s.text[:t.Start], "`") || strings.HasPrefix(s.text[t.End:], "-")
	return s.asked().hasName(t.Text) || isIdentifier && s.isInQuestion(i)
}

// hasName reports whether a word is there as a code, or with a capital inside a sentence.
func (a *Answer) hasName(word string) bool {
	for i, t := range a.tokens {
		if t.Text == word && (t.Kind == Code || t.Capital && tokenAt(a.tokens, i-1).Kind == Word) {
			return true
		}
	}
	return false
}

// isNoun guesses so of a word that is no participle and follows "the", "a" or "your".
func (a *Answer) isNoun(i int) bool {
	before := tokenAt(a.tokens, i-1)
	determined := before.is("the") || before.is("a") || before.is("an") || before.is("that") || before.is("your")
	return a.tokens[i].Kind == Word && determined && !isPastForm(a.tokens[i].Text)
}

// owner returns the "flight" of "the cancellation of your flight", if the claim does not have it; or -1.
func (s *search) owner(noun int) int {
	c := s.mentionOf(noun).after.over(preposition).over(filler | your)
	if c.found() && (s.tokens[noun+1].is("of") || s.tokens[noun+1].is("for")) && s.isFree(c.at) &&
		s.tokens[c.at].Kind == Word {
		return c.at
	}
	return -1
}

// isVerb guesses so of a word that follows a pronoun or a modal: "it costs", "will take".
func (s *search) isVerb(i int) bool {
	return i > 0 && s.phraseRole(i-1)&(subject|future|ability) != 0
}

// rivalValue returns another value of the term's sort in the clause of token at, or -1.
func (s *search) rivalValue(t *term, at int) int {
	for i := range s.clauseAround(at) {
		if sameSort(&t.Token, &s.tokens[i]) && s.isFree(i) {
			return i
		}
	}
	return -1
}

// isDisplaced reports whether a term that was found goes with something else than in the claim.
func (s *search) isDisplaced(n int, found []int, at int) bool {
	t, i, key := &s.terms[n], found[n], &s.terms[s.key]
	follows := t.joined && found[n-1] >= 0
	switch {
	case t.IsValue():
		return s.hasOtherBound(t, i) || s.isDifference(t, i) || s.isOtherVersion(t, i)
	case t.single && tokenAt(s.tokens, i-1).Kind == Number:
		return s.tokens[i-1].Text != "1"
	case follows && t.Kind == Glyph && len(s.terms) <= longestGlyphWord:
		return found[n-1] != i-1
	case follows && t.name && s.terms[n-1].name && !s.statement:
		return distance(found[n-1], i) > longestName
	case key.IsValue():
		return !t.name && found[s.key] == at && s.hasOtherValue(n, i, at)
	}
	// "The photos were deleted from your account" does not say that the account was deleted.
	return t.subject && n+1 == s.key && i > at && s.mentionOf(i).before.skip(filler|your).is(from|preposition) &&
		s.otherSubject(at) >= 0
}

// A claim of so few glyphs is one word, and the words of one name stand so close.
const longestGlyphWord, longestName = 3, 4

// hasOtherBound tells "after 30 days" from "within 30 days", and "more than 14 days" from "14 days".
func (a *Answer) hasOtherBound(t *term, i int) bool {
	if t.bound != 0 {
		return a.bound(i) == t.bound^(atMost|atLeast)
	}
	c := a.mentionOf(i).before.skip(filler)
	return c.is(comparison) && !a.tokens[c.at].is("over") && !a.isNegatedBound(i)
}

// isDifference tells "raised by $500" from "raised to $500".
func (a *Answer) isDifference(t *term, i int) bool {
	return t.direction == to && t.Kind != Date && t.Kind != Time && tokenAt(a.tokens, i-1).is("by")
}

// isOtherVersion tells Python 3.10 from Python 3.1.
func (a *Answer) isOtherVersion(t *term, i int) bool {
	got := &a.tokens[i]
	return t.joined && t.Kind == Number && got.Kind == Number && strings.Contains(t.Text, ".") &&
		got.End-got.Start != t.End-t.Start
}

// hasOtherValue reports whether the word at token i has a value of its own, and not the one at token at:
// "2 [tickets] for 3 people", "the [fee] is $10, shipping $25".
func (s *search) hasOtherValue(n, i, at int) bool {
	key := &s.terms[s.key]
	if s.terms[n].joined && n-1 == s.key && s.isRival(key, i-1) {
		return true
	}
	for j := i + 1; j < at && s.places[i].clause == s.places[at].clause; j++ {
		if sameSort(&key.Token, &s.tokens[j]) && s.roles[j+1]&(comma|and) != 0 && s.isFree(j+2) {
			return true
		}
	}
	return false
}

// isReversed finds "from checking to savings" for "from savings to checking".
func (s *search) isReversed(found []int) bool {
	turned := 0
	for n, i := range found {
		if t := &s.terms[n]; i >= 0 && t.direction != 0 && s.direction(i) == t.direction^(from|to) {
			turned++
		}
	}
	if turned > 1 || turned == 1 && s.statement {
		return true
	}
	return s.swapsNames(found)
}

// swapsNames finds "Bob paid Ann" and "Ann was paid by Bob" for "Ann paid Bob".
func (s *search) swapsNames(found []int) bool {
	last := len(s.terms) - 1
	if last != 2 || slices.Contains(found, -1) || !s.terms[0].Capital || s.terms[1].name || !s.terms[last].name {
		return false
	}
	first, verb, second := min(found[0], found[last]), found[1], max(found[0], found[last])
	if verb < first || verb > second || !s.tokens[found[0]].Capital {
		return false
	}
	changesVoice := s.tokens[second-1].is("by") != (s.terms[last].preposition == "by")
	return changesVoice != (found[0] > found[last])
}
