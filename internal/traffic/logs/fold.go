package logs

import "strings"

// fold drops from a name what its spellings differ by, so that "trace_id",
// "traceId" and " Trace ID " are one. Paths in the code are written folded.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < 0x80 && filler(byte(r)), r == '\u00a0', r == '\ufeff':
			return -1
		case 'A' <= r && r <= 'Z':
			return r | 0x20
		}
		return r
	}, name)
}

func filler(c byte) bool { return c == '_' || c == '-' || c <= ' ' }

// startsOtherwise tells by a key's first letter that it is not on a folded path, as most keys are not.
func startsOtherwise(path, key string) bool {
	return key != "" && path != "" && key[0] >= 'a' && key[0] != path[0]
}

// overlap reports whether a folded path and a key agree as far as the shorter
// goes, which must be up to a dot, and returns the rest of the longer.
func overlap(path, key string) (pathRest, keyRest string, ok bool) {
	p := 0
	for k := range len(key) {
		c := key[k]
		if 'A' <= c && c <= 'Z' {
			c |= 0x20
		}
		switch {
		case p < len(path) && c == path[p]:
			p++
		case filler(c):
		case p == len(path) && c == '.':
			return "", key[k+1:], true
		default:
			return "", "", false
		}
	}
	if p == len(path) {
		return "", "", true
	}
	return path[p+1:], "", path[p] == '.'
}

// foldAll returns the names in a list, folded.
func foldAll(names string) (folded []string) {
	for name := range strings.FieldsSeq(names) {
		folded = append(folded, fold(name))
	}
	return folded
}

// foldedSet returns the names in some lists, folded.
func foldedSet(lists ...string) map[string]bool {
	set := map[string]bool{}
	for _, name := range foldAll(strings.Join(lists, " ")) {
		set[name] = true
	}
	return set
}

// among reports whether key is one of the names in a list.
func among(names, key string) bool {
	key = fold(key)
	for name := range strings.FieldsSeq(names) {
		if pathRest, keyRest, ok := overlap(key, name); ok && pathRest+keyRest == "" {
			return true
		}
	}
	return false
}
