package redact

import (
	"slices"
	"strings"
)

// The lexicon knows a few thousand names. This file finds others among the rare
// words of an English text, by the public lists, by their spelling and by the words around them.

// How much a rare word speaks for a name.
const (
	bySpelling = 1
	byList     = 2
	enough     = 3 // for several words that nothing announces
)

// rareName reads the name that starts with a rare word, or with a given name before one.
func (s *scanner) rareName(first token) bool {
	if first.start < s.done || !s.canOpenRareName(first) {
		return false
	}
	last, weight := s.rareWords(first)
	previous, next := s.before(first), s.after(last)
	business := s.spaced(last, next) && next.is(firm) || s.brand(first, s.after(first))
	var found bool
	switch {
	case weight == 0 || business || previous.is(saint) || last == first && !s.rare(first):
	case s.announcesPerson(previous, first) || s.spaced(last, next) && among(s.str(next), personVerbs):
		found = true
	case last != first:
		inTitle := first.has(capital) && (s.spaced(last, next) && next.titleCase() || among(s.str(previous), locatives))
		found = weight >= enough && !inTitle && first.hash != last.hash // Bora Bora
	default:
		found = s.nameByItself(first, previous)
	}
	found = found && !s.namesThing(first, last.end) && (last != first || !s.misspelt(first))
	return s.addIf(found && s.inEnglish(), Name, first.start, last.end)
}

// rareNameAfter reads the lower-case name after a word such as "tell".
func (s *scanner) rareNameAfter(lead token) bool {
	if !lead.is(personLead | title) {
		return false
	}
	name := s.after(lead)
	return !name.has(capital) && s.announcesPerson(lead, name) && s.rareName(name)
}

// uncommon reports whether the lexicon leaves it open that a word is a name.
func (t token) uncommon() bool {
	return (!t.is(common) || t.is(given)) && !t.is(function) && t.word() && t.size() >= 3 && t.cue() == 0
}

func (s *scanner) canOpenRareName(t token) bool {
	return t.uncommon() && (t.is(given) || t.publicGiven() || s.rare(t)) && s.standsAlone(t) && s.at(t.start-1) != '@'
}

// weightOf returns how much a rare word speaks for a name.
func (s *scanner) weightOf(t token, opens bool) int {
	isGiven, isSurname := t.is(given) || t.publicGiven(), t.is(surname) || t.publicSurname()
	switch {
	case isGiven, isSurname && !opens, !opens && endsIn(s.str(t), surnameEndings):
		return byList
	case t.publicPlace():
		return 0
	case isSurname || spelledLikeName(s.str(t)):
		return bySpelling
	}
	return 0
}

// rareWords reads on from the first word of a name, over initials and particles, and weighs what it has read.
func (s *scanner) rareWords(first token) (last token, weight int) {
	last, weight = first, bySpelling // an ambiguous given name, as "frank" is
	if s.rare(first) {
		weight = s.weightOf(first, true)
	}
	for range 3 {
		next, initial := s.nextNameWord(last)
		switch {
		case s.rare(next) && s.weightOf(next, false) == byList:
			weight = max(weight, bySpelling) + byList
		case s.rare(next):
			weight += s.weightOf(next, false)
		case last == first && weight >= byList && s.ordinarySurname(next):
			weight += bySpelling
		default:
			return last, weight
		}
		if initial || last.has(foreign) || next.has(foreign) { // English words have no accents
			weight += bySpelling
		}
		last = next
	}
	return last, weight
}

// misspelt reports whether a lower-case word is a common one with a letter added, dropped or swapped.
func (s *scanner) misspelt(t token) bool {
	word := s.str(t)
	if t.shape() != lower || t.is(given|surname) {
		return false
	}
	isCommon := func(word string) bool {
		e := s.lookup(wordHash(word))
		return len(word) > 3 && (e.is(common) && !e.is(given|surname) || e.cue() != 0)
	}
	for i := range len(word) + 1 {
		head, tail := word[:i], word[i:]
		if len(tail) > 0 && isCommon(head+tail[1:]) || len(tail) > 1 && isCommon(head+tail[1:2]+tail[:1]+tail[2:]) {
			return true
		}
		for c := 'a'; c <= 'z'; c++ {
			if isCommon(head + string(c) + tail) {
				return true
			}
		}
	}
	return false
}

