package vectors

// Similar finds, among a fixed list of texts, those most like a query. It
// compares words, and needs no model.
type Similar struct {
	lexicon *Lexicon
	index   *Index
}

// NewSimilar indexes texts.
func NewSimilar(texts []string) *Similar {
	lexicon := Learn(texts)
	return &Similar{lexicon, NewIndex(lexicon.Vectors(texts))}
}

// Nearest returns up to k of the texts that share a word with query, most similar first.
func (s *Similar) Nearest(query string, k int) []Match {
	return s.index.Nearest(s.lexicon.Vectors([]string{query}), k)[0]
}
