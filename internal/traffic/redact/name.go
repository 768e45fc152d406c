package redact

import (
	"strings"
	"unicode/utf8"
)

// Endings that mark a capitalised word as a surname, and endings that mark a
// word which the lists lack as an everyday one.
var (
	surnameEndings = []string{
		"sson", "dóttir", "ová", "ov", "ova", "ev", "eva", "enko", "chuk", "ski", "ska", "sky", "cki", "cka", "wicz", "czyk",
		"ovic", "evic", "ić", "vich", "escu", "eanu", "poulos", "akis", "idis", "oğlu", "oglu", "shvili", "dze", "yan", "nen",
		"sen", "mann", "ström", "qvist", "gren", "lund", "stein", "meier", "meyer", "elli", "etti", "ucci", "moto", "mura",
		"ов", "ова", "ев", "ева", "ин", "ина", "ский", "ская", "енко", "ович", "овна", "евич", "евна",
	}
	everydayEndings = []string{
		"tion", "tions", "sion", "ment", "ments", "ing", "ings", "ed", "ly", "ity", "ities", "ness", "able", "ible", "ive", "ous", "ful", "less",
		"ance", "ence", "ency", "ship", "ism", "ist", "ists", "ical", "ional", "ology", "ics", "ware", "ure", "ures", "ize", "ory", "ers", "ors",
		"ung", "ungen", "heit", "keit", "schaft", "nummer", "daten", "lich", "ción", "ciones", "idad", "zione", "zioni", "ité", "ção", "atie", "heid",
	}
)

