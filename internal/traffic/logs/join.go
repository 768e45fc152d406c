package logs

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"goldset/internal/traffic/rows"
	"goldset/report"
)

// batchSize is about how many entries are emitted at a time.
const batchSize = 1024

// joiner puts parts together, across all the files given. Whole exchanges go
// straight on to the chain, unless a trace that came before them is still open.
type joiner struct {
	summary   *summary
	emit      func([]Entry) error
	emitted   int
	chain     *chain
	rows      int
	unordered bool // every row waits in the queue, to be sorted

	queue  []waiting // in the order of their inputs
	all    []*trace
	traces map[traceKey]*trace
	spans  map[uint64]*trace // by a hash of the span's id
	halves map[traceKey]int  // how many requests, or responses, have had an id
	scores []Entry
}

// waiting is a trace, or else a part that is whole and only keeps its place behind one.
type waiting struct {
	trace *trace
	part  *part
}

type traceKey struct {
	id   string
	role role
	n    int // tells apart the batches that each have a "request-1"
}

func newJoiner(summary *summary, emit func([]Entry) error) *joiner {
	return &joiner{
		summary: summary, emit: emit, chain: newChain(),
		traces: map[traceKey]*trace{}, spans: map[uint64]*trace{}, halves: map[traceKey]int{},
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
			j.scores = append(j.scores, p.Entry)
		case !p.role.isWhole():
			j.join(p)
		case j.queue != nil || j.unordered:
			j.queue = append(j.queue, waiting{part: new(*p)})
		default:
			j.pass(p)
		}
	}
	return j.flush(1)
}

// pass gives the chain a part that needs no other, or counts it if it makes no record.
func (j *joiner) pass(p *part) {
	resumes := p.Input == "" && p.unusable == nil && j.chain.open.byName[p.follows] != nil
	if !resumes {
		j.summary.leaveOut(orphanResult, len(p.orphans))
	}
	usable := p.Input != "" || p.turns != nil || resumes
	if usable {
		j.chain.add(p)
	}
	if p.unusable != nil || !usable && !p.Exported { // a scenario has turns instead of an input
		j.summary.passOver(p.unusable, p.Log, p.line)
	}
}

// flush emits the entries that are ready, if there are at least so many.
func (j *joiner) flush(least int) error {
	ready := j.chain.ready
	if len(ready) < least {
		return nil
	}
	j.chain.ready = nil
	j.emitted += len(ready)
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
		span := maphash.String(seed, p.span)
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
		j.queue = append(j.queue, waiting{trace: t})
	}
}

// traceOf returns the trace that a part belongs to, which may be new.
func (j *joiner) traceOf(p *part) *trace {
	key := traceKey{id: p.ID, role: roleTrace}
	switch p.role {
	case roleRequest, roleResponse:
		half := traceKey{id: p.ID, role: p.role}
		key = traceKey{id: p.ID, role: roleRequest, n: j.halves[half]}
		j.halves[half]++
	case roleStored: // its id is the completion's, a dash, and its place
		dash := max(strings.LastIndexByte(p.ID, '-'), 0)
		key = traceKey{id: p.ID[:dash], role: roleRequest}
		p.place, _ = strconv.ParseFloat(strings.TrimPrefix(p.ID[dash:], "-"), 64)
		p.span = p.ID
	case roleMessage:
		key.role = roleMessage
	default:
	}
	if t := j.traces[key]; t != nil {
		return t
	}
	t := &trace{role: key.role, Entry: Entry{Record{ID: key.id, Count: 1}, Origin{Traced: key.id != ""}}}
	j.all = append(j.all, t)
	if t.Traced {
		j.traces[key] = t
	}
	return t
}

// finish emits the entries that were held. Those without an input come last:
// they are feedback, or answers, for records that these files do not hold.
func (j *joiner) finish() error {
	unmatched := slices.Concat(j.applyScores(), j.unplacedTraces())
	j.all, j.traces, j.spans = nil, nil, nil // so that each trace is freed once it has been passed on
	if j.unordered {
		sortTurns(j.queue)
	}
	for i, w := range j.queue {
		j.queue[i] = waiting{}
		if err := cmp.Or(j.passWaiting(w), j.flush(batchSize/4)); err != nil {
			return err
		}
	}
	for len(j.chain.queue) > 0 {
		j.chain.release()
		if err := j.flush(batchSize / 4); err != nil {
			return err
		}
	}
	for _, entry := range unmatched {
		entry.ID = j.chain.recordID(entry.ID)
		j.chain.ready = append(j.chain.ready, entry)
	}
	return j.flush(1)
}

// applyScores gives each trace its scores, and returns those of no trace.
func (j *joiner) applyScores() (unmatched []Entry) {
	for _, score := range j.scores {
		traceOf := func(role role) *trace { return j.traces[traceKey{id: score.ID, role: role}] }
		byID := cmp.Or(traceOf(roleTrace), traceOf(roleRequest), traceOf(roleMessage))
		bySpan := j.spans[maphash.String(seed, score.ID)]
		switch {
		case byID != nil:
			byID.Complete(&score.Record)
		case bySpan != nil && bySpan.role == roleMessage:
			bySpan.rateMessage(&score.Record)
		case bySpan != nil:
			bySpan.Complete(&score.Record)
		case score.Signals != Signals{}:
			unmatched = append(unmatched, score)
		}
	}
	return unmatched
}

// unplacedTraces counts the traces that have no input, and returns those that may complete a stored record.
func (j *joiner) unplacedTraces() (unmatched []Entry) {
	for _, t := range j.all {
		switch {
		case t.placed() || t.role == roleMessage:
		case t.unusable == nil && t.Traced && (t.Output != "" || t.Signals != Signals{}):
			unmatched = append(unmatched, t.finish().Entry)
		default:
			j.summary.passOver(t.unusable, t.Log, t.line)
		}
	}
	return unmatched
}

func (j *joiner) passWaiting(w waiting) error {
	switch t := w.trace; {
	case t == nil:
		j.pass(w.part)
	case t.role != roleMessage:
		j.pass(t.finish())
	default:
		turns, err := t.conversation(j.summary)
		if err != nil {
			file := rows.Name(j.summary.Files[t.Log].Path)
			return j.summary.skip(len(t.messages), &report.LogError{File: file, Line: t.line, Err: err})
		}
		j.chain.addFinished(turns)
	}
	return nil
}
