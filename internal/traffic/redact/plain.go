package redact

import "unicode/utf8"

// skipPlain passes over the words that interest no detector, which most of a log
// is made of, and returns where the next token or stop begins. It does what
// scan would do with them, in a fraction of the time.
func (s *scanner) skipPlain(i int) int {
	text, l := s.text, s.lexicon
	previous, end, words := s.phrases.short, s.phrases.end, 0
	careful := s.label.direct || s.phrases.long.hash != 0 // each word's entry matters
	for i < len(text) {
		first := l.shapes[text[i]]
		if first == 0 {
			i++
			continue
		}
		hash, next := s.plainWord(i)
		if next == i {
			break
		}
		phrase := extend(previous.hash, hash)
		mayBeName := first == upper && (next > i+1 || s.at(next) == '.' || !oneOf(text[i], "IA"))
		if careful || mayBeName || l.mayBeNotable(hash) || l.mayBeNotable(phrase) {
			e := l.lookup(hash)
			initial := next == i+1 && s.at(next) == '.'
			mayBeName = mayBeName && (e.roles&(common|given) != common || initial)
			mayEndPhrase := l.mayBeNotable(phrase) && l.lookup(phrase) != (entry{}) || words == 0 && s.phrases.long.hash != 0
			if mayBeName || mayEndPhrase || e.notable() {
				break
			}
			s.label.direct = s.label.direct && e.roles&filler != 0
			careful = s.label.direct
		}
		previous, end, i = opening{hash, i}, next, next
		words++
	}
	if words > 0 {
		s.phrases, s.words = phrases{short: previous, end: end}, s.words+words
	}
	return i
}

// plainWord returns the hash and the end of the Chinese character at i, or of the
// ASCII word there if it has no capital after its first letter. Otherwise its end is i.
func (s *scanner) plainWord(i int) (hash uint64, end int) {
	text := s.text
	if !isLetter(text[i]) {
		if c, size := utf8.DecodeRuneInString(text[i:]); isHan(c) {
			return mix(0, uint64(c)), i + size
		}
		return 0, i
	}
	hash = mix(0, uint64(text[i]|0x20))
	for end = i + 1; end < len(text) && isLower(text[end]); end++ {
		hash = mix(hash, uint64(text[end]))
	}
	if end < len(text) && text[end] != ' ' && (s.shapes[text[end]]&^symbol != 0 || s.tied(end)) {
		return 0, i
	}
	return hash, end
}
