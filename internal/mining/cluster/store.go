package cluster

import (
	"errors"
	"io/fs"

	"goldset/internal/base/files"
)

// Traffic is stored in one file. A few records that are added later go in a
// second, small one, so that the first is not written again.
const addedSuffix = ".added"

// A base is the file that traffic was loaded from, as long as only records were added since.
type base struct {
	records int
	sum     uint32
}

// added is the head of the second file, whose index has a request for each of its records.
type added struct {
	BaseSum uint32
	Stamp   string
	Tools   map[string]ToolTally
	CaseOf  []uint64
}

// Save writes t to path.
func (t *Traffic) Save(path string) error {
	if from := t.base.records; from > 0 && len(t.RequestOf)-from <= from/10 {
		index := Index{Requests: Pick(t.Requests, t.RequestOf[from:]), RequestOf: t.RequestOf[from:]}
		return writeFile(path+addedSuffix, added{t.base.sum, t.Stamp, t.Tools, t.CaseOf[from:]}, index)
	}
	if err := files.Remove(path + addedSuffix); err != nil {
		return err
	}
	t.base = base{}
	head := *t
	head.Index = Index{}
	return writeFile(path, &head, t.Index)
}

// Load reads what Save wrote. It returns nil if the file is missing, damaged or of
// another format, since all of it can be derived again. The caller gives the space its model.
func Load(path string) (*Traffic, error) {
	t := &Traffic{Tools: map[string]ToolTally{}}
	index, sum, err := readFile(path, t)
	if err != nil {
		return nil, unlessLost(err)
	}
	t.Index = index
	t.base = base{len(index.RequestOf), sum}
	more := added{Tools: map[string]ToolTally{}}
	index, _, err = readFile(path+addedSuffix, &more)
	if err != nil || more.BaseSum != sum {
		return t, unlessLost(err)
	}
	t.Stamp, t.Tools = more.Stamp, more.Tools
	t.CaseOf = append(t.CaseOf, more.CaseOf...)
	t.RequestOf = append(t.RequestOf, index.RequestOf...)
	for i, n := range index.RequestOf {
		if int(n) < len(t.Requests) {
			t.Requests[n] = index.Requests[i]
		} else {
			t.Requests = append(t.Requests, index.Requests[i])
		}
	}
	return t, nil
}

func unlessLost(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errDamaged) {
		return nil
	}
	return err
}