// nextNameWord returns the word that would continue a name after t, and whether an initial stands before it.
func (s *scanner) nextNameWord(t token) (next token, initial bool) {
	next = s.after(t)
	if !anyOf(s.gap(t, next), " ", "-") {
		return token{}, false
	}
	isWord := anyOf(s.str(next), "a", "i", "A", "I") && s.at(next.end) != '.' && !s.after(next).onlyName(surname)
	oneLetter := next.word() && next.size() == 1 && !isWord
	if oneLetter || next.is(particle) && !next.is(link) && s.str(next) != "do" {
		beyond := s.after(next)
		if gap := s.gap(next, beyond); gap == " " || oneLetter && anyOf(gap, ". ", "'") {
			next, initial = beyond, oneLetter
		}
	}
	if !s.standsAlone(next) && s.at(next.start-1) != '-' || next.has(capital) != t.has(capital) || s.at(next.end) == '@' {
		return token{}, false
	}
	return next, initial
}

// ordinarySurname reports whether an English word after a given name is a surname, as in "tomomi sparks, …".
func (s *scanner) ordinarySurname(t token) bool {
	if !t.is(surname) && !t.publicSurname() || t.is(function|street|weakStreet|firm) || t.cue() != 0 {
		return false
	}
	if t.has(capital) {
		return t.is(surname) || !t.is(common)
	}
	next := s.after(t)
	closes := s.endsClause(t.end) || next.is(function) || among(s.str(next), personVerbs)
	return closes && (t.is(surname) || !t.is(common))
}

// announcesPerson reports whether a word such as "tell" or "Dr." stands before t.
func (s *scanner) announcesPerson(word, t token) bool {
	gap := s.gap(word, t)
	label := word.cue() == cueName && strings.HasPrefix(gap, ":") && only(gap, ": ") && !s.ownerOf(word).ok()
	return label || word.is(personLead) && gap == " " || word.is(title) && anyOf(gap, " ", ". ")
}

// nameByItself judges one rare word that nothing announces.
func (s *scanner) nameByItself(t, previous token) bool {
	thingOrPlace := s.spaced(previous, t) && (previous.is(article) || among(s.str(previous), locatives))
	inTitle := t.has(capital) && (s.spaced(previous, t) && previous.has(capital) && !previous.is(function) ||
		s.spaced(t, s.after(t)) && s.after(t).has(capital))
	if thingOrPlace || inTitle || t.size() < 5 || t.publicPlace() {
		return false
	}
	return t.is(surname) || t.publicGiven()
}

var locatives = strings.Fields("in at near around on via")

// inEnglish reports whether most of the text's words are English. In another language every word is rare.
func (s *scanner) inEnglish() bool {
	const sample = 200
	if s.language == unjudged {
		known, words, foreign := 0, 0, 0
		for t := range s.tokens() {
			switch {
			case !t.word() || t.size() < 2:
				continue
			case !t.is(function) && (t.is(given|surname) || t.publicName() || t.publicPlace()):
				continue
			case s.english(t) || t.size() == 2 && among(s.str(t), shortEnglishWords):
				known++
			case t.is(function) && !among(s.str(t), shortEnglishWords):
				foreign++
			}
			words++
			if words == sample {
				break
			}
		}
		s.language = no
		if 2*known >= words && 4*foreign <= known {
			s.language = yes
		}
	}
	return s.language == yes
}

var shortEnglishWords = strings.Fields(`
	am an as at be by do go he hi if in is it me my no of ok on or so to up us we ll re ve im ive dont cant
	doesn didn isn aren wasn`)

// namesWithoutCapitals tries each word of a caseless text that no detector has taken.
func (s *scanner) namesWithoutCapitals() {
	taken := slices.DeleteFunc(slices.Clone(s.spans), func(sp span) bool { return sp.doubtful })
	slices.SortFunc(taken, func(a, b span) int { return a.Start - b.Start })
	s.done = 0
	for _, t := range s.uncommon {
		for ; len(taken) > 0 && taken[0].Start <= t.start; taken = taken[1:] {
			s.done = max(s.done, taken[0].End)
		}
		s.rareName(t)
	}
}

// growNames has each name take in the rare words and the surname that follow it.
func (s *scanner) growNames() {
	for i := range s.spans {
		sp := &s.spans[i]
		last := s.upTo(sp.End)
		if sp.Kind != Name || sp.doubtful || last.end != sp.End || !last.word() {
			continue
		}
		for range 2 {
			next, initial := s.nextNameWord(last)
			oneWord := last.start == sp.Start
			grows := s.rare(next) && (initial || s.weightOf(next, false) > 0) || oneWord && s.ordinarySurname(next)
			if !grows || !s.inEnglish() {
				break
			}
			last, sp.End = next, next.end
		}
	}
}
