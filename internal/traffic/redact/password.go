package redact

import "strings"

// maxChunk is the most bytes of a would-be credential that are judged.
const maxChunk = 128

// ownerWords lead to what a credential is for, as in "my password on Windows11".
var ownerWords = []string{"on", "at", "of", "using", "op", "du"}

// changeVerbs make "to" lead to a value, as in "I set my password to …".
var changeVerbs = []string{"set", "changed", "updated"}

// chunk is text between white space or quotes, and what stands before it.
type chunk struct {
	start, end int
	next       int // where the one after it may begin
	quoted     bool
	assigned   bool // by ":" or "="
	introduced bool // by that, by a word such as "is", or by following the cue itself
}

// credential reads the password, PIN or token in the few words after its cue.
func (s *scanner) credential(cue token) {
	if isAlnum(s.at(cue.end+1)) && oneOf(s.at(cue.end), "-_./") {
		return // password_reset, token.json
	}
	c := chunk{next: cue.end, introduced: true}
	if s.at(cue.end+1) != ' ' || s.at(cue.end) != '\'' {
		c.next = s.skip(cue.end, "\"'`*])")
	}
	var marked bool
	c.next, marked = s.skipMarkup(c.next)
	if strings.HasPrefix(s.text[c.next:], " - ") {
		c.next += len(" -")
	}
	linked, fillers, changed := marked, true, among(s.str(s.before(s.before(cue))), changeVerbs)
	for range 14 {
		c = s.chunk(c.next, c.introduced, cue.has(wide))
		if c.start >= c.end {
			return
		}
		value, word := s.text[c.start:c.end], s.lex(c.start)
		if cue.cue == cuePassword && fillers && c.assigned && s.passphraseEnd(word) > 0 {
			s.add(Password, c.start, s.passphraseEnd(word))
			return
		}
		if s.at(c.start-2) == '|' && s.ordinary(c.start, c.end) {
			return // the next heading of a table
		}
		if s.isCredential(cue.cue, c, fillers && (linked || c.assigned || c.quoted)) {
			if len(value) >= maxChunk && !c.quoted {
				c.end = s.chunkEnd(c.start, len(s.text))
			} else if _, size := s.integer(c.end + 1); word.numeric() && s.at(c.end) == ' ' && size == len(value) {
				c.end += 1 + size // 123 456
			}
			if fillers {
				s.add(cueKinds[cue.cue], c.start, c.end)
			} else { // the words on the way to it are still to be read
				s.spans = append(s.spans, span{Finding: Finding{cueKinds[cue.cue], c.start, c.end}})
			}
			return
		}
		if word.cue != 0 && word.cue != cue.cue && !word.is(filler) && cue.cue != cuePassword || word.cue == cueKeep ||
			len(value) >= maxChunk || oneOf(s.at(c.end), ".!") || c.assigned && !word.is(filler) {
			return
		}
		linked = word.is(link) && word.size() > 1 && (changed || !strings.EqualFold(value, "to")) || linked && word.is(filler) || s.at(c.end) == '?'
		fillers = fillers && word.is(filler|opens)
		c.introduced = word.is(link) || c.introduced && word.is(filler) && !among(value, ownerWords) || s.at(c.end) == '?'
	}
}

