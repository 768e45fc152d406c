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

// Mask recognises one value in a text, in any case and with any punctuation.
type Mask struct {
	Digest  uint64 `json:"digest"`
	Length  int    `json:"length"`           // in letters and digits
	Opening uint16 `json:"opening"`          // a keyed hash of the first few, which spares most digests
	Forget  bool   `json:"forget,omitempty"` // whatever holds the value is erased
}

const (
	openingLetters = 3
	// A value with this many letters and digits does not arise by chance: it counts
	// within a longer word, and whatever punctuation parts them.
	distinctLetters = 8
)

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
	mask := d.letters(lettersOf(fold(value).text))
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
	letters := lettersOf(fold(value).text)
	if len(letters) < 2 || !utf8.ValidString(value) {
		return errShortValue
	}
	if strings.ContainsRune(fold(value).text, barrier) {
		return errors.New("the value holds a placeholder or a template slot; give the text beside it")
	}
	mask := Mask{p.digester().letters(letters), len(letters), p.opening(letters), forget}
	if !slices.Contains(p.Masks, mask) {
		p.Masks = append(p.Masks, mask)
	}
	return nil
}

func (p *Private) forgets(traces []trace) bool {
	return slices.ContainsFunc(traces, func(t trace) bool { return slices.Contains(p.Forgotten, t.digest) })
}

func (p *Private) opening(letters []letter) uint16 {
	hash := binary.LittleEndian.Uint64(p.Key)
	for _, l := range letters[:min(openingLetters, len(letters))] {
		hash = mix(hash, uint64(l.plain))
	}
	return uint16(hash >> 48)
}

// WithPrivate returns a redactor that also hides what p knows, and that leaves traces
// under its key, which has at least 8 bytes.
func (r *Redactor) WithPrivate(p Private) *Redactor {
	with := *r
	with.private = p
	with.masks = map[uint16][]Mask{}
	for _, mask := range p.Masks {
		with.masks[mask.Opening] = append(with.masks[mask.Opening], mask)
	}
	return &with
}

// Masks reports whether a text holds a masked or a forgotten value.
func (r *Redactor) Masks(text string) bool { return len(r.findMasked(fold(text).text, nil)) > 0 }

// Forgets reports whether a text holds a forgotten value.
func (r *Redactor) Forgets(text string) bool {
	return slices.ContainsFunc(r.findMasked(fold(text).text, nil), func(sp span) bool { return sp.forget })
}

// findMasked appends a span for each masked value in a folded text.
func (r *Redactor) findMasked(text string, spans []span) []span {
	if len(r.masks) == 0 {
		return spans
	}
	var d *digester // most texts need none
	letters := lettersOf(text)
	for i := range letters {
		for size := 2; size <= openingLetters && i+size <= len(letters); size++ {
			for _, mask := range r.masks[r.private.opening(letters[i:i+size])] {
				if !mask.fits(text, letters[i:]) {
					continue
				}
				if d == nil {
					d = r.private.digester()
				}
				if match := letters[i : i+mask.Length]; d.letters(match) == mask.Digest {
					found := Finding{Masked, match[0].start, match[len(match)-1].end}
					spans = append(spans, span{Finding: found, forget: mask.Forget})
				}
			}
		}
	}
	return spans
}

// fits reports whether the mask's value could start with the first of the letters.
func (m Mask) fits(text string, letters []letter) bool {
	if m.Length < 1 || m.Length > len(letters) {
		return false
	}
	start, end := letters[0].start, letters[m.Length-1].end
	switch {
	case strings.IndexByte(text[start:end], barrier) >= 0:
		return false
	case m.Length >= distinctLetters && !m.Forget: // forgetting user 12345678 must spare 123456789
		return true
	}
	return !splitsWord(text, start) && !splitsWord(text, end)
}

// splitsWord reports whether pos lies between two letters or two digits.
func splitsWord(text string, pos int) bool {
	left, _ := utf8.DecodeLastRuneInString(text[:pos])
	right, _ := utf8.DecodeRuneInString(text[pos:])
	a, b := shapeOf(left), shapeOf(right)
	return a != 0 && b != 0 && (a|b)&wide == 0 && a&digit == b&digit
}

// letter is a letter or a digit of a text, without its case and accent.
type letter struct {
	plain      rune
	start, end int
}

func lettersOf(text string) []letter {
	letters := make([]letter, 0, len(text))
	for i, c := range text {
		switch {
		case isCombiningAccent(c) && len(letters) > 0:
			letters[len(letters)-1].end = i + utf8.RuneLen(c)
		case shapeOf(c) != 0:
			letters = append(letters, letter{plainLetter(c), i, i + utf8.RuneLen(c)})
		}
	}
	return letters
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
