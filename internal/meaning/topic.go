package meaning

import (
	"iter"
	"slices"
)

// The heuristics in this file read an answer in the light of its question.

// otherAnswer returns a value that answers the question better than the one at token at; or -1.
// To "What is my copay for a specialist?" it is the $60 of "A specialist has a $60 copay. Primary care is [$40]."
func (s *search) otherAnswer(at int) int {
	if s.closest == nil {
		s.closest = new(s.closestValue())
	}
	other := *s.closest
	if other < 0 || s.places[other].clause == s.places[at].clause {
		return -1
	}
	own, others := s.echoes(at), s.echoes(other)
	leads := other < at && others >= own
	isLabelled := s.mentionOf(at).before.over(colon).is(content) || s.places[at].leadIn != 0 // US: [$85]
	enough := max(1, min(2, s.asked().contentWords()))
	isOffTopic := own == 0 && others >= enough && s.namesSomethingElse(at)
	if leads || isLabelled && others > own || isOffTopic {
		return other
	}
	return -1
}

// namesSomethingElse reports whether a value's clause has a word of its own: "You have [30 days] for exchanges."
func (s *search) namesSomethingElse(at int) bool {
	for i := range s.clauseAround(at) {
		if s.isFree(i) {
			return true
		}
	}
	return false
}

// clauseAround yields the tokens within reach of token at that are in its clause.
func (a *Answer) clauseAround(at int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := max(0, at-reach); i < min(len(a.tokens), at+reach); i++ {
			if a.places[i].clause == a.places[at].clause && !yield(i) {
				return
			}
		}
	}
}

// closestValue returns the first of the stated values of the key's sort whose clause has most of the question; or -1.
// It leaves dates alone, of which a right answer often has several about one thing.
func (s *search) closestValue() int {
	key := &s.terms[s.key]
	if s.statement || s.question == "" || !key.IsValue() && key.Kind != Code || key.isPeriod() {
		return -1
	}
	closest, most := -1, -1
	for i := range s.tokens {
		t := &s.tokens[i]
		alike := sameSort(&key.Token, t) && !t.isArticle()
		if !alike || s.isInQuestion(i) || s.isDenied(i, false) || s.mood(s.mentionOf(i), i, false) != Stated {
			continue
		}
		if echoes := s.echoes(i); echoes > most {
			closest, most = i, echoes
		}
	}
	if closest >= 0 && !s.isFree(closest) {
		return -1
	}
	return closest
}

// isSetAside reports whether a bare phrase is named only to rule it out: "[SAVE15] has expired."
// "[Payroll] doesn't take such queries." "The old [guest network] is slow." "It is 3%, down from [4%]."
func (s *search) isSetAside(found []int) bool {
	first := slices.IndexFunc(found, func(i int) bool { return i >= 0 })
	m := s.mention(span{found[first], slices.Max(found) + 1})
	verb := m.after.skip(filler | be | past | now)
	if s.terms[s.key].IsValue() { // the [15%] discount has expired
		verb = m.after.maybe(content).skip(filler | be | past | now)
	}
	isSubject := m.before.skip(filler | formerly).is(edge | but)
	return isSubject && (verb.over(ended).is(phraseEnd|preposition) || verb.is(negation)) ||
		m.before.over(formerly).is(filler|your) || m.before.over(from).over(changed).is(comma|opening)
}

// isUsersTerm reports whether a word that stands in a term's place is the user's own word for it: the
// question lacks the term, as "vacation request" lacks "time-off", or joins the two, as in "booking QX7L2M".
func (s *search) isUsersTerm(i int, t *term) bool {
	if !s.isInQuestion(i) {
		return false
	}
	asked, word := s.asked(), s.termAt(i)
	for j := range asked.tokens {
		if asked.matches(word, j) && asked.holds(span{max(0, j-1), min(len(asked.tokens), j+2)}, t) {
			return true
		}
	}
	return t.Kind == Word && !t.name && !asked.has(t)
}

// echoes counts the words of the question in the clause of token at.
func (a *Answer) echoes(at int) int {
	var words []string
	for i := range a.clauseAround(at) {
		if a.isContent(i) && !slices.Contains(words, a.roots[i].text) && a.isInQuestion(i) {
			words = append(words, a.roots[i].text)
		}
	}
	return len(words)
}

func (a *Answer) contentWords() (words int) {
	for i := range min(len(a.tokens), reach) {
		if a.isContent(i) {
			words++
		}
	}
	return words
}

// isInQuestion reports whether the question has a form of token i.
func (a *Answer) isInQuestion(i int) bool { return a.asked().stems()[a.tokens[i].Stem()] }

func stemsOf(tokens []Token) map[string]bool {
	stems := make(map[string]bool, len(tokens))
	for _, t := range tokens {
		stems[t.Stem()] = true
	}
	return stems
}

func (a *Answer) termAt(i int) *term { return &term{Token: a.tokens[i], root: a.roots[i]} }

func (a *Answer) has(t *term) bool { return a.holds(span{0, len(a.tokens)}, t) }
