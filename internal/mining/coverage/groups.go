package coverage

import (
	"cmp"
	"context"
	"slices"

	"goldset/casefile"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/selection"
	"goldset/internal/mining/vectors"
)

// Scattered names the novel requests that form no group. It comes last.
const Scattered = "scattered"

const (
	shownExamples = 3
	// Novel requests are few and were picked for standing together, so they would split too readily.
	groupGranularity = 0.6
	leastGroup       = 3 // exchanges
)

type group struct {
	NewIntent
	centre vectors.Vector // zero for the scattered
}

// group clusters the novel requests and names the clusters.
func (a *Arrivals) group(s *scene, judged []int32, novel []bool) []group {
	var places []int
	for i := range judged {
		if novel[i] {
			places = append(places, i)
		}
	}
	if len(places) == 0 {
		return nil
	}
	requests, vectors := pick(judged, places), pick(s.fresh, places)
	popular := make([]bool, len(requests))
	for i, n := range requests {
		popular[i] = a.requests[n].Count >= leastGroup
	}
	words := s.space.Words(pick(a.gists, requests), vectors)
	partition := cluster.Divide(cluster.Points{Vectors: vectors, Words: words, Dense: s.space.Dense(), Popular: popular}, groupGranularity)
	centres, _ := cluster.Centres(vectors, partition.Labels, partition.Count)

	// The ordinary arrivals show which words are nothing special.
	texts, labels := make([]cluster.Text, len(judged)), slices.Repeat([]int32{cluster.None}, len(judged))
	for i, n := range judged {
		texts[i] = cluster.Text{Gist: a.gists[n], Variants: int(a.requests[n].Variants)}
	}
	for i, place := range places {
		labels[place] = partition.Labels[i]
	}
	described := cluster.Describe(texts, labels, partition.Count)

	var groups []group
	names, grouped := s.Catalog.Namer(), make([]bool, len(requests))
	for c, members := range cluster.Members(partition.Labels, partition.Count) {
		if len(members) < leastGroup && !slices.Contains(pick(popular, members), true) {
			continue
		}
		fits := make(map[int]float32, len(members))
		for _, i := range members {
			fits[i], grouped[i] = vectors[i].Dot(centres[c]), true
		}
		slices.SortStableFunc(members, func(i, j int) int { return cmp.Compare(fits[j], fits[i]) })
		groups = append(groups, group{a.newIntent(names(described[c]), described[c].Keywords, pick(requests, members)), centres[c]})
	}
	var rest []int32
	for i, n := range requests {
		if !grouped[i] {
			rest = append(rest, n)
		}
	}
	if len(rest) > 0 {
		groups = append(groups, group{NewIntent: a.newIntent(Scattered, nil, rest)})
	}
	return groups
}

func (a *Arrivals) newIntent(name string, keywords []string, requests []int32) NewIntent {
	examples := pick(a.gists, requests[:min(shownExamples, len(requests))])
	return NewIntent{Name: name, Keywords: append([]string{}, keywords...), Examples: examples, requests: requests}
}

// label gives each unlabelled request a known intent, a group (numbered after those), or [cluster.None].
func (a *Arrivals) label(ctx context.Context, s *scene, labels, judged []int32, groups []group) error {
	for i, p := range cluster.NewPlacer(s.centres, s.space.Dense()).Place(s.fresh) {
		labels[judged[i]] = p.Cluster
	}
	centres := slices.Clone(s.centres)
	for _, g := range groups {
		for _, n := range g.requests {
			labels[n] = int32(len(centres))
		}
		centres = append(centres, g.centre)
	}
	var rest []int32
	for n, label := range labels {
		if label == unlabelled {
			rest = append(rest, int32(n))
		}
	}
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
// known case. The arrivals must have kept their records.
func (a *Arrivals) Candidates(d *Drift, known selection.Known, budget int) []casefile.Case {
	var cases []casefile.Case
	for rank := range judgedRequests {
		for _, intent := range d.Intents {
			if rank >= len(intent.requests) {
				continue
			}
			n, name := intent.requests[rank], intent.Name
			if name == Scattered {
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
