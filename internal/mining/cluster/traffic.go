package cluster

import (
	"context"
	"errors"
	"math"

	"goldset/internal/mining/catalog"
	"goldset/internal/mining/vectors"
)

// ErrNoRecords means that there is no traffic to work on.
var ErrNoRecords = errors.New("no records have been ingested")

// Settings are all that the intents depend on, beside the records.
type Settings struct {
	catalog.Settings
	Tuning Tuning
	Model  string // identifies the model, if one is used
}

// Traffic is all that is derived from the records: the distinct requests, the
// cluster of each, and what it takes to place more. It holds logged text, so it
// belongs in the cache. Its fields are exported to be stored.
type Traffic struct {
	Index
	Settings
	Corpus, Revision, Stamp string // of the [Records]
	Tools                   map[string]ToolTally

	Templates vectors.Templates
	Space     *vectors.Space
	Examples  []Example
	Tasks     []string // the tools that the first clusters stand for, in order of name
	Openings  Openings
	Centres   []vectors.Vector
	Clusters  []catalog.Intent // as the catalog last named them; those merged have one name
	Learnt    int              // how many requests there were when the clusters were found
	PoorFit   float32          // the cosine with its centre that poorShare of the requests fall below

	base base
}

const poorShare = 0.05

// Exchanges returns how many exchanges the records stand for, without the pleasantries.
func (t *Traffic) Exchanges() int {
	total := 0
	for i := range t.Requests {
		if q := &t.Requests[i]; q.Role != Pleasantry {
			total += q.Count
		}
	}
	return total
}

// Current reports whether t still describes all of the records.
func (t *Traffic) Current(records Records) bool {
	return t.Revision == records.Revision() && t.Stamp == records.Stamp(records.Len())
}

// Extend puts new records into the clusters there are. It returns false if the
// clusters should be learnt again, which is when that is cheap, when the log has
// grown by a tenth, when a new tool is called, or when the new requests fit badly.
// Then t is good only for its names.
func (t *Traffic) Extend(ctx context.Context, records Records) (bool, error) {
	known, requests, tools := len(t.RequestOf), int32(len(t.Requests)), len(t.Tools)
	gained := records.Len() - known
	if t.Revision != records.Revision() || gained > 0 && t.Learnt < 2*SampleSize || gained > known/10 {
		return false, nil
	}
	if t.Stamp != records.Stamp(known) {
		t.base = base{}
		if err := t.recount(records); err != nil {
			return false, err
		}
	}
	t.Stamp = records.Stamp(records.Len())
	if err := t.index(ctx, records); err != nil || len(t.Requests)-t.Learnt > t.Learnt/10 || len(t.Tools) > tools {
		return false, err
	}
	fits, err := t.place(ctx, records, known, func(request int32) bool { return request >= requests })
	expected, poor := poorShare*float64(len(fits)), 0.0
	for _, fit := range fits {
		if fit < t.PoorFit {
			poor++
		}
	}
	return poor <= 1.5*expected+3*math.Sqrt(expected)+3, err
}

// place gives the wanted requests, from a record on, their cluster and role. It
// returns how well each that stands alone or opens a task fits its cluster.
func (t *Traffic) place(ctx context.Context, records Records, from int, wanted func(int32) bool) ([]float32, error) {
	var fits []float32
	l := t.NewLabeller()
	err := scan(ctx, records, from, func(batch []conversation) error {
		needed := func(record int) bool { return t.firstOf(record) != nil && wanted(t.RequestOf[record]) }
		return l.label(ctx, batch, needed, func(record int, label Label) {
			q := t.firstOf(record)
			q.Cluster, q.Role = label.Cluster, label.Role
			if q.Role.Opens() {
				fits = append(fits, label.Fit)
			}
		})
	})
	return fits, err
}
