package export

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// jsRegex translates a Go pattern into one that matches the same texts in
// JavaScript with no flags, where it sees UTF-16 code units. It keeps to syntax
// that Python reads too, because muteval runs the same file.
func jsRegex(pattern string) (string, error) {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return "", err
	}
	return unreferenced(appendRegex(nil, re)), nil
}

// unreferenced keeps promptfoo from loading a pattern that starts like a reference.
func unreferenced(pattern []byte) string {
	if isReference(string(pattern)) {
		return "(?:" + string(pattern) + ")"
	}
	return string(pattern)
}

var anchors = map[syntax.Op]string{
	syntax.OpNoMatch:      `(?!)`,
	syntax.OpEmptyMatch:   `(?:)`,
	syntax.OpBeginText:    `^`,
	syntax.OpEndText:      `$`,
	syntax.OpBeginLine:    `(?<![^\n])`,
	syntax.OpEndLine:      `(?![^\n])`,
	syntax.OpWordBoundary: `\b`,
	// The middle of a surrogate pair is no position at all.
	syntax.OpNoWordBoundary: `\B(?![\udc00-\udfff])`,
}

// appendRegex drops captures and laziness: only whether there is a match counts.
func appendRegex(b []byte, re *syntax.Regexp) []byte {
	if ranges, ok := classOf(re); ok {
		return appendClass(b, ranges)
	}
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			if re.Flags&syntax.FoldCase != 0 {
				b = appendOneOf(b, spellings(r))
			} else {
				b = appendChar(b, r)
			}
		}
		return b
	case syntax.OpCapture, syntax.OpConcat:
		for _, sub := range re.Sub {
			b = appendRegex(b, sub)
		}
		return b
	case syntax.OpAlternate:
		b = append(b, "(?:"...)
		for _, sub := range re.Sub {
			b = append(appendRegex(b, sub), '|')
		}
		return append(b[:len(b)-1], ')')
	case syntax.OpStar:
		// Any number of characters is any number of code units, which reads better.
		if ranges, ok := classOf(re.Sub[0]); ok && hasAllAstral(ranges) {
			return append(appendComplement(b, ranges, ""), '*')
		}
		return append(appendAtom(b, re.Sub[0]), '*')
	case syntax.OpPlus:
		return append(appendAtom(b, re.Sub[0]), '+')
	case syntax.OpQuest:
		return append(appendAtom(b, re.Sub[0]), '?')
	case syntax.OpRepeat:
		b = fmt.Appendf(appendAtom(b, re.Sub[0]), "{%d", re.Min)
		if re.Max < 0 {
			b = append(b, ',')
		} else if re.Max > re.Min {
			b = fmt.Appendf(b, ",%d", re.Max)
		}
		return append(b, '}')
	}
	return append(b, anchors[re.Op]...)
}

// appendAtom appends re in a form that a quantifier can follow.
func appendAtom(b []byte, re *syntax.Regexp) []byte {
	for re.Op == syntax.OpCapture {
		re = re.Sub[0]
	}
	_, class := classOf(re)
	if class || re.Op == syntax.OpAlternate || re.Op == syntax.OpLiteral && len(re.Rune) == 1 && re.Rune[0] <= maxUnit {
		return appendRegex(b, re)
	}
	return append(appendRegex(append(b, "(?:"...), re), ')')
}

// classOf returns the characters that re matches, if it is a class, as sorted pairs of first and last.
func classOf(re *syntax.Regexp) (ranges []rune, ok bool) {
	switch re.Op {
	case syntax.OpAnyChar:
		return []rune{0, unicode.MaxRune}, true
	case syntax.OpAnyCharNotNL:
		return []rune{0, '\n' - 1, '\n' + 1, unicode.MaxRune}, true
	}
	return re.Rune, re.Op == syntax.OpCharClass
}

// exactRegex matches s and nothing else.
func exactRegex(s string) string {
	b := []byte{'^'}
	for _, r := range s {
		b = appendChar(b, r)
	}
	return string(append(b, '$'))
}

// mentionRegex matches the texts that hold s once both are lower-cased. It
// fails for the few letters whose lower case depends on their neighbours.
func mentionRegex(s string) (pattern string, ok bool) {
	const dottedI = 'İ' // lower-cases to i and a combining dot
	if strings.ContainsAny(s, "Σσςİ\u0307") {
		return "", false
	}
	var b []byte
	runes := []rune(s)
	for i, r := range runes {
		same := slices.DeleteFunc(spellings(r), func(other rune) bool { return unicode.ToLower(other) != unicode.ToLower(r) })
		if i == len(runes)-1 && unicode.ToLower(r) == 'i' {
			same = append(same, dottedI)
		}
		b = appendOneOf(b, same)
	}
	return unreferenced(b), true
}

// spellings returns r in every case that it has.
func spellings(r rune) []rune {
	all := []rune{r}
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		all = append(all, other)
	}
	return all
}
