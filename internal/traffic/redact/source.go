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
	// statements open a line of a program.
	statements = strings.Fields(`
		if elif else for while return case switch var let const def func class import from with try except raise yield
		assert defer go type`)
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
	indented := hasAnyPrefix(before, "  ", "\t")
	switch {
	case hasAnyPrefix(line, "##", "- ", "**"): // Markdown
		return inProse
	case hasAnyPrefix(line, "//", "#", "/*"):
		return inComment
	case isStatement(line) && (indented || isTopLevelCode(line)):
		return settingAfter(before)
	case indented:
		return inComment
	}
	return inProse
}

func isStatement(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	return line != "" && (slices.Contains(statements, first) || oneOf(line[len(line)-1], "{}()[],;:\\\"'") ||
		strings.ContainsAny(line, "=") || line[0] == '@')
}

// isTopLevelCode reports whether a line has a program's signs and, before any quotes or comment, no sentence.
func isTopLevelCode(line string) bool {
	const sentenceWords = 5
	if end := strings.IndexAny(line, `"#`); end >= 0 {
		line = line[:end]
	}
	words := 0
	for field := range strings.FieldsSeq(line) {
		words++
		if word := strings.TrimRight(field, ",."); count(word).letters() < len(word) {
			words = 0
		}
		if words == sentenceWords {
			return false
		}
	}
	return strings.ContainsAny(line, "=([{@") && !isUpper(line[0])
}

// settingAfter follows the quotes and comment marks at the start of a statement.
func settingAfter(start string) setting {
	var quote byte
	for i := 0; i < len(start); i++ {
		switch c := start[i]; {
		case c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case strings.HasPrefix(start[i:], `"""`), c == '#', strings.HasPrefix(start[i:], "//"):
			return inComment
		case oneOf(c, "\"'`"):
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
	case Email, Card, IBAN, MAC:
		return s.at(sp.End) != '(' && !strings.Contains(value, "(")
	case Name:
		return s.nameInProgram(sp, where)
	case Address:
		return where != inCode && n.digits > 0 && n.upper > 0 && s.holdsRole(sp, street|streetLead|weakStreet|postBox)
	case Password, Secret:
		return sp.byForm || s.credentialInProgram(sp, where)
	case IP:
		network := s.continuesNumber(sp.End, "/") || strings.Contains(value, "255.255.")
		before, _ := s.lineAround(sp.Start)
		used := where == inLiteral && strings.ContainsAny(before, "=(:") && !strings.Contains(before, ">>>")
		return !network && (used || !isSectionNumber(value) && !isExampleAddress(value))
	case Phone:
		grouped := n.other > 1 && (value[0] == '+' || strings.Contains(value, ") ") || strings.Count(value, "-") >= 2)
		return grouped || where != inCode && value[0] == '+' || s.labelledAs(sp, cuePhone)
	case ID, Plate, Coordinates, User:
		return where == inLiteral && sp.Kind != ID && value[0] != '@'
	}
	return where != inComment || !strings.Contains(value, "/")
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
		before := strings.TrimRight(s.text[max(0, sp.Start-maxGap):sp.Start-1], " ")
		return n.digits > 0 || strings.HasSuffix(before, "=") || strings.HasSuffix(before, ":")
	}
	variable := where == inCode && (n.letters() < 4 && n.digits < shortestCard || strings.HasPrefix(s.text[sp.End:], " ="))
	return n.digits > 0 && !variable && !strings.ContainsAny(value, ".()[]{}=")
}

// labelledAs reports whether one of the two words before a span, or the key that they make, is a cue.
func (s *scanner) labelledAs(sp span, want cue) bool {
	label := s.upTo(sp.Start)
	start := label.start
	if owner := s.before(label); anyOf(s.gap(owner, label), "_", " ", ".") {
		start = owner.start
	}
	return label.ok() && s.keyCue(s.text[start:label.end], 0) == want
}

func (s *scanner) holdsRole(sp span, roles role) bool {
	for t := s.from(sp.Start); t.ok() && t.start < sp.End; t = s.after(t) {
		if t.is(roles) {
			return true
		}
	}
	return false
}

// isExampleAddress reports whether an address is one that documentation uses.
func isExampleAddress(value string) bool {
	return hasAnyPrefix(value, "0.", "192.0.2.", "192.168.", "2001:db8:", "fe80:", "::ffff:")
}

// isSectionNumber reports whether dotted numbers are all small, as in "RFC 5280, 4.2.1.10".
func isSectionNumber(value string) bool {
	parts := strings.Split(value, ".")
	large := func(part string) bool { return len(part) > 2 }
	return len(parts) == 4 && len(parts[0]) == 1 && !slices.ContainsFunc(parts, large)
}
