package selection

import (
	"maps"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// Known is what a set already has an answer to.
type Known struct {
	Cases    []*casefile.Case // in any state
	Rejected map[string]bool  // ids
}

// owners finds the known case that a record nearly duplicates.
type owners struct {
	texts    []ownedText
	sketches *vectors.Sketches
	origins  map[string]int // case id to the record that it was made from
}

type ownedText struct {
	id, input string
	request   cluster.Request
}

// newOwners indexes the known cases. An edited or rejected one is traced by its
// id to the text that it was made from.
func newOwners(in *cluster.Intents, known Known) (*owners, error) {
	o := &owners{texts: make([]ownedText, len(known.Cases))}
	intact := make([]bool, len(known.Cases))
	parallel.For(len(known.Cases), func(i int) {
		c := known.Cases[i]
		o.texts[i] = ownedText{c.ID, c.Input, cluster.NewRequest(0, &logs.Record{Input: c.Input, History: c.History})}
		intact[i] = c.ID == casefile.NewID(c.Input, c.History)
	})
	traced := slices.Sorted(maps.Keys(known.Rejected))
	ids := slices.Clone(traced)
	for i, c := range known.Cases {
		if ids = append(ids, c.ID); !intact[i] {
			traced = append(traced, c.ID)
		}
	}
	o.origins = in.Origins(ids)
	for _, id := range traced {
		if record, ok := o.origins[id]; ok {
			r, err := in.Records.At(record)
			if err != nil {
				return nil, err
			}
			o.texts = append(o.texts, ownedText{id, r.Input, in.Requests[in.RequestOf[record]]})
		}
	}
	sketches := make([]vectors.Sketch, len(o.texts))
	for i, t := range o.texts {
		sketches[i] = t.request.Sketch
	}
	o.sketches = vectors.NewSketches(sketches)
	return o, nil
}

// of returns the id of a known case that a request with this wording nearly duplicates, or "".
func (o *owners) of(q *cluster.Request, wording vectors.Wording) string {
	for _, i := range o.sketches.Near(q.Sketch) {
		if t := &o.texts[i]; t.request.Context == q.Context && wording.Alike(vectors.NewWording(t.input)) {
			return t.id
		}
	}
	return ""
}

// Unclaimed returns up to budget of candidates that come from outside the
// corpus, in order, with near duplicates merged and what is known left out.
func (k Known) Unclaimed(candidates []casefile.Case, budget int) []casefile.Case {
	var all []casefile.Case
	ids := map[string]bool{}
	for _, c := range k.Cases {
		all, ids[c.ID] = append(all, *c), true
	}
	all = append(all, candidates...)
	sets, taken := vectors.DuplicateCases(all), make([]bool, len(all))
	for i, set := range sets {
		if taken[set] = taken[set] || ids[all[i].ID] || k.Rejected[all[i].ID]; set == i {
			continue
		}
		all[set].Source = all[set].Source.Merged(all[i].Source)
	}
	var kept []casefile.Case
	for i, set := range sets {
		if set == i && !taken[i] && len(kept) < budget {
			kept = append(kept, all[i])
		}
	}
	return kept
}
