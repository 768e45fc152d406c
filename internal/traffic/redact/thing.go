package redact

import "strings"

// Things are often named after people. These are the signs that a name which
// nothing announces is a thing's.

// namesThing reports whether text[first.start:end] is an eponym, a program's name or an identifier.
func (s *scanner) namesThing(first token, end int) bool {
	name := s.text[first.start:end]
	hyphenated := strings.Contains(name, "-") && !strings.Contains(name, " ") // implement Floyd-Warshall
	oneWord := first.end == end
	return s.eponym(first, end) || oneWord && s.humped(first) ||
		(hyphenated || oneWord && first.is(software)) && s.amidTechnicalWords(first)
}

// eponym reports whether a name is used as in "Dijkstra's algorithm" and "the Boyer-Moore search".
func (s *scanner) eponym(first token, end int) bool {
	last := s.upTo(end)
	next := s.after(last)
	if s.gap(last, next) == "'" && s.str(next) == "s" {
		last, next = next, s.after(next)
	}
	if !s.spaced(last, next) || !next.word() {
		return false
	}
	if strings.Contains(s.text[first.start:end], " ") {
		return false
	}
	for n := 0; n < 3 && s.gap(s.before(first), first) == "-"; n++ {
		first = s.before(first)
	}
	coauthors := strings.Contains(s.text[first.start:end], "-") && !first.onlyName(given)
	ofThing := !next.is(person|function) && next.cue() == 0 && !among(s.str(next), households)
	return next.is(invention) || coauthors && ofThing && among(s.str(s.before(first)), []string{"the", "a", "an"})
}

var households = strings.Fields("family household couple party wedding account estate residence")

func (s *scanner) amidTechnicalWords(t token) bool {
	const reach = 12
	isTechnical := func(word token) bool {
		return word.is(technical) || word.is(software) && !word.is(given) && word.hash != t.hash
	}
	for before, after, n := t, t, 0; n < reach; n++ {
		before, after = s.before(before), s.after(after)
		if isTechnical(before) || isTechnical(after) {
			return true
		}
	}
	return false
}

// humped reports whether a word has a capital inside, as TypeName has and McAdam has not by custom.
func (s *scanner) humped(t token) bool {
	word := s.str(t)
	if !t.has(lower) || t.has(foreign) || t.is(given|surname) {
		return false
	}
	inner := strings.IndexFunc(word[1:], func(c rune) bool { return isUpper(byte(c)) })
	return inner >= 0 && !anyOf(word[:inner+1], "Mc", "Mac", "De", "Di", "Da", "La", "Le", "Van", "O")
}

// describesThing reports whether t is "named" after a thing, as in "a class named".
func (s *scanner) describesThing(t token) bool {
	isNamed := t.is(greeting) && strings.EqualFold(s.str(t), "named")
	return isNamed && s.spaced(s.before(t), t) && s.before(t).is(technical)
}
