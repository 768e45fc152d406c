package redact

import (
	"encoding/binary"
	"slices"
	"strings"

	"goldset/internal/traffic/logs"
)

// trace is what a conversation keeps of its user's id, or of a value that was
// hidden in it. Someone who names the value can so find the conversation again,
// to forget it or to have the value back.
type trace struct {
	digest      uint64
	placeholder string // "" if no one placeholder stands for it
}

// traceable reports whether values of a kind leave a trace. Secrets, payment
// details and documents leave none: with the key, each possible one could be tried.
func (k Kind) traceable() bool {
	return !slices.Contains([]Kind{
		Password, Secret, Card, IBAN, Account, NationalID, Passport, Licence, TaxID, BirthDate,
	}, k)
}

// takeTraces gives a scope the traces that its records have, and one for each user's id.
func (s *scope) takeTraces(turns []logs.Record) {
	user := ""
	for i := range turns {
		s.traces = append(s.traces, decodeTraces(turns[i].Hidden)...)
		if turns[i].User != "" && turns[i].User != user && s.digester != nil {
			user = turns[i].User
			s.traces = append(s.traces, trace{digest: s.digester.user(user)})
		}
	}
}

func (s *scope) addTrace(kind Kind, value, placeholder string) {
	if s.digester != nil && kind.traceable() {
		s.traces = append(s.traces, trace{s.digester.value(value), placeholder})
	}
}

// A stored trace is its digest, its placeholder and a zero.
func encodeTraces(traces []trace) (b []byte) {
	for _, t := range traces {
		b = binary.LittleEndian.AppendUint64(b, t.digest)
		b = append(append(b, t.placeholder...), 0)
	}
	return b
}

func decodeTraces(b []byte) (traces []trace) {
	for len(b) > 8 {
		end := 8 + slices.Index(b[8:], 0)
		if end < 8 {
			break
		}
		traces = append(traces, trace{binary.LittleEndian.Uint64(b), string(b[8:end])})
		b = b[end+1:]
	}
	return traces
}

// NeedsNoEscapes reports whether a value can take a placeholder's place in any text, which may be JSON within JSON.
func NeedsNoEscapes(value string) bool {
	return !strings.ContainsFunc(value, func(c rune) bool { return c < ' ' || c == '"' || c == '\\' })
}

// Restorer returns a function that puts a value back into the texts of a
// conversation in which it was hidden, or nil if it was not.
func (r *Redactor) Restorer(conversation []logs.Record, value string) func(text string) string {
	digester := r.private.digester()
	if digester == nil || !NeedsNoEscapes(value) {
		return nil
	}
	digest := digester.value(value)
	var pairs []string
	for i := range conversation {
		for _, t := range decodeTraces(conversation[i].Hidden) {
			if t.digest == digest && t.placeholder != "" {
				pairs = append(pairs, t.placeholder, value)
			}
		}
	}
	if pairs == nil {
		return nil
	}
	return strings.NewReplacer(pairs...).Replace
}
