package redact

import "strings"

// A cue such as "passport" labels the values near it.

// How many words after a cue it still speaks of a number.
const (
	nearWords = 7
	farWords  = 30
)

// label is the cue that was read last.
type label struct {
	cue    cue
	word   int // how many words preceded it
	end    int
	reach  int  // in words
	direct bool // only fillers have followed it
	stale  bool // its sentence has ended
}

// keyLabel returns the label that a key is to its value.
func keyLabel(key cue) label {
	if key == cueUserID { // a number after it stays
		key = cueKeep
	}
	return label{cue: key, reach: nearWords, direct: true}
}

// follow brings the label, and what the text asks for, up to date with a token.
func (s *scanner) follow(t token) {
	if t.cue() == 0 {
		s.label.direct = s.label.direct && t.is(filler)
		return
	}
	if s.mayHeadColumn(t) {
		s.headings = append(s.headings, t)
	}
	s.noteAsked(t)
	if t.cue() == cueNationalID && s.direct() == cueKeep { // order id number
		return
	}
	s.label = keyLabel(t.cue())
	s.label.word, s.label.end = s.words, t.end
	if s.label.cue == cueKeep {
		s.label.reach = s.reachOfKeep(t)
	}
}

// reachOfKeep is short, since it spares numbers, unless "number" or "ID" shows that the value is still to come.
func (s *scanner) reachOfKeep(t token) int {
	rest := s.text[t.end:]
	if hasPrefixFold(rest, " number") || hasPrefixFold(rest, " id") {
		return 12
	}
	return 4
}

// fullStop ends the label's sentence, unless it ends a word such as "No."
func (s *scanner) fullStop(i int) {
	if s.label.stale || !oneOf(s.at(i+1), " \r\n") {
		return
	}
	if abbreviation := s.label.direct && s.upTo(i).size() <= 3; !abbreviation {
		s.label.stale, s.label.direct = true, false
	}
}

// near returns the cue that governs the current word, if any.
func (s *scanner) near() cue {
	if s.label.direct || !s.label.stale && s.words-s.label.word <= s.label.reach {
		return s.label.cue
	}
	return 0
}

// direct returns the cue whose value the current word would be, if any.
func (s *scanner) direct() cue {
	if s.label.direct {
		return s.label.cue
	}
	return 0
}

// recent reports whether the text spoke of a personal number a short while ago.
func (s *scanner) recent() bool {
	return s.label.cue.personal() && s.words-s.label.word <= farWords
}

// valueAfter returns the first token after a cue and its fillers, and whether a
// colon, an equals sign or a word such as "is" introduces it.
func (s *scanner) valueAfter(cue token) (value token, introduced bool) {
	for range 4 {
		value = s.after(cue)
		gap := s.gap(cue, value)
		if !only(gap, " \t\r\n:=>\"'*#-_|?`") || strings.ContainsAny(gap, "\n") && !strings.ContainsAny(gap, ":") {
			break
		}
		introduced = introduced || strings.ContainsAny(gap, ":=>|?")
		if !value.is(filler) || value.is(given|surname) && value.has(capital) {
			return value, introduced
		}
		cue, introduced = value, introduced || value.is(link)
	}
	return token{}, false
}

// cueAfter returns the cue in the few words after a value, as in "… is my
// passport number", "… (mobile)" and "…, that's my passport".
func (s *scanner) cueAfter(end int) cue {
	var open phrases
	var found cue
	last := token{end: end}
	for n := range 6 {
		t := s.after(last)
		gap := s.gap(last, t)
		pointsBack := n == 0 && (t.is(article) || anyOf(s.str(t), "which", "it"))
		if !only(gap, " -('") && (gap != ", " || !pointsBack) || t.has(digit) {
			break
		}
		t = open.read(s.lexicon, t)
		if t.cue() != 0 {
			found = t.cue()
		} else if !t.is(filler|opens) && !pointsBack {
			break
		}
		last = t
	}
	if next, _ := s.valueAfter(last); next.has(digit) {
		return 0 // the cue belongs to the next value
	}
	return found
}

// labelled reads text[start:end] as the value of a JSON key with that cue would be read.
func (s *scanner) labelled(key cue, start, end int) {
	value := scanner{reader: reader{s.lexicon, s.text[start:end]}, data: true, label: keyLabel(key)}
	value.scan()
	value.keyedValue(key)
	for _, sp := range value.spans {
		sp.Start, sp.End = start+sp.Start, start+sp.End
		s.spans = append(s.spans, sp)
	}
}
