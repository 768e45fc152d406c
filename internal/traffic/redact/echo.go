package redact

import (
	"slices"
	"strings"
	"time"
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

// loose reports whether values of the kind stay the same under other punctuation.
func (k Kind) loose() bool {
	return slices.Contains([]Kind{Phone, Card, IBAN, Account, NationalID, Passport, Licence, TaxID, ID, Name, Address}, k)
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
