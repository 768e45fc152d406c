package goldset

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/mining"
	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/coverage"
	"goldset/internal/model"
	"goldset/internal/model/hub"
	"goldset/internal/traffic"
	"goldset/internal/traffic/logs"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/report"
	"goldset/scenarios"
)

// Errors of mining.
var (
	// ErrNoRecords means that the work needs traffic, and none has been ingested.
	ErrNoRecords = cluster.ErrNoRecords
	// ErrNoIntents means that there is nothing to measure coverage or drift against.
	ErrNoIntents = mining.ErrNoIntents
	// ErrUnknownIntent means that no intent has a name.
	ErrUnknownIntent = catalog.ErrUnknownIntent
	// ErrModelMissing means that the config names a model that has not been pulled here.
	ErrModelMissing = hub.ErrMissing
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
	// Coverage says which intents and tools have a golden case.
	Coverage = report.Coverage
	// IntentCoverage is the coverage of one intent.
	IntentCoverage = report.IntentCoverage
	// NewIntent is a group of requests that the set does not represent.
	NewIntent = report.NewIntent
	// Shift is a known intent whose share of the traffic has changed.
	Shift = report.Shift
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
	snapshot := func() ([]catalog.File, error) { return catalog.ToCommit(s.ws, nil) }
	return s.commitIntents("Record the intents of the traffic", snapshot)
}

// RenameIntent gives an intent a name that later clusterings keep. It commits
// that decision and the cases that named the intent, which stay golden.
func (s *Set) RenameIntent(old, name string) (Outcome, error) {
	rename := func() ([]catalog.File, error) { return s.miner().Rename(old, name) }
	return s.commitIntents(fmt.Sprintf("Rename the intent %s to %s", old, name), rename)
}

// MergeIntents makes one intent of several, for later clusterings too. into is
// one of them or a new name. It commits as [Set.RenameIntent] does.
func (s *Set) MergeIntents(into string, names ...string) (Outcome, error) {
	merge := func() ([]catalog.File, error) { return s.miner().Merge(into, names) }
	return s.commitIntents(fmt.Sprintf("Merge the intents %s into %s", strings.Join(names, ", "), into), merge)
}

// commitIntents commits the files that prepare returns, under the lock.
func (s *Set) commitIntents(message string, prepare func() ([]catalog.File, error)) (Outcome, error) {
	unlock, err := s.traffic.Lock()
	if err != nil {
		return Outcome{}, err
	}
	defer unlock()
	files, err := prepare()
	if err != nil {
		return Outcome{}, err
	}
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
	view, err := holdout.Open(s.ws.Place)
	if err != nil {
		return nil, err
	}
	return s.miner().Select(ctx, opts.Budget, view)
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
	gated, view, err := holdout.Check(s.ws.Place, gate.Options{})
	if err != nil {
		return nil, err
	}
	return s.miner().Mine(ctx, gated.Golden(), view, opts.Limit, opts.Candidates)
}

// CoverageOptions steer [Set.Coverage].
type CoverageOptions struct {
	// Taxonomy is a file that lists the intents to measure against. The default
	// is those of the observed traffic.
	Taxonomy string
	// Ref is the revision or version whose golden cases and intents count. The
	// default is HEAD's cases and the working tree's intents.
	Ref string
	// FailBelow is the least share of the intents that must have a golden case.
	FailBelow float64
	// Weighted applies FailBelow to the share of the traffic.
	Weighted bool
	// Cached takes the intents as they are, even if records have come since.
	Cached bool
}

// Coverage counts the golden cases of each intent. It needs no cache. Below
// FailBelow, it returns both the report and an error that wraps [ErrCheckFailed].
func (s *Set) Coverage(ctx context.Context, opts CoverageOptions) (*Coverage, error) {
	taxonomy, err := coverage.ReadTaxonomy(opts.Taxonomy)
	if err != nil {
		return nil, err
	}
	gated, _, err := s.ledger.CheckVersion(gate.Options{Ref: opts.Ref})
	if err != nil {
		return nil, err
	}
	if n := len(gated.Problems); n > 0 {
		const warning = "warning: the gate found %s, and only golden cases count; run `goldset verify`."
		s.opts.Notice(fmt.Sprintf(warning, display.Count(n, "problem")))
	}
	basis := mining.Basis{Golden: gated.Golden(), Cached: opts.Cached}
	if opts.Ref != "" {
		basis.Commit, basis.Items = gated.Commit, gated.Items
	}
	found, err := s.miner().Coverage(ctx, taxonomy, basis)
	if err != nil {
		return nil, err
	}
	return found, opts.judge(found)
}

func (o CoverageOptions) judge(c *Coverage) error {
	share, of := c.Coverage, "intents"
	if o.Weighted {
		share, of = c.Weighted, "traffic"
	}
	if share < o.FailBelow {
		const below = "%w: golden cases cover %.1f%% of the %s, which is below %.4g%%"
		return fmt.Errorf(below, ErrCheckFailed, 100*share, of, 100*o.FailBelow)
	}
	return nil
}

