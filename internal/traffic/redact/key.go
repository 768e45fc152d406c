package redact

import "strings"

// keyCue returns what a key such as billing_address or customerPhone says of its
// value. Only its last words count: phone_id and token_count name no secret.
func (l *lexicon) keyCue(key string, parent cue) cue {
	if len(key) > 64 {
		return 0
	}
	var open phrases
	var found cue
	var previous token
	r := reader{l, key}
	for t, words := r.hump(0), 0; t.ok(); t, words = r.hump(t.end), words+1 {
		t = open.read(l, t)
		word := r.str(t)
		switch {
		case t.cue() == cueName && (previous.is(person) || words == 0 && parent == cuePerson):
			found = cuePersonName
		case t.cue() == cueName && words > 0, t.cue() == cueNationalID && found == cueKeep && words > 1:
			found = cueKeep
		case t.cue() != 0:
			found = t.cue()
		case t.is(person):
			found = cuePerson
		case strings.EqualFold(word, "id") || strings.EqualFold(word, "ids") || t.is(measure):
			found = cueKeep
		case hasPrefixFold(word, "line") && words == 0 && parent == cueAddress:
			found = cueStreet
		case !t.numeric() && !among(word, neutralWords):
			found = 0
		case words == 0:
			found = parent
		}
		previous = t
	}
	return found
}

// keyLabel returns the label that a key is to its value.
func keyLabel(key cue) label {
	if key == cueUserID {
		key = cueKeep
	}
	return label{cue: key, direct: true}
}

// neutralWords add nothing to a key, and by themselves take their parent's meaning.
var neutralWords = []string{"number", "numbers", "num", "no", "nr", "value", "values", "text", "raw", "full", "lines"}

// hump returns the next word of a key, where a capital or a digit starts a word too.
func (r *reader) hump(pos int) token {
	t := r.from(pos)
	for i := t.start + 1; i < t.end; i++ {
		a, b := r.text[i-1], r.text[i]
		if isUpper(b) && (isLower(a) || isUpper(a) && isLower(r.at(i+1))) || isDigit(a) != isDigit(b) {
			part := reader{r.lexicon, r.text[:i]}
			return part.lex(t.start)
		}
	}
	return t
}

// keyedValue hides a whole JSON value whose key leaves no doubt of what it is.
// Numbers of documents need no such help: the scanner reads the key as their cue.
func (s *scanner) keyedValue(key cue) {
	first := s.from(0)
	status := first.is(state) && first.size() == len(s.text) // "unknown"
	if isBlankForValue(s.text) || status || looksLikeEmail(s.text) && key != cuePassword {
		return
	}
	if key == cuePerson && !first.has(capital) && !first.is(given) { // "user": "jsmith42"
		key = cueUserID
	}
	s.addIf(s.fitsKey(key), cueKinds[key], 0, len(s.text))
}

// fitsKey reports whether the whole text can be the value that a key announces.
func (s *scanner) fitsKey(key cue) bool {
	value, first := s.text, s.from(0)
	n, spaces := count(value), strings.Count(value, " ")
	unusual := func() bool { return !s.ordinary(0, len(value)) }
	switch key {
	case cuePassword:
		return spaces < 3 || unusual()
	case cuePIN:
		return n.digits >= 3 && len(value) <= 12 && !strings.Contains(value, ".")
	case cueSecret:
		return len(value) >= 6 && spaces <= 1 && (n.digits > 0 || unusual())
	case cuePass:
		return spaces == 0 && len(value) >= 6 && n.letters() > 0 && unusual()
	case cueKey:
		return s.isCredential(key, chunk{end: len(value), introduced: true}, true)
	case cueBirth:
		return n.digits >= 5 && len(value) <= 32
	case cuePostcode:
		return n.digits > 0 && len(value) <= 10
	case cueAddress, cueStreet:
		numbered := n.digits > 0 && (spaces > 0 || first.has(wide))
		return n.letters() > 0 && len(value) <= 200 && !strings.Contains(value, "//") && (key == cueStreet || numbered)
	case cuePersonName:
		shortName := first.titleCase() && first.size() == len(value) && first.cue() == 0 && !first.is(person) // Lei, An
		nameLike := shortName || first.is(given|surname) || !first.is(common) && first.cue() == 0 || unusual()
		return n.letters() > 0 && n.digits == 0 && spaces < 6 && nameLike
	case cueUser:
		return spaces == 0 && s.chosen(value)
	case cueUserID:
		return spaces == 0 && s.holdsName(value)
	case cuePlate:
		return len(value) >= 4 && len(value) <= 12 && n.digits > 0
	case cueCoordinates:
		return s.degrees(0, 2, 180) == len(value)
	case cueName, cuePerson:
		name := s.nameFrom(first)
		fullName := first.capitalised() && name.end == len(value) && name.words >= 2
		return fullName && (name.unknown == name.words || first.is(given)) || first.is(given) && first.size() == len(value)
	}
	return false
}
