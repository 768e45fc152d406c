// Package mining decides what to propose: it finds the intents in the traffic,
// picks candidates, and measures what a set is missing.
//
// One rule keeps the intents fresh. What was derived from the records names
// their revision and extent, and the settings. [Miner.current] uses it as it is
// if all three still hold, extends it if only a few records were added, and
// otherwise learns it again.
package mining

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/model"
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

// model returns the set's embedding model and what identifies it, or nil and "".
func (m Miner) model() (vectors.Model, string, error) {
	ws := m.Store.Workspace
	embedder, err := model.Embedder(ws)
	if err != nil || embedder == nil {
		return nil, "", err
	}
	pins, _ := model.Pins(ws) // Embedder has checked them
	id := pins.Embed.SHA256
	progress := func(done, total int) { m.Progress("Embedding", int64(done), int64(total)) }
	return &vectors.Cache{Dir: derived(ws, "vectors", filepath.Base(id)), Model: embedder, Progress: progress}, id, nil
}

// Catalog returns the working tree's intents. A set that has none has an empty catalog.
func (m Miner) Catalog() (*catalog.Catalog, error) {
	ws, err := m.Store.Inbox()
	if err != nil {
		return nil, err
	}
	return catalog.Load(ws)
}

// Stored returns the intents as last clustered, which may not cover the latest
// records. Its Traffic is nil if the cache has none of these records.
func (m Miner) Stored() (*cluster.Intents, error) {
	records, err := m.Store.Records()
	if err != nil {
		return nil, err
	}
	c, err := m.Catalog()
	if err != nil {
		return nil, err
	}
	t, err := cluster.Load(derived(m.Store.Workspace, "traffic"))
	if t != nil && t.Revision != records.Revision() {
		t = nil
	}
	return cluster.NewIntents(t, records, c), err
}

// current brings the intents up to date with the records, doing as little as that takes. The caller holds the lock.
func (m Miner) current(ctx context.Context, opts Options) (*cluster.Intents, error) {
	ws := m.Store.Workspace
	if err := catalog.Migrate(ws); err != nil {
		return nil, err
	}
	in, err := m.Stored()
	if err != nil {
		return nil, err
	}
	if in.Records.Len() == 0 {
		return nil, hint.With(cluster.ErrNoRecords, "run `goldset ingest LOG`")
	}
	model, modelID, err := m.model()
	if err != nil {
		return nil, err
	}
	settings := cluster.Settings{Tuning: cluster.DefaultTuning(model != nil), Model: modelID}
	settings.Granularity = cmp.Or(opts.Granularity, in.Catalog.Granularity)
	settings.Method = cmp.Or(opts.Method, in.Catalog.Method)
	if err := settings.Check(); err != nil {
		return nil, err
	}
	m.Progress("Finding intents", 0, 0)
	t := in.Traffic
	usable := t != nil && t.Settings == settings && in.Complete() && !opts.Fresh
	if usable {
		t.Space.SetModel(model)
		if t.Current(in.Records) {
			t.Measure(in.Catalog)
			return in, nil
		}
		usable, err = t.Extend(ctx, in.Records)
		if err != nil {
			return nil, err
		}
	}
	if !usable {
		t, err = cluster.Learn(ctx, in.Records, settings, model)
		if err != nil {
			return nil, err
		}
		t.Name(in.Catalog, in.Traffic)
	}
	t.Measure(in.Catalog)
	// The catalog goes first: if the process dies between the two, the old traffic is seen to be stale.
	if err := catalog.Save(ws, in.Catalog); err != nil {
		return nil, err
	}
	return cluster.NewIntents(t, in.Records, in.Catalog), t.Save(derived(ws, "traffic"))
}

// refresh is [Miner.current] for a caller that does not hold the lock.
func (m Miner) refresh(ctx context.Context, opts Options) (*cluster.Intents, error) {
	unlock, err := m.Store.Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	return m.current(ctx, opts)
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
