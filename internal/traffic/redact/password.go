package redact

import "strings"

var credentialCues = cues(cuePassword, cuePass, cuePIN, cueSecret, cueKey)

// ownerWords lead to what a credential is for, as in "my password on Windows11".
var ownerWords = []string{"on", "at", "of", "using", "op", "du"}

// changeVerbs make "to" lead to a value, as in "I set my password to …".
var changeVerbs = []string{"set", "changed", "updated"}

// credentialAfter reads the password, PIN or token in the few words after its cue.
func (s *scanner) credentialAfter(cue token) bool {
	if isAlnum(s.at(cue.end+1)) && oneOf(s.at(cue.end), "-_./") {
		return false // password_reset, token.json
	}
	next, linked := s.afterLabel(cue) // linked: by a word such as "is"
	introduced, onlyFillers := true, true
	toLinks := among(s.str(s.before(s.before(cue))), changeVerbs)
	for range 14 {
		c := s.chunk(next, introduced, cue.has(wide))
		if c.start >= c.end {
			break
		}
		value, word := s.text[c.start:c.end], s.lex(c.start)
		if end := s.passphraseEnd(word); cue.cue() == cuePassword && onlyFillers && c.assigned && end > 0 {
			return s.add(Password, c.start, end)
		}
		if s.at(c.start-2) == '|' && s.ordinary(c.start, c.end) {
			break // the next heading of a table
		}
		if s.isCredential(cue.cue(), c, onlyFillers && (linked || c.assigned || c.quoted)) {
			s.addCredential(cue.cue().kind(), c, onlyFillers)
			return true
		}
		if s.endsSearch(c, word) {
			break
		}
		asked := s.at(c.end) == '?'
		links := word.is(link) && word.size() > 1 && (toLinks || !strings.EqualFold(value, "to"))
		linked = asked || links || linked && word.is(filler)
		introduced = asked || word.is(link) || c.introduced && word.is(filler) && !among(value, ownerWords)
		onlyFillers = onlyFillers && word.is(filler|opens)
		next = c.next
	}
	return false
}

// afterLabel returns where a cue's quotes and markup end, and whether they lead to its value.
func (s *scanner) afterLabel(cue token) (next int, leads bool) {
	next, leads = s.skipMarkup(s.skip(cue.end, "\"'`*])"))
	if strings.HasPrefix(s.text[next:], " - ") {
		next += len(" -")
	}
	return next, leads
}

// endsSearch reports whether a chunk that is no credential shows that none follows.
func (s *scanner) endsSearch(c chunk, word token) bool {
	otherValue := c.assigned && !word.is(filler)
	return otherValue || word.cue() == cueKeep || c.end-c.start >= maxChunk || oneOf(s.at(c.end), ".!")
}

func (s *scanner) addCredential(kind Kind, c chunk, rightAfterCue bool) {
	size := c.end - c.start
	switch {
	case size >= maxChunk && !c.quoted:
		c.end = s.chunkEnd(c.start, len(s.text))
	case s.lex(c.start).numeric() && s.at(c.end) == ' ' && s.digitsAt(c.end+1) == size: // 123 456
		c.end += 1 + size
	}
	done := s.done
	s.add(kind, c.start, c.end)
	if !rightAfterCue { // the words on the way to it are still to be read
		s.done = done
	}
}

// passphraseEnd returns the end of three or more lower-case words from t that
// make no sentence and end a line, or 0.
func (s *scanner) passphraseEnd(t token) int {
	for words := 1; words <= 24 && t.shape() == lower && !t.is(function); words++ {
		next := s.after(t)
		if s.gap(t, next) != " " {
			if c := s.at(t.end); words >= 3 && (c == 0 || c == '\n' || c == '\r') {
				return t.end
			}
			break
		}
		t = next
	}
	return 0
}

// isCredential judges a chunk. It is stated when the sentence says outright
// that it is the credential, as in "my password is …".
func (s *scanner) isCredential(cue cue, c chunk, stated bool) bool {
	value := s.text[c.start:c.end]
	n, word := count(value), s.lex(c.start)
	if s.isSomethingElse(c) {
		return false
	}
	if n.letters() == 0 && only(value, "0123456789-") {
		return enoughDigits(cue, n.digits, stated) && c.introduced && !s.quantity(c.start, c.end)
	}
	// "The one you sent, Hiver-8821, fails."
	apposed := s.at(c.start-2) == ',' && s.at(c.end) == ',' && n.digits > 2 && len(value) >= 8
	c.introduced = c.introduced || apposed
	set := stated && (c.quoted || s.at(c.start-1) == '=')
	switch cue {
	case cuePass:
		wordAndDigits := len(value) >= 6 && n.letters() > 2 && n.lower > 0 && n.digits > 0
		return stated && wordAndDigits && !strings.ContainsAny(value, " (") && !s.measured(value)
	case cueKey:
		return len(value) >= 16 && c.introduced && n.mixing() >= 5 && s.uuidEnd(word) == 0
	case cueSecret:
		return s.isToken(c, stated, set)
	case cuePIN:
		return c.introduced && len(value) >= 4 && len(value) <= 12 && n.digits >= 2 && !s.measured(value)
	}
	return s.isPassword(c, stated, set)
}

