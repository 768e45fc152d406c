package export

import (
	"bytes"
	"encoding/csv"
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"goldset/internal/base/display"
)

const (
	// csvFirstColumns are those that every CSV export has had.
	csvFirstColumns = "set,id,input,history,assertions,trust_tier,set_role,intent,golden,goldset_digest"
	csvColumns      = csvFirstColumns + ",context,vars,tool_results"
)

// csvHeader starts with a byte order mark, without which Excel misreads UTF-8.
// A reader that keeps the mark finds it on the column that matters least.
func csvHeader(origin) string { return "\ufeff" + csvColumns + "\n" }

func csvRow(e entry) ([]byte, error) {
	var errs []error
	asJSON := func(value any, size int) string {
		if size == 0 {
			return ""
		}
		text, err := jsonText(value)
		errs = append(errs, err)
		return text
	}
	c := e.Case
	var row bytes.Buffer
	err := csv.NewWriter(&row).WriteAll([][]string{{
		cell(e.origin.name), e.ID, cell(c.Input), asJSON(c.History, len(c.History)), asJSON(c.Assertions, 1),
		string(e.Tier), string(e.Role), cell(e.Intent), strconv.FormatBool(e.origin.golden), e.digest(),
		asJSON(c.Context, len(c.Context)), asJSON(c.Vars, len(c.Vars)), asJSON(c.ToolResults, len(c.ToolResults)),
	}})
	return row.Bytes(), errors.Join(append(errs, err)...)
}

// cell returns text that a spreadsheet shows, and computes nothing from.
func cell(text string) string {
	parts := strings.Split(text, "\r") // a quoted cell may hold one
	for i := range parts {
		parts[i] = display.Text(parts[i])
	}
	text = strings.Join(parts, "\r")
	if startsFormula(text) {
		return "'" + text
	}
	return text
}

// UnescapeCell takes off the apostrophe that kept a cell of a CSV export from being a formula.
func UnescapeCell(text string) string {
	if startsFormula(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}

// startsFormula looks past apostrophes too, so that taking one off is always
// the way back, and past white space, which some spreadsheets trim.
func startsFormula(s string) bool {
	s = strings.TrimLeft(s, "'")
	r, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s, unicode.IsSpace))
	return strings.ContainsRune("=+-@＝＋－＠", r) || strings.HasPrefix(s, "\t") || strings.HasPrefix(s, "\r")
}
