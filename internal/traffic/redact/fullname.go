package redact

// fullName is a series of capitalised words, and what speaks for its being a name.
type fullName struct {
	end      int
	words    int
	unknown  int  // words that are in no list, and look like no everyday word
	listed   bool // it holds a name that is nothing else, or two that may be
	marked   bool // by an initial or a surname's ending
	business bool
}

func (s *scanner) nameFrom(t token) fullName {
	n := fullName{end: t.end}
	first, initials := t, false
	for range 8 {
		switch {
		case s.initial(t):
			initials = initials || s.at(t.end) == '.' && (n.words > 0 || s.after(t).is(surname)) ||
				n.words == 1 && !s.everyday(first) && !s.everyday(s.after(t))
			if n.words > 0 && first.is(given) && s.endsClause(t.end) {
				n.end = t.end
			}
		case t.capitalised():
			n.end = t.end
			n.words++
			n.listed = n.listed || t.is(given|surname) && !t.is(common) && (t.has(lower) || t.size() > 3) ||
				n.words > 1 && first.is(given) && (t.is(surname) || !first.is(function|month) && !t.is(common) && t.has(lower))
			if !t.is(given|surname|common) && t.has(lower) && count(s.str(t)).upper <= 2 {
				n.unknown++
				n.marked = n.marked || (n.words > 1 || s.initial(first)) && endsIn(s.str(t), surnameEndings)
			}
			n.marked = n.marked || initials && !t.is(common)
		}
		next := s.after(t)
		gap := s.gap(t, next)
		if gap != " " && gap != "-" && gap != "'" && (!s.initial(t) || gap != ". " && gap != ".") {
			break
		}
		if next.is(firm) && next.has(capital) {
			n.business = true
			break
		}
		if gap == "-" && t == first && next.shape == lower && next.size() <= 5 && !next.is(function) && (next.is(given) || !s.everyday(next)) { // Soo-jin
			n.end = next.end
		} else if !s.continuesName(first, next) {
			break
		}
		t = next
	}
	return n
}

func (s *scanner) continuesName(first, t token) bool {
	switch {
	case s.initial(t) || t.is(particle) && t.word() && !t.is(link):
		return true
	case !t.capitalised() || t.cue != 0 && !t.is(surname) || t.is(function|title) && !t.is(surname) || s.at(t.end) == '@':
		return false
	case t.is(surname) || t.is(given) && !t.is(month):
		return true
	}
	if first.is(given) && !first.is(common) { // Anna Kipling
		return !t.is(common) && (t.has(lower) || !first.has(lower) || t.size() > 3)
	}
	return !s.everyday(t) && t.has(lower) == first.has(lower) || s.initial(first) && !t.is(common)
}

// listedName reads a name that nothing announces.
func (s *scanner) listedName(t token) bool {
	if !t.is(given|surname) && !s.initial(t) && (s.everyday(t) || !t.has(lower)) || t.is(title) || !s.standsAlone(t) {
		return false
	}
	if t.is(function) && !s.initial(t) && !s.after(t).is(surname) { // Will you, Can I
		return false
	}
	if previous := s.before(t); previous.is(saint) && only(s.gap(previous, t), " .-") {
		return false
	}
	if s.brand(t, s.after(t)) || s.brand(s.before(t), t) {
		return false
	}
	if !t.has(capital) {
		end := s.lowerNameEnd(t, false)
		paired := end > t.end && !t.is(function) && (!t.is(common) || !s.upTo(end).is(common))
		return (paired || !t.is(common) && t.size() > 3) && s.add(Name, t.start, end)
	}
	n := s.nameFrom(t)
	switch {
	case n.business || n.words == 0:
	case n.words > 2 && !t.is(given|surname) && !s.initial(t) && s.after(t).is(given): // Producer Anna Berg
	case n.listed || n.marked || n.unknown == 1 && endsIn(s.str(t), surnameEndings[:3]):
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
	return first.is(opens) && s.lookup(extend(first.hash, second.hash)).roles&common != 0
}

// setOff reports whether capitalised words stand as a person's name does: with no
// article before them, and not as a part of a title or a heading.
func (s *scanner) setOff(first token, end int) bool {
	previous, next := s.before(first), s.from(end)
	if s.gap(previous, first) == " " && (previous.is(article) || previous.has(capital) && !previous.is(function|person|greeting)) {
		return false
	}
	return s.at(end) != ':' && s.at(end) != '*' && s.at(first.start-2) != '#' && (next.start != end+1 || s.at(end) != ' ' || !next.has(capital))
}
