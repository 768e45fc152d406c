package cluster

import (
	"bytes"
	"encoding/gob"

	"goldset/internal/base/files"
)

// Stored traffic is a sheet whose head is a gob of what was learnt. A few added
// records go in a second, small sheet, so that the first is not written again.
// Its head is the first one's checksum, and it has a request for each record.

const addedSuffix = ".added"

// A base is the sheet that traffic was loaded from, as long as only records were added since.
type base struct {
	records int
	sum     uint32
}

func (b base) mark() []byte { return le.AppendUint32(nil, b.sum) }

// Save writes t to path.
func (t *Traffic) Save(path string) error {
	if from := t.base.records; from > 0 && len(t.RequestOf)-from <= from/10 {
		added := sheet{head: t.base.mark(), stamp: t.Stamp, Census: t.since(from)}
		return added.write(path + addedSuffix)
	}
	var head bytes.Buffer
	learnt := *t
	learnt.Census, learnt.Stamp = Census{}, ""
	if err := gob.NewEncoder(&head).Encode(&learnt); err != nil {
		return err
	}
	if err := files.Remove(path + addedSuffix); err != nil {
		return err
	}
	t.base = base{}
	return (&sheet{head: head.Bytes(), stamp: t.Stamp, Census: t.Census}).write(path)
}

// Load reads what Save wrote. It returns nil if the file is missing, damaged or
// of another format, since all of it can be derived again. The caller must
// restore the space before using it.
func Load(path string) (*Traffic, error) {
	t := &Traffic{}
	first, err := readSheet(path, func(head []byte) bool { return gob.NewDecoder(bytes.NewReader(head)).Decode(t) == nil })
	if first == nil {
		return nil, err
	}
	t.Census, t.Stamp, t.base = first.Census, first.stamp, base{len(first.RequestOf), first.sum}
	added, err := readSheet(path+addedSuffix, func(head []byte) bool { return bytes.Equal(head, t.base.mark()) })
	if added != nil {
		t.Stamp = added.stamp
		t.replay(added.Census)
	}
	return t, err
}

// since returns the records from one on, each with its request as that is now.
func (s *Census) since(record int) Census {
	added := Census{RequestOf: s.RequestOf[record:], CaseOf: s.CaseOf[record:]}
	for _, n := range added.RequestOf {
		added.Requests = append(added.Requests, s.Requests[n])
	}
	return added
}

// replay takes in what [Census.since] returned.
func (s *Census) replay(added Census) {
	for i, n := range added.RequestOf {
		if int(n) < len(s.Requests) {
			s.Requests[n] = added.Requests[i]
		} else {
			s.Requests = append(s.Requests, added.Requests[i])
		}
	}
	s.RequestOf, s.CaseOf = append(s.RequestOf, added.RequestOf...), append(s.CaseOf, added.CaseOf...)
}