// DriftOptions steer [Set.Drift].
type DriftOptions struct {
	LogOptions
	// FailAbove, if set, is the largest share of the traffic that may be novel.
	FailAbove *float64
	// Candidates writes the most typical novel requests to the inbox.
	Candidates bool
	// Budget is the most candidates to write. The default is two for each new intent, and at least 20.
	Budget int
}

// Drift is the new traffic that the set does not represent.
type Drift struct {
	report.Drift
	Candidates []casefile.Case `json:"candidates,omitempty"` // those that were written to the inbox
	Log        LogReport       `json:"-"`                    // how the logs were read
}

// Drift compares logs with the traffic as it was last clustered, or, if the
// cache has none, with the cases and the intents' keywords. It does not ingest
// them. Above FailAbove, it returns both the report and an error that wraps
// [ErrCheckFailed].
func (s *Set) Drift(ctx context.Context, paths []string, opts DriftOptions) (*Drift, error) {
	view, err := holdout.Open(s.ws.Place)
	if err != nil {
		return nil, err
	}
	var log LogReport
	read := func(visit func([]logs.Record) error) (err error) {
		log, err = s.readRecords(ctx, paths, opts.LogOptions, visit)
		return err
	}
	comparison := mining.Comparison{Read: read, Holdout: view, Propose: opts.Candidates, Budget: opts.Budget}
	found, candidates, err := s.miner().Drift(ctx, comparison)
	if err != nil {
		return nil, err
	}
	if opts.FailAbove != nil && found.Share > *opts.FailAbove {
		const above = "%w: %.1f%% of the traffic is novel, which is above %.4g%%"
		err = fmt.Errorf(above, ErrCheckFailed, 100*found.Share, 100**opts.FailAbove)
	}
	return &Drift{*found, candidates, log}, err
}

// ModelUses returns what a set can use a local model for: "embed" to compare
// texts, "ner" to find names to redact, and "nli" to judge entailment.
func ModelUses() []string { return []string{"embed", "ner", "nli"} }

// ModelPin names exactly one model: a revision on the Hugging Face hub, or else a folder.
type ModelPin struct {
	Name     string `json:"name,omitempty"`     // on the hub
	Revision string `json:"revision,omitempty"` // its commit there
	Path     string `json:"path,omitempty"`     // the folder; a relative one starts beside .goldset
	SHA256   string `json:"sha256"`             // of every file that can change the model's output
}

// String returns the folder or the name.
func (p ModelPin) String() string { return cmp.Or(p.Path, p.Name) }

// Model is the model for one use.
type Model struct {
	Use string `json:"use"`
	ModelPin
	Dir string `json:"dir,omitempty"` // where its files are; "" if not on this machine
}

func publicModel(m model.Model) Model { return Model{m.Use, ModelPin(m.Pin), m.Dir} }

// PullModel fetches the model for a use, checks that it runs, and pins it in
// the config, which it does not commit. from is a model's name on the hub, with
// an optional @revision, or a folder. If it is empty, the model is the one that
// the config pins already, or else the default.
func (s *Set) PullModel(ctx context.Context, use, from string) (Model, error) {
	m, err := model.Pull(ctx, s.ws, use, from, s.opts.Progress)
	return publicModel(m), err
}

// FetchModel is [Set.PullModel] with no set to pin the model in.
func FetchModel(ctx context.Context, use, from string, opts Options) (Model, error) {
	m, err := model.Fetch(ctx, use, from, opts.Progress)
	return publicModel(m), err
}

// Models returns the models that the config names.
func (s *Set) Models() []Model {
	models := []Model{}
	list, _ := model.List(s.ws) // Open has checked the config
	for _, m := range list {
		models = append(models, publicModel(m))
	}
	return models
}

// RemoveModel has the set do without a model for a use. Its files stay in the cache.
func (s *Set) RemoveModel(use string) error { return model.Remove(s.ws, use) }

// Entailment opens the NLI model that the set names, for [ScenarioSuite.Check].
// If it names none, the result is that of [DefaultEntailment].
func (s *Set) Entailment() (scenarios.Entailment, error) { return model.Entailment(s.ws) }

// DefaultEntailment opens the default NLI model, which must have been pulled.
func DefaultEntailment() (scenarios.Entailment, error) { return model.DefaultEntailment() }

func (s *Set) miner() mining.Miner { return mining.Miner{Store: s.traffic, Progress: s.opts.Progress} }

func (s *Set) catalog() (*catalog.Catalog, error) { return s.miner().Catalog() }

// intentsChanged takes what a change of redaction hides out of all that mining keeps.
func (s *Set) intentsChanged(c traffic.Change) error {
	shared, err := mining.Forget(s.ws, c)
	if shared {
		s.opts.Notice("Words were taken out of the intents, in files that git tracks: commit them.")
	}
	return err
}
