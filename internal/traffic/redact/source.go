package redact

import (
	"slices"
	"strings"
)

// The detectors are made for prose. In a program, words such as "password" and
// "name" are variables, and a rare word is an identifier. So what they find in
// source code is judged again, by where on its line it stands.

// setting is where something stands.
type setting uint8

const (
	inProse   setting = iota
	inComment         // or in a docstring
	inLiteral
	inCode
)

// maxLine bounds the look along a line.
const maxLine = 240

var (
	definitions = []string{"def ", "async def ", "func ", "function ", "fn "}
	// operators stand in programs, and neither in prose nor in settings.
	operators = []string{" := ", " == ", " != ", " === ", " += ", ") {\n", " self.", "(self.", "\tself."}
)

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// isProgramLine reports whether a line, with its line break, cannot be anything else.
func isProgramLine(line string) bool {
	trimmed := strings.TrimSpace(line)
	open := strings.IndexByte(trimmed, '(')
	calls := open > 0 && isAlnum(trimmed[open-1])
	return calls && (hasAnyPrefix(trimmed, definitions...) || strings.HasSuffix(trimmed, ");")) ||
		slices.ContainsFunc(operators, func(operator string) bool { return strings.Contains(line, operator) })
}

// holdsProgram reports whether any line of the text is a program's.
func (s *scanner) holdsProgram() bool {
	return s.program.of(func() bool {
		for line := range strings.Lines(s.text) {
			if isProgramLine(line) {
				return true
			}
		}
		return false
	})
}

// lineAround returns the line's text before and after an offset.
func (s *scanner) lineAround(pos int) (before, after string) {
	before = s.text[max(0, pos-maxLine):pos]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	after = s.text[pos:min(len(s.text), pos+maxLine)]
	if end := strings.IndexByte(after, '\n'); end >= 0 {
		after = after[:end+1]
	}
	return before, after
}

// settingOf tells where an offset stands in a text that holds a program. The
// prose around a pasted program is not indented, and has none of its syntax.
func (s *scanner) settingOf(pos int) setting {
	before, after := s.lineAround(pos)
	line := strings.TrimSpace(before + after)
	if line == "" {
		return inProse
	}
	indented := hasAnyPrefix(before, "  ", "\t")
	statement := strings.ContainsAny(line, "=@") || oneOf(line[len(line)-1], "{}()[],;:\\\"'")
	switch {
	case hasAnyPrefix(line, "##", "- ", "**"): // Markdown
		return inProse
	case hasAnyPrefix(line, "//", "#", "/*"):
		return inComment
	case statement && (indented || strings.ContainsAny(line, "=([{@") && !isUpper(line[0])):
		return settingAfter(before)
	case indented:
		return inComment
	}
	return inProse
}

// settingAfter follows the quotes and comment marks at the start of a statement.
func settingAfter(start string) setting {
	var quote rune
	for i, c := range start {
		switch {
		case c == quote:
			quote = 0
		case quote != 0:
		case hasAnyPrefix(start[i:], `"""`, "#", "//"):
			return inComment
		case strings.ContainsRune("\"'`", c):
			quote = c
		}
	}
	if quote != 0 {
		return inLiteral
	}
	return inCode
}

// dropSourceCode removes the spans that are a part of a program.
func (s *scanner) dropSourceCode() {
	if len(s.spans) == 0 || !s.holdsProgram() {
		return
	}
	s.spans = slices.DeleteFunc(s.spans, func(sp span) bool {
		where := s.settingOf(sp.Start)
		return where != inProse && !s.personalInProgram(sp, where)
	})
}

func (s *scanner) personalInProgram(sp span, where setting) bool {
	value := s.text[sp.Start:sp.End]
	n := count(value)
	switch sp.Kind {
	case Email:
		return s.at(sp.End) != '(' && !strings.Contains(value, "(")
	case Name:
		return s.nameInProgram(sp, where)
	case Address:
		return where != inCode && n.digits > 0 && n.upper > 0 && n.lower > 0
	case Password, Secret:
		return sp.byForm || s.credentialInProgram(sp, where)
	case IP:
		network := s.continuesNumber(sp.End, "/")
		return !network && (where == inLiteral || !isSectionNumber(value) && !isExampleAddress(value))
	case Phone:
		grouped := strings.Contains(value, ") ") || strings.Count(value, "-") >= 2
		international := value[0] == '+' && (n.other > 1 || where != inCode)
		return grouped || international || s.labelledAs(sp, cuePhone)
	case Plate, Coordinates, User:
		return where == inLiteral && value[0] != '@'
	}
	return sp.Kind != ID
}

var creditWords = strings.Fields("by to see and")

// nameInProgram keeps a full or a labelled name, and a given name in a string.
// In a comment, one word is an eponym as a rule, and an author's credit is published.
func (s *scanner) nameInProgram(sp span, where setting) bool {
	first := s.from(sp.Start)
	isGiven := first.has(capital) && (first.is(given) || s.rare(first) && first.publicGiven())
	fullName := isGiven && !first.is(month) && strings.Contains(s.text[sp.Start:sp.End], " ")
	labelled := s.labelledAs(sp, cuePersonName)
	if where == inLiteral {
		return fullName || labelled || isGiven && !first.is(common)
	}
	credited := among(s.str(s.before(first)), creditWords) || s.at(sp.Start-1) == '('
	return where == inComment && (fullName && !credited || labelled && first.has(capital))
}

// credentialInProgram keeps a string that is assigned, and any mix of letters and digits that is no expression.
func (s *scanner) credentialInProgram(sp span, where setting) bool {
	value := s.text[sp.Start:sp.End]
	n := count(value)
	if where == inLiteral && oneOf(s.at(sp.Start-1), "\"'`") {
		return n.digits > 0 || strings.ContainsAny(s.text[s.upTo(sp.Start).end:sp.Start], "=:")
	}
	variable := where == inCode && (len(value) < 6 || strings.HasPrefix(s.text[sp.End:], " ="))
	return n.digits > 0 && !variable && !strings.ContainsAny(value, ".()[]{}=")
}

// labelledAs reports whether one of the two words before a span, or the key that they make, is a cue.
func (s *scanner) labelledAs(sp span, want cue) bool {
	label := s.upTo(sp.Start)
	start := label.start
	if owner := s.before(label); anyOf(s.gap(owner, label), "_", " ", ".") {
		start = owner.start
	}
	return s.keyCue(s.text[start:label.end], 0) == want
}

// isExampleAddress reports whether an address is one that documentation uses.
func isExampleAddress(value string) bool {
	return hasAnyPrefix(value, "0.", "192.0.2.", "192.168.", "2001:db8:", "fe80:", "::ffff:")
}

// isSectionNumber reports whether dotted numbers are all small, as in "RFC 5280, 4.2.1.10".
func isSectionNumber(value string) bool { return len(value) <= len("4.2.10.10") && value[1] == '.' }
