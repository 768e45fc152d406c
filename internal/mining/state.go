package mining

import (
	"cmp"
	"context"
	"path/filepath"

	"goldset/internal/base/hint"
	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/model"
)

// A state is the intents as they are stored, and how they would be learnt now.
type state struct {
	*cluster.Intents
	settings cluster.Settings
	model    vectors.Model // nil for word vectors
}

// extensible reports whether the intents were learnt from these records and
// with these settings, and are all still in the catalog.
func (s state) extensible() bool {
	return s.Traffic != nil && s.Settings == s.settings && s.Complete()
}

// fresh reports whether, besides, no record or feedback has come since.
func (s state) fresh() bool { return s.extensible() && s.Current(s.Records) }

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

// load reads the state. A setting that is not given stays as it was.
func (m Miner) load(given catalog.Settings) (s state, err error) {
	s.Intents, err = m.Stored()
	if err != nil {
		return s, err
	}
	s.model, s.settings.Model, err = m.model()
	if err != nil {
		return s, err
	}
	if s.Traffic != nil {
		s.Space.SetModel(s.model)
	}
	s.settings.Tuning = cluster.DefaultTuning(s.model != nil)
	s.settings.Granularity = cmp.Or(given.Granularity, s.Catalog.Granularity)
	s.settings.Method = cmp.Or(given.Method, s.Catalog.Method)
	return s, s.settings.Check()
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

// current brings the intents up to date with the records, doing as little as that takes. The caller holds the lock.
func (m Miner) current(ctx context.Context, opts Options) (*cluster.Intents, error) {
	ws := m.Store.Workspace
	if err := catalog.Migrate(ws); err != nil {
		return nil, err
	}
	s, err := m.load(opts.Settings)
	if err != nil {
		return nil, err
	}
	if s.Records.Len() == 0 {
		return nil, hint.With(cluster.ErrNoRecords, "run `goldset ingest LOG`")
	}
	if s.fresh() && !opts.Fresh {
		s.Measure(s.Catalog)
		return s.Intents, nil
	}
	m.Progress("Finding intents", 0, 0)
	t, err := s.update(ctx, opts.Fresh)
	if err != nil {
		return nil, err
	}
	t.Measure(s.Catalog)
	// The catalog goes first: if the process dies between the two, the old traffic is seen to be stale.
	if err := catalog.Save(ws, s.Catalog); err != nil {
		return nil, err
	}
	return cluster.NewIntents(t, s.Records, s.Catalog), t.Save(derived(ws, "traffic"))
}

// update extends the traffic if it can and may, and otherwise learns it again.
func (s state) update(ctx context.Context, again bool) (*cluster.Traffic, error) {
	if s.extensible() && !again {
		if extended, err := s.Extend(ctx, s.Records); extended || err != nil {
			return s.Traffic, err
		}
	}
	t, err := cluster.Learn(ctx, s.Records, s.settings, s.model)
	if err != nil {
		return nil, err
	}
	t.Name(s.Catalog, s.Traffic)
	return t, nil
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
