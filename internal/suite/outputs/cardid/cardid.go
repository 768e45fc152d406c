// Package cardid computes the ids of cards. They are in users' histories, and so must never change.
//
// The first half of an id is a digest of the subject alone, so that git can tell which outputs
// replace which without holding their text. The second half covers a transformation's output too.
package cardid

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"goldset/casefile"
)

// Question is what a card asks after its history, as canonical JSON.
type Question struct {
	Input, Context, Vars json.RawMessage
	Items                []json.RawMessage
	Case                 string
	Output               json.RawMessage // nil unless the verdict is on this very output
}

// Of returns a card's id: 24 hex digits.
func Of(kind string, history json.RawMessage, q Question) string {
	digest := sha256.New()
	digest.Write(AppendValue([]byte(kind+"\n"), history))
	return q.finish(digest)
}

func (q Question) finish(digest hash.Hash) string {
	const half = 6 // bytes
	items := make([][]byte, len(q.Items))
	for i, item := range q.Items {
		items[i] = AppendValue(nil, item)
	}
	slices.SortFunc(items, bytes.Compare)
	b := append(AppendValue([]byte("\n"), q.Input), '\n')
	b = append(b, bytes.Join(items, []byte("\n"))...)
	if q.Context != nil || q.Vars != nil || q.Case != "" {
		b = append(AppendValue(b, q.Context), '\n')
		b = append(AppendValue(b, q.Vars), '\n')
		b = append(append(b, q.Case...), '\n')
	}
	digest.Write(b)
	id := digest.Sum(nil)[:2*half]
	if q.Output != nil {
		digest.Write(AppendValue(b[:0], q.Output))
		copy(id[half:], digest.Sum(nil))
	}
	return hex.EncodeToString(id)
}

// Conversation gives the ids of successive turns, and reads each message of their history only once.
// It leaves out the history's tool calls, so that an id does not depend on how much of an agent's work a log records.
type Conversation struct {
	Kind string

	said   []casefile.Turn
	digest hash.Hash // of the kind, and of said as a JSON list that is still open
}

// Of returns the id that [Of] gives for the history as a list of roles and contents.
func (c *Conversation) Of(history []casefile.Turn, q Question) string {
	if len(history) == 0 {
		return Of(c.Kind, nil, q)
	}
	same := func(a, b casefile.Turn) bool { return a.Role == b.Role && a.Content == b.Content }
	if c.digest == nil || !slices.EqualFunc(c.said, history[:min(len(c.said), len(history))], same) {
		c.said, c.digest = nil, sha256.New()
		c.digest.Write([]byte(c.Kind + "\n"))
	}
	for _, turn := range history[len(c.said):] {
		opening := `,{"content":`
		if len(c.said) == 0 {
			opening = `[{"content":`
		}
		b := casefile.AppendString([]byte(opening), turn.Content)
		b = casefile.AppendString(append(b, `,"role":`...), turn.Role)
		c.digest.Write(append(b, '}'))
		c.said = append(c.said, turn)
	}
	closed, _ := c.digest.(hash.Cloner).Clone() // SHA-256 can always be cloned
	closed.Write([]byte("]"))
	return q.finish(closed)
}

// AppendValue copies canonical JSON with one spelling of each number, so that a
// card is still the same after a program has written 1.50 as 1.5.
func AppendValue(b, value []byte) []byte {
	if len(value) == 0 || value[0] == '"' {
		return append(b, value...)
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(value), lenient...)
	copied := 0
	for {
		token, err := decoder.ReadToken()
		if err != nil { // the end
			return append(b, value[copied:]...)
		}
		if token.Kind() == '0' {
			number := token.String()
			end := int(decoder.InputOffset())
			b = append(b, value[copied:end-len(number)]...)
			b = appendNumber(b, number)
			copied = end
		}
	}
}

var lenient = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}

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
