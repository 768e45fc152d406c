package redact

// fullName is a series of capitalised words, and what speaks for its being a name.
type fullName struct {
	end      int
	words    int
	unknown  int  // words that are in no list, and look like no everyday word
	listed   bool // it holds a name that is nothing else, or two that may be
	marked   bool // by an initial or a surname's ending
	initials bool
	business bool
}

func (s *scanner) nameFrom(first token) fullName {
	n, t := fullName{end: first.end}, first
	for range 8 {
		if s.initial(t) {
			s.takeInitial(&n, first, t)
		} else if t.capitalised() {
			s.takeWord(&n, first, t)
		}
		next := s.after(t)
		gap := s.gap(t, next)
		if !anyOf(gap, " ", "-", "'") && (!s.initial(t) || !anyOf(gap, ". ", ".")) {
			break
		}
		if next.is(firm) && next.has(capital) {
			n.business = true
			break
		}
		if gap == "-" && t == first && s.secondSyllable(next) {
			n.end = next.end
		} else if !s.continuesName(first, next) {
			break
		}
		t = next
	}
	return n
}

func (s *scanner) takeInitial(n *fullName, first, t token) {
	dotted := s.at(t.end) == '.' && (n.words > 0 || s.after(t).is(surname))
	middle := n.words == 1 && !s.noName(first) && !s.noName(s.after(t))
	n.initials = n.initials || dotted || middle
	if n.words > 0 && first.is(given) && s.endsClause(t.end) { // Anna K.
		n.end = t.end
	}
}

func (s *scanner) takeWord(n *fullName, first, t token) {
	n.end = t.end
	n.words++
	byItself := t.onlyName(given|surname) && (t.has(lower) || t.size() > 3)
	canBeSurname := t.is(surname) || !first.is(function|month) && !t.is(common) && t.has(lower)
	n.listed = n.listed || byItself || n.words > 1 && first.is(given) && canBeSurname
	if !t.is(given|surname|common) && !s.english(t) && t.has(lower) && count(s.str(t)).upper <= 2 {
		n.unknown++
		n.marked = n.marked || (n.words > 1 || s.initial(first)) && endsIn(s.str(t), surnameEndings)
	}
	n.marked = n.marked || n.initials && !t.is(common)
}

// secondSyllable reports whether t can end a given name such as Soo-jin.
func (s *scanner) secondSyllable(t token) bool {
	return t.shape() == lower && t.size() <= 5 && !t.is(function) && (t.is(given) || !s.noName(t))
}

func (s *scanner) continuesName(first, t token) bool {
	switch {
	case s.initial(t) || t.is(particle) && t.word() && !t.is(link):
		return true
	case !t.capitalised() || s.at(t.end) == '@':
		return false
	case t.is(surname):
		return true
	case t.cue() != 0 || t.is(function|title):
		return false
	case t.is(given) && !t.is(month):
		return true
	case first.onlyName(given): // Anna Kipling
		canBeSurname := !t.is(common) && (!s.english(t) || t.publicSurname() || s.endsClause(t.end))
		return canBeSurname && (t.has(lower) || !first.has(lower) || t.size() > 3)
	}
	return !s.noName(t) && t.has(lower) == first.has(lower) || s.initial(first) && !t.is(common)
}

// canOpenName reports whether a name that nothing announces can start with t.
func (s *scanner) canOpenName(t token) bool {
	nameLike := t.is(given|surname) || s.initial(t) || !s.noName(t) && t.has(lower)
	if !nameLike || t.is(title) || !s.standsAlone(t) {
		return false
	}
	previous, next := s.before(t), s.after(t)
	opensQuestion := t.is(function) && !s.initial(t) && !next.is(surname) // Will you, Can I
	inPlace := previous.is(saint) && only(s.gap(previous, t), " .-")      // San Diego
	return !opensQuestion && !inPlace && !s.brand(t, next) && !s.brand(previous, t)
}

// listedName reads a name that nothing announces.
func (s *scanner) listedName(t token) bool {
	if !s.canOpenName(t) {
		return false
	}
	if !t.has(capital) {
		end := s.lowerNameEnd(t, false)
		paired := end > t.end && !t.is(function) && (!t.is(common) || !s.upTo(end).is(common))
		return s.addIf((paired || !t.is(common) && t.size() > 3) && !s.namesThing(t, end), Name, t.start, end)
	}
	n := s.nameFrom(t)
	switch {
	case n.business || n.words == 0 || s.namesThing(t, n.end):
	case n.words > 2 && !t.is(given|surname) && !s.initial(t) && s.after(t).is(given): // Producer Anna Berg
	case n.listed || n.marked || n.unknown == 1 && endsIn(s.str(t), sureSurnameEndings):
		return s.add(Name, t.start, n.end)
	case n.words == 2 && n.unknown == 2 && s.setOff(t, n.end):
		if among(s.str(s.from(n.end)), personVerbs) {
			return s.add(Name, t.start, n.end)
		}
		s.suspect(Name, t.start, n.end)
	}
	return false
}

// brand reports whether two words are listed as a thing's name, as Calvin Klein is.
func (s *scanner) brand(first, second token) bool {
	return first.is(opens) && s.lookup(extend(first.hash, second.hash)).is(common)
}

// setOff reports whether capitalised words stand as a person's name does: with no
// article before them, and not as a part of a title or a heading.
func (s *scanner) setOff(first token, end int) bool {
	previous, next := s.before(first), s.from(end)
	titleBefore := previous.has(capital) && !previous.is(function|person|greeting)
	if s.spaced(previous, first) && (previous.is(article) || titleBefore) {
		return false
	}
	heading := oneOf(s.at(end), ":*") || s.at(first.start-2) == '#'
	titleAfter := next.start == end+1 && s.at(end) == ' ' && next.has(capital)
	return !heading && !titleAfter
}
