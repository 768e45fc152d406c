package tree

import (
	"slices"
	"strings"
)

// Fold drops from a name what its spellings differ by, so that "trace_id",
// "traceId" and " Trace ID " are one. Paths in the code are written folded.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if isFiller(r) || r == '\u00a0' || r == '\ufeff' {
			return -1
		}
		return lower(r)
	}, name)
}

func isFiller(r rune) bool { return r == '_' || r == '-' || r <= ' ' }

func lower(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}

// Overlap reports whether a folded path and a key agree as far as the shorter
// goes, which must be up to a dot, and returns the rest of the longer.
func Overlap(path, key string) (pathRest, keyRest string, ok bool) {
	matched := 0
	for i := range len(key) {
		switch c := lower(rune(key[i])); {
		case matched < len(path) && c == rune(path[matched]):
			matched++
		case isFiller(c):
		case matched == len(path) && c == '.':
			return "", key[i+1:], true
		default:
			return "", "", false
		}
	}
	if matched == len(path) {
		return "", "", true
	}
	return path[matched+1:], "", path[matched] == '.'
}

// Names is a list of folded names.
type Names []string

// NamesOf folds the names in some lists that are separated by spaces.
func NamesOf(lists ...string) Names {
	names := strings.Fields(strings.Join(lists, " "))
	for i, name := range names {
		names[i] = Fold(name)
	}
	return names
}

// Has reports whether a name is in the list, however it is spelled.
func (names Names) Has(name string) bool { return slices.Contains(names, Fold(name)) }
