package redact

import "unicode/utf8"

// skipPlain passes over the words that interest no detector, which most of a log
// is made of, and returns where the next token or stop begins. It does what
// scan would do with them, in a fraction of the time.
func (s *scanner) skipPlain(i int) int {
	text, l := s.text, s.lexicon
	previous, end, words := s.phrases.short, s.phrases.end, 0
	careful := s.label.direct || s.phrases.long.hash != 0
	for i < len(text) {
		first := l.shapes[text[i]]
		if first == 0 {
			i++
			continue
		}
		hash, next := mix(0, uint64(text[i]|0x20)), i+1
		if first&(lower|upper) != 0 {
			for ; next < len(text) && isLower(text[next]); next++ {
				hash = mix(hash, uint64(text[next]))
			}
			if next < len(text) && text[next] != ' ' && (l.shapes[text[next]]&^symbol != 0 || s.tied(next)) {
				break
			}
		} else if c, size := utf8.DecodeRuneInString(text[i:]); isHan(c) {
			hash, next = mix(0, uint64(c)), i+size
		} else {
			break
		}
		phrase := extend(previous.hash, hash)
		if careful || first == upper || l.notable(hash)|l.notable(phrase) != 0 {
			e := l.lookup(hash)
			name := first == upper && (e.roles&(common|given) != common || next == i+1 && s.at(next) == '.')
			if name || e.notable() || l.notable(phrase) != 0 && l.lookup(phrase) != (entry{}) || words == 0 && s.phrases.long.hash != 0 {
				break
			}
			s.label.direct = s.label.direct && e.roles&filler != 0
			careful = s.label.direct
		}
		previous, end, i = opening{hash, i}, next, next+1
		if words++; next == len(text) || text[next] != ' ' {
			i = next
		}
	}
	if words > 0 {
		s.phrases, s.words = phrases{short: previous, end: end}, s.words+words
	}
	return i
}

// notable reports whether a detector may start at a word, even in lower case.
func (e entry) notable() bool {
	return e.cue != 0 || e.roles&(triggers&^given) != 0 || e.roles&(given|function) == given
}
