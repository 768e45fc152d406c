package vectors

import "goldset/internal/meaning"

// maxWords is how much of a text counts: this many words, half from each end.
const maxWords = 128

// A term is a word or a pair of neighbouring words.
type term struct {
	hash          uint64
	first, second string
}

func (t term) String() string {
	if t.second == "" {
		return t.first
	}
	return t.first + " " + t.second
}

// leastTexts is how many texts must hold the term for a lexicon to keep it.
func (t term) leastTexts() int32 {
	if t.second == "" {
		return 1
	}
	return 2
}

// A splitter lists the terms of one text after another, reusing its memory.
type splitter struct {
	words []termWord
	terms []term
}

type termWord struct {
	text string
	stop bool
}

// split returns the terms of text. A pair may reach across stop words, so that "cancel
// my order" has "cancel order". Which number a request has says nothing of its intent, so each is "0".
func (s *splitter) split(text string) []term {
	s.words, s.terms = s.words[:0], s.terms[:0]
	for t := range Tokens(text) {
		switch {
		case t.Kind == meaning.Amount:
			s.words = append(s.words, termWord{text: "0"}, termWord{text: t.Unit})
		case t.IsValue() || serial(t):
			s.words = append(s.words, termWord{text: "0"})
		default:
			s.words = append(s.words, termWord{t.Text, t.IsStop()})
		}
	}
	if n := len(s.words); n > maxWords {
		s.words = append(s.words[:maxWords/2], s.words[n-maxWords/2:]...)
	}
	var previous, content term // the last word, and the last that is no stop word
	for _, word := range s.words {
		t := term{hash: hash(word.text), first: word.text}
		s.terms = append(s.terms, t)
		s.addPair(previous, t)
		if !word.stop {
			if content.hash != previous.hash {
				s.addPair(content, t)
			}
			content = t
		}
		previous = t
	}
	return s.terms
}

func (s *splitter) addPair(a, b term) {
	if a.first != "" {
		s.terms = append(s.terms, term{pair(a.hash, b.hash), a.first, b.first})
	}
}
