package cluster

import (
	"bytes"
	"encoding/gob"

	"goldset/internal/base/files"
)

// The head of the main file is a gob of what was learnt. A few added records go
// in a second, small file, so that the first is not written again.
const addedSuffix = ".added"

// A base is the file that traffic was loaded from, as long as only records were added since.
type base struct {
	records int
	sum     uint32
}

// addedHead is the head of the second file, which has a request for each of its records.
type addedHead struct {
	BaseSum uint32
	Tools   map[string]ToolTally
}

// Save writes t to path.
func (t *Traffic) Save(path string) error {
	if from := t.base.records; from > 0 && len(t.RequestOf)-from <= from/10 {
		return save(path+addedSuffix, addedHead{t.base.sum, t.Tools}, t.Stamp, t.since(from))
	}
	if err := files.Remove(path + addedSuffix); err != nil {
		return err
	}
	t.base = base{}
	learnt := *t
	learnt.Index, learnt.Stamp = Index{}, ""
	return save(path, &learnt, t.Stamp, t.Index)
}

func save(path string, head any, stamp string, index Index) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(head); err != nil {
		return err
	}
	return (&storedFile{head: encoded.Bytes(), stamp: stamp, Index: index}).write(path)
}

// Load reads what Save wrote. It returns nil if the file is missing, damaged or
// of another format, since all of it can be derived again. The caller must
// restore the space before using it.
func Load(path string) (*Traffic, error) {
	decodesTo := func(v any) func([]byte) bool {
		return func(head []byte) bool { return gob.NewDecoder(bytes.NewReader(head)).Decode(v) == nil }
	}
	t := &Traffic{Tools: map[string]ToolTally{}}
	first, err := readFile(path, decodesTo(t))
	if first == nil {
		return nil, err
	}
	t.Index, t.Stamp, t.base = first.Index, first.stamp, base{len(first.RequestOf), first.sum}
	head := addedHead{Tools: map[string]ToolTally{}}
	added, err := readFile(path+addedSuffix, decodesTo(&head))
	if added != nil && head.BaseSum == first.sum {
		t.Stamp, t.Tools = added.stamp, head.Tools
		t.replay(added.Index)
	}
	return t, err
}

// since returns the records from one on, each with its request as that is now.
func (s *Index) since(record int) Index {
	added := Index{RequestOf: s.RequestOf[record:], CaseOf: s.CaseOf[record:]}
	for _, n := range added.RequestOf {
		added.Requests = append(added.Requests, s.Requests[n])
	}
	return added
}

// replay takes in what [Index.since] returned.
func (s *Index) replay(added Index) {
	for i, n := range added.RequestOf {
		if int(n) < len(s.Requests) {
			s.Requests[n] = added.Requests[i]
		} else {
			s.Requests = append(s.Requests, added.Requests[i])
		}
	}
	s.RequestOf, s.CaseOf = append(s.RequestOf, added.RequestOf...), append(s.CaseOf, added.CaseOf...)
}
