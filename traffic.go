package goldset

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/model"
	"goldset/internal/traffic/corpus"
	"goldset/internal/workspace"
)

// ErrNoRecords means that the work needs traffic, and none has been ingested.
var ErrNoRecords = cluster.ErrNoRecords

// derived returns where something made from the records lies in the cache.
func (s *Set) derived(names ...string) string {
	return filepath.Join(append([]string{s.ws.File(workspace.Cache, "derived")}, names...)...)
}

// catalog reads the working tree's intents. A set that has none has an empty catalog.
func (s *Set) catalog() (*cluster.Catalog, error) {
	data, err := os.ReadFile(s.ws.File(workspace.IntentsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return cluster.NewCatalog(), nil
	} else if err != nil {
		return nil, err
	}
	catalog, err := cluster.ParseCatalog(s.ws.Path(workspace.IntentsFile), data)
	return catalog, hint.With(err, "correct the file, or delete it and run `goldset cluster`")
}

func (s *Set) saveCatalog(catalog *cluster.Catalog) error {
	data := catalog.Marshal()
	if old, _ := os.ReadFile(s.ws.File(workspace.IntentsFile)); bytes.Equal(old, data) {
		return nil
	}
	return files.Write(s.ws.File(workspace.IntentsFile), data)
}

// model returns the workspace's embedding model and what identifies it, or nil and "".
func (s *Set) model() (vectors.Model, string, error) {
	embedder, err := model.Embedder(s.ws)
	if err != nil || embedder == nil {
		return nil, "", err
	}
	pins, _ := model.Pins(s.ws) // Embedder has checked them
	id := pins.Embed.SHA256
	progress := func(done, total int) { s.opts.Progress("Embedding", int64(done), int64(total)) }
	return &vectors.Cache{Dir: s.derived("vectors", filepath.Base(id)), Model: embedder, Progress: progress}, id, nil
}

// storedIntents returns the intents as last clustered, which may not cover the
// latest records. Its Traffic is nil if the cache has none.
func (s *Set) storedIntents(records *corpus.Corpus) (*cluster.Intents, error) {
	catalog, err := s.catalog()
	if err != nil {
		return nil, err
	}
	traffic, err := cluster.Load(s.derived("traffic"))
	return cluster.NewIntents(traffic, records, catalog), err
}

// intentsOf returns a function that names the intent of a record, or gives "".
func (s *Set) intentsOf(records *corpus.Corpus) (func(index int) string, error) {
	in, err := s.storedIntents(records)
	if err != nil || in.Traffic == nil || in.Corpus != records.ID() {
		return func(int) string { return "" }, err
	}
	return in.OfRecord, nil
}

// currentIntents brings the intents up to date with the records, doing as
// little as that takes. The caller holds the workspace's lock.
func (s *Set) currentIntents(ctx context.Context, opts ClusterOptions) (*cluster.Intents, error) {
	records, err := s.corpus()
	if err != nil {
		return nil, err
	}
	if records.Len() == 0 {
		return nil, hint.With(ErrNoRecords, "run `goldset ingest LOG`")
	}
	in, err := s.storedIntents(records)
	if err != nil {
		return nil, err
	}
	model, modelID, err := s.model()
	if err != nil {
		return nil, err
	}
	settings := cluster.Settings{
		Granularity: cmp.Or(opts.Granularity, in.Catalog.Granularity), Method: cmp.Or(opts.Method, in.Catalog.Method), Model: modelID,
	}
	if err := settings.Check(); err != nil {
		return nil, err
	}
	s.opts.Progress("Finding intents", 0, 0)
	usable := in.Traffic != nil && in.Settings == settings && in.Complete() && !opts.Fresh
	if usable {
		if in.Space.Restore(model); in.Current(records) {
			return in, nil
		}
		if usable, err = in.Extend(ctx, records); err != nil {
			return nil, err
		}
	}
	traffic := in.Traffic
	if !usable {
		if traffic, err = cluster.Learn(ctx, records, settings, model); err != nil {
			return nil, err
		}
		traffic.Name(in.Catalog, in.Traffic)
	}
	traffic.Measure(in.Catalog)
	// The catalog goes first: if the process dies between the two, the old traffic is seen to be stale.
	if err := s.saveCatalog(in.Catalog); err != nil {
		return nil, err
	}
	return cluster.NewIntents(traffic, records, in.Catalog), traffic.Save(s.derived("traffic"))
}
