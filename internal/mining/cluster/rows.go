package cluster

import (
	"bufio"
	"math"

	"goldset/internal/mining/vectors"
)

// An index is nearly all of a large file, so it is stored as fixed-width rows,
// which are ten times as fast as gob.
const requestSize, recordSize = 58, 12

// writeTo leaves any error in w.
func (s *Index) writeTo(w *bufio.Writer) {
	row := le.AppendUint32(make([]byte, 0, requestSize), uint32(len(s.Requests)))
	row = le.AppendUint32(row, uint32(len(s.RequestOf)))
	_, _ = w.Write(row)
	for i := range s.Requests {
		q := &s.Requests[i]
		row = row[:0]
		for _, x := range [...]uint64{q.Key, uint64(q.Sketch), q.Exact, uint64(q.Count), uint64(q.Failed)} {
			row = le.AppendUint64(row, x)
		}
		for _, x := range [...]uint32{uint32(q.First), uint32(q.Worst), uint32(q.Cluster), math.Float32bits(q.Cost)} {
			row = le.AppendUint32(row, x)
		}
		_, _ = w.Write(append(row, byte(q.Role), byte(q.Failures)))
	}
	for i, request := range s.RequestOf {
		_, _ = w.Write(le.AppendUint64(le.AppendUint32(row[:0], uint32(request)), s.CaseOf[i]))
	}
}

// readFrom reports whether r, which has at most size bytes, held a whole index.
func (s *Index) readFrom(r *bufio.Reader, size int64) (whole bool) {
	whole = true
	next := func(n int) []byte {
		b, _ := r.Peek(n)
		if _, err := r.Discard(n); err != nil {
			b, whole = make([]byte, n), false
		}
		return b
	}
	counts := next(8)
	requests, records := int64(le.Uint32(counts)), int64(le.Uint32(counts[4:]))
	if requests*requestSize+records*recordSize > size {
		return false
	}
	s.Requests = make([]Request, requests, requests+records/8) // room for what [Traffic.Extend] adds
	s.RequestOf, s.CaseOf = make([]int32, records, records+records/8), make([]uint64, records, records+records/8)
	for i := range s.Requests {
		q, b := &s.Requests[i], next(requestSize)
		q.Key, q.Sketch, q.Exact = le.Uint64(b), vectors.Sketch(le.Uint64(b[8:])), le.Uint64(b[16:])
		q.Count, q.Failed = int(le.Uint64(b[24:])), int(le.Uint64(b[32:]))
		q.First, q.Worst, q.Cluster = int32(le.Uint32(b[40:])), int32(le.Uint32(b[44:])), int32(le.Uint32(b[48:]))
		q.Cost, q.Role, q.Failures = math.Float32frombits(le.Uint32(b[52:])), Role(b[56]), Failures(b[57])
	}
	for i := range s.RequestOf {
		b := next(recordSize)
		s.RequestOf[i], s.CaseOf[i] = int32(le.Uint32(b)), le.Uint64(b[4:])
	}
	return whole
}
