package contract

import (
	"regexp"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/yamlfile"
	"goldset/internal/workspace"
)

// Edit is the new content of a case's file.
type Edit struct {
	ID, Path string
	Data     []byte
}

// Replace returns the files of the cases in whose assertions some words give way to
// others. It matches whole words in any letter case, so that "30 days" leaves "130 days" alone.
func Replace(items []*workspace.Item, old, replacement string) (edits []Edit, err error) {
	words := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(old))
	for _, item := range items {
		assertions := slices.Clone(item.Rules())
		for i, a := range assertions {
			assertions[i], err = a.Reworded(func(text string) string { return replaceWords(text, words, replacement) })
			if err != nil {
				return nil, &yamlfile.Error{Path: item.Path, Line: item.Line("assertions"), Cause: err.Error()}
			}
		}
		if slices.Equal(assertions, item.Rules()) {
			continue
		}
		data, err := casefile.Rewrite(item.Path, item.Data, withContract(item.Case, assertions))
		if err != nil {
			return nil, err
		}
		edits = append(edits, Edit{item.ID, item.Path, data})
	}
	return edits, nil
}

func replaceWords(text string, words *regexp.Regexp, replacement string) string {
	var replaced strings.Builder
	done := 0
	for _, at := range words.FindAllStringIndex(text, -1) {
		if !splitsWord(text, at[0]) && !splitsWord(text, at[1]) {
			replaced.WriteString(text[done:at[0]] + replacement)
			done = at[1]
		}
	}
	return replaced.String() + text[done:]
}

var (
	wordEnd     = regexp.MustCompile(`(?:^|[^\\])[\p{Latin}\p{Cyrillic}\p{Greek}\d_]$`) // the b of \b is no letter
	wordStart   = regexp.MustCompile(`^[\p{Latin}\p{Cyrillic}\p{Greek}\d_]`)
	numberPoint = regexp.MustCompile(`\d(?:\|[.,]|[.,]\|)\d`) // | marks the place
)

// splitsWord reports whether a place in a text is inside a word, or inside a number such as 4.30.
func splitsWord(text string, at int) bool {
	before, after := text[:at], text[at:]
	around := before[max(0, at-2):] + "|" + after[:min(2, len(after))]
	return wordEnd.MatchString(before) && wordStart.MatchString(after) || numberPoint.MatchString(around)
}
