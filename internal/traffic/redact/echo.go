package redact

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// echo adds a hit wherever a value that the scope holds stands again, with or
// without the words that gave it away. Each part of a name counts by itself.
func (f *finder) echo(s *scope, pieces []piece) {
	values := &f.values
	values.reset()
	for _, h := range s.hits {
		values.addEchoes(f.lexicon, h.Kind, h.value)
	}
	for _, v := range f.known {
		values.addEchoes(f.lexicon, v.kind, v.text)
	}
	var spans []span
	for i := range pieces {
		p := &pieces[i]
		spans = spans[:0]
		values.search(p.text, func(k known, start, end int) {
			if k.kind == Name && isUpper(p.text[start]) { // a known given name shows the next word to be a surname
				words := scanner{reader: reader{f.lexicon, p.text}}
				end = max(end, words.nameFrom(words.upTo(end), false).last.end)
			}
			if p.place != jsonNumber || end-start == len(p.text) || end-start >= minLoose {
				spans = append(spans, span{Finding: Finding{k.kind, start, end}})
			}
		})
		f.record(s, p, spans)
	}
}

// addEchoes adds the forms in which a hidden value would give itself away again.
func (d *valueSet) addEchoes(l *lexicon, kind Kind, value string) {
	words := reader{l, value}
	first := words.from(0)
	oneWord := first.size() == len(value)
	if kind == Place && words.ordinary(0, len(value)) || oneWord && first.cue() != 0 {
		return
	}
	// "Will" is a name where "will" is not.
	exact := kind == Password || kind == Secret || oneWord && first.is(common)
	d.add(known{kind: kind, value: value, exact: exact, loose: !exact && kind.loose()})
	switch kind {
	case Name:
		d.addNameParts(words)
	case Email:
		mailbox, _, _ := strings.Cut(value, "@")
		d.addMailbox(reader{l, mailbox})
	case BirthDate:
		d.addDates(value)
	}
}

// addNameParts adds each word of a name. One that is an everyday word too counts only as a capitalised surname.
func (d *valueSet) addNameParts(name reader) {
	for t := range name.tokens() {
		last := t.start > 0 && t.titleCase() && t.is(surname) && !t.is(function|month|place)
		if t.word() && t.size() > 2 && !t.is(particle|title) && t.cue() == 0 && (last || !t.is(common)) {
			d.add(known{kind: Name, value: name.str(t), exact: t.is(common)})
		}
	}
}

// addMailbox adds the names in an address such as zhivago.k@example.org, as they are written in prose.
func (d *valueSet) addMailbox(mailbox reader) {
	least := strong
	if strings.ContainsAny(mailbox.text, "._") {
		least = weak
	}
	for t := range mailbox.tokens() {
		word := strings.ToLower(mailbox.str(t))
		if t.size() > 2 && isLetter(word[0]) && !t.is(function|month) && mailbox.weightOf(t, true) >= least {
			d.add(known{kind: Name, value: strings.ToUpper(word[:1]) + word[1:], exact: true})
		}
	}
}

var dateLayouts = []string{
	"2006-01-02", "01/02/2006", "02/01/2006", "1/2/2006", "2/1/2006", "02.01.2006",
	"January 2, 2006", "2 January 2006", "Jan 2, 2006", "2 Jan 2006",
}

// addDates adds the other ways to write a date, since a tool seldom takes it as the user typed it.
func (d *valueSet) addDates(value string) {
	for _, written := range dateLayouts {
		date, err := time.Parse(written, value)
		if err != nil {
			continue
		}
		for _, layout := range dateLayouts {
			d.add(known{kind: BirthDate, value: date.Format(layout)})
		}
	}
}

func (d *valueSet) reset() {
	clear(d.values)
	*d = valueSet{values: d.values}
}

// loose reports whether values of the kind stay the same under other punctuation.
func (k Kind) loose() bool {
	return slices.Contains([]Kind{Phone, Card, IBAN, Account, NationalID, Passport, Licence, TaxID, ID, Name, Address}, k)
}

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

// splitNames hides a full name word by word, where the scope also has each word
// under a key of its own. "Ivan Smith" in a question and first_name and last_name
// in a call then get stand-ins that agree.
func (s *scope) splitNames() {
	parts := map[string]bool{}
	for i, h := range s.hits {
		if h.Kind == Name && h.keyed {
			parts[identity(Name, h.value)] = true
			if i > 0 && s.hits[i-1].Kind == Name && s.hits[i-1].keyed { // so that the full name finds it, in either order
				s.addTrace(Name, s.hits[i-1].value+" "+h.value, "")
				s.addTrace(Name, h.value+" "+s.hits[i-1].value, "")
			}
		}
	}
	if len(parts) < 2 {
		return
	}
	var hits []hit
	traced := map[string]bool{}
	for _, h := range s.hits {
		first, last, two := strings.Cut(h.value, " ")
		asWritten := h.End-h.Start == len(h.value)
		if h.Kind != Name || !two || !asWritten || !parts[identity(Name, first)] || !parts[identity(Name, last)] {
			hits = append(hits, h)
			continue
		}
		if !traced[h.value] {
			traced[h.value] = true
			s.addTrace(Name, h.value, "")
		}
		hits = append(hits,
			hit{Finding: Finding{Name, h.Start, h.Start + len(first)}, field: h.field, value: first},
			hit{Finding: Finding{Name, h.End - len(last), h.End}, field: h.field, value: last})
	}
	s.hits = hits
}
