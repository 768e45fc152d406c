package redact

import "strings"

// Things are often named after people. These are the signs that a name which
// nothing announces is a thing's.

// namesThing reports whether the words from first to last are an eponym, a program's name or an identifier.
func (s *scanner) namesThing(first, last token) bool {
	if strings.Contains(s.text[first.start:last.end], " ") {
		return false
	}
	hyphenated := first != last // implement Floyd-Warshall
	inSlug := !first.has(capital) && first == last && (s.at(first.start-1) == '-' || s.at(last.end) == '-')
	return inSlug || s.eponym(first, last) || first.has(lower) && s.humped(first) ||
		(hyphenated || first.is(software)) && s.amidTechnicalWords(first)
}

var households = strings.Fields("family household couple party wedding account estate residence")

// eponym reports whether a name is used as in "Dijkstra's algorithm" and "the Boyer-Moore search".
func (s *scanner) eponym(first, last token) bool {
	next := s.after(last)
	if s.str(next) == "s" {
		next = s.after(next)
	}
	if s.gap(s.before(first), first) == "-" {
		first = s.before(first)
	}
	coauthors := first != last && s.before(first).is(article)
	ofThing := next.word() && !next.is(person|function) && !among(s.str(next), households)
	return s.at(next.start-1) == ' ' && (next.is(invention) || coauthors && ofThing)
}

func (s *scanner) amidTechnicalWords(t token) bool {
	const reach = 12
	isTechnical := func(word token) bool { return word.is(technical) || word.is(software) && !word.is(given) }
	before, after := t, t
	for range reach {
		before, after = s.before(before), s.after(after)
		if isTechnical(before) || isTechnical(after) {
			return true
		}
	}
	return false
}

// describesThing reports whether t is "named" after a thing, as in "a class named".
func (s *scanner) describesThing(t token) bool {
	return strings.EqualFold(s.str(t), "named") && s.before(t).is(technical)
}

// brand reports whether two words are listed as a thing's name, as Calvin Klein is.
func (s *scanner) brand(first, second token) bool {
	return first.is(opens) && s.lookup(extend(first.hash, second.hash)).is(common)
}
