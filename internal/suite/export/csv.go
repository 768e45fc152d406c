package export

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"goldset/internal/base/display"
)

const csvColumns = "set,id,input,history,assertions,trust_tier,set_role,intent,golden,goldset_digest"

// csvHeader starts with a byte order mark, without which Excel misreads UTF-8.
// A reader that keeps the mark finds it on the column that matters least.
func (e *encoder) csvHeader() { e.raw("\ufeff", csvColumns, "\r\n") }

func (e *encoder) csvCase(it *item) {
	c := it.Case
	e.cell(e.name)
	e.cell(it.ID)
	e.cell(c.Input)
	scratch := make([]byte, 0, 256)
	if len(c.History) > 0 {
		scratch = appendList(scratch, c.History, appendTurn)
	}
	e.quotedCell(string(scratch))
	e.quotedCell(string(appendList(scratch[:0], c.Assertions, appendAssertion)))
	e.raw(string(it.Tier), ",", string(it.Role), ",")
	e.cell(c.Intent)
	e.raw(strconv.FormatBool(e.golden), ",", DigestPrefix, it.Digest, "\r\n")
}

// cell writes text so that a spreadsheet shows it and computes nothing.
func (e *encoder) cell(s string) {
	if strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		parts := strings.Split(s, "\r") // a quoted cell may hold one
		for i := range parts {
			parts[i] = display.Text(parts[i])
		}
		s = strings.Join(parts, "\r")
	}
	if startsFormula(s) {
		s = "'" + s
	}
	e.quotedCell(s)
}

// startsFormula looks past apostrophes too, so that taking one off is always
// the way back, and past white space, which some spreadsheets trim.
func startsFormula(s string) bool {
	s = strings.TrimLeft(s, "'")
	r, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s, unicode.IsSpace))
	return strings.ContainsRune("=+-@＝＋－＠", r) || strings.HasPrefix(s, "\t") || strings.HasPrefix(s, "\r")
}

func (e *encoder) quotedCell(s string) { e.raw(`"`, strings.ReplaceAll(s, `"`, `""`), `",`) }
