package redact

import "strings"

// A name counts by what its words weigh, or because the words before it announce one.

// personVerbs follow a person's name.
var personVerbs = strings.Fields(`
	said asked told wrote lives mentioned replied née complained phoned emailed who texted explained shouted thinks`)

var locatives = strings.Fields("in at near around on via")

// bareName reads a name that nothing announces.
func (s *scanner) bareName(first token) bool {
	if !s.canOpenName(first) {
		return false
	}
	n := s.nameFrom(first, false)
	if n.words == 0 || n.business || s.namesThing(first, n.last) {
		return false
	}
	if s.isName(n) {
		return s.add(Name, first.start, n.last.end)
	}
	if n.unfamiliar == n.words && first.has(capital) && (s.beforePersonVerb(n) || n.words == 2 && s.setOff(n)) {
		s.suspect(Name, first.start, n.last.end)
	}
	return false
}

func (s *scanner) canOpenName(t token) bool {
	var nameLike bool
	switch {
	case !t.word() || t.is(title):
	case t.has(capital):
		nameLike = t.is(given|surname) || s.initial(t) || s.unfamiliar(t)
	default:
		nameLike = !t.is(function) && (t.is(given) || !t.is(common) && s.caseless() && (t.publicGiven() || s.rare(t)))
	}
	if !nameLike || !s.standsAlone(t) {
		return false
	}
	previous, next := s.before(t), s.after(t)
	opensQuestion := t.is(function) && !s.initial(t) && !next.is(surname) // Will you, Can I
	inPlace := previous.is(saint) && only(s.gap(previous, t), " .-")      // San Diego
	return !opensQuestion && !inPlace && !s.brand(t, next) && !s.brand(previous, t)
}

func (s *scanner) isName(n fullName) bool {
	previous := s.before(n.first)
	switch {
	case n.certain:
		return true
	case s.data || n.words == 1 && !s.rare(n.last):
		return false
	case n.first == n.last:
		found := n.weight > 0 && s.beforePersonVerb(n) || s.nameByItself(n.first, previous)
		return found && s.inEnglish() && !s.misspelt(n.first)
	case s.beforePersonVerb(n) && (n.weight > 0 || n.unfamiliar == 2):
		return true
	}
	place := among(s.str(previous), locatives) || n.first.hash == n.last.hash // Bora Bora
	return n.weight >= enough && !place && !s.beforeCapital(n.last) && s.inEnglish()
}

// nameByItself judges one rare word.
func (s *scanner) nameByItself(t, previous token) bool {
	const shortest = 5
	thingOrPlace := s.spaced(previous, t) && (previous.is(article) || among(s.str(previous), locatives))
	inTitle := t.has(capital) && (s.afterCapital(t) || s.beforeCapital(t))
	return !thingOrPlace && !inTitle && t.size() >= shortest && !t.publicPlace() && (t.is(surname) || t.publicGiven())
}

// setOff reports whether capitalised words stand as a person's name does: with no
// article before them, and not as a part of a title or a heading.
func (s *scanner) setOff(n fullName) bool {
	previous := s.before(n.first)
	afterArticle := previous.is(article) && s.spaced(previous, n.first)
	heading := oneOf(s.at(n.last.end), ":*")
	return !afterArticle && !heading && !s.afterCapital(n.first) && !s.beforeCapital(n.last)
}

func (s *scanner) afterCapital(t token) bool {
	previous := s.before(t)
	return s.spaced(previous, t) && previous.has(capital) && !previous.is(function|person|greeting)
}

func (s *scanner) beforeCapital(t token) bool {
	next := s.after(t)
	return s.spaced(t, next) && next.titleCase()
}

func (s *scanner) beforePersonVerb(n fullName) bool {
	next := s.after(n.last)
	return s.spaced(n.last, next) && among(s.str(next), personVerbs)
}

