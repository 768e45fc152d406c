package corpus

import (
	"encoding/binary"
	"hash/crc64"
	"math"
	"time"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
)

var le = binary.LittleEndian

// facts say which signals a record has, and which of its parts are filled in.
type facts uint8

const (
	thumbsDown facts = 1 << iota
	escalated
	failed
	safety
	hasOutput
	hasNote
	hasCalls
	hasCost
)

func factsOf(r *logs.Record) (f facts) {
	for bit, set := range [...]bool{
		r.Signals.ThumbsDown, r.Signals.Escalated, r.Signals.Error, r.Signals.Safety,
		r.Output != "", r.Note != "", len(r.ToolCalls) > 0, r.Signals.Cost != 0,
	} {
		if set {
			f |= 1 << bit
		}
	}
	return f
}

// row is the fixed-width part of a record: where its input and its details end
// in their sections, its count and facts, its cost, and its history's digest.
type row []byte

const rowSize = 32

func appendRow(b []byte, r *logs.Record, inputEnd, detailEnd int, history uint64) []byte {
	b = le.AppendUint32(le.AppendUint32(b, uint32(inputEnd)), uint32(detailEnd))
	b = le.AppendUint64(b, uint64(max(r.Count, 1))<<8|uint64(factsOf(r)))
	return le.AppendUint64(le.AppendUint64(b, math.Float64bits(r.Signals.Cost)), history)
}

func (r row) inputEnd() int  { return int(le.Uint32(r)) }
func (r row) detailEnd() int { return int(le.Uint32(r[4:])) }
func (r row) facts() facts   { return facts(r[8]) }
func (r row) count() int     { return int(le.Uint64(r[8:]) >> 8) }

func (r row) head(input string) Head {
	f := r.facts()
	return Head{Input: input, Count: r.count(), History: le.Uint64(r[24:]), Signals: logs.Signals{
		ThumbsDown: f&thumbsDown != 0, Escalated: f&escalated != 0, Error: f&failed != 0, Safety: f&safety != 0,
		Cost: math.Float64frombits(le.Uint64(r[16:])),
	}}
}

func appendText[T ~string | ~[]byte](b []byte, s T) []byte {
	return append(binary.AppendUvarint(b, uint64(len(s))), s...)
}

func appendHistory(b []byte, history []casefile.Turn) []byte {
	b = binary.AppendUvarint(b, uint64(len(history)))
	for _, turn := range history {
		b = appendText(appendText(b, turn.Role), turn.Content)
	}
	return b
}

// appendDetails encodes what a [Head] leaves out, and digests the history.
func appendDetails(b []byte, r *logs.Record) (_ []byte, history uint64) {
	start := len(b)
	b = appendHistory(b, r.History)
	if len(r.History) > 0 {
		history = crc64.Checksum(b[start:], crc64.MakeTable(crc64.ECMA)) | 1
	}
	b = appendText(appendText(appendText(b, r.ID), r.Output), r.Note)
	b = binary.AppendUvarint(b, uint64(len(r.ToolCalls)))
	for _, call := range r.ToolCalls {
		b = appendText(appendText(b, call.Name), call.Args)
	}
	if !r.Time.IsZero() {
		b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(r.Time.Unix())), uint64(r.Time.Nanosecond()))
	}
	return b, history
}

// decoder reads details. Its strings share the memory of the section.
type decoder struct {
	rest string
	bad  bool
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

func decode(h Head, details string) (_ logs.Record, ok bool) {
	r, d := logs.Record{Input: h.Input, Signals: h.Signals, Count: h.Count}, decoder{rest: details}
	for range d.length() {
		r.History = append(r.History, casefile.Turn{Role: d.text(), Content: d.text()})
	}
	r.ID, r.Output, r.Note = d.text(), d.text(), d.text()
	for range d.length() {
		r.ToolCalls = append(r.ToolCalls, casefile.ToolCall{Name: d.text(), Args: append([]byte(nil), d.text()...)})
	}
	if d.rest != "" {
		r.Time = time.Unix(int64(d.number()), int64(d.number())).UTC()
	}
	return r, !d.bad
}
