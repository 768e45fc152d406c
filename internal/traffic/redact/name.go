package redact

import (
	"strings"
	"unicode/utf8"
)

// Endings that mark a capitalised word as a surname, and endings that mark a
// word which the lists lack as an everyday one.
var (
	sureSurnameEndings = []string{"sson", "dóttir", "ová"}
	surnameEndings     = strings.Fields(`
		sson dóttir ová ov ova ev eva enko chuk ski ska sky cki cka wicz czyk ovic evic ić vich escu eanu poulos akis
		idis oğlu oglu shvili dze yan nen sen mann ström qvist gren lund stein meier meyer elli etti ucci moto mura
		ов ова ев ева ин ина ский ская енко ович овна евич евна`)
	everydayEndings = strings.Fields(`
		tion tions sion ment ments ing ings ed ly ity ities ness able ible ive ous ful less ance ence ency ship ism ist
		ists ical ional ology ics ware ure ures ize ory ers ors ung ungen heit keit schaft nummer daten lich ción ciones
		idad zione zioni ité ção atie heid`)
)

// personVerbs follow a person's name.
var personVerbs = strings.Fields(`
	said asked told wrote lives mentioned replied née complained phoned emailed who texted explained shouted thinks`)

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
	if t.is(common) || t.cue() != 0 || !t.ok() {
		return true
	}
	if t.is(given|surname) || t.has(digit) {
		return false
	}
	singular, plural := strings.CutSuffix(r.str(t), "s")
	return endsIn(r.str(t), everydayEndings) || plural && len(singular) > 3 && r.word(singular).is(common)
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

// noName reports whether t is an everyday word, or an English one that nobody is named.
func (r *reader) noName(t token) bool {
	return r.everyday(t) || !t.is(given|surname) && r.english(t) && !t.publicName()
}

// onlyName reports whether t is listed as a name of one of the roles, and as nothing else.
func (t token) onlyName(roles role) bool { return t.is(roles) && !t.is(common) }

// unfamiliar reports whether t is written as a name is, and is no everyday word.
func (r *reader) unfamiliar(t token) bool { return t.titleCase() && !r.noName(t) }

// name is called at each word that may be a name or announce one.
func (s *scanner) name(t token) {
	if (t.has(capital) || t.is(given)) && s.listedName(t) {
		return
	}
	if t.has(capital) && !s.data && s.rareName(t) || s.describesThing(t) || s.rareNameAfter(t) || s.userAfter(t) {
		return
	}
	announces := t.is(nameLead|title|greeting|person|introduction) || cueKinds[t.cue()] == Name
	if !announces && (t.is(common) || !t.has(capital)) {
		return
	}
	next := s.after(t)
	gap := s.gap(t, next)
	switch {
	case t.is(nameLead) || t.cue() == cuePersonName || t.cue() == cueName:
		s.labelledName(t)
	case t.is(title) && anyOf(gap, " ", ". ", "."):
		s.titledName(t, next)
	case t.is(introduction) && shortGap(gap, 4, " ,:\r\n") && s.unfamiliar(next):
		s.likelyName(next)
	case t.is(greeting) && shortGap(gap, 6, " ,\r\n"):
		s.announcedName(next, false)
	case t.is(person) && only(gap, " :*\"'=") && (gap != " " || next.is(given)):
		s.announcedName(next, false)
	case t.is(person) && gap == " " && s.unfamiliar(next):
		s.likelyName(next)
	case gap == " " && among(s.str(next), personVerbs) && s.unfamiliar(t):
		s.suspect(Name, t.start, t.end)
	}
}

// titledName reads the name after a title. One that is an everyday word too, as
// "miss" is, needs a capital or a listed name.
func (s *scanner) titledName(title, name token) {
	writtenAsTitle := title.titleCase() && (s.spaced(title, name) || title.size() <= 4)
	if writtenAsTitle || name.is(surname|given) || !title.is(common) {
		s.announcedName(name, !title.is(common))
	}
}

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
	owner := s.ownerOf(label)
	ofPerson := label.is(nameLead) || label.cue() == cuePersonName || owner.is(person)
	if !ofPerson && owner.word() && !owner.is(function|filler) {
		return
	}
	value, introduced := s.valueAfter(label)
	introduced = introduced || label.is(nameLead)
	if introduced || label.cue() == cuePersonName && value.titleCase() {
		s.announcedName(value, ofPerson && introduced || value.onlyName(given))
	}
}

// ownerOf returns the word that says whose a label is, as in "file name" and "the applicant's name".
func (s *scanner) ownerOf(label token) token {
	owner := s.before(label)
	switch {
	case !anyOf(s.gap(owner, label), " ", "_"):
		return token{}
	case s.str(owner) == "s" && s.before(owner).is(person):
		return s.before(owner)
	}
	return owner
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
	case s.humped(t) && !certain:
	case t.has(capital) && (listed || s.initial(t) || s.unfamiliar(t) || certain && !t.is(common) && t.cue() == 0):
		s.add(Name, t.start, s.announcedEnd(t))
	case t.onlyName(given) || certain && (listed || !s.noName(t) && t.size() > 2):
		s.add(Name, t.start, s.lowerNameEnd(t, certain))
	}
}

// announcedEnd returns the end of an announced name, whose surname may end as
// everyday words do: Rønning, Assunção.
func (s *scanner) announcedEnd(t token) int {
	n := s.nameFrom(t)
	next := s.from(n.end)
	adjacent := next.start == n.end+1 && s.at(n.end) == ' '
	if n.words == 1 && adjacent && next.titleCase() && !next.is(common) && next.cue() == 0 && s.endsClause(next.end) {
		return next.end
	}
	return n.end
}

// standsAlone reports whether t is a word of prose, and no part of a path, a host or an identifier.
func (r *reader) standsAlone(t token) bool {
	before, after := r.at(t.start-1), r.at(t.end)
	inCode := before == '_' || after == '_' || after == '(' || after == '.' && isLower(r.at(t.end+1))
	inPath := !t.has(capital) && (oneOf(before, "/.-=#$\\`") || oneOf(after, "/-="))
	return !inCode && !inPath
}

func (s *scanner) initial(t token) bool {
	oneCapital := t.capitalised() && t.size() <= 2 && utf8.RuneCountInString(s.str(t)) == 1
	return oneCapital && (s.at(t.end) == '.' || !anyOf(s.str(t), "I", "A"))
}

// lowerNameEnd returns the end of a name in lower case that starts with t.
func (s *scanner) lowerNameEnd(t token, certain bool) int {
	end := t.end
	for range 4 {
		next := s.after(t)
		gap := s.gap(t, next)
		if !next.word() || !anyOf(gap, " ", "-") && (gap != ". " || t.size() > 1) {
			break
		}
		// A second word is a surname if the name is certain, and the first was none.
		wantsSurname := certain && end == t.end && (t.is(given) || !t.is(surname))
		if s.continuesLowerName(t, next, wantsSurname) {
			end = next.end
		} else if initial := next.size() == 1 && !next.is(function); !initial && !next.is(particle) {
			break
		}
		t = next
	}
	return end
}

func (s *scanner) continuesLowerName(t, next token, wantsSurname bool) bool {
	closes := s.endsClause(next.end) || s.after(next).is(function)
	listed := next.onlyName(surname|given) || next.is(surname) && !next.is(function) && (closes || !t.is(common))
	unfamiliar := !s.noName(next) && next.size() > 2
	return listed || unfamiliar && (wantsSurname && closes || endsIn(s.str(next), surnameEndings))
}
