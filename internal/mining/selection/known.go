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
	// Hidden reports whether a request would give away a locked holdout. It may be nil.
	Hidden func(input string, history []casefile.Turn) bool
}

func (k Known) hides(input string, history []casefile.Turn) bool {
	return k.Hidden != nil && k.Hidden(input, history)
}

// owners finds the known case that a record nearly duplicates.
type owners struct {
	byExact map[uint64][]ownedText // see [vectors.Digest]
	ids     map[string]bool
	origins map[string]int // case id to the record that it was made from
}

type ownedText struct {
	id, input string
	digest    vectors.Digest
}

// newOwners indexes the known cases. An edited or rejected one is traced by its
// id to the text that it was made from.
func newOwners(in *cluster.Intents, known Known) (*owners, error) {
	o := &owners{byExact: map[uint64][]ownedText{}, ids: map[string]bool{}}
	texts := parallel.Map(known.Cases, func(c *casefile.Case) ownedText {
		return ownedText{c.ID, c.Input, cluster.DigestOf(c)}
	})
	digests := map[string]vectors.Digest{}
	for _, t := range texts {
		o.ids[t.id] = true
		digests[t.id] = t.digest
	}
	maps.Copy(o.ids, known.Rejected)
	ids := slices.Sorted(maps.Keys(o.ids))
	o.origins = in.Origins(ids)
	for _, id := range ids {
		record, ok := o.origins[id]
		if !ok || in.Requests[in.RequestOf[record]].Digest == digests[id] {
			continue
		}
		r, err := in.Records.At(record)
		if err != nil {
			return nil, err
		}
		texts = append(texts, ownedText{id, r.Input, in.Requests[in.RequestOf[record]].Digest})
	}
	for _, t := range texts {
		o.byExact[t.digest.Exact] = append(o.byExact[t.digest.Exact], t)
	}
	return o, nil
}

// of returns the id of a known case that a request's record nearly duplicates, or "".
func (o *owners) of(q *cluster.Request, r *logs.Record) string {
	if id := r.Case().ID; o.ids[id] {
		return id
	}
	wording := vectors.NewWording(r.Input)
	for _, t := range o.byExact[q.Exact] {
		if t.digest.Near(q.Digest) && wording.Alike(vectors.NewWording(t.input)) {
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
		all = append(all, *c)
		ids[c.ID] = true
	}
	all = append(all, candidates...)
	sets, taken := vectors.DuplicateCases(all), make([]bool, len(all))
	for i, set := range sets {
		taken[set] = taken[set] || ids[all[i].ID] || k.Rejected[all[i].ID]
		if set != i {
			all[set].Source = all[set].Source.Merged(all[i].Source)
		}
	}
	var kept []casefile.Case
	for i, set := range sets {
		if set == i && !taken[i] && len(kept) < budget && !k.hides(all[i].Input, all[i].History) {
			kept = append(kept, all[i])
		}
	}
	return kept
}