// isSomethingElse reports whether a chunk is code, a date, a link or the like.
func (s *scanner) isSomethingElse(c chunk) bool {
	value := s.text[c.start:c.end]
	attribute := s.at(c.end-1) == '=' && oneOf(s.at(c.end), `"'`) && count(value).digits == 0
	link := strings.Contains(value, "://") || looksLikeEmail(value)
	return isBlankForValue(value) || attribute || link || s.isExpression(c) ||
		s.lex(c.start).has(wide) || s.figureEnd(c.start) > 0
}

func enoughDigits(cue cue, digits int, stated bool) bool {
	switch cue {
	case cuePIN:
		return digits >= 3
	case cuePassword:
		return digits >= 4
	case cueSecret:
		return digits >= 10 || stated && digits >= 6
	}
	return false
}

// isToken judges a chunk after a word such as "token". It is set when it is quoted or follows "=".
func (s *scanner) isToken(c chunk, stated, set bool) bool {
	value := s.text[c.start:c.end]
	n, word := count(value), s.lex(c.start)
	if strings.Contains(value, " ") || s.uuidEnd(word) > 0 && !c.introduced {
		return false
	}
	random := n.digits > 0 && n.letters() > 0 || n.mixing() >= len(value)/4+1
	productKey := n.lower == 0 && isUpper(value[0]) && strings.Contains(value, "-")
	shortCode := len(value) >= 6 && n.other == 0 && n.digits > 0 && n.changes >= 3
	switch {
	case c.introduced && (shortCode || len(value) >= 8 && (random || productKey)):
		return true
	case set && len(value) >= 6 && !word.is(common):
		return true
	}
	return len(value) >= 16 && n.digits > 1 && n.mixing() >= 5 || stated && len(value) >= 20 && n.other == 0
}

func (s *scanner) isPassword(c chunk, stated, set bool) bool {
	value := s.text[c.start:c.end]
	n, word := count(value), s.lex(c.start)
	symbols := strings.ContainsAny(strings.Trim(value, "*()"), passwordSymbols)
	mixedCase := n.other == 0 && n.changes >= 1 && n.upper >= 2 && n.lower >= 3 && !word.is(common)
	switch {
	case len(value) < 4 || s.measured(value):
		return false
	case set && (c.assigned || !s.ordinary(c.start, c.end)):
		return !word.is(state) || word.end < c.end
	case strings.Contains(value, " "):
		return false
	case !c.introduced:
		return len(value) >= 6 && (symbols && n.changes >= 2 && n.letters() > 0 || n.digits > 0 && n.mixing() >= 3)
	case n.digits > 0 && n.letters() > 0, symbols && !strings.HasSuffix(value, "()"), mixedCase:
		return true
	case !stated || word.is(function|state) || !s.endsClause(c.end) && !s.from(c.end).is(function):
		return false
	}
	// A plain word: "is sunshine", but not "is locked".
	wholeValue := c.assigned && s.endsClause(c.end) && s.at(s.skip(c.end, " ")) != ','
	return wholeValue || !s.ordinary(c.start, c.end)
}

// measured reports whether a value is a number and a unit, such as 8-character.
func (s *scanner) measured(value string) bool {
	r := reader{s.lexicon, strings.TrimLeft(value, "0123456789-+")}
	t := r.lex(0)
	return len(r.text) < len(value) && t.is(measure) && t.end == len(r.text)
}

func looksLikeEmail(value string) bool {
	_, host, ok := strings.Cut(value, "@")
	dot := strings.LastIndexByte(host, '.')
	return ok && dot > 0 && count(host[dot+1:]).lower == len(host)-dot-1
}

// isBlankForValue reports whether a value only shows where a credential would go.
func isBlankForValue(value string) bool {
	if only(value, "*xX•●.-_|: ") || strings.ContainsRune(value, barrier) {
		return true
	}
	n, last := count(value), value[len(value)-1]
	bracketed := oneOf(value[0], "<[{") && oneOf(last, ">]}") && n.digits == 0 && n.other <= 4
	variable := strings.HasPrefix(value, "${") || value[0] == '$' && n.lower == 0 && n.digits == 0
	return bracketed || variable || hasPrefixFold(value, "your") && n.digits == 0 ||
		strings.HasPrefix(value, "os.") || strings.HasPrefix(value, "process.env")
}
