package logs

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
)

// joiner puts parts together, across all the files given. Whole exchanges go
// straight on to the chain, unless a trace that came before them is still open.
type joiner struct {
	summary     *summary
	skipInvalid bool
	emit        func([]Entry) error
	emitted     int
	chain       *chain
	rows        int
	unordered   bool // every row waits in the queue, to be sorted

	queue  []*trace // in the order of their inputs
	all    []*trace
	traces map[traceKey]*trace
	spans  map[uint64]*trace  // by a hash of the span's id
	halves map[traceKey]int32 // how many requests, or responses, have had an id
	scores []Entry
	seed   maphash.Seed
}

type traceKey struct {
	id   string
	role role
	n    int32
}

func newJoiner(summary *summary, skipInvalid bool, emit func([]Entry) error) *joiner {
	return &joiner{
		summary: summary, skipInvalid: skipInvalid, emit: emit, chain: newChain(), seed: maphash.MakeSeed(),
		traces: map[traceKey]*trace{}, spans: map[uint64]*trace{}, halves: map[traceKey]int32{},
	}
}

// add emits the entries that are ready. It does not keep the slice.
func (j *joiner) add(parts []part) error {
	j.unordered = j.unordered || outOfOrder(parts)
	if j.queue == nil && len(j.chain.queue) == 0 {
		j.chain.ready = slices.Grow(j.chain.ready, len(parts))
	}
	for i := range parts {
		p := &parts[i]
		j.rows++
		p.Row = j.rows
		j.summary.leaveOut(unknownRole, p.unknownRoles)
		if strings.TrimSpace(p.Input) == "" {
			p.Input = ""
		}
		switch {
		case p.role == roleScore:
			p.detach(nil)
			j.scores = append(j.scores, p.Entry)
		case p.role > roleCase:
			j.join(p)
		case j.queue != nil || j.unordered:
			whole := *p
			j.queue = append(j.queue, &trace{whole: &whole})
		default:
			j.pass(p)
		}
	}
	return j.flush(0)
}

// pass gives the chain a part that needs no other, or counts it if it makes no record.
func (j *joiner) pass(p *part) {
	resumes := p.Input == "" && p.unusable == nil && j.chain.knows(p.follows)
	if !resumes {
		j.summary.leaveOut(strayResult, len(p.strays))
	}
	usable := p.Input != "" || p.turns != nil || resumes
	if usable {
		j.chain.add(p)
	}
	if p.unusable != nil || !usable && !p.Case { // a scenario has turns instead of an input
		j.summary.passOver(p.unusable, p.Log, p.line)
	}
}

// flush emits the entries that are ready, if there are more than a few.
func (j *joiner) flush(few int) error {
	const batchSize = 1024
	ready := j.chain.ready
	if len(ready) <= few {
		return nil
	}
	j.chain.ready, j.emitted = nil, j.emitted+len(ready)
	for len(ready) > 0 {
		end := min(len(ready), batchSize)
		for end < len(ready) && ready[end].Continues {
			end++
		}
		if err := j.emit(ready[:end:end]); err != nil {
			return err
		}
		ready = ready[end:]
	}
	return nil
}

func (j *joiner) join(p *part) {
	t := j.traceOf(p)
	placed, again := t.placed(), false
	if p.span != "" {
		span := maphash.String(j.seed, p.span)
		again = j.spans[span] == t
		j.spans[span] = t
	}
	switch {
	case p.message == nil:
		t.add(p, again)
	case p.unusable != nil:
		j.summary.passOver(p.unusable, p.Log, p.line)
	case !again:
		t.messages = append(t.messages, newLoggedMessage(p))
	}
	if !placed && t.placed() {
		t.Log, t.Row, t.line = p.Log, p.Row, p.line
		j.queue = append(j.queue, t)
	}
}

