package casefile

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// AppendString appends s as a canonical JSON string, escaped as RFC 8785 says:
// quotes, backslashes and control characters, and nothing else. Digests rest on
// it, so it must not change with the standard library's taste in escapes.
func AppendString(b []byte, s string) []byte {
	const hexDigits = "0123456789abcdef"
	b = append(b, '"')
	start := 0
	for i := range len(s) {
		c := s[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		b = append(b, s[start:i]...)
		start = i + 1
		short := strings.IndexByte("\"\\\b\f\n\r\t", c)
		if short >= 0 {
			b = append(b, '\\', `"\bfnrt`[short])
		} else {
			b = append(b, '\\', 'u', '0', '0', hexDigits[c>>4], hexDigits[c&0xf])
		}
	}
	return append(append(b, s[start:]...), '"')
}

// Canonical rewrites JSON with sorted keys, no white space and one spelling of
// each string. Numbers stay as written, so that none loses a digit.
func Canonical(raw []byte) (json.RawMessage, error) {
	if !json.Valid(raw) {
		return nil, errors.New("not valid JSON")
	}
	return appendCanonical(nil, gjson.ParseBytes(raw)), nil
}

func appendCanonical(b []byte, v gjson.Result) []byte {
	switch {
	case v.Type == gjson.String:
		return AppendString(b, v.Str)
	case v.IsArray():
		b = append(b, '[')
		for i, item := range v.Array() {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendCanonical(b, item)
		}
		return append(b, ']')
	case v.IsObject():
		members := v.Map()
		b = append(b, '{')
		for i, key := range slices.Sorted(maps.Keys(members)) {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendCanonical(append(AppendString(b, key), ':'), members[key])
		}
		return append(b, '}')
	}
	return append(b, strings.TrimSpace(v.Raw)...)
}

// canonicalOrText is [Canonical] for logged JSON. What was cut short is kept as a string.
func canonicalOrText(raw []byte) []byte {
	value, err := Canonical(raw)
	if err != nil {
		return AppendString(nil, string(raw))
	}
	return value
}
