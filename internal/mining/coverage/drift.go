package coverage

import (
	"cmp"
	"context"
	"slices"

	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
)

// What drift is judged against.
const (
	Records   = "records"   // the ingested traffic
	Committed = "committed" // cases and keywords alone
)

// Drift is the new traffic that a set does not represent.
type Drift struct {
	Basis    string      `json:"basis"` // [Records] or [Committed]
	Total    int         `json:"total"` // records
	Novel    int         `json:"novel"`
	Share    float64     `json:"share"` // of the exchanges, that are novel
	NovelIDs []string    `json:"novel_ids"`
	Intents  []NewIntent `json:"intents"` // busiest first
	Shifts   []Shift     `json:"shifts"`  // largest first
}

// A NewIntent is a group of novel requests.
type NewIntent struct {
	Name     string   `json:"name"`
	Keywords []string `json:"keywords"`
	Count    int      `json:"count"` // exchanges
	Share    float64  `json:"share"`
	Examples []string `json:"examples"` // the most typical first

	requests []int32 // the most typical first
}

const (
	// judgedRequests bounds how many new requests are compared one by one. The
	// others follow the group that they are nearest to.
	judgedRequests = 4000
	comparedCases  = 5000
)

// Drift judges the arrivals against the reference and the set's cases.
func (a *Arrivals) Drift(ctx context.Context, cases []Case) (*Drift, error) {
	r := a.reference
	d := &Drift{Basis: Committed, Total: len(a.ids), NovelIDs: []string{}, Intents: []NewIntent{}, Shifts: []Shift{}}
	if a.settle(); r.Sampled() {
		d.Basis = Records
	}
	if d.Total == 0 {
		return d, nil
	}
	cases = cases[:min(len(cases), comparedCases)]
	labels, unseen := a.recognise()
	judged := pick(unseen, cluster.Sample(pick(a.requests, unseen), judgedRequests))
	if len(judged) == 0 {
		a.summarise(d, nil, labels)
		return d, nil
	}
	known := slices.Concat(r.texts, r.gists(cases))
	space, vectors, err := vectors.NewSpace(ctx, slices.Concat(known, pick(a.gists, judged)), r.model, nil)
	if err != nil {
		return nil, err
	}
	s := &scene{Reference: r, space: space, known: vectors[:len(known)], fresh: vectors[len(known):]}
	s.centres, _ = cluster.Centres(s.known, slices.Concat(r.intents, r.named(cases)), len(r.Catalog.Intents))
	groups := a.group(s, judged, s.novel())
	if err := a.label(ctx, s, labels, judged, groups); err != nil {
		return nil, err
	}
	a.summarise(d, groups, labels)
	return d, nil
}

func pick[T any, I int | int32](all []T, indexes []I) []T {
	some := make([]T, len(indexes))
	for n, i := range indexes {
		some[n] = all[i]
	}
	return some
}

// unlabelled marks a request that is still to be judged.
const unlabelled = cluster.None - 1

// recognise gives the requests that the ingested traffic has too their intent there, and lists the others.
func (a *Arrivals) recognise() (labels, unseen []int32) {
	labels = slices.Repeat([]int32{unlabelled}, len(a.requests))
	if in := a.reference.traffic; in != nil {
		for i := range in.Requests {
			if n, ok := a.byKey[in.Requests[i].Key]; ok {
				labels[n] = in.Number(in.Requests[i].Cluster)
			}
		}
	}
	for n, label := range labels {
		if label == unlabelled {
			unseen = append(unseen, int32(n))
		}
	}
	return labels, unseen
}

// summarise counts the records of each label: a known intent, then a new one, or [cluster.None].
func (a *Arrivals) summarise(d *Drift, groups []group, labels []int32) {
	known := int32(len(a.reference.Catalog.Intents))
	counts, total, novel := make([]int, int(known)+len(groups)), 0, 0
	for n, label := range labels {
		if total += a.requests[n].Count; label != cluster.None {
			counts[label] += a.requests[n].Count
		}
	}
	for record, n := range a.requestOf {
		if labels[n] >= known {
			d.NovelIDs = append(d.NovelIDs, a.ids[record])
		}
	}
	for i, g := range groups {
		g.Count = counts[int(known)+i]
		g.Share, novel = float64(g.Count)/float64(total), novel+g.Count
		d.Intents = append(d.Intents, g.NewIntent)
	}
	named := d.Intents
	if last := len(named) - 1; last >= 0 && named[last].Name == Scattered {
		named = named[:last]
	}
	slices.SortStableFunc(named, func(x, y NewIntent) int { return cmp.Compare(y.Count, x.Count) })
	d.Novel, d.Share, d.Shifts = len(d.NovelIDs), float64(novel)/float64(total), a.reference.shifts(counts[:known], total-novel)
}
