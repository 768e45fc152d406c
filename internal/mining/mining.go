// Package mining decides what to propose: it finds the intents in the traffic,
// picks candidates, and measures what a set is missing.
//
// [state] has the one rule for when intents are stale. [Miner.current] uses fresh
// ones as they are, extends those that lack only a few records, and otherwise learns them again.
package mining

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster"
	"goldset/internal/traffic"
	"goldset/internal/workspace"
	"goldset/report"
)

// A Miner works on one set's traffic.
type Miner struct {
	Store    *traffic.Store
	Progress func(stage string, done, total int64)
}

// Options steer clustering. A setting that is not given stays as it was.
type Options struct {
	catalog.Settings
	Fresh bool // learn the intents again, whatever is stored
}

// derived returns where something made from the records lies in the cache.
func derived(ws *workspace.Workspace, names ...string) string {
	return filepath.Join(ws.File(workspace.Cache, "derived"), filepath.Join(names...))
}

// Catalog returns the working tree's intents. A set that has none has an empty catalog.
func (m Miner) Catalog() (*catalog.Catalog, error) {
	ws, err := m.Store.Inbox()
	if err != nil {
		return nil, err
	}
	return catalog.Load(ws)
}

// Cluster finds the intents in the traffic.
func (m Miner) Cluster(ctx context.Context, opts Options) (*report.Clustering, error) {
	in, err := m.refresh(ctx, opts)
	if err != nil {
		return nil, err
	}
	found := &report.Clustering{Distinct: len(in.Requests), Intents: List(in.Catalog), Tools: in.Catalog.ToolsByUse()}
	for _, q := range in.Requests {
		found.Records += q.Count
		if q.Role == cluster.Pleasantry {
			found.Pleasantries += q.Count
		} else if q.Cluster == cluster.None {
			found.Unplaced += float64(q.Count)
		}
	}
	found.Unplaced /= float64(max(1, found.Records-found.Pleasantries))
	return found, nil
}

// List returns a catalog's intents, busiest first.
func List(c *catalog.Catalog) []report.Intent {
	intents := make([]report.Intent, len(c.Intents))
	for n, i := range c.Intents {
		intents[n] = report.Intent{
			Name: i.Name, Description: i.Description, Share: i.Share, Keywords: append([]string{}, i.Keywords...),
			Formerly: i.Formerly, Chosen: i.Chosen, Merged: i.Merged,
		}
	}
	slices.SortFunc(intents, func(a, b report.Intent) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Name, b.Name))
	})
	return intents
}
