package redact

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"
)

// Mask recognises one value in a text, in any case and with any punctuation.
type Mask struct {
	Digest  uint64 `json:"digest"`
	Length  int    `json:"length"`           // in letters and digits
	Opening uint16 `json:"opening"`          // a keyed hash of the first three, which spares most digests
	Forget  bool   `json:"forget,omitempty"` // whatever holds the value is erased
}

// A value with this many letters and digits does not arise by chance: it counts
// within a longer word, and whatever punctuation parts them.
const distinctLetters = 8

// opening is the hash of a value's first letters.
type opening uint64

func (p *Private) emptyOpening() opening { return opening(binary.LittleEndian.Uint64(p.Key)) }
func (o opening) then(c rune) opening    { return opening(mix(uint64(o), uint64(c))) }
func (o opening) stored() uint16         { return uint16(o >> 48) }

func (p *Private) newMask(letters []letter, forget bool) Mask {
	o := p.emptyOpening()
	for _, l := range letters[:min(3, len(letters))] {
		o = o.then(l.plain)
	}
	return Mask{p.digester().letters(letters), len(letters), o.stored(), forget}
}

// Masks reports whether a text holds a masked or a forgotten value.
func (r *Redactor) Masks(text string) bool { return len(r.findMasked(fold(text), nil)) > 0 }

// Forgets reports whether a text holds a forgotten value.
func (r *Redactor) Forgets(text string) bool {
	return slices.ContainsFunc(r.findMasked(fold(text), nil), func(sp span) bool { return sp.forget })
}

// findMasked appends a span for each masked value in a folded text.
func (r *Redactor) findMasked(text string, spans []span) []span {
	if r.openings == nil {
		return spans
	}
	empty := r.private.emptyOpening()
	var one, two opening // of the last letter, and of the last two
	var last, lastButOne int
	for i, c := range text {
		if shapeOf(c) == 0 || isCombiningAccent(c) {
			continue
		}
		c = plainLetter(c)
		if three := two.then(c).stored(); r.openings[three] {
			spans = r.masksAt(text, lastButOne, three, spans)
		}
		two = one.then(c)
		if r.openings[two.stored()] {
			spans = r.masksAt(text, last, two.stored(), spans)
		}
		one = empty.then(c)
		lastButOne, last = last, i
	}
	return spans
}

// masksAt appends a span for each masked value with an opening that starts at an offset.
func (r *Redactor) masksAt(text string, start int, opening uint16, spans []span) []span {
	for _, mask := range r.private.Masks {
		if mask.Opening != opening || mask.Length < 1 {
			continue
		}
		letters := firstLetters(text[start:], mask.Length)
		if len(letters) < mask.Length {
			continue
		}
		found := Finding{Masked, start + letters[0].start, start + letters[len(letters)-1].end}
		if mask.fits(text, found) && r.private.digester().letters(letters) == mask.Digest {
			spans = append(spans, span{Finding: found, forget: mask.Forget})
		}
	}
	return spans
}

// fits reports whether the mask's value could stand at a place.
func (m Mask) fits(text string, at Finding) bool {
	switch {
	case strings.IndexByte(text[at.Start:at.End], barrier) >= 0:
		return false
	case m.Length >= distinctLetters && !m.Forget: // forgetting user 12345678 must spare 123456789
		return true
	}
	return !splitsWord(text, at.Start) && !splitsWord(text, at.End)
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

func lettersOf(text string) []letter { return firstLetters(text, len(text)) }

func firstLetters(text string, most int) (letters []letter) {
	for i, c := range text {
		switch {
		case isCombiningAccent(c) && len(letters) > 0:
			letters[len(letters)-1].end = i + utf8.RuneLen(c)
		case len(letters) == most:
			return letters
		case shapeOf(c) != 0:
			letters = append(letters, letter{plainLetter(c), i, i + utf8.RuneLen(c)})
		}
	}
	return letters
}
