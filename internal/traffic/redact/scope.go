package redact

import (
	"cmp"
	"slices"
	"strings"
)

// maxRounds is well above the two or three rounds that real text takes. A field
// that is built to outlast it is hidden whole.
const maxRounds = 12

// scope is the texts that share their values and their placeholders.
type scope struct {
	fields  []Field
	changed []bool // which of them the last round changed; nil before the first
	hits    []hit

	line        bool // its one field is a line of a log
	keepNumbers bool // the placeholders that it holds already stay as they are

	digester  *digester // nil if hidden values leave no trace
	traces    []trace
	forgotten bool // it holds a forgotten value
}

// hit is a finding in a field, in the offsets of the field's own text.
type hit struct {
	Finding
	field int
	value string // folded
	keyed bool   // it is the whole value of a key such as first_name
	quote string // what makes a string of the placeholder, where it replaces a JSON number
}

// settle redacts the scopes until nothing is left to find in them.
func (r *Redactor) settle(scopes []*scope) {
	for round := 1; len(scopes) > 0; round++ {
		r.detect(scopes)
		scopes = slices.DeleteFunc(scopes, func(s *scope) bool { return len(s.hits) == 0 })
		for _, s := range scopes {
			if round >= maxRounds {
				s.widenHits()
			}
			s.replace()
		}
	}
}

func (s *scope) widenHits() {
	s.hits = slices.CompactFunc(s.hits, func(a, b hit) bool { return a.field == b.field })
	for i, h := range s.hits {
		f := s.fields[h.field]
		s.hits[i] = hit{Finding: Finding{Masked, 0, len(*f.Text)}, field: h.field, value: *f.Text}
		if f.Form == JSON {
			s.hits[i].quote = `"`
		}
	}
}

// detect gives each scope its hits, in order and without overlaps.
func (r *Redactor) detect(scopes []*scope) {
	sc := &scanner{reader: reader{lexicon: loadLexicon()}}
	var unread []question
	for _, s := range scopes {
		s.hits = s.hits[:0]
		for i := range s.fields {
			if s.changed != nil && !s.changed[i] || r.tooShort(s.fields[i]) {
				continue
			}
			for p := range s.pieces(sc.lexicon, i) {
				sc.read(&p)
				sc.spans = r.findMasked(p.folded.text, r.match(&p, sc.spans))
				if r.model != nil && p.worthAsking() {
					unread = append(unread, question{s, p, slices.Clone(sc.spans)})
				} else {
					r.record(s, &p, sc.spans)
				}
			}
		}
	}
	r.ask(sc, unread)
	for _, s := range scopes {
		if len(s.hits) > 0 {
			s.merge()
			r.echo(s)
			s.merge()
			s.splitNames()
		}
	}
}

// tooShort reports whether nothing can be found in a field, as in a row number or a role.
func (r *Redactor) tooShort(f Field) bool {
	builtIn := len(r.patterns) == 0 && len(r.masks) == 0
	return *f.Text == "" || builtIn && f.Form == Identifier && len(*f.Text) < 7 && !strings.Contains(*f.Text, "@")
}

// read scans a piece, and leaves what it finds in s.spans.
func (s *scanner) read(p *piece) {
	*s = scanner{reader: reader{s.lexicon, p.folded.text}, spans: s.spans[:0], scrambles: s.scrambles[:0]}
	s.label = keyLabel(p.key)
	// A sentence in JSON is still a sentence.
	s.data = p.form == Identifier || p.inJSON && !p.said && strings.Count(s.text, " ") < 3
	s.scan()
	if p.key != 0 {
		s.keyedValue(p.key)
	}
	if p.form > JSON {
		s.spans = slices.DeleteFunc(s.spans, func(sp span) bool { return !p.form.counts(sp.Kind) })
	}
}

// record turns a piece's spans into hits of its scope.
func (r *Redactor) record(s *scope, p *piece, spans []span) {
	spans = r.allow(p.folded.text, spans)
	if !slices.ContainsFunc(spans, func(sp span) bool { return !sp.doubtful }) {
		return
	}
	for _, sp := range spans {
		s.forgotten = s.forgotten || sp.forget
		for start := sp.Start; start < sp.End; {
			part, _, cut := strings.Cut(p.folded.text[start:sp.End], string(rune(barrier)))
			if value := strings.TrimSpace(part); value != "" && (!cut && start == sp.Start || hasWord(value)) {
				from := start + strings.Index(part, value)
				s.hits = append(s.hits, p.hit(sp.Kind, from, from+len(value)))
			}
			start += len(part) + 1
		}
	}
}

// merge sorts the hits and joins those that overlap. The longer one gives the kind.
func (s *scope) merge() {
	slices.SortStableFunc(s.hits, func(a, b hit) int {
		return cmp.Or(a.field-b.field, a.Start-b.Start, b.End-a.End, b.Kind.rank()-a.Kind.rank())
	})
	merged := s.hits[:1]
	for _, h := range s.hits[1:] {
		last := &merged[len(merged)-1]
		switch {
		case h.field != last.field || h.Start >= last.End:
			merged = append(merged, h)
		case h.End > last.End:
			if h.End-h.Start > last.End-last.Start {
				last.Kind = h.Kind
			}
			last.End = h.End
			last.value = (*s.fields[h.field].Text)[last.Start:last.End]
		}
	}
	s.hits = merged
}

// rank decides between two kinds that claim the same text: a team knows its own values best.
func (k Kind) rank() int {
	switch {
	case k == ID || k == Place:
		return 0
	case slices.Contains(cueKinds[:], k):
		return 1
	}
	return 2
}
