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

// group clusters the novel requests and names the clusters. novel are indexes into judged.
func (a *Arrivals) group(s *comparison, judged []int32, novel []int) (groups []group) {
	requests := cluster.Pick(judged, novel)
	p := cluster.Points{Vectors: cluster.Pick(s.fresh, novel), Words: cluster.Pick(s.words, novel)}
	for _, n := range requests {
		p.Popular = append(p.Popular, a.Requests[n].Count >= leastGroup)
	}
	partition := cluster.DefaultTuning(s.space.Dense()).Divide(p, groupGranularity)
	centres, _ := cluster.Centres(p.Vectors, partition.Labels, partition.Count)

	// The ordinary arrivals show which words are nothing special.
	labels := slices.Repeat([]int32{cluster.None}, len(judged))
	for i, n := range requests {
		if !a.details[n].secret {
			labels[novel[i]] = partition.Labels[i]
		}
	}
	described := cluster.Describe(cluster.Pick(a.gists, judged), labels, partition.Count)

	names, grouped := s.Catalog.Namer(), map[int32]bool{}
	for c, members := range cluster.Members(partition.Labels, partition.Count) {
		if len(members) < leastGroup && !slices.Contains(cluster.Pick(p.Popular, members), true) {
			continue
		}
		own, fits := cluster.Pick(requests, members), map[int32]float32{}
		for _, i := range members {
			fits[requests[i]] = p.Vectors[i].Dot(centres[c])
			grouped[requests[i]] = true
		}
		slices.SortStableFunc(own, func(m, n int32) int { return cmp.Compare(fits[n], fits[m]) })
		groups = append(groups, a.newGroup(names(described[c]), described[c].Keywords, own, centres[c]))
	}
	if rest := slices.DeleteFunc(requests, func(n int32) bool { return grouped[n] }); len(rest) > 0 {
		groups = append(groups, a.newGroup(report.Scattered, nil, rest, vectors.Vector{}))
	}
	return groups
}

func (a *Arrivals) newGroup(name string, keywords []string, requests []int32, centre vectors.Vector) group {
	intent := report.NewIntent{Name: name, Keywords: append([]string{}, keywords...), Examples: []string{}}
	for _, n := range requests {
		if len(intent.Examples) < shownExamples && !a.details[n].secret {
			intent.Examples = append(intent.Examples, a.gists[n])
		}
	}
	return group{intent, requests, centre}
}

// label gives each unseen request a known intent, a group (numbered after those), or [cluster.None].
func (a *Arrivals) label(ctx context.Context, s *comparison, labels, judged, unseen []int32) error {
	for i, p := range cluster.Place(s.fresh, s.centres) {
		labels[judged[i]] = p.Index
	}
	centres := slices.Clone(s.centres)
	for _, g := range a.groups {
		for _, n := range g.requests {
			labels[n] = int32(len(centres))
		}
		centres = append(centres, g.centre)
	}
	rest := slices.DeleteFunc(unseen, func(n int32) bool { return labels[n] != unlabelled })
	for some := range slices.Chunk(rest, 8192) {
		points, err := s.space.Vectors(ctx, cluster.Pick(a.gists, some))
		if err != nil {
			return err
		}
		for i, p := range cluster.Place(points, centres) {
			labels[some[i]] = p.Index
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
			if record := a.details[n].record; record != nil {
				reasons := append([]string{selection.Drift}, a.Requests[n].Failures.Names()...)
				cases = append(cases, selection.Candidate(record, name, a.Requests[n].Count, reasons...))
			}
		}
	}
	return known.Unclaimed(cases, budget)
}
