package redact

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// keyCue returns what a key such as billing_address or customerPhone says of its value, under a
// parent with a cue. Only its last words count: phone_id and token_count name no secret.
func (l *lexicon) keyCue(key string, parent cue) cue {
	const longest = 64
	if len(key) > longest {
		return 0
	}
	var open phrases
	var previous token
	found := parent
	r := reader{l, key}
	for t := r.hump(0); t.ok(); previous, t = t, r.hump(t.end) {
		t = open.read(l, t)
		word, opens := r.str(t), !previous.ok()
		switch {
		case t.cue() == cueName && (previous.is(person) || opens && parent == cuePerson):
			found = cuePersonName
		case opens && (parent == cueName || parent == cuePersonName) && among(word, nameParts):
			found = cuePersonName
		case opens && parent == cueBirth && t.is(measure): // year, month and day
		case t.cue() == cueName && open.start == t.start && !opens: // file_name
			found = cueKeep
		case t.cue() == cueNationalID && found == cueKeep && open.start > 0: // order_id_number
		case t.cue() != 0:
			found = t.cue()
		case t.is(person):
			found = cuePerson
		case strings.EqualFold(word, "id") || t.is(measure):
			found = cueKeep
		case opens && parent == cueAddress && hasPrefixFold(word, "line"):
			found = cueStreet
		case !t.numeric() && !among(word, neutralWords):
			found = 0
		}
	}
	return found
}

// neutralWords add nothing to a key, and by themselves take their parent's meaning.
// The letters are DynamoDB's types and Salesforce's suffix.
var neutralWords = strings.Fields("number numbers num no nr value values text raw full lines string s n c")

var nameParts = strings.Fields("first middle last given family")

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
	if key == cueLogin {
		key = cueUser
	}
	if key == cuePerson && !first.has(capital|wide) && !first.is(given) { // "user": "jsmith42"
		key = cueUserID
	}
	if s.fitsKey(key) {
		s.spans = slices.DeleteFunc(s.spans, func(sp span) bool { return sp.doubtful })
		s.add(key.kind(), 0, len(s.text))
	}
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
		return n.digits >= 5 && len(value) <= 32 || n.digits == len(value)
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
		return s.isWholeName(first)
	}
	return false
}

// isWholeName reports whether the text is a person's name, under a key that may hold a thing's too.
func (s *scanner) isWholeName(first token) bool {
	if first.has(wide) {
		size := utf8.RuneCountInString(s.text)
		return first.is(surname) && !first.is(common) && size >= 2 && size <= 3
	}
	if first.size() == len(s.text) {
		return first.is(given)
	}
	name, last := s.nameFrom(first, true), s.upTo(len(s.text))
	twoWords := s.after(first) == last && s.spaced(first, last)
	listed := (first.is(given) || first.publicGiven()) && (last.is(surname) || last.publicSurname())
	unfamiliar := name.last == last && (name.unfamiliar == name.words || first.is(given))
	return first.capitalised() && (twoWords && listed || unfamiliar)
}
