package logs

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
	"time"
)

// joiner puts parts together, across all the files given. Whole records pass
// straight through, unless a trace that came before them is still open.
type joiner struct {
	queue   []*trace // in the order of their inputs
	all     []*trace
	traces  map[traceKey]*trace
	spans   map[uint64]*trace  // by a hash of the span's id
	halves  map[traceKey]int32 // how many requests, or responses, have had an id
	scores  []part
	scales  scales
	waiting [][]part // batches whose ratings are not judged yet
	waited  bool
	seed    maphash.Seed
	noInput int
}

type traceKey struct {
	id   string
	role role
	n    int32
}

func newJoiner() *joiner {
	return &joiner{traces: map[traceKey]*trace{}, spans: map[uint64]*trace{}, halves: map[traceKey]int32{}, scales: scales{}, seed: maphash.MakeSeed()}
}

// scaleBatches is how many batches, some megabytes, are read from the first rating
// on before any is judged, since a log's first few seldom show their scale.
const scaleBatches = 64

// add emits the entries that are ready. It does not keep the slice.
func (j *joiner) add(parts []part, emit func([]Entry) error) error {
	for i := range parts {
		for _, r := range parts[i].ratings {
			j.scales.observe(r)
		}
	}
	if j.waited || len(j.scales) == 0 {
		return j.place(parts, emit)
	}
	if j.waiting = append(j.waiting, slices.Clone(parts)); len(j.waiting) < scaleBatches {
		return nil
	}
	return j.release(emit)
}

func (j *joiner) release(emit func([]Entry) error) error {
	waiting := j.waiting
	j.waiting, j.waited = nil, true
	for _, parts := range waiting {
		if err := j.place(parts, emit); err != nil {
			return err
		}
	}
	return nil
}

func (j *joiner) place(parts []part, emit func([]Entry) error) error {
	var ready []Entry
	for i := range parts {
		p := &parts[i]
		if p.role != roleScore {
			j.judge(p)
		}
		if strings.TrimSpace(p.Input) == "" {
			p.Input = ""
		}
		switch {
		case p.role == roleScore:
			j.scores = append(j.scores, p.detached())
		case p.role > roleCase:
			j.join(p)
		case p.Input == "":
			if !p.Case { // a scenario has turns instead
				j.noInput++
			}
		case j.queue != nil:
			j.queue = append(j.queue, &trace{Entry: p.Entry, rootCost: p.Signals.Cost})
		default:
			if ready == nil {
				ready = make([]Entry, 0, len(parts)-i)
			}
			ready = append(ready, p.Entry)
		}
	}
	if ready == nil {
		return nil
	}
	return emit(ready)
}

func (j *joiner) judge(p *part) {
	if p.ratings != nil && slices.ContainsFunc(p.ratings, j.scales.bad) {
		p.Signals.ThumbsDown = true
	}
}

// detached returns a score that does not keep the text of its file alive.
func (p *part) detached() part {
	p.ID, p.Note = strings.Clone(p.ID), strings.Clone(p.Note)
	for i := range p.ratings {
		p.ratings[i].name = strings.Clone(p.ratings[i].name)
	}
	return *p
}

func (j *joiner) join(p *part) {
	key := traceKey{id: p.ID, role: roleTrace}
	switch p.role {
	case roleRequest, roleResponse: // every batch may have a "request-1"
		side := traceKey{id: strings.Clone(p.ID), role: p.role}
		key.role, key.n = roleRequest, j.halves[side]
		j.halves[side]++
	case roleStored: // its id is the completion's, a dash, and its place
		cut := max(strings.LastIndexByte(p.ID, '-'), 0)
		place, _ := strconv.Atoi(strings.TrimPrefix(p.ID[cut:], "-"))
		key.id, key.role, p.span, p.Time = p.ID[:cut], roleRequest, p.ID, time.Unix(int64(place), 0)
	case roleMessage:
		key.role = roleMessage
	}
	t := j.traces[key]
	if t == nil {
		key.id = strings.Clone(key.id)
		t = &trace{Entry: Entry{Record: Record{ID: key.id, Count: 1}, Traced: key.id != ""}}
		if j.all = append(j.all, t); t.Traced {
			j.traces[key] = t
		}
	}
	placed, again := t.placed(), false
	if p.span != "" {
		span := maphash.String(j.seed, p.span)
		again, j.spans[span] = j.spans[span] == t, t
	}
	if p.message == nil {
		t.add(p, again)
	} else if !again {
		t.messages = append(t.messages, *p)
	}
	if !placed && t.placed() {
		t.Log, j.queue = p.Log, append(j.queue, t)
	}
}

// finish emits the entries that were held. Those without an input come last:
// they are feedback, or answers, for records that these files do not hold.
func (j *joiner) finish(emit func(Entry) error) error {
	var strays []Entry
	for i := range j.scores {
		p := &j.scores[i]
		j.judge(p)
		t := cmp.Or(j.traces[traceKey{id: p.ID, role: roleTrace}], j.traces[traceKey{id: p.ID, role: roleRequest}], j.spans[maphash.String(j.seed, p.ID)])
		switch {
		case t != nil && t.messages == nil:
			t.Complete(&p.Record)
		case p.Signals != Signals{}:
			strays = append(strays, p.Entry)
		}
	}
	for _, t := range j.all {
		switch {
		case t.placed():
		case t.Traced && (t.Output != "" || t.Signals != Signals{}):
			strays = append(strays, t.finish())
		default:
			j.noInput++
		}
	}
	j.all, j.traces, j.spans, j.halves = nil, nil, nil, nil
	for i, t := range j.queue {
		j.queue[i] = nil
		for _, e := range t.entries() {
			if e.Input == "" {
				j.noInput++
			} else if err := emit(e); err != nil {
				return err
			}
		}
	}
	for _, e := range strays {
		if err := emit(e); err != nil {
			return err
		}
	}
	return nil
}

func (t *trace) entries() []Entry {
	if t.messages == nil {
		return []Entry{t.finish()}
	}
	exchanges := t.exchanges()
	if t.messages[0].role != roleStored || exchanges == nil {
		return exchanges
	}
	request := exchanges[len(exchanges)-1]
	t.Input, t.History = request.Input, request.History
	return []Entry{t.finish()}
}