// passphraseEnd returns the end of three or more lower-case words from t that
// make no sentence and end a line, or 0.
func (s *scanner) passphraseEnd(t token) int {
	for words := 1; words <= 24 && t.shape == lower && !t.is(function); words++ {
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

func (s *scanner) chunk(i int, introduced, wideCue bool) chunk {
	c := chunk{start: s.skip(i, " \t\r\n:=>?,|")}
	lead := s.text[i:c.start]
	c.assigned = strings.ContainsAny(lead, ":=>|")
	c.introduced = introduced || c.assigned
	if strings.Contains(lead, "\n") && !c.assigned && !strings.Contains(lead, "?") && s.at(i-1) != '?' {
		return chunk{}
	}
	if strings.HasPrefix(s.text[c.start:], "** ") { // **Password:** …
		c.start += 3
	}
	if quote := s.at(c.start); oneOf(quote, "\"'`") {
		inside := s.text[c.start+1 : min(len(s.text), c.start+1+maxChunk)]
		if size := strings.IndexByte(inside, quote); size >= 0 && !strings.ContainsAny(inside[:size], "\n\x00") {
			c.next, c.quoted = c.start+2+size, true
			c.start, c.end = s.skip(c.start+1, " "), c.start+1+len(strings.TrimRight(inside[:size], " "))
			return c
		}
		c.start++
	}
	if t := s.lex(c.start); t.has(wide) && wideCue {
		c.end, c.next = t.end, t.end
		return c
	}
	c.next = s.chunkEnd(c.start, maxChunk)
	value := strings.TrimRight(s.text[c.start:c.next], ".,;:?")
	if !strings.ContainsAny(value, "([{") {
		value = strings.TrimRight(value, ")]}'")
	} else if len(value) > 2 && value[0] == '(' && value[len(value)-1] == ')' {
		c.start, value = c.start+1, value[1:len(value)-1]
	}
	if word := s.lex(c.start); word.word() && only(value[min(word.size(), len(value)):], "!*") && word.is(common) {
		value = value[:min(word.size(), len(value))]
	}
	if c.end = c.start + len(value); s.at(c.end) == ':' {
		c.next = c.end
	}
	return c
}

func (s *scanner) chunkEnd(start, limit int) int {
	for i, c := range s.text[start:] {
		i += start
		switch {
		case i-start >= limit || c <= ' ' || c == '"' || c == '`' || c >= 0x2000 || c == '<' && s.at(i+1) == '/':
			return i
		case c == '&' || c == ';' || c == ',': // the next field of a query or a connection string
			j := i + 1
			for j < i+24 && (isLetter(s.at(j)) || s.at(j) == '_') {
				j++
			}
			if j > i+1 && s.at(j) == '=' {
				return i
			}
		}
	}
	return len(s.text)
}

// isCredential judges a chunk. It is stated when the sentence says outright
// that it is the credential, as in "my password is …".
func (s *scanner) isCredential(cue cue, c chunk, stated bool) bool {
	value := s.text[c.start:c.end]
	n, word := count(value), s.lex(c.start)
	attribute := s.at(c.end-1) == '=' && oneOf(s.at(c.end), `"'`) && n.digits == 0
	if standIn(value) || attribute || s.sourceCode(c) || word.has(wide) || s.figureEnd(c.start) > 0 || strings.Contains(value, "://") || looksLikeEmail(value) {
		return false
	}
	if n.letters() == 0 && only(value, "0123456789-") {
		enough := cue == cuePIN && n.digits >= 3 || cue == cuePassword && n.digits >= 4 || cue == cueSecret && n.digits >= 6 && (stated || n.digits >= 10)
		return enough && c.introduced && !s.quantity(c.start, c.end)
	}
	if s.at(c.start-2) == ',' && s.at(c.end) == ',' && n.digits > 2 && len(value) >= 8 { // the one you sent, Hiver-8821, fails
		c.introduced = true
	}
	set := stated && (c.quoted || s.at(c.start-1) == '=')
	random := n.digits > 0 && n.letters() > 0 || n.changes-2*n.other >= len(value)/4+1
	switch cue {
	case cuePass:
		return stated && len(value) >= 6 && n.letters() > 2 && n.lower > 0 && n.digits > 0 && !strings.ContainsAny(value, " (") && !s.measured(value)
	case cueKey:
		return len(value) >= 16 && c.introduced && n.changes-2*n.other >= 5 && s.uuidEnd(word) == 0
	case cueSecret:
		if strings.Contains(value, " ") || s.uuidEnd(word) > 0 && !c.introduced {
			return false
		}
		coded := len(value) >= 8 && (random || n.lower == 0 && isUpper(value[0]) && strings.Contains(value, "-")) || len(value) >= 6 && n.other == 0 && n.digits > 0 && n.changes >= 3
		return c.introduced && coded || set && len(value) >= 6 && !word.is(common) ||
			len(value) >= 16 && n.digits > 1 && n.changes-2*n.other >= 5 || stated && len(value) >= 20 && n.other == 0
	case cuePIN:
		return c.introduced && len(value) >= 4 && len(value) <= 12 && n.digits >= 2 && !s.measured(value)
	}
	return s.isPassword(c, stated, set)
}

func (s *scanner) isPassword(c chunk, stated, set bool) bool {
	value := s.text[c.start:c.end]
	n, word := count(value), s.lex(c.start)
	symbols := strings.ContainsAny(strings.Trim(value, "*()"), passwordSymbols)
	switch {
	case len(value) < 4 || s.measured(value):
		return false
	case set && (c.assigned || !s.ordinary(c.start, c.end)):
		return !word.is(state) || word.end < c.end
	case strings.Contains(value, " "):
		return false
	case !c.introduced:
		return len(value) >= 6 && (symbols && n.changes >= 2 && n.letters() > 0 || n.digits > 0 && n.changes-2*n.other >= 3)
	case n.digits > 0 && n.letters() > 0 || symbols && !strings.HasSuffix(value, "()") || n.other == 0 && n.changes >= 1 && n.upper >= 2 && n.lower >= 3 && !word.is(common):
		return true
	case !stated || word.is(function|state) || !s.endsClause(c.end) && !s.from(c.end).is(function):
		return false
	}
	// A plain word: "is sunshine", but not "is locked".
	if c.assigned && s.endsClause(c.end) && s.at(s.skip(c.end, " ")) != ',' {
		return true
	}
	return !s.ordinary(c.start, c.end)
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

// standIn reports whether a value only shows where a credential would go.
func standIn(value string) bool {
	if only(value, "*xX•●.-_|: ") || strings.ContainsRune(value, barrier) {
		return true
	}
	n, last := count(value), value[len(value)-1]
	bracketed := oneOf(value[0], "<[{") && oneOf(last, ">]}") && n.digits == 0 && n.other <= 4
	variable := strings.HasPrefix(value, "${") || value[0] == '$' && n.lower == 0 && n.digits == 0
	return bracketed || variable || hasPrefixFold(value, "your") && n.digits == 0 ||
		strings.HasPrefix(value, "os.") || strings.HasPrefix(value, "process.env")
}
