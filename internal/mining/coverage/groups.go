package coverage

import (
	"cmp"
	"context"
	"slices"

	"goldset/casefile"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/selection"
	"goldset/internal/mining/vectors"
	"goldset/report"
)

const (
	shownExamples = 3
	// Novel requests are few and were picked for standing together, so they would split too readily.
	groupGranularity = 0.6
	leastGroup       = 3 // exchanges
)

type group struct {
	report.NewIntent
	requests []int32        // the most typical first
	centre   vectors.Vector // zero for the scattered
}

// group clusters the novel requests and names the clusters.
func (a *Arrivals) group(s *comparison, judged []int32, novel []bool) []group {
	var places []int
	for i := range judged {
		if novel[i] {
			places = append(places, i)
		}
	}
	if len(places) == 0 {
		return nil
	}
	requests, points := pick(judged, places), pick(s.fresh, places)
	popular := make([]bool, len(requests))
	for i, n := range requests {
		popular[i] = a.requests[n].Count >= leastGroup
	}
	p := cluster.Points{Vectors: points, Words: pick(s.words, places), Dense: s.space.Dense(), Popular: popular}
	partition := cluster.DefaultTuning(p.Dense).Divide(p, groupGranularity)
	centres, _ := cluster.Centres(points, partition.Labels, partition.Count)

	// The ordinary arrivals show which words are nothing special.
	labels := slices.Repeat([]int32{cluster.None}, len(judged))
	for i, place := range places {
		if !a.secret[requests[i]] {
			labels[place] = partition.Labels[i]
		}
	}
	described := cluster.Describe(pick(a.gists, judged), labels, partition.Count)

	var groups []group
	names, grouped := s.Catalog.Namer(), make([]bool, len(requests))
	for c, members := range cluster.Members(partition.Labels, partition.Count) {
		if len(members) < leastGroup && !slices.Contains(pick(popular, members), true) {
			continue
		}
		fits := make(map[int]float32, len(members))
		for _, i := range members {
			fits[i], grouped[i] = points[i].Dot(centres[c]), true
		}
		slices.SortStableFunc(members, func(i, j int) int { return cmp.Compare(fits[j], fits[i]) })
		groups = append(groups, a.newGroup(names(described[c]), described[c].Keywords, pick(requests, members), centres[c]))
	}
	var rest []int32
	for i, n := range requests {
		if !grouped[i] {
			rest = append(rest, n)
		}
	}
	if len(rest) > 0 {
		groups = append(groups, a.newGroup(report.Scattered, nil, rest, vectors.Vector{}))
	}
	return groups
}

func (a *Arrivals) newGroup(name string, keywords []string, requests []int32, centre vectors.Vector) group {
	intent := report.NewIntent{Name: name, Keywords: append([]string{}, keywords...), Examples: []string{}}
	for _, n := range requests {
		if len(intent.Examples) < shownExamples && !a.secret[n] {
			intent.Examples = append(intent.Examples, a.gists[n])
		}
	}
	return group{intent, requests, centre}
}

// label gives each unseen request a known intent, a group (numbered after those), or [cluster.None].
func (a *Arrivals) label(ctx context.Context, s *comparison, labels, judged, unseen []int32) error {
	for i, p := range cluster.NewPlacer(s.centres, s.space.Dense()).Place(s.fresh) {
		labels[judged[i]] = p.Cluster
	}
	centres := slices.Clone(s.centres)
	for _, g := range a.groups {
		for _, n := range g.requests {
			labels[n] = int32(len(centres))
		}
		centres = append(centres, g.centre)
	}
	rest := slices.DeleteFunc(unseen, func(n int32) bool { return labels[n] != unlabelled })
	placer := cluster.NewPlacer(centres, s.space.Dense())
	for some := range slices.Chunk(rest, 8192) {
		vectors, err := s.space.Vectors(ctx, pick(a.gists, some))
		if err != nil {
			return err
		}
		for i, p := range placer.Place(vectors) {
			labels[some[i]] = p.Cluster
		}
	}
	return nil
}

// Candidates makes up to budget cases of the novel requests: the most typical
// of each new intent in turn, and none a near duplicate of another or of a
// known case. The arrivals must have kept their records, and have been judged.
func (a *Arrivals) Candidates(known selection.Known, budget int) []casefile.Case {
	var cases []casefile.Case
	for rank := range judgedRequests {
		for _, intent := range a.groups {
			if rank >= len(intent.requests) {
				continue
			}
			n, name := intent.requests[rank], intent.Name
			if name == report.Scattered {
				name = ""
			}
			if record, ok := a.records[n]; ok {
				reasons := append([]string{selection.Drift}, selection.Signals(a.requests[n].Failures)...)
				cases = append(cases, selection.Candidate(&record, name, a.requests[n].Count, reasons...))
			}
		}
	}
	return known.Unclaimed(cases, budget)
}
