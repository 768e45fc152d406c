package meaning

import (
	"slices"
	"sort"
	"strings"
)

// search is one part of a claim being looked for in one answer.
type search struct {
	*Answer
	*part
	hits  [][]int // for each term, the tokens that match it, in order
	given []bool  // for each term, whether the question has it; read on first use
}

func (a *Answer) search(p *part) (best evidence) {
	if len(p.terms) == 0 {
		return evidence{}
	}
	s := search{Answer: a, part: p, hits: make([][]int, len(p.terms))}
	for n := range p.terms {
		for i := range a.tokens {
			if a.matches(&p.terms[n], i) {
				s.hits[n] = append(s.hits[n], i)
			}
		}
	}
	for _, at := range s.hits[p.key] {
		best = best.orBetter(s.judge(p.key, at))
		if best.outcome == asserted {
			return best
		}
	}
	return best.orBetter(s.withoutKey())
}

// matches reports whether token i is a form of a term.
func (a *Answer) matches(t *term, i int) bool {
	got := &a.tokens[i]
	switch {
	case got.Kind == Mark:
		return false
	case t.IsValue():
		return sameValue(&t.Token, got) && !isDecoy(a.tokens, i) && !a.isEndOfRange(t, i) || t.isIn(got) ||
			a.givesBareNumber(t, i)
	case (t.light || t.obtaining) && a.roles[i]&completion != 0:
		return true
	case t.Kind == Code:
		return got.Kind == Code && (got.key() == t.key() || strings.HasPrefix(got.Text, t.Text+"/"))
	case got.IsValue():
		return t.namesPartOf(got)
	case got.Kind == Code: // iPhone15
		return len(t.Text) >= 4 && strings.TrimRight(got.Text, digits) == t.Text
	case t.Kind == Glyph:
		return got.Text == t.Text
	}
	if got.IsStop() && got.Text != t.Text || a.phraseRole(i)&idiom != 0 {
		return false
	}
	if t.isUnit() && got.entry != nil && got.entry.unit == t.entry.unit || t.isUnit() && got.Text == t.Text+"ly" {
		return true
	}
	word := a.roots[i].text
	return sameWord(t.root.text, word) || a.foreign && sameForeignWord(t.Text, word) ||
		t.name && sameButForDoubling(t.Text, word) ||
		slices.ContainsFunc(t.synonyms, func(verb string) bool { return sameWord(verb, word) })
}

