package goldset

import (
	"cmp"
	"context"
	"slices"

	"goldset/internal/mining/cluster"
)

// Intent is one thing that users ask for.
type Intent = cluster.Intent

// Method is a way to find intents.
type Method = cluster.Method

// The methods. HDBSCAN needs an embedding model.
const (
	Leiden  = cluster.Leiden
	HDBSCAN = cluster.HDBSCAN
)

// ClusterOptions steer [Set.Cluster]. A granularity or a method is kept in
// intents.yaml, and holds until another is given.
type ClusterOptions struct {
	// Granularity is 1 to let the traffic decide how many intents there are, 2
	// for about twice as many, 0.5 for about half.
	Granularity float64
	Method      Method
	// Fresh learns the intents again, even if the few new records fit the old ones.
	Fresh bool
}

// Clustering is the intents of the traffic.
type Clustering struct {
	Records  int      `json:"records"`  // exchanges
	Distinct int      `json:"distinct"` // different requests among them
	Unplaced float64  `json:"unplaced"` // the share that resembles no intent
	Intents  []Intent `json:"intents"`  // busiest first
}

// Cluster finds the intents in the ingested traffic and writes intents.yaml. An
// intent that was there before keeps its name. It does not commit.
func (s *Set) Cluster(ctx context.Context, opts ClusterOptions) (*Clustering, error) {
	unlock, err := s.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	in, err := s.currentIntents(ctx, opts)
	if err != nil {
		return nil, err
	}
	in.Measure(in.Catalog)
	c := &Clustering{Records: in.Catalog.Records, Distinct: len(in.Requests), Intents: busiestFirst(in.Catalog)}
	unplaced := 0
	for i := range in.Requests {
		if in.Requests[i].Cluster == cluster.None {
			unplaced += in.Requests[i].Count
		}
	}
	c.Unplaced = float64(unplaced) / float64(c.Records)
	return c, s.saveCatalog(in.Catalog)
}

func busiestFirst(catalog *cluster.Catalog) []Intent {
	intents := append([]Intent{}, catalog.Intents...)
	for i := range intents {
		intents[i].Keywords = append([]string{}, intents[i].Keywords...)
	}
	slices.SortFunc(intents, func(a, b Intent) int { return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Name, b.Name)) })
	return intents
}
