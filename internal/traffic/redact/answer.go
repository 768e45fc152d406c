package redact

import "strings"

// A bare "03/14/1985" is a birth date when the message before it asked for one.

// longestAnswer is the most bytes of a message that is read as an answer. A longer one has cues of its own.
const longestAnswer = 160

// question is what a text speaks of at its end.
type question struct {
	cues  cueSet
	login bool // anywhere, it speaks of passwords or of logging in
}

// noteAsked adds a cue to those that stand close before it, as in "your name and date of birth".
// A sentence about an order's number ends such a list.
func (s *scanner) noteAsked(t token) {
	asked := t.cue()
	far := s.words-s.label.word > nearWords
	if far || asked == cueKeep && s.label.stale && !strings.Contains(s.text[s.label.end:t.start], "\n") {
		s.asks.cues = 0
	}
	if asked == cueName || asked == cueAddress { // things have those too
		owner := s.before(t)
		if !owner.is(addressee) && !s.before(owner).is(addressee) {
			return
		}
	}
	if asked == cueName {
		asked = cuePersonName
	}
	s.asks.cues |= cues(asked)
	s.asks.login = s.asks.login || cues(cueLogin, cueUser, cuePassword).has(asked)
}

// asked returns what the scanned text asks its reader for.
func (s *scanner) asked() cueSet {
	if !s.seen.is(addressee) || s.words-s.label.word > farWords {
		return 0
	}
	return s.asks.cues &^ cues(cueKeep, cueStreet, cueLogin, cuePass, cueKey)
}

// answer reads each phrase of a short text as the value of what was asked for.
// Words such as "sure, it's" and "and" part the phrases.
func (s *scanner) answer(asked cueSet) {
	for first := s.from(0); first.ok(); {
		last := first
		if s.partsAnswer(first) {
			first = s.next(last)
			continue
		}
		for next := s.after(last); next.ok() && !s.partsAnswer(next) && s.joinsAnswer(last, next); next = s.after(last) {
			last = next
		}
		if end := s.dateEnd(first); end > 0 && (asked.has(cueBirth) || end > first.end) {
			last = s.upTo(end)
			s.addIf(asked.has(cueBirth), BirthDate, first.start, end)
		} else if s.mayAnswer(first, last) {
			s.answerWith(asked&^cues(cueBirth), first, last)
		}
		first = s.next(last)
	}
}

func (s *scanner) answerWith(asked cueSet, first, last token) {
	for key := range cue(len(cueTable)) {
		switch {
		case !asked.has(key):
		case key == cueAddress && s.ordinary(s.after(first).start, last.end) && !last.is(street|weakStreet): // 2 items
		case key == cuePassword:
			c := s.chunk(first.start, true, false)
			s.addIf(c.end >= last.end && s.isCredential(key, c, true), Password, c.start, c.end)
		default:
			s.labelled(key, first.start, last.end)
		}
	}
}

func (s *scanner) partsAnswer(t token) bool {
	name := t.is(given|surname) && t.has(capital) && s.after(t).titleCase() // Will Smith
	listItem := t.numeric() && t.size() == 1 && oneOf(s.at(t.end), ".)") && s.at(t.end+1) == ' '
	return listItem || t.is(function|filler|state|greeting|title) && !name && !s.tied(t)
}

func (s *scanner) joinsAnswer(t, next token) bool {
	gap := s.gap(t, next)
	return gap == " " || !strings.ContainsAny(gap, " ,\n")
}

// mayAnswer reports whether a phrase holds a number that is no quantity, or opens and ends as a name does.
func (s *scanner) mayAnswer(first, last token) bool {
	if count(s.text[first.start:last.end]).digits > 0 {
		return (first.has(digit) || last.has(digit)) && !s.quantity(first.start, first.end)
	}
	nameLike := func(t token) bool { return t.is(given|surname) || !s.noName(t) && !s.misspelt(t) }
	return s.closes(last) && nameLike(first) && nameLike(last)
}