// givesBareNumber finds an amount whose unit goes without saying: "The total is 313." "days: 14"
func (a *Answer) givesBareNumber(t *term, i int) bool {
	if t.Kind != Amount || a.tokens[i].Kind != Number || !sameNumber(&t.Token, &a.tokens[i]) {
		return false
	}
	m := a.mentionOf(i)
	namesUnit := func(word Token) bool { return word.entry != nil && word.entry.unit == t.Unit }
	return m.before.is(be|past|colon|edge) && m.after.is(phraseEnd) &&
		(isCurrency(t.Unit) || slices.ContainsFunc(a.tokens[max(0, i-4):i], namesUnit))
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

// judge weighs the place where one of the terms stands, at token at.
func (s *search) judge(key, at int) evidence {
	found := make([]int, len(s.terms))
	for n := range s.terms {
		found[n] = s.nearest(n, at)
	}
	found[key] = at
	e := evidence{outcome: s.completeness(found, at), at: at}
	switch {
	case e.outcome == otherSubject:
		for n := range s.terms {
			if found[n] < 0 {
				e.rival = max(e.rival, s.rival(n, found))
			}
		}
	case e.outcome != asserted:
	case s.isReversed(found):
		e.outcome = otherValue
	default:
		e.outcome = s.assertion(found, at)
	}
	return e
}

// nearest returns the closest token that matches a term, or -1. It is in
// the same clause, or one of the two is an item of the list that the other leads in to.
func (s *search) nearest(n, at int) int {
	hits, best := s.hits[n], -1
	here := s.places[at]
	for _, target := range []int{at, int(here.leadIn)} {
		i := sort.SearchInts(hits, target)
		for _, hit := range hits[max(0, i-2):min(len(hits), i+2)] {
			near := s.places[hit].clause == s.places[target].clause && distance(hit, target) <= 2*reach
			if near && hit != at && (best < 0 || distance(hit, target) < distance(best, target)) {
				best = hit
			}
		}
		if best >= 0 || here.leadIn == 0 {
			break
		}
	}
	if next := sort.SearchInts(hits, at); best < 0 && next < len(hits) {
		if leadIn := s.places[hits[next]].leadIn; leadIn > 0 && s.places[leadIn].clause == here.clause {
			return hits[next]
		}
	}
	return best
}

func distance(a, b int) int { return max(a-b, b-a) }

// completeness decides whether the terms that were not found may be left out.
// Leaving a word out is often fine. Putting another in its place never is.
func (s *search) completeness(found []int, at int) outcome {
	missing, news := 0, 0
	for n := range s.terms {
		t := &s.terms[n]
		switch {
		case found[n] >= 0 && s.isDisplaced(n, found, at):
			return otherValue
		case found[n] >= 0:
		case t.linking || s.isShortenedName(n, found):
		case t.subject && s.terms[s.key].obtaining && s.roles[at]&completion != 0: // it does not say what is confirmed
			return partial
		case t.IsValue() && (s.rival(n, found) >= 0 || !t.subject && s.rivalValue(t, at) >= 0):
			return otherValue
		case s.rival(n, found) >= 0 && t.name:
			return otherValue
		case s.rival(n, found) >= 0:
			return otherSubject
		case s.isUnderstood(n) || s.isPronoun(n, at):
		case t.IsValue() || t.isUnit() || t.name && !s.isTerse():
			return partial
		default:
			missing++
		}
	}
	if !slices.Contains(found, -1) {
		return asserted
	}
	for n := range s.terms {
		if found[n] >= 0 && (s.statement || !s.isGiven(n)) {
			news++
		}
	}
	if news == 0 || missing*3 > len(s.terms) && (missing*2 > len(s.terms) || s.statement || !s.isTerse()) {
		return partial
	}
	return asserted
}

// isUnderstood reports whether a term goes without saying: the question has it, or an earlier
// sentence does, or it is the subject of "I've cancelled it".
func (s *search) isUnderstood(n int) bool {
	t := &s.terms[n]
	elsewhere := len(s.hits[n]) > 0 && (t.subject || t.IsValue())
	return t.optional || elsewhere || t.subject && !t.name && !t.IsValue() || s.isGiven(n)
}

// isPronoun reports whether the "it" of "you can return it" stands for a predicate's object.
func (s *search) isPronoun(n, predicate int) bool {
	next := tokenAt(s.tokens, predicate+1)
	return s.statement && n == s.key+1 && s.terms[n].Kind == Word && !s.terms[n].name &&
		(next.is("it") || next.is("them"))
}

// isTerse reports whether the answer is a few words of the claim and nothing else.
func (s *search) isTerse() bool {
	for i := range s.tokens {
		if i == reach || s.isFree(i) {
			return false
		}
	}
	return true
}

// isShortenedName forgives a middle name, and in answer to "who" a forename that is left out or cut short.
func (s *search) isShortenedName(n int, found []int) bool {
	first, last := n, n
	for first > 0 && s.terms[first].joined && s.terms[first-1].name {
		first--
	}
	for last+1 < len(s.terms) && s.terms[last+1].name && s.terms[last+1].joined {
		last++
	}
	if !s.terms[n].name || last == n || found[last] < 0 || !s.tokens[found[last]].Capital {
		return false
	}
	before := tokenAt(s.tokens, found[last]-1)
	if first < n && found[first] >= 0 {
		return !s.isFree(found[last]-1) || before.Text[0] == s.terms[n].Text[0]
	}
	forename := s.terms[first].Text
	return strings.Contains(strings.ToLower(s.question), "who") && (!before.Capital || !s.isFree(found[last]-1) ||
		len(before.Text) == 1 || strings.HasPrefix(forename, before.Text[:min(3, len(before.Text))]))
}

// isGiven reports whether the question has a term, so that the answer need not repeat it.
func (s *search) isGiven(n int) bool {
	if s.given == nil {
		question := Read(s.question, "")
		s.given = make([]bool, len(s.terms))
		for n := range s.terms {
			for i := range question.tokens {
				s.given[n] = s.given[n] || question.matches(&s.terms[n], i)
			}
		}
	}
	return s.given[n]
}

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
		return s.otherSubject(found[s.key])
	}
	return -1
}

