// Package placeholder is the grammar of what redaction leaves in place of a value, such as [EMAIL_1].
package placeholder

import (
	"strconv"
	"strings"
)

// Pattern matches what [At] does, in Go and in JavaScript. The digits are
// bounded so that brackets cannot shelter a card's or a phone's number.
const Pattern = `\[[A-Z][A-Z_]*(?:\d[A-Z_]*){0,4}_\d{1,7}\]`

const (
	maxKindDigits   = 4
	maxNumberDigits = 7
)

// Format returns the placeholder of a kind's nth value.
func Format(kind string, n int) string { return "[" + kind + "_" + strconv.Itoa(n) + "]" }

// At returns the kind and the length of the placeholder that starts s, or "" and 0.
func At(s string) (kind string, size int) {
	if len(s) < len("[A_1]") || s[0] != '[' || !isUpper(s[1]) {
		return "", 0
	}
	end, digits := 1, 0
	for ; end < len(s) && (isUpper(s[end]) || isDigit(s[end]) || s[end] == '_'); end++ {
		if isDigit(s[end]) {
			digits++
		}
	}
	kind, numbered := strings.CutSuffix(strings.TrimRight(s[1:end], "0123456789"), "_")
	numberDigits := end - len("[_") - len(kind)
	closed := end < len(s) && s[end] == ']'
	if !closed || !numbered || numberDigits < 1 || numberDigits > maxNumberDigits || digits-numberDigits > maxKindDigits {
		return "", 0
	}
	return kind, end + 1
}

// Replace returns text with each placeholder replaced by what with returns for it.
func Replace(text string, with func(kind string, n int) string) string {
	var b strings.Builder
	copied := 0
	for i := 0; ; {
		skip := strings.IndexByte(text[i:], '[')
		if skip < 0 {
			break
		}
		i += skip
		kind, size := At(text[i:])
		if size == 0 {
			i++
			continue
		}
		n, _ := strconv.Atoi(text[i+len("[_")+len(kind) : i+size-1]) // At has seen the digits
		b.WriteString(text[copied:i])
		b.WriteString(with(kind, n))
		i += size
		copied = i
	}
	if copied == 0 {
		return text
	}
	return b.String() + text[copied:]
}

func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }
func isDigit(c byte) bool { return c >= '0' && c <= '9' }
