package redact

// phrases follows a stream of tokens and notices the lexicon's phrases in it.
type phrases struct {
	last  token  // with the traits of the word alone
	start int    // of the phrase that it completes or continues, or else its own
	open  uint64 // the hash of a phrase of several words that may go on, or 0
}

// read returns t with the traits of any phrase that it completes.
func (p *phrases) read(l *lexicon, t token) token {
	last, start, open := p.last, p.start, p.open
	p.last, p.start, p.open = t, t.start, 0
	if !t.is(continues) || t.start-last.end > 2 {
		return t
	}
	if last.is(opens) {
		t = p.complete(l, last.hash, last.start, t)
	}
	if open != 0 {
		t = p.complete(l, open, start, t)
	}
	return t
}

func (p *phrases) complete(l *lexicon, opening uint64, start int, t token) token {
	hash := extend(opening, t.hash)
	phrase := l.lookup(hash)
	if phrase != 0 {
		t.traits = t.with(phrase)
		p.start = start
	}
	if phrase.is(opens) {
		p.open = hash
	}
	return t
}
