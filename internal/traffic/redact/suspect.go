package redact

// Suspects returns the words of a redacted text that might be a name which
// redaction missed: the rare ones that are listed or spelled as names are.
func (r *Redactor) Suspects(text string) (found []Finding) {
	f := r.newFinder()
	defer f.close()
	for _, p := range f.cut(&scope{fields: []Field{{Text: &text}}}, nil) {
		words := scanner{reader: reader{f.lexicon, p.text}}
		for t := range words.tokens() {
			if p.place != jsonKey && words.mightBeName(t) && !r.allowed.holds(words.str(t)) {
				found = append(found, p.hit(Name, t.start, t.end).Finding)
			}
		}
	}
	return found
}

func (s *scanner) mightBeName(t token) bool {
	return s.rare(t) && s.standsAlone(t) && s.weightOf(t, true) > 0 && (t.has(capital) || s.inEnglish())
}
