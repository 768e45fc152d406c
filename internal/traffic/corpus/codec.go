package corpus

import (
	"encoding/binary"
	"encoding/json"
	"slices"
	"time"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
)

// A record's details are what a [Head] leaves out, in three groups. They may end
// after any group, and those of format 1 always end before the third.
//
//  1. The new turns of its history, its id, output and note, and its calls.
//  2. Its time.
//  3. The flags below; the calls of those turns, and the results of its own; its
//     remarks, the redactor's digests, and its context and vars.
const (
	skipsPrevious = 1 << iota // its history does not go on with the previous record's own turns
	sharesSetting             // its context and vars are the previous record's
)

func appendText[T ~string | ~[]byte](b []byte, s T) []byte {
	return append(appendNumber(b, len(s)), s...)
}

func appendNumber(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

// appendDetails encodes r, which has that link to the record that it continues, if any.
func appendDetails(b []byte, r, previous *logs.Record, link logs.Link) []byte {
	b = appendNumber(b, len(link.Turns))
	for _, turn := range link.Turns {
		b = appendText(appendText(b, turn.Role), turn.Content)
	}
	b = appendText(appendText(appendText(b, r.ID), r.Output), r.Note)
	b = appendCalls(b, r.ToolCalls)

	flags := 0
	if previous != nil && !link.Repeats {
		flags |= skipsPrevious
	}
	if r.SharesSetting(previous) {
		flags |= sharesSetting
	}
	extended := flags != 0 || factsOf(r) >= hasResults || len(r.Remarks) > 0 ||
		slices.ContainsFunc(link.Turns, func(turn casefile.Turn) bool { return len(turn.ToolCalls) > 0 })
	if extended || !r.Time.IsZero() {
		b = appendNumber(binary.AppendUvarint(b, uint64(r.Time.Unix())), r.Time.Nanosecond())
	}
	if extended {
		b = appendExtension(appendNumber(b, flags), r, link, flags)
	}
	return b
}

func appendExtension(b []byte, r *logs.Record, link logs.Link, flags int) []byte {
	for _, turn := range link.Turns {
		b = appendResults(appendCalls(b, turn.ToolCalls), turn.ToolCalls)
	}
	b = appendNumber(appendResults(b, r.ToolCalls), len(r.Remarks))
	for _, remark := range r.Remarks {
		b = appendNumber(appendText(b, remark.Text), remark.Calls)
	}
	b = appendText(b, r.Hidden)
	if flags&sharesSetting != 0 {
		return b
	}
	b = appendNumber(b, len(r.Context))
	for _, document := range r.Context {
		b = appendText(appendText(b, document.ID), document.Text)
	}
	return appendText(b, r.Vars)
}

func appendCalls(b []byte, calls []casefile.ToolCall) []byte {
	b = appendNumber(b, len(calls))
	for _, call := range calls {
		b = appendText(appendText(b, call.Name), call.Args)
	}
	return b
}

func appendResults(b []byte, calls []casefile.ToolCall) []byte {
	for _, call := range calls {
		b = appendText(b, call.Result)
	}
	return b
}

// decoder reads the records of a segment in order. Their strings share the memory of its sections.
type decoder struct {
	thread   logs.Thread
	previous logs.Record
	rest     string
	bad      bool
}

func (d *decoder) record(h Head, details string) (_ logs.Record, ok bool) {
	d.rest = details
	r := logs.Record{Input: h.Input, Signals: h.Signals, Count: h.Count}
	link := logs.Link{Repeats: true}
	for range d.length() {
		link.Turns = append(link.Turns, casefile.Turn{Role: d.text(), Content: d.text()})
	}
	r.ID, r.Output, r.Note = d.text(), d.text(), d.text()
	r.ToolCalls = d.calls()
	if d.rest != "" {
		r.Time = time.Unix(int64(d.number()), int64(d.number())).UTC()
	}
	if d.rest != "" {
		d.extension(&r, &link)
	}
	if h.Continues {
		d.thread.Attach(&r, &d.previous, link)
	} else {
		d.thread.Attach(&r, nil, link)
	}
	d.previous = r
	return r, !d.bad
}

func (d *decoder) extension(r *logs.Record, link *logs.Link) {
	flags := d.number()
	link.Repeats = flags&skipsPrevious == 0
	for i := range link.Turns {
		link.Turns[i].ToolCalls = d.results(d.calls())
	}
	d.results(r.ToolCalls)
	for range d.length() {
		r.Remarks = append(r.Remarks, logs.Remark{Text: d.text(), Calls: int(uint32(d.number()))})
	}
	r.Hidden = d.bytes()
	if flags&sharesSetting != 0 {
		r.Context, r.Vars = d.previous.Context, d.previous.Vars
		return
	}
	for range d.length() {
		r.Context = append(r.Context, casefile.Document{ID: d.text(), Text: d.text()})
	}
	r.Vars = d.bytes()
}

func (d *decoder) calls() (calls []casefile.ToolCall) {
	for range d.length() {
		calls = append(calls, casefile.ToolCall{Name: d.text(), Args: d.bytes()})
	}
	return calls
}

func (d *decoder) results(calls []casefile.ToolCall) []casefile.ToolCall {
	for i := range calls {
		calls[i].Result = d.bytes()
	}
	return calls
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint([]byte(d.rest[:min(len(d.rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		d.bad = true
		return 0
	}
	d.rest = d.rest[size:]
	return n
}

// length reads a number that cannot exceed what is left.
func (d *decoder) length() int {
	n := d.number()
	if n > uint64(len(d.rest)) {
		d.bad = true
		return 0
	}
	return int(n)
}

func (d *decoder) text() string {
	n := d.length()
	s := d.rest[:n]
	d.rest = d.rest[n:]
	return s
}

func (d *decoder) bytes() json.RawMessage { return append([]byte(nil), d.text()...) }