// isRival wants a name for a name, a value for a value, and a word for a word.
func (s *search) isRival(t *term, i int) bool {
	if !s.isFree(i) {
		return false
	}
	got := &s.tokens[i]
	switch {
	case t.IsValue():
		return sameSort(&t.Token, got)
	case t.name:
		isInitial := len(got.Text) == 1 && got.Text[0] == t.Text[0] || len(t.Text) == 1
		return (got.Capital || got.Kind == Code) && !isInitial && !strings.HasPrefix(t.Text, got.Text) &&
			!strings.HasPrefix(got.Text, t.Text)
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
	if s.isCommonNoun(before) && !s.isVerb(before) {
		return before
	}
	after := predicate + 1
	for after < len(s.tokens) && s.tokens[after].IsStop() && s.roles[after]&(filler|your) != 0 {
		after++
	}
	if s.isCommonNoun(after) && !s.tokens[predicate].IsValue() && !strings.HasSuffix(s.tokens[after].Text, "ing") {
		return after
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
	return !isName && !strings.HasSuffix(t.Text, "ed")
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
	for i := max(0, at-reach); i < min(len(s.tokens), at+reach); i++ {
		if s.places[i].clause == s.places[at].clause && sameSort(&t.Token, &s.tokens[i]) && s.isFree(i) {
			return i
		}
	}
	return -1
}

// isDisplaced reports whether a term that was found goes with something else than in the claim:
// a number with another noun, or a noun with another number.
func (s *search) isDisplaced(n int, found []int, at int) bool {
	t, i := &s.terms[n], found[n]
	if t.IsValue() {
		bound := s.bound(i)
		c := s.mentionOf(i).before.skip(filler)
		strict := c.is(comparison) && !s.tokens[c.at].is("over")
		got := &s.tokens[i]
		otherVersion := t.joined && t.Kind == Number && strings.Contains(t.Text, ".") && got.End-got.Start != t.End-t.Start
		return t.bound != 0 && bound != 0 && t.bound != bound || t.bound == 0 && strict || otherVersion // 3.1 is not 3.10
	}
	if t.joined && found[n-1] >= 0 && t.Kind == Glyph && len(s.terms) <= 3 { // one word
		return found[n-1] != i-1
	}
	if t.joined && found[n-1] >= 0 && t.name && s.terms[n-1].name && !s.statement { // one name
		return distance(found[n-1], i) > 4
	}
	if t.subject && n+1 == s.key && i > at && s.mentionOf(i).before.skip(filler|your).is(from|preposition) &&
		!s.terms[s.key].IsValue() { // the photos were deleted from your account
		return s.otherSubject(at) >= 0
	}
	key := &s.terms[s.key]
	if !key.IsValue() || t.name || found[s.key] != at || s.places[i].clause != s.places[at].clause {
		return false
	}
	if t.joined && n-1 == s.key && s.isRival(key, i-1) { // 3 tickets
		return true
	}
	for j := i + 1; j < at; j++ { // the fee is $10, shipping $5
		if sameSort(&key.Token, &s.tokens[j]) && s.roles[j+1]&(comma|and) != 0 && s.isFree(j+2) {
			return true
		}
	}
	return false
}

// isReversed finds "from checking to savings" for "from savings to checking", and "Bob paid Ann" for "Ann paid Bob".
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
	k := s.key
	if !s.statement || k == 0 || k+1 == len(s.terms) || !s.terms[k+1].joined || !s.terms[k+1].name {
		return false
	}
	return found[k+1] >= 0 && found[k] == found[k+1]+1 && found[k-1] == found[k]+1
}

// assertion decides whether the answer stands behind the terms that were found.
func (s *search) assertion(found []int, at int) outcome {
	negative := s.isDenied(at, s.statement) != s.roots[at].negated
	if s.statement && s.tokens[at].Kind == Word && !isPastForm(s.tokens[at].Text) {
		negative = negative || s.eventIsDenied(at)
	}
	for n, i := range found {
		t := &s.terms[n]
		if i < 0 || i == at {
			continue
		}
		m := s.mentionOf(i)
		negative = negative || t.root.negated != s.roots[i].negated && !s.negative || m.passedOver() ||
			s.negatedFromBefore(m, i) || m.before.skip(light).is(noLonger) ||
			s.statement && (m.deniedAfter() || m.failed())
		if s.negative && !s.statement {
			negative = negative || s.isDenied(i, false)
		}
	}
	mood := s.mood(s.mentionOf(at), at, s.statement)
	switch {
	case mood != Stated && mood != s.stance:
		return outcomeOfMood[mood]
	case negative != s.negative:
		return denied
	case negative || !s.statement:
		return asserted
	case s.isOnlyProspect(at, s.aspect) && !s.tokens[at].IsValue():
		return notYet
	case s.aspect == ongoing && !s.isOngoing(at), s.aspect == done && (!s.isDone(at, s.habit) || s.isRule(found, at)):
		return unfinished
	}
	return asserted
}

// eventIsDenied: "The [cancellation] could not be completed."
func (s *search) eventIsDenied(noun int) bool {
	c := s.mentionOf(noun).after.seek(completion, clauseEnd)
	return c.found() && s.isDenied(c.at, true)
}

// isRule tells "Refunds are issued within a week" from "the refund is issued".
func (s *search) isRule(found []int, at int) bool {
	if s.key == 0 || s.habit || found[s.key-1] < 0 || !tokenAt(s.tokens, at-1).is("are") {
		return false
	}
	noun := found[s.key-1]
	return s.tokens[noun].Text == s.terms[s.key-1].Text+"s" && !s.isNoun(noun)
}

// withoutKey weighs an answer that lacks the key term, or denies it.
func (s *search) withoutKey() (best evidence) {
	key := &s.terms[s.key]
	if key.light && s.key > 0 { // "I've refunded you" says that the refund was made
		for _, at := range s.hits[s.key-1] {
			if isPastForm(s.tokens[at].Text) || s.negative || s.isDenied(at, true) {
				best = best.orBetter(s.judgeAsVerb(at))
			}
		}
	}
	if key.IsValue() && len(s.hits[s.key]) == 0 {
		for i := range s.tokens {
			if sameSort(&key.Token, &s.tokens[i]) {
				return evidence{outcome: otherValue, at: i}
			}
		}
	}
	for n := range s.terms {
		if s.statement || key.IsValue() || n == s.key {
			continue
		}
		for _, at := range s.hits[n] {
			best = best.orBetter(s.judge(n, at))
		}
	}
	return best
}

// judgeAsVerb takes the claim's subject for its predicate.
func (s *search) judgeAsVerb(at int) evidence {
	p := *s.part
	p.terms, p.key = slices.Delete(slices.Clone(p.terms), s.key, s.key+1), s.key-1
	verb := search{Answer: s.Answer, part: &p, hits: slices.Delete(slices.Clone(s.hits), s.key, s.key+1)}
	return verb.judge(p.key, at)
}
