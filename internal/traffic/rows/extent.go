package rows

import (
	"strings"

	"goldset/internal/traffic/tree"
)

// unknown is the end of something that goes on past the text at hand.
const unknown = -1

// valueEnd returns the length of the JSON value that s starts with. If that is unknown, it also returns where the
// value's last member opened. A value that is cut off ends with its line, so that the damage does not spread to
// the next record. No decoder offers that.
//
// A line that starts with "{" may be the next record, or an item of a list in this one. With lookAhead, what
// follows that object decides; without, it is taken for an item.
func valueEnd(s string, eof, lookAhead bool) (end, lastOpened int) {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '"':
			i = closingQuote(s, i)
			if i < len(s) && s[i] == '\n' {
				return i, 0
			}
			if i < len(s) && depth == 0 {
				return i + 1, 0
			}
		case '{', '[':
			depth++
			if depth == 2 {
				lastOpened = i
			}
			if depth > tree.MaxDepth+1 {
				return lineEnd(s, i), 0
			}
		case '}', ']':
			depth--
			if depth <= 0 {
				return i + 1 + depth, 0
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
			length, known := listElement(s[i+1:], eof)
			if !known {
				return unknown, lastOpened
			}
			if length == 0 {
				return i, 0
			}
			i += length
		}
	}
	return unknown, lastOpened
}

// lineEnd returns where the line that has offset i ends, if that is known.
func lineEnd(s string, i int) int {
	if n := strings.IndexByte(s[i:], '\n'); n >= 0 {
		return i + n
	}
	return unknown
}

// listElement returns the length of the object at the margin if a list goes on
// after it, or 0 if it is the next line of JSONL. It may need more text to know.
func listElement(s string, eof bool) (length int, known bool) {
	length, _ = valueEnd(s, eof, false)
	after := strings.TrimLeft(s[max(length, 0):], whiteSpace)
	if length == unknown || after == "" {
		return 0, eof
	}
	if after[0] != ',' && after[0] != ']' {
		return 0, true
	}
	return length, true
}

// closingQuote returns where the string that opens at start ends, or its line does.
func closingQuote(s string, start int) int {
	for from := start + 1; ; {
		end := len(s)
		if n := strings.IndexByte(s[from:], '"'); n >= 0 {
			end = from + n
		}
		if n := strings.IndexByte(s[from:end], '\n'); n >= 0 {
			return from + n
		}
		backslashes := 0
		for s[end-1-backslashes] == '\\' {
			backslashes++
		}
		if end == len(s) || backslashes%2 == 0 {
			return end
		}
		from = end + 1
	}
}

// elementFollows reports whether an object in a list may come next.
func elementFollows(before string) bool {
	before = strings.TrimRight(before, whiteSpace)
	return strings.HasSuffix(before, "[") || strings.HasSuffix(before, "},")
}