// traceOf returns the trace that a part belongs to, which may be new.
func (j *joiner) traceOf(p *part) *trace {
	key := traceKey{id: p.ID, role: roleTrace}
	switch p.role {
	case roleRequest, roleResponse: // every batch may have a "request-1"
		side := traceKey{id: strings.Clone(p.ID), role: p.role}
		key.role, key.n = roleRequest, j.halves[side]
		j.halves[side]++
	case roleStored: // its id is the completion's, a dash, and its place
		cut := max(strings.LastIndexByte(p.ID, '-'), 0)
		p.place, _ = strconv.ParseFloat(strings.TrimPrefix(p.ID[cut:], "-"), 64)
		key.id, key.role, p.span = p.ID[:cut], roleRequest, p.ID
	case roleMessage:
		key.role = roleMessage
	default:
	}
	if t := j.traces[key]; t != nil {
		return t
	}
	key.id = strings.Clone(key.id)
	t := &trace{role: key.role}
	t.ID, t.Count, t.Traced = key.id, 1, key.id != ""
	j.all = append(j.all, t)
	if t.Traced {
		j.traces[key] = t
	}
	return t
}

// finish emits the entries that were held. Those without an input come last:
// they are feedback, or answers, for records that these files do not hold.
func (j *joiner) finish() error {
	const few = 256
	strays := slices.Concat(j.applyScores(), j.unplacedTraces())
	j.all, j.traces, j.spans, j.halves, j.scores = nil, nil, nil, nil, nil
	if j.unordered {
		sortTurns(j.queue)
	}
	for i, t := range j.queue {
		j.queue[i] = nil
		if err := j.passTrace(t); err != nil {
			return err
		}
		if err := j.flush(few); err != nil {
			return err
		}
	}
	for len(j.chain.queue) > 0 {
		j.chain.release()
		if err := j.flush(few); err != nil {
			return err
		}
	}
	for i := range strays {
		strays[i].ID = j.chain.recordID(strays[i].ID)
	}
	j.chain.ready = append(j.chain.ready, strays...)
	return j.flush(0)
}

// applyScores gives each trace its scores, and returns those of no trace.
func (j *joiner) applyScores() (strays []Entry) {
	for i := range j.scores {
		score := &j.scores[i]
		t := cmp.Or(j.traces[traceKey{id: score.ID, role: roleTrace}],
			j.traces[traceKey{id: score.ID, role: roleRequest}], j.traces[traceKey{id: score.ID, role: roleMessage}])
		bySpan := j.spans[maphash.String(j.seed, score.ID)]
		switch {
		case t != nil:
			t.Complete(&score.Record)
		case bySpan != nil && bySpan.role == roleMessage:
			bySpan.rateMessage(&score.Record)
		case bySpan != nil:
			bySpan.Complete(&score.Record)
		case score.Signals != Signals{}:
			strays = append(strays, *score)
		}
	}
	return strays
}

// unplacedTraces counts the traces that have no input, and returns those that may complete a stored record.
func (j *joiner) unplacedTraces() (strays []Entry) {
	for _, t := range j.all {
		switch {
		case t.placed() || t.role == roleMessage:
		case t.unusable == nil && t.Traced && (t.Output != "" || t.Signals != Signals{}):
			strays = append(strays, t.finish().Entry)
		default:
			j.summary.passOver(t.unusable, t.Log, t.line)
		}
	}
	return strays
}

func (j *joiner) passTrace(t *trace) error {
	if t.whole != nil {
		j.pass(t.whole)
		return nil
	}
	if t.role != roleMessage {
		j.pass(t.finish())
		return nil
	}
	turns, err := t.conversation(j.summary)
	if err == nil {
		j.chain.addFinished(turns)
		return nil
	}
	err = &RowError{File: nameOf(j.summary.Files[t.Log].Path), Line: t.line, Err: err}
	if !j.skipInvalid {
		return err
	}
	j.summary.skip(len(t.messages), err)
	return nil
}
