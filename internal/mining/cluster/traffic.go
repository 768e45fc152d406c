package cluster

import (
	"context"
	"errors"
	"math"

	"goldset/internal/base/parallel"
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
	// CaseOf has, by record, the id that a case made from it would have. It is 0 for a
	// turn that continues a conversation, since that id would take the whole history to work out.
	CaseOf []uint64

	Templates vectors.Templates
	Canned    []string // replies that say nothing of a request
	Space     *vectors.Space
	Examples  []Example
	Tasks     []string // the tools that the first clusters stand for, in order of name
	Openings  Openings
	Centres   []vectors.Vector
	Clusters  []catalog.Intent // as the catalog last named them; those merged have one name
	Learnt    int              // how many requests there were when the clusters were found
	PoorFit   float32          // the cosine with its centre that poorShare of the requests fall below

	base        base
	centreIndex *vectors.Index // built when it is first needed
}

const poorShare = 0.05

// An Example is a request that the intents were learnt from.
type Example struct {
	Request      int32
	Conversation int32 // its first record
	Gist         string
	Tools        []string       // that the system called
	Words        vectors.Packed // its word vector
	Neighbours   vectors.Packed // its nearest other examples, best first
	Density      float32        // its cosine with the farthest neighbour that clustering looked at
}

// keptNeighbours is the most neighbours that an example keeps.
const keptNeighbours = 10

// Current reports whether t still describes all of the records, which are of its revision.
func (t *Traffic) Current(records Records) bool { return t.Stamp == records.Stamp(records.Len()) }

// Extend puts new records into the clusters there are. It returns false if the
// clusters should be learnt again, which is when that is cheap, when the log has
// grown by a tenth, when a new tool is called, or when the new requests fit badly.
// Then t is good only for its names.
func (t *Traffic) Extend(ctx context.Context, records Records) (bool, error) {
	known, tools := len(t.RequestOf), len(t.Tools)
	gained := records.Len() - known
	if gained > 0 && t.Learnt < 2*SampleSize || gained > known/10 {
		return false, nil
	}
	if t.Stamp != records.Stamp(known) {
		t.base = base{}
		if err := t.recount(records); err != nil {
			return false, err
		}
	}
	if err := t.index(ctx, records); err != nil || len(t.Requests)-t.Learnt > t.Learnt/10 || len(t.Tools) > tools {
		return false, err
	}
	fits, err := t.place(ctx, records, known, nil)
	return t.fitAsUsual(fits), err
}

// fitAsUsual reports whether poor fits are at most half again as common as they were, give or take chance.
func (t *Traffic) fitAsUsual(fits []float32) bool {
	expected, poor := poorShare*float64(len(fits)), 0.0
	for _, fit := range fits {
		if fit < t.PoorFit {
			poor++
		}
	}
	return poor <= 1.5*expected+3*math.Sqrt(expected)+3
}

// place gives the requests that first come from a record on their cluster and role. It passes over the
// conversations that begin at a settled record. It returns the fit of each request that opens a task.
func (t *Traffic) place(ctx context.Context, records Records, from int, settled map[int]bool) ([]float32, error) {
	var fits []float32
	err := scan(ctx, records, from, func(batch []Conversation) error {
		conversations := parallel.Map(batch, func(c Conversation) []turn {
			if settled[c.First] || c.standsAlone() && t.firstOf(c.First) == nil {
				return nil
			}
			return c.turns()
		})
		if err := t.embed(ctx, flatten(conversations)); err != nil {
			return err
		}
		t.follow(conversations)
		fits = append(fits, t.settle(flatten(conversations))...)
		return nil
	})
	return fits, err
}

// settle gives the requests of turns their cluster and role. It returns the fit of each that opens a task.
func (t *Traffic) settle(turns []*turn) (fits []float32) {
	for _, u := range turns {
		q := t.firstOf(u.record)
		if q == nil {
			continue
		}
		q.Cluster = u.cluster
		if q.Role != Alone {
			q.Role = u.role()
		}
		if q.Role.Opens() {
			fits = append(fits, u.nearest.Similarity)
		}
	}
	return fits
}
