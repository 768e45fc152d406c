package deck

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

// ID returns the digest of the question that a redacted row asks, as 24 hex digits.
// The task is left out, since a review says which tasks share their verdicts.
//
// The first half is a digest of the row's subject alone, so that git can tell
// which outputs replace which without holding their text.
func (r *Row) ID() string {
	const size = 12 // bytes
	items := make([][]byte, len(r.Items))
	for i, item := range r.Items {
		items[i] = appendValue(nil, item)
	}
	slices.SortFunc(items, bytes.Compare)
	b := append(append(make([]byte, 0, 1024), r.Kind...), '\n')
	b = append(appendValue(b, r.History), '\n')
	b = append(appendValue(b, r.Input), '\n')
	b = append(b, bytes.Join(items, []byte("\n"))...)
	if r.Context != nil || r.Vars != nil || r.Case != "" {
		b = append(appendValue(b, r.Context), '\n')
		b = append(appendValue(b, r.Vars), '\n')
		b = append(append(b, r.Case...), '\n')
	}
	sum := sha256.Sum256(b)
	if r.Kind == Transformation {
		whole := sha256.Sum256(appendValue(b, r.Output))
		copy(sum[size/2:], whole[:])
	}
	return hex.EncodeToString(sum[:size])
}

// appendValue copies canonical JSON with one spelling of each number, so that a
// card is still the same after a program has written 1.50 as 1.5.
func appendValue(b, value []byte) []byte {
	if len(value) > 0 && value[0] == '"' {
		return append(b, value...)
	}
	for i := 0; i < len(value); {
		start := i
		switch c := value[i]; {
		case c == '"':
			for i++; value[i] != '"'; i++ {
				if value[i] == '\\' {
					i++
				}
			}
		case c == '-' || c >= '0' && c <= '9':
			for i < len(value) && strings.IndexByte("0123456789+-.eE", value[i]) >= 0 {
				i++
			}
			b = appendNumber(b, string(value[start:i]))
			continue
		}
		i++
		b = append(b, value[start:i]...)
	}
	return b
}

// appendNumber writes a JSON number as its significant digits and a power of ten. No digit is lost.
func appendNumber(b []byte, number string) []byte {
	unsigned, negative := strings.CutPrefix(strings.ToLower(number), "-")
	mantissa, exponent, scaled := strings.Cut(unsigned, "e")
	power, err := strconv.ParseInt(exponent, 10, 32)
	if scaled && err != nil {
		return append(b, number...)
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	significant := strings.TrimRight(digits, "0")
	if significant == "" {
		return append(b, '0')
	}
	if negative {
		b = append(b, '-')
	}
	power += int64(len(digits) - len(significant) - len(fraction))
	return strconv.AppendInt(append(append(b, significant...), 'e'), power, 10)
}