// endsIn reports whether a word is a stem of at least three bytes and one of the endings.
func endsIn(word string, endings []string) bool {
	last := word[len(word)-1]
	for _, ending := range endings {
		if ending[len(ending)-1] == last && len(word) >= len(ending)+3 && strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// everyday reports whether t is known as an ordinary word, or looks like one.
func (r *reader) everyday(t token) bool {
	if t.is(common) || t.cue != 0 || !t.ok() {
		return true
	}
	word := r.str(t)
	if t.is(given|surname) || t.has(digit) {
		return false
	}
	stem := reader{r.lexicon, strings.TrimSuffix(word, "s")}
	return endsIn(word, everydayEndings) || len(stem.text) > 3 && len(stem.text) < len(word) && stem.lex(0).is(common)
}

// ordinary reports whether text[start:end] is made of everyday words alone.
func (r *reader) ordinary(start, end int) bool {
	for t := r.from(start); t.ok() && t.start < end; t = r.after(t) {
		if !r.everyday(t) {
			return false
		}
	}
	return true
}

// name is called at each word that may be a name or announce one.
func (s *scanner) name(t token) {
	if (t.has(capital) || t.is(given)) && s.listedName(t) {
		return
	}
	if !t.is(nameLead|title|greeting|person|introduction) && cueKinds[t.cue] != Name && (t.is(common) || !t.has(capital)) {
		return
	}
	next := s.after(t)
	gap := s.gap(t, next)
	switch {
	case t.is(nameLead) || t.cue == cuePersonName || t.cue == cueName:
		s.labelledName(t)
	case t.is(title) && (gap == " " || gap == ". " || gap == "."):
		if t.has(capital) && t.has(lower) && (gap == " " || t.size() <= 4) || next.is(surname|given) || !t.is(common) {
			s.announcedName(next, !t.is(common))
		}
	case t.is(introduction) && len(gap) <= 4 && only(gap, " ,:\r\n") && next.titleCase() && !s.everyday(next):
		s.likelyName(next)
	case t.is(greeting) && len(gap) <= 6 && only(gap, " ,\r\n"):
		s.announcedName(next, false)
	case t.is(person) && only(gap, " :*\"'=") && (gap != " " || next.is(given)):
		s.announcedName(next, false)
	case t.is(person) && gap == " " && next.titleCase() && !s.everyday(next):
		s.likelyName(next)
	case t.titleCase() && gap == " " && among(s.str(next), personVerbs) && !s.everyday(t):
		s.suspect(Name, t.start, t.end)
	}
}

var personVerbs = []string{"said", "asked", "told", "wrote", "lives", "mentioned", "replied", "née", "complained", "phoned", "emailed", "who"}

// likelyName reads unfamiliar words where a person is often named. Two of them
// are a name, and one may be a product's.
func (s *scanner) likelyName(t token) {
	if n := s.nameFrom(t); n.words >= 2 && n.unknown == n.words && !n.business {
		s.add(Name, t.start, n.end)
	} else {
		s.suspect(Name, t.start, n.end)
	}
}

// labelledName reads the name after "my name is" or "Surname:", but not after "File name:".
func (s *scanner) labelledName(label token) {
	owner := s.before(label)
	if gap := s.gap(owner, label); gap != " " && gap != "_" {
		owner = token{}
	}
	if s.str(owner) == "s" && s.before(owner).is(person) { // the applicant's name
		owner = s.before(owner)
	}
	certain := label.is(nameLead) || label.cue == cuePersonName || owner.is(person)
	if !certain && owner.word() && !owner.is(function|filler) {
		return
	}
	if value, introduced := s.valueAfter(label); introduced || label.is(nameLead) || label.cue == cuePersonName && value.titleCase() {
		s.announcedName(value, certain && (introduced || label.is(nameLead)) || value.is(given) && !value.is(common))
	}
}

// announcedName reads the name that starts with t, after words that announce
// one. When they leave no doubt, even lower case and unknown words count.
func (s *scanner) announcedName(t token, certain bool) {
	listed := t.is(given | surname)
	switch {
	case !t.word() || t.is(title) && !listed || !s.standsAlone(t):
	case certain && t.is(particle) && !t.has(capital) && s.nameFrom(t).words > 0: // van der Merwe
		s.add(Name, t.start, s.nameFrom(t).end)
	case t.is(function|state) && (!listed || !t.has(capital) || !certain):
	case t.has(capital) && (listed || !s.everyday(t) && (certain || t.has(lower)) || s.initial(t)),
		t.has(capital) && certain && !t.is(common) && t.cue == 0:
		s.add(Name, t.start, s.announcedEnd(t))
	case certain && (listed || !s.everyday(t) && t.size() > 2) || t.is(given) && !t.is(common):
		s.add(Name, t.start, s.lowerNameEnd(t, certain))
	}
}

// announcedEnd returns the end of an announced name, whose surname may end as
// everyday words do: Rønning, Assunção.
func (s *scanner) announcedEnd(t token) int {
	n := s.nameFrom(t)
	next := s.from(n.end)
	if n.words == 1 && next.start == n.end+1 && s.at(n.end) == ' ' && next.titleCase() && !next.is(common) && next.cue == 0 && s.endsClause(next.end) {
		return next.end
	}
	return n.end
}

// standsAlone reports whether t is a word of prose, and no part of a path, a host or an identifier.
func (s *scanner) standsAlone(t token) bool {
	before, after := s.at(t.start-1), s.at(t.end)
	return before != '_' && after != '_' && after != '(' && (after != '.' || !isLower(s.at(t.end+1))) &&
		(t.has(capital) || !oneOf(before, "/.-=#$\\`") && !oneOf(after, "/-="))
}

func (s *scanner) initial(t token) bool {
	return t.capitalised() && t.size() <= 2 && utf8.RuneCountInString(s.str(t)) == 1 && (s.at(t.end) == '.' || s.str(t) != "I" && s.str(t) != "A")
}

// lowerNameEnd returns the end of a name in lower case that starts with t.
func (s *scanner) lowerNameEnd(t token, certain bool) int {
	end := t.end
	for range 4 {
		next := s.after(t)
		if gap := s.gap(t, next); gap != " " && gap != "-" && (gap != ". " || t.size() > 1) || !next.word() {
			break
		}
		closes := s.endsClause(next.end) || s.after(next).is(function)
		switch {
		case next.is(surname|given) && !next.is(function) && (!next.is(common) || next.is(surname) && (closes || !t.is(common))),
			!s.everyday(next) && next.size() > 2 && (certain && closes && end == t.end && (t.is(given) || !t.is(surname)) || endsIn(s.str(next), surnameEndings)):
			end = next.end
		case !next.is(particle) && (next.size() > 1 || next.is(function)):
			return end
		}
		t = next
	}
	return end
}
