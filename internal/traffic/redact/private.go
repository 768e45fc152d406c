package redact

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash"
	"slices"
	"strings"
	"unicode/utf8"
)

// Private is what one clone hides beyond its set's rules: the values that were
// masked there, and the customers that were forgotten. It holds keyed digests, and no value.
type Private struct {
	Key   []byte `json:"-"`
	Masks []Mask `json:"masks,omitempty"`
	// Forgotten holds the digests of the traces that mark a conversation as a forgotten customer's.
	Forgotten []uint64 `json:"forgotten,omitempty"`
}

var errShortValue = errors.New("the value must be text with at least two letters or digits")

// Mask adds a value to hide.
func (p *Private) Mask(value string) error { return p.addMask(value, false) }

// ForgetValue marks whatever holds a value, or held it before it was redacted, as forgotten.
func (p *Private) ForgetValue(value string) error {
	p.forget(p.digester().value(value))
	return p.addMask(value, true)
}

// ForgetUser marks a user's conversations as forgotten. An id that is distinct
// enough marks those that mention it, too.
func (p *Private) ForgetUser(id string) error {
	p.forget(p.digester().user(id))
	if len(lettersOf(id)) < distinctLetters && !strings.Contains(id, "@") {
		p.forget(p.digester().value(id)) // it counts only where it was hidden
		return nil
	}
	return p.ForgetValue(id)
}

// Allow undoes all that was done with a value, and reports whether there was anything.
func (p *Private) Allow(value string) bool {
	d, before := p.digester(), len(p.Masks)+len(p.Forgotten)
	mask := d.letters(lettersOf(fold(value)))
	p.Masks = slices.DeleteFunc(p.Masks, func(m Mask) bool { return m.Digest == mask })
	p.Forgotten = slices.DeleteFunc(p.Forgotten, func(digest uint64) bool {
		return digest == d.value(value) || digest == d.user(value)
	})
	return len(p.Masks)+len(p.Forgotten) < before
}

func (p *Private) forget(digest uint64) {
	if !slices.Contains(p.Forgotten, digest) {
		p.Forgotten = append(p.Forgotten, digest)
	}
}

func (p *Private) addMask(value string, forget bool) error {
	letters := lettersOf(fold(value))
	if len(letters) < 2 || !utf8.ValidString(value) {
		return errShortValue
	}
	if strings.ContainsRune(fold(value), barrier) {
		return errors.New("the value holds a placeholder or a template slot; give the text beside it")
	}
	mask := p.newMask(letters, forget)
	if !slices.Contains(p.Masks, mask) {
		p.Masks = append(p.Masks, mask)
	}
	return nil
}

func (p *Private) forgets(traces []trace) bool {
	return slices.ContainsFunc(traces, func(t trace) bool { return slices.Contains(p.Forgotten, t.digest) })
}

// WithPrivate returns a redactor that also hides what p knows, and that leaves traces
// under its key, which has at least 8 bytes.
func (r *Redactor) WithPrivate(p Private) *Redactor {
	with := *r
	with.private = p
	with.openings = nil
	if len(p.Masks) > 0 {
		with.openings = new([1 << 16]bool)
	}
	for _, mask := range p.Masks {
		with.openings[mask.Opening] = true
	}
	return &with
}

// digester makes keyed digests. It is not safe for concurrent use.
type digester struct {
	mac    hash.Hash
	buffer []byte
}

// digester returns nil if there is no key.
func (p *Private) digester() *digester {
	if len(p.Key) == 0 {
		return nil
	}
	return &digester{mac: hmac.New(sha256.New, p.Key)}
}

func (d *digester) sum(message []byte) uint64 {
	d.mac.Reset()
	d.mac.Write(message)
	d.buffer = d.mac.Sum(message[:0])
	return binary.LittleEndian.Uint64(d.buffer)
}

// user digests a user's id, which counts exactly as it is written.
func (d *digester) user(id string) uint64 {
	return d.sum(append(append(d.buffer[:0], "user "...), strings.TrimSpace(id)...))
}

// value digests a hidden value. A phone number is the same with and without its country code.
func (d *digester) value(value string) uint64 {
	kind := Name
	if count(value).letters() == 0 && strings.Count(value, ".") != 3 {
		kind = Phone
	} else if strings.ContainsAny(value, "@.:_") {
		kind = Email
	}
	return d.sum(append(append(d.buffer[:0], "value "...), identity(kind, strings.TrimSpace(value))...))
}

// letters digests the value of a mask. In a short one the gaps count: 1234 is not 12.34.
func (d *digester) letters(letters []letter) uint64 {
	message := []byte("mask ")
	for i, l := range letters {
		if i > 0 && len(letters) < distinctLetters && l.start > letters[i-1].end {
			message = append(message, ' ')
		}
		message = utf8.AppendRune(message, l.plain)
	}
	return d.sum(message)
}
