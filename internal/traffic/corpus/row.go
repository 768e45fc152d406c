package corpus

import (
	"encoding/binary"
	"math"
	"slices"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
)

var le = binary.LittleEndian

// facts say which signals a record has, and which of its parts are filled in.
type facts uint16

const (
	thumbsDown facts = 1 << iota
	escalated
	failed
	safety
	hasOutput
	hasNote
	hasCalls
	hasCost
	hasResults
	hasSetting // a context or vars
	hasHidden
)

func factsOf(r *logs.Record) (f facts) {
	answered := slices.ContainsFunc(r.ToolCalls, func(c casefile.ToolCall) bool { return c.Result != nil })
	for bit, set := range [...]bool{
		r.Signals.ThumbsDown, r.Signals.Escalated, r.Signals.Error, r.Signals.Safety,
		r.Output != "", r.Note != "", len(r.ToolCalls) > 0, r.Signals.Cost != 0,
		answered, len(r.Context)+len(r.Vars) > 0, len(r.Hidden) > 0,
	} {
		if set {
			f |= 1 << bit
		}
	}
	return f
}

// row is the fixed-width part of a record. Its bytes are:
//
//	0   where its input ends in the section of inputs
//	4   where its details end in theirs
//	8   the low byte of its facts
//	9   its count
//	14  its position in its conversation, and in the top three bits the rest of its facts
//	16  its cost
//	24  its history's digest
type row []byte

const (
	rowSize      = 32
	positionBits = 13
	maxPosition  = 1<<positionBits - 1
	maxCount     = 1<<40 - 1
)

// place is where a record lies.
type place struct {
	inputEnd, detailEnd int
	position            int // how many records of its conversation come before it
	history             uint64
}

func appendRow(b []byte, r *logs.Record, at place) []byte {
	f, count := uint64(factsOf(r)), uint64(min(max(r.Count, 1), maxCount))
	top := uint64(at.position) | f>>8<<positionBits
	b = le.AppendUint32(le.AppendUint32(b, uint32(at.inputEnd)), uint32(at.detailEnd))
	b = le.AppendUint64(b, f&0xff|count<<8|top<<48)
	return le.AppendUint64(le.AppendUint64(b, math.Float64bits(r.Signals.Cost)), at.history)
}

func (r row) inputEnd() int  { return int(le.Uint32(r)) }
func (r row) detailEnd() int { return int(le.Uint32(r[4:])) }
func (r row) facts() facts   { return facts(r[8]) | facts(le.Uint16(r[14:])>>positionBits)<<8 }
func (r row) count() int     { return int(le.Uint64(r[8:]) >> 8 & maxCount) }
func (r row) position() int  { return int(le.Uint16(r[14:]) & maxPosition) }

func (r row) head(input string) Head {
	f := r.facts()
	return Head{
		Input: input, Count: r.count(), History: le.Uint64(r[24:]), Continues: r.position() > 0,
		Signals: logs.Signals{
			ThumbsDown: f&thumbsDown != 0, Escalated: f&escalated != 0, Error: f&failed != 0, Safety: f&safety != 0,
			Cost: math.Float64frombits(le.Uint64(r[16:])),
		},
	}
}
