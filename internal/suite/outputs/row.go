// Package outputs stores what each version of a system produced: a digest of
// each row in git, and its redacted text in the cache.
package outputs

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/traffic/redact"
	"goldset/review/deck"
)

// shortDigest is the length of each half of a card's id, and of the digests that name files.
const shortDigest = 12

// SubjectOf returns the half of a card's id that stands for its input, or its items.
func SubjectOf(id string) string { return id[:shortDigest] }

// IsID reports whether text has the form of a card's id.
func IsID(text string) bool { return len(text) == 2*shortDigest && isHex(text) }

func isHex(text string) bool { return text != "" && strings.Trim(text, "0123456789abcdef") == "" }

// digest returns 128 bits of SHA-256, in hex.
func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// Digest returns 128 bits of the SHA-256 of parts, none of which holds a NUL.
func Digest(parts ...string) string { return digest([]byte(strings.Join(parts, "\x00"))) }

// ShortDigest is the start of [Digest].
func ShortDigest(parts ...string) string { return Digest(parts...)[:shortDigest] }

// canonical returns nil for text that is not valid JSON.
func canonical(raw string) json.RawMessage {
	value, _ := casefile.Canonical([]byte(raw))
	return value
}

// Line returns a value as JSON on one line that a person can read in a pull request.
// Only a row that holds invalid JSON fails, and it gives "".
func Line(value any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSuffix(b.String(), "\n")
}

// Value returns a value as a row holds it. An empty list is left out.
func Value(value any) json.RawMessage {
	text := Line(value)
	if text == "null" || text == "[]" {
		return nil
	}
	return canonical(text)
}

// Quoted returns text as a row holds it.
func Quoted(text string) json.RawMessage {
	return casefile.AppendString(make([]byte, 0, len(text)+8), text)
}

// valuesOf returns the values of a row that may hold a user's text. Placeholders are numbered in this
// order, so it must not depend on the order of the items.
func valuesOf(r *deck.Row) []*json.RawMessage {
	values := make([]*json.RawMessage, 0, len(r.Items)+7)
	for i := range r.Items {
		values = append(values, &r.Items[i])
	}
	slices.SortStableFunc(values, func(a, b *json.RawMessage) int { return bytes.Compare(*a, *b) })
	values = append(values, &r.History, &r.Input, &r.Context, &r.Vars, &r.ToolCalls)
	if r.Kind == deck.Transformation {
		values = append(values, &r.Output, &r.Reasons)
	}
	return slices.DeleteFunc(values, func(value *json.RawMessage) bool { return *value == nil })
}

// Canonicalize rewrites the values of a row that another program has handled.
func Canonicalize(r *deck.Row) {
	r.Items = slices.Clone(r.Items)
	for _, value := range valuesOf(r) {
		*value = canonical(string(*value))
	}
}

// Redact redacts rows in place, each with its own numbering of placeholders.
func Redact(redactor *redact.Redactor, rows ...*deck.Row) error {
	_, err := redactTraced(redactor, rows, make([][]byte, len(rows)))
	return err
}

// redactTraced is [Redact] for rows that are cached. It adds the keyed digests of what it hides to each
// row's traces, by which a customer can be found later, and reports which rows are a forgotten customer's.
func redactTraced(redactor *redact.Redactor, rows []*deck.Row, traces [][]byte) (forgotten []bool, err error) {
	values := make([][]*json.RawMessage, len(rows))
	groups := make([][]redact.Field, len(rows))
	for i, row := range rows {
		row.Items = slices.Clone(row.Items)
		values[i] = valuesOf(row)
		for _, value := range values[i] {
			groups[i] = append(groups[i], redact.Field{Text: new(string(*value)), Form: redact.JSON})
		}
	}
	forgotten = redactor.Traced(groups, traces)
	for i, group := range groups {
		for j, field := range group {
			if *field.Text != string(*values[i][j]) {
				*values[i][j] = canonical(*field.Text)
			}
		}
	}
	return forgotten, redactor.Err()
}

// Holds reports whether test is true of any string or number in a row. A nil test is true of none.
func Holds(r *deck.Row, test func(text string) bool) bool {
	return test != nil && slices.ContainsFunc(valuesOf(r), func(value *json.RawMessage) bool {
		return holds(gjson.ParseBytes(*value), test)
	})
}

func holds(value gjson.Result, test func(text string) bool) bool {
	if value.Type != gjson.JSON {
		return value.Type != gjson.Null && test(value.String())
	}
	for _, member := range value.ForEach {
		if holds(member, test) {
			return true
		}
	}
	return false
}
