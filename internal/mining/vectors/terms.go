package vectors

// maxWords is how much of a text counts: this many words, half from each end.
const maxWords = 128

// A term is a word or a pair of neighbouring words.
type term struct {
	hash          uint64
	first, second []byte
}

func (t term) String() string {
	if t.second == nil {
		return string(t.first)
	}
	return string(t.first) + " " + string(t.second)
}

// firstCounts is how many texts must hold the term for a lexicon to keep it.
func (t term) firstCounts() int32 {
	if t.second == nil {
		return 1
	}
	return 2
}

// A splitter lists the terms of one text after another, reusing its memory.
type splitter struct {
	letters []byte
	ends    []int
	terms   []term
}

// split returns the terms of text, with every number as "0".
func (s *splitter) split(text string) []term {
	s.letters, s.ends, s.terms = s.letters[:0], append(s.ends[:0], 0), s.terms[:0]
	for w := range words(text) {
		if w.text[0] >= '0' && w.text[0] <= '9' {
			w.text = append(w.text[:0], '0')
		}
		s.letters = append(s.letters, w.text...)
		s.ends = append(s.ends, len(s.letters))
	}
	var previous term
	for i, n := 0, len(s.ends)-1; i < n; i++ {
		if i == maxWords/2 && n > maxWords {
			i, previous = n-maxWords/2, term{}
		}
		w := s.letters[s.ends[i]:s.ends[i+1]]
		t := term{hash: hash(w), first: w}
		s.terms = append(s.terms, t)
		if previous.first != nil {
			s.terms = append(s.terms, term{pair(previous.hash, t.hash), previous.first, w})
		}
		previous = t
	}
	return s.terms
}