// nameAfterLead reads the name after a title, a greeting or a word for a person.
func (s *scanner) nameAfterLead(lead token) bool {
	next := s.after(lead)
	gap := s.gap(lead, next)
	if !next.word() || s.describesThing(lead) {
		return false
	}
	if lead.is(personLead) && gap == " " && s.rareName(next) {
		return true
	}
	switch {
	case lead.is(title) && anyOf(gap, " ", ". ", "."):
		// A title that is an everyday word too, as "miss" is, needs a capital or a name-like word.
		meant := !lead.is(common) || lead.titleCase() || next.is(given|surname)
		return meant && s.announcedName(next, !lead.is(common)) || s.rareName(next)
	case lead.is(greeting) && shortGap(gap, 6, " ,\r\n"):
		return s.announcedName(next, false)
	case lead.is(person) && only(gap, " :*\"'=") && (gap != " " || next.is(given)):
		return s.announcedName(next, false)
	case lead.is(introduction) && shortGap(gap, 4, " ,:\r\n"), lead.is(person) && gap == " ":
		return s.unfamiliar(next) && s.introducedName(next)
	}
	return false
}

// rareName reads a rare word that is listed or spelled as a name, as in "tell zorvath".
func (s *scanner) rareName(first token) bool {
	if !s.rare(first) || !s.standsAlone(first) {
		return false
	}
	n := s.nameFrom(first, true)
	found := n.weight > 0 && !n.business && !s.namesThing(first, n.last) && s.inEnglish()
	return s.addIf(found && (n.words > 1 || !s.misspelt(first)), Name, first.start, n.last.end)
}

// introducedName reads unfamiliar words where a person is often named. Two of them
// are a name, and one may be a product's.
func (s *scanner) introducedName(first token) bool {
	n := s.nameFrom(first, false)
	if n.words >= 2 && n.unfamiliar == n.words && !n.business {
		return s.add(Name, first.start, n.last.end)
	}
	s.suspect(Name, first.start, n.last.end)
	return false
}

// labelledName reads the name after "my name is" or "Surname:", but not after "File name:".
func (s *scanner) labelledName(label token) bool {
	owner := s.ownerOf(label)
	ofPerson := label.is(nameLead) || label.cue() == cuePersonName || owner.is(person)
	if !ofPerson && owner.word() && !owner.is(function|filler) {
		return false
	}
	value, introduced := s.valueAfter(label)
	if introduced || label.is(nameLead) {
		return s.announcedName(value, ofPerson || value.onlyName(given)) || s.at(value.start-1) == ' ' && s.rareName(value)
	}
	return label.cue() == cuePersonName && value.titleCase() && s.announcedName(value, false)
}

// ownerOf returns the word that says whose a label is, as in "file name" and "the applicant's name".
func (s *scanner) ownerOf(label token) token {
	owner := s.before(label)
	switch {
	case !anyOf(s.gap(owner, label), " ", "_"):
		return token{}
	case s.str(owner) == "s":
		return s.before(owner)
	}
	return owner
}

// announcedName reads the name that starts with t, after words that announce
// one. When they leave no doubt, even lower case and unknown words count.
func (s *scanner) announcedName(t token, certain bool) bool {
	listed := t.is(given | surname)
	var found bool
	switch {
	case !t.word() || t.is(title) && !listed || !s.standsAlone(t):
	case certain && t.is(particle) && !t.has(capital): // van der Merwe
		next, _ := s.nextNameWord(t)
		return s.addIf(next.capitalised(), Name, t.start, s.nameFrom(next, true).last.end)
	case t.is(function | state):
		found = certain && listed && t.has(capital)
	case t.has(capital) && certain:
		found = listed || s.initial(t) || !t.is(common) && t.cue() == 0
	case t.has(capital):
		found = listed || s.initial(t) || s.unfamiliar(t) && !s.humped(t)
	default:
		found = t.onlyName(given) || certain && (listed || !s.noName(t) && t.size() > 2)
	}
	if !found {
		return false
	}
	last := s.nameFrom(t, certain || t.has(capital)).last
	if next := s.after(last); certain && last == t && s.gap(t, next) == ", " && next.is(given) && next.has(capital) {
		last = next // Stone, Summer
	}
	return s.add(Name, t.start, last.end)
}

// standsAlone reports whether t is a word of prose, and no part of a path, a host or an identifier.
func (r *reader) standsAlone(t token) bool {
	before, after := r.at(t.start-1), r.at(t.end)
	inCode := oneOf(before, "_@") || oneOf(after, "_(@") || after == '.' && isLower(r.at(t.end+1))
	inPath := !t.has(capital) && (oneOf(before, "/.=#$\\`") || oneOf(after, "/="))
	return !inCode && !inPath
}
