package redact

import (
	"cmp"
	"slices"
	"strings"

	"goldset/internal/model/bert"
)

// maxRounds is well above the two or three rounds that real text takes. A field
// that is built to outlast it is hidden whole.
const maxRounds = 12

// scope is the texts that share their values and their placeholders.
type scope struct {
	fields  []Field
	follows string // the message before its first, if any
	changed []bool // which of them the last round changed; nil before the first
	hits    []hit

	line        bool // its one field is a line of a log
	settled     bool // it has been through the rules and the model, so only masks and known values can be new
	keepNumbers bool // the placeholders that it holds already stay as they are

	values    []Value   // what has been hidden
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

// finder is one use of a redactor, and the memory that its scopes share.
type finder struct {
	*Redactor
	cutter
	scanner   scanner
	lastSaid  string // the last message that it read
	lastAsked cueSet
	values    valueSet
	plain     map[reading]cueSet       // the keys and long texts in which the scanner found nothing, and what they ask for
	entities  map[string][]bert.Entity // what the model has found in this round, by text
}

type reading struct {
	text string
	key  cue
	data bool
}

// longText is the size from which a text may well come again, as a document or a system prompt does.
const longText = 256

func (r *Redactor) newFinder() *finder {
	return &finder{
		Redactor: r,
		cutter:   cutter{lexicon: lexicons.Get().(*lexicon), meanings: map[nestedKey]meaning{}},
		plain:    map[reading]cueSet{},
	}
}

func (f *finder) close() { lexicons.Put(f.lexicon) }

// settle redacts the scopes until nothing is left to find in them.
func (r *Redactor) settle(all []scope) {
	f, scopes := r.newFinder(), pointersTo(all)
	defer f.close()
	for round := 1; len(scopes) > 0; round++ {
		f.find(scopes)
		scopes = slices.DeleteFunc(scopes, func(s *scope) bool { return len(s.hits) == 0 })
		for _, s := range scopes {
			if round >= maxRounds {
				s.widenHits()
			}
			s.replace()
		}
	}
}

func pointersTo(scopes []scope) []*scope {
	pointers := make([]*scope, len(scopes))
	for i := range scopes {
		pointers[i] = &scopes[i]
	}
	return pointers
}

// widenHits makes each field that has a hit one hit.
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

// find gives each scope its hits, in order and without overlaps.
func (f *finder) find(scopes []*scope) {
	f.askModel(scopes)
	for _, s := range scopes {
		s.hits = s.hits[:0]
		pieces := f.cut(s, s.changed)
		for i := range pieces {
			if p := &pieces[i]; f.needsReading(s, p) {
				f.record(s, p, f.spansIn(p))
			}
		}
		s.settled = false
		if len(s.hits)+len(f.known) == 0 {
			continue
		}
		if s.changed != nil {
			pieces = f.cut(s, nil)
		}
		s.merge()
		f.echo(s, pieces)
		s.merge()
		s.splitNames()
	}
}

func (r *Redactor) needsReading(s *scope, p *piece) bool {
	return !s.settled || len(r.findMasked(p.text, nil)) > 0
}

// spansIn returns what the rules, the team's patterns, the masks and the model find in a piece.
func (f *finder) spansIn(p *piece) []span {
	spans := f.scan(p)
	spans = f.findPatterns(p, spans)
	spans = f.findMasked(p.text, spans)
	return f.findEntities(p, spans)
}

// scan applies the built-in rules. The spans are valid until the next call.
func (f *finder) scan(p *piece) []span {
	how := reading{p.text, p.key.cue, p.data()}
	if how.data && f.inert(p) {
		return nil
	}
	recurs := p.place == jsonKey || len(p.text) >= longText
	if recurs {
		if asks, plain := f.plain[how]; plain {
			f.heard(p, asks)
			return nil
		}
	}
	var asked cueSet
	if p.follows != "" && len(p.text) <= longestAnswer {
		asked = f.askedIn(p.follows)
	}
	s := &f.scanner
	s.reset(reader{f.lexicon, p.text}, how.data)
	s.read(how.key, asked)
	f.heard(p, s.asked())
	if recurs && len(s.spans) == 0 {
		f.plain[how] = s.asked()
	}
	return slices.DeleteFunc(s.spans, func(sp span) bool { return !p.form.counts(sp.Kind) })
}

func (f *finder) heard(p *piece, asks cueSet) {
	if p.isSpeech() {
		f.lastSaid, f.lastAsked = p.text, asks
	}
}

// askedIn returns what a message asks for. As a rule it has just been scanned.
func (f *finder) askedIn(message string) cueSet {
	if message == f.lastSaid {
		return f.lastAsked
	}
	s := scanner{reader: reader{f.lexicon, fold(message)}}
	s.scan()
	return s.asked()
}

// inert reports whether data can hold nothing personal, as an amount or a time that no key explains cannot.
func (l *lexicon) inert(p *piece) bool {
	switch {
	case p.key.cue != 0 && p.key.cue != cueKeep:
		return false
	case p.place == jsonNumber:
		return len(p.text) < shortestCard
	case p.isID():
		return l.plainID(p.text)
	}
	return isTimestamp(p.text)
}

// plainID reports whether an id such as conv-1042 is too short for a key or a phone number, and holds no cue.
func (l *lexicon) plainID(id string) bool {
	if len(id) >= shortestPrefixedKey {
		return false
	}
	digits := 0
	for i := 0; i < len(id); {
		t := l.known(cutToken(id, i))
		if t.has(upper|foreign|wide) || t.is(notable|continues) || t.end < len(id) && !oneOf(id[t.end], "-_") {
			return false
		}
		digits += count(id[i:t.end]).digits
		i = t.end + 1
	}
	return digits < shortestPhone
}

// record turns a piece's spans into hits of its scope. A span is cut where it crosses a placeholder.
func (r *Redactor) record(s *scope, p *piece, spans []span) {
	if len(spans) == 0 {
		return
	}
	spans = r.dropAllowed(p.text, spans)
	if !slices.ContainsFunc(spans, func(sp span) bool { return !sp.doubtful }) {
		return
	}
	for _, sp := range spans {
		s.forgotten = s.forgotten || sp.forget
		start := sp.Start
		for part := range strings.SplitSeq(p.text[sp.Start:sp.End], string(rune(barrier))) {
			value, whole := strings.TrimSpace(part), len(part) == sp.End-sp.Start
			if value != "" && (whole || hasWord(value)) {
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
		if order := cmp.Or(a.field-b.field, a.Start-b.Start, b.End-a.End); order != 0 || a.Kind == b.Kind {
			return order
		}
		return b.Kind.rank() - a.Kind.rank()
	})
	merged := s.hits[:min(1, len(s.hits))]
	for _, h := range s.hits[len(merged):] {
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
	case k != Masked && slices.Contains(Kinds, k):
		return 1
	}
	return 2
}
