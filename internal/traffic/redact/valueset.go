package redact

import (
	"strings"
	"unicode/utf8"
)

// Bounds on the letters and digits of a value in a valueSet.
const (
	minLoose = 7   // fewer would meet by chance: 1234 and 12.34
	maxKnown = 160 // more would make the search slow, and such values have a form of their own
)

// known is a value to look for. Unless it is exact, case does not count; if it
// is loose, nor does the punctuation between its letters and digits.
type known struct {
	kind         Kind
	value        string
	exact, loose bool
	lead         int // bytes before its first letter or digit
}

// valueSet finds any number of values in one pass over a text.
type valueSet struct {
	values   map[uint64]known // by the hash of their letters and digits
	initials uint64           // a Bloom filter of their first letters
	starts   [16]uint64       // a Bloom filter of their first two
	longest  int
}

func (d *valueSet) start(hash uint64) (word *uint64, bit uint64) {
	return &d.starts[hash>>60], 1 << (hash >> 54 & 63)
}

func (d *valueSet) add(k known) {
	var hash uint64
	size, bytes := 0, 0
	for i, c := range k.value {
		if shapeOf(c) == 0 {
			continue
		}
		hash = mix(hash, uint64(plainLetter(c)))
		bytes += utf8.RuneLen(c)
		size++
		switch size {
		case 1:
			k.lead = i
			d.initials |= initialBit(c)
		case 2:
			word, bit := d.start(hash)
			*word |= bit
		case maxKnown:
			return
		}
	}
	if _, seen := d.values[hash]; seen || size < 2 || bytes < 3 {
		return
	}
	if d.values == nil {
		d.values = map[uint64]known{}
	}
	k.loose = k.loose && size >= minLoose
	d.values[hash], d.longest = k, max(d.longest, size)
}

// search reports each value that stands in text as whole words.
func (d *valueSet) search(text string, found func(k known, start, end int)) {
	var previous shape
	for i, c := range text {
		sh := shapeOf(c)
		opensWord := sh != 0 && (previous == 0 || (previous|sh)&wide != 0)
		if opensWord && d.initials&initialBit(c) != 0 {
			d.searchAt(text, i, found)
		}
		previous = sh
	}
}

func initialBit(c rune) uint64 { return 1 << (plainLetter(c) % 64) }

func (d *valueSet) searchAt(text string, start int, found func(k known, start, end int)) {
	var hash uint64
	size, gap := 0, 0
	for i, c := range text[start:] {
		sh := shapeOf(c)
		if sh == 0 {
			gap++
			if gap > 6 || c == barrier {
				return
			}
			continue
		}
		hash, gap = mix(hash, uint64(plainLetter(c))), 0
		size++
		if word, bit := d.start(hash); size == 2 && *word&bit == 0 || size > d.longest {
			return
		}
		end := start + i + utf8.RuneLen(c)
		if next, _ := utf8.DecodeRuneInString(text[end:]); sh != wide && shapeOf(next)&^wide != 0 {
			continue
		}
		k, ok := d.values[hash]
		if !ok {
			continue
		}
		from := start - k.lead
		literal := text[max(0, from):min(len(text), max(0, from)+len(k.value))]
		if from >= 0 && (literal == k.value || !k.exact && strings.EqualFold(literal, k.value)) {
			found(k, from, from+len(literal))
		} else if k.loose {
			found(k, start, end)
		}
	}
}

// holds reports whether a value stands in text.
func (d *valueSet) holds(text string) (found bool) {
	d.search(text, func(known, int, int) { found = true })
	return found
}

func (d *valueSet) reset() {
	clear(d.values)
	*d = valueSet{values: d.values}
}
