package clustertest

import (
	"crypto/rand"
	"strconv"

	"goldset/internal/mining/cluster"
	"goldset/internal/traffic/logs"
)

// inMemory is [cluster.Records] with no files and no redaction.
type inMemory struct {
	id  string
	all []logs.Record
}

// NewRecords holds records in memory, each with its index as its id.
func NewRecords(records []logs.Record) cluster.Records {
	m := &inMemory{id: rand.Text()}
	Append(m, records)
	return m
}

// Append adds to what [NewRecords] returned.
func Append(to cluster.Records, records []logs.Record) {
	m := to.(*inMemory)
	for _, r := range records {
		r.ID = strconv.Itoa(len(m.all))
		m.all = append(m.all, r)
	}
}

func (m *inMemory) ID() string                    { return m.id }
func (m *inMemory) Revision() string              { return m.id }
func (m *inMemory) Stamp(n int) string            { return strconv.Itoa(n) }
func (m *inMemory) Len() int                      { return len(m.all) }
func (m *inMemory) At(i int) (logs.Record, error) { return m.all[i], nil }

func (m *inMemory) Since(from int, visit func(int, logs.Record) error) error {
	for i := from; i < len(m.all); i++ {
		if err := visit(i, m.all[i]); err != nil {
			return err
		}
	}
	return nil
}
