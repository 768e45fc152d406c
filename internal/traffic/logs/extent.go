package logs

import "strings"

// valueEnd returns the length of the JSON value that s starts with, or -1 and
// where its last member opened if s ends first. A value that is cut off ends
// with its line, so that the damage does not spread to the next record.
func valueEnd(s string, eof, lookAhead bool) (end, inside int) {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '"':
			if i = closingQuote(s, i); i < len(s) && s[i] == '\n' {
				return i, 0
			} else if i < len(s) && depth == 0 {
				return i + 1, 0
			}
		case '{', '[':
			if depth++; depth == 2 {
				inside = i
			} else if depth > maxDepth+1 {
				if n := strings.IndexByte(s[i:], '\n'); n >= 0 {
					return i + n, 0
				}
				return -1, 0
			}
		case '}', ']':
			if depth--; depth == 0 {
				return i + 1, 0
			} else if depth < 0 {
				return i, 0
			}
		case ',':
			if depth == 0 {
				return i, 0
			}
		case '\n':
			if depth > 0 && !strings.HasPrefix(s[i+1:], "{") {
				continue
			}
			if depth == 0 || !elementFollows(s[:i]) {
				return i, 0
			}
			if !lookAhead {
				continue
			}
			// The object at the margin is the next line of JSONL, unless a list goes on after it.
			n, _ := valueEnd(s[i+1:], eof, false)
			after := strings.TrimLeft(s[i+1+max(n, 0):], " \t\r\n")
			if (n < 0 || after == "") && !eof {
				return -1, inside
			} else if n < 0 || after == "" || after[0] != ',' && after[0] != ']' {
				return i, 0
			}
			i += n
		}
	}
	return -1, inside
}

// closingQuote returns where the string that opens at i ends, or its line does.
func closingQuote(s string, i int) int {
	for i = nextInString(s, i+1); i < len(s) && s[i] == '\\'; i = nextInString(s, i+1) {
		if i+1 < len(s) && s[i+1] != '\n' {
			i++
		}
	}
	return i
}

// elementFollows reports whether an object in a list may come next.
func elementFollows(before string) bool {
	before = strings.TrimRight(before, " \t\r\n")
	return strings.HasSuffix(before, "[") || strings.HasSuffix(before, "},")
}
