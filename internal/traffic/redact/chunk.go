package redact

import "strings"

// maxChunk is the most bytes of a would-be credential that are judged.
const maxChunk = 128

// chunk is text between white space or quotes, and what stands before it.
type chunk struct {
	start, end int
	next       int // where the one after it may begin
	quoted     bool
	assigned   bool // by ":" or "="
	introduced bool // by that, by a word such as "is", or by following the cue itself
}

// chunk reads the next chunk from i on. It is empty if a line ends first.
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
	if word := s.lex(c.start); word.is(common) && strings.TrimRight(value, "!*") == s.str(word) {
		value = s.str(word)
	}
	c.end = c.start + len(value)
	if s.at(c.end) == ':' {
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
		case strings.ContainsRune("&;,", c) && s.opensField(i+1):
			return i
		}
	}
	return len(s.text)
}

// opensField reports whether the next field of a query or a connection string starts at i.
func (s *scanner) opensField(i int) bool {
	return isLetter(s.at(i)) && s.at(s.userNameEnd(i)) == '='
}
