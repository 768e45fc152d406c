package redact

import (
	"strings"

	"goldset/internal/model/bert"
)

// The least scores at which an entity counts. Models are unsure of words in
// languages that they were not trained on, and tend to call them places.
const (
	leastName      = 0.5
	leastPlace     = 0.7
	leastLowerCase = 0.9
)

// entity weighs what the model found against what the word lists know.
func (s *scanner) entity(e bert.Entity) {
	first, last := s.trimEntity(s.from(e.Start), s.upTo(e.End))
	if !first.ok() || last.end-first.start < 2 {
		return
	}
	plain := s.ordinary(first.start, last.end)
	switch strings.ToUpper(e.Label) {
	case "PER", "PERSON":
		if e.Score < leastName || plain && !first.is(given|surname) && first == last {
			return
		}
		s.add(Name, first.start, s.nameFrom(last, false).last.end)
	case "LOC", "GPE", "LOCATION":
		before, after := s.numberBefore(first), s.numberAfter(last)
		if !plain && (before != first || after != last) {
			s.addAddress(before, after)
		} else if e.Score >= leastPlace {
			s.add(Place, first.start, last.end)
		}
	default: // without capitals, an unfamiliar full name is often taken for a firm's
		caseless := !first.has(upper) && !last.has(upper) && !s.from(0).has(upper)
		unfamiliarPair := s.after(first) == last && !s.everyday(first) && !s.everyday(last)
		if caseless && unfamiliarPair && e.Score >= leastLowerCase {
			s.add(Name, first.start, last.end)
		}
	}
}

// trimEntity drops the words at either end that cannot be a part of a name:
// greetings, titles, cues, and lower-case words beside capitalised ones.
func (s *scanner) trimEntity(first, last token) (token, token) {
	if !first.ok() || last.end < first.end {
		return token{}, token{}
	}
	cased := count(s.text[first.start:last.end]).upper > 0
	stray := func(t token) bool {
		if t.is(given|surname) && (t.has(capital) || !t.is(function)) {
			return false
		}
		return t.has(digit) || t.cue() != 0 || t.is(greeting|title) || t.is(function) && !t.has(capital) ||
			cased && t.has(lower) && !t.has(upper)
	}
	for first.ok() && first.end <= last.end && stray(first) {
		first = s.after(first)
	}
	for first.ok() && last.start > first.start && stray(last) {
		last = s.before(last)
	}
	if !first.ok() || last.end < first.end {
		return token{}, token{}
	}
	return first, last
}
