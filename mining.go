package goldset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"goldset/internal/mining"
	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster"
	"goldset/internal/traffic"
	"goldset/internal/traffic/corpus"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/report"
)

// Errors of mining.
var (
	// ErrNoRecords means that the work needs traffic, and none has been ingested.
	ErrNoRecords = cluster.ErrNoRecords
	// ErrNoIntents means that there is nothing to measure coverage or drift against.
	ErrNoIntents = mining.ErrNoIntents
	// ErrUnknownIntent means that no intent has a name.
	ErrUnknownIntent = catalog.ErrUnknownIntent
)

// The results of mining.
type (
	// Intent is one thing that users ask for.
	Intent = report.Intent
	// Clustering is the intents of the traffic.
	Clustering = report.Clustering
	// Selection is what [Set.Select] put in the inbox.
	Selection = report.Selection
	// Backlog is the failures that no golden case covers.
	Backlog = report.Backlog
	// Failure is a request that went wrong, together with its near duplicates.
	Failure = report.Failure
)

// Method is a way to find intents.
type Method string

// The methods. HDBSCAN needs an embedding model.
const (
	Leiden  Method = "leiden"
	HDBSCAN Method = "hdbscan"
)

// ClusterOptions steer [Set.Cluster]. A granularity or a method holds until another is given.
type ClusterOptions struct {
	// Granularity is 1 to let the traffic decide how many intents there are, 2
	// for about twice as many, 0.5 for about half.
	Granularity float64
	Method      Method
	// Fresh learns the intents again, even if the few new records fit the old ones.
	Fresh bool
}

// Cluster finds the intents in the ingested traffic. An intent that was there
// before keeps its name. It writes only to the cache.
func (s *Set) Cluster(ctx context.Context, opts ClusterOptions) (*Clustering, error) {
	settings := catalog.Settings{Granularity: opts.Granularity, Method: string(opts.Method)}
	return s.miner().Cluster(ctx, mining.Options{Settings: settings, Fresh: opts.Fresh})
}

// Intents lists the intents, busiest first: those of the last clustering here, or else the committed ones.
func (s *Set) Intents() ([]Intent, error) {
	c, err := s.catalog()
	if err != nil {
		return nil, err
	}
	return mining.List(c), nil
}

// MarkIntentsShown records that a person has seen these names of intents,
// keywords or names of tools. They come from logs, and no others are ever committed.
func (s *Set) MarkIntentsShown(words ...string) error { return catalog.MarkShown(s.ws, words) }

// CommitIntents commits what a clone needs to measure coverage and drift: each
// intent's share, and the words that were shown. Confirming a mined case does that too.
func (s *Set) CommitIntents() (Outcome, error) {
	unlock, err := s.traffic.Lock()
	if err != nil {
		return Outcome{}, err
	}
	defer unlock()
	files, err := catalog.ToCommit(s.ws, nil)
	if err != nil {
		return Outcome{}, err
	}
	return s.commitFiles("Record the intents of the traffic", files)
}

// RenameIntent gives an intent a name that later clusterings keep. It commits
// that decision and the cases that named the intent, which stay golden.
func (s *Set) RenameIntent(old, name string) (Outcome, error) {
	rename := func(c *catalog.Catalog) error { return c.Rename(old, name) }
	return s.decideIntent(fmt.Sprintf("Rename the intent %s to %s", old, name), rename, name, old)
}

// MergeIntents makes one intent of several, for later clusterings too. into is
// one of them or a new name. It commits as [Set.RenameIntent] does.
func (s *Set) MergeIntents(into string, names ...string) (Outcome, error) {
	merge := func(c *catalog.Catalog) error { return c.Merge(into, names...) }
	message := fmt.Sprintf("Merge the intents %s into %s", strings.Join(names, ", "), into)
	return s.decideIntent(message, merge, into, names...)
}

func (s *Set) decideIntent(
	message string, edit func(*catalog.Catalog) error, name string, old ...string,
) (Outcome, error) {
	if err := traffic.CheckText(s.ws, "the name", name); err != nil {
		return Outcome{}, err
	}
	unlock, err := s.traffic.Lock()
	if err != nil {
		return Outcome{}, err
	}
	defer unlock()
	files, err := s.miner().Decide(edit, name, old)
	if err != nil {
		return Outcome{}, err
	}
	return s.commitFiles(message, files)
}

func (s *Set) commitFiles(message string, files []catalog.File) (Outcome, error) {
	changes := make([]gate.File, len(files))
	for i, file := range files {
		changes[i] = gate.File{Path: file.Path, Data: file.Data, Local: file.Local}
	}
	return s.ledger.Commit(message, changes)
}

// SelectOptions steer [Set.Select].
type SelectOptions struct {
	// Budget is the most new cases to write. The default is two for each intent, and at least 20.
	Budget int
}

// Select writes candidates to the inbox: failures, a typical request for each intent, a call
// of each tool, and requests that differ from those. It clusters first if need be. It
// changes no case, and proposes no near duplicate of one, nor of a rejected one.
func (s *Set) Select(ctx context.Context, opts SelectOptions) (*Selection, error) {
	if opts.Budget < 0 {
		return nil, errors.New("the budget cannot be negative")
	}
	view, err := holdout.Open(s.ws.Place)
	if err != nil {
		return nil, err
	}
	picked, err := s.miner().Select(ctx, opts.Budget, view)
	if err != nil {
		return nil, err
	}
	for i := range picked.Cases {
		s.ws.MarkShown(&picked.Cases[i])
	}
	return picked, nil
}

// MineOptions steer [Set.Mine].
type MineOptions struct {
	// Limit is the most failures to return. The default is 100.
	Limit int
	// Candidates writes those that have no case yet to the inbox.
	Candidates bool
}

// Mine lists the signal-bearing requests that no golden case covers, worst
// first. It leaves out rejected ones, and those that would show a locked holdout.
func (s *Set) Mine(ctx context.Context, opts MineOptions) (*Backlog, error) {
	const defaultLimit = 100
	gated, err := gate.Check(s.ws.Place, gate.Options{})
	if err != nil {
		return nil, err
	}
	items, errItems := s.withWorkingItems(gated)
	view, errView := holdout.Of(gated)
	if err := cmp.Or(errItems, errView); err != nil {
		return nil, err
	}
	cases := mining.Cases{Items: items, IsGolden: gated.IsGolden}
	return s.miner().Mine(ctx, cases, view, cmp.Or(max(opts.Limit, 0), defaultLimit), opts.Candidates)
}

func (s *Set) miner() mining.Miner { return mining.Miner{Store: s.traffic, Progress: s.opts.Progress} }

func (s *Set) catalog() (*catalog.Catalog, error) { return s.miner().Catalog() }

// intentsOf returns a function that names the intent of a record, or gives "".
func (s *Set) intentsOf(*corpus.Corpus) (func(index int) string, error) {
	in, err := s.miner().Stored()
	if err != nil {
		return nil, err
	}
	return in.OfRecord, nil
}

// intentsChanged takes what a change of redaction hides out of all that mining keeps.
func (s *Set) intentsChanged(c traffic.Change) error {
	shared, err := mining.Forget(s.ws, c)
	if shared {
		s.opts.Notice("Words were taken out of the intents, in files that git tracks: commit them.")
	}
	return err
}
