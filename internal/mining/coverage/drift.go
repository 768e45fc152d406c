package coverage

import (
	"cmp"
	"context"
	"slices"

	"goldset/internal/base/parallel"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/report"
)

const (
	// judgedRequests bounds how many new requests are compared one by one. The
	// others follow the group that they are nearest to.
	judgedRequests = 4000
	comparedCases  = 5000
)

// Drift judges the arrivals against the reference and the set's cases.
func (a *Arrivals) Drift(ctx context.Context, cases []Case) (*report.Drift, error) {
	a.settle()
	r := a.reference
	labels, unseen := a.recognise()
	judged := cluster.Pick(unseen, cluster.Sample(cluster.Pick(a.Requests, unseen), judgedRequests))
	if len(judged) == 0 {
		return a.summarise(labels), nil
	}
	cases = cases[:min(len(cases), comparedCases)]
	known := slices.Concat(r.texts, r.gists(cases))
	space, points, err := vectors.NewSpace(ctx, slices.Concat(known, cluster.Pick(a.gists, judged)), r.model)
	if err != nil {
		return nil, err
	}
	s := &comparison{Reference: r, space: space, known: points[:len(known)], fresh: points[len(known):]}
	s.words = space.Words(cluster.Pick(a.gists, judged), s.fresh)
	s.centres, _ = cluster.Centres(s.known, slices.Concat(r.intents, r.named(cases)), len(r.Catalog.Intents))
	a.groups = a.group(s, judged, s.novel())
	if err := a.label(ctx, s, labels, judged, unseen); err != nil {
		return nil, err
	}
	return a.summarise(labels), nil
}

// unlabelled marks a request that is still to be judged.
const unlabelled = cluster.None - 1

// recognise gives the requests that the ingested traffic has too their intent
// there. It lists the others that open a task.
func (a *Arrivals) recognise() (labels, unseen []int32) {
	labels = slices.Repeat([]int32{unlabelled}, len(a.Requests))
	if in := a.reference.traffic; in != nil {
		for i := range in.Requests {
			if n, ok := a.Find(in.Requests[i].Key); ok {
				labels[n] = in.Number(in.Requests[i].Cluster)
			}
		}
	}
	for n, label := range labels {
		if label == unlabelled && a.details[n].leader == int32(n) {
			unseen = append(unseen, int32(n))
		}
	}
	return labels, unseen
}

// labelOf returns a request's known intent, a new one (numbered after those), or
// [cluster.None]. A turn is novel if the request that opened its task is.
func (a *Arrivals) labelOf(n int32, labels []int32) int32 {
	if a.Requests[n].Role == cluster.Pleasantry || a.details[n].leader == cluster.None {
		return cluster.None
	}
	label := max(labels[a.details[n].leader], cluster.None)
	if int(label) < len(a.reference.Catalog.Intents) && a.details[n].intent != unlabelled {
		return a.details[n].intent
	}
	return label
}

// summarise counts the records of each intent.
func (a *Arrivals) summarise(labels []int32) *report.Drift {
	r := a.reference
	known := len(r.Catalog.Intents)
	counts, total, openings := make([]int, known+len(a.groups)), a.Exchanges(), 0
	for n, q := range a.Requests {
		if a.details[n].leader == int32(n) {
			openings += q.Count
		}
		if label := a.labelOf(int32(n), labels); label != cluster.None {
			counts[label] += q.Count
		}
	}
	d := &report.Drift{Basis: report.BasisCommitted, Total: len(a.ids), NovelIDs: []string{}, Shifts: []report.Shift{}}
	if r.Sampled() {
		d.Basis = report.BasisRecords
	}
	for record, n := range a.RequestOf {
		if int(a.labelOf(n, labels)) >= known {
			d.NovelIDs = append(d.NovelIDs, a.ids[record])
		}
	}
	d.Novel = len(d.NovelIDs)
	d.NovelIDs = slices.Compact(d.NovelIDs) // the turns of a conversation have one id
	d.Intents = a.rankGroups(counts[known:], total)
	novel := 0
	for _, intent := range d.Intents {
		novel += intent.Count
	}
	d.Share = float64(novel) / float64(max(total, 1))
	if r.follows || openings == total { // keywords cannot follow a conversation from one task to the next
		d.Shifts = r.shifts(counts[:known], total-novel, float64(total)/float64(max(openings, 1)))
	}
	return d
}

// rankGroups gives the groups their counts, and puts the busiest first and the scattered last.
func (a *Arrivals) rankGroups(counts []int, total int) []report.NewIntent {
	for i, count := range counts {
		a.groups[i].Count = count
		a.groups[i].Share = float64(count) / float64(total)
	}
	named := a.groups
	if last := len(named) - 1; last >= 0 && named[last].Name == report.Scattered {
		named = named[:last]
	}
	slices.SortStableFunc(named, func(x, y group) int { return cmp.Compare(y.Count, x.Count) })
	return parallel.Map(a.groups, func(g group) report.NewIntent { return g.NewIntent })
}
