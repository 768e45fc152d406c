package deck

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"goldset/internal/base/hint"
	"goldset/internal/traffic/corpus"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
)

// Errors about what a review has to work on.
var (
	ErrNoOutputs   = errors.New("no outputs are recorded")
	ErrNoVersion   = errors.New("no such version")
	ErrCurationOff = errors.New("curation is off")
)

// Store is what decks need of a set.
type Store struct {
	Ledger *ledger.Ledger
	// Lock takes the workspace's lock, once all that is cached has been through today's redaction.
	Lock func() (unlock func(), err error)
	// Log opens the ingested records.
	Log func() (*corpus.Corpus, error)
}

// Curation is the work on one review. It holds no state of its own: each call reads the set afresh.
type Curation struct {
	Review Review
	store  Store
	ledger *ledger.Ledger
	ws     *workspace.Workspace
	cache  cache
}

// Curation reads the review of that name.
func (s Store) Curation(name string) (*Curation, error) {
	ws := s.Ledger.Workspace
	review, err := findReview(ws, name)
	if err != nil {
		return nil, err
	}
	return &Curation{review, s, s.Ledger, ws, cacheOf(ws)}, nil
}

func (c *Curation) mustCurate() error {
	if c.Review.CurationSampleSize > 0 {
		return nil
	}
	return hint.With(fmt.Errorf("%w in %s", ErrCurationOff, c.Review.Path), "a positive curation_sample_size turns it on")
}

// versions returns those that hold any of the review's tasks, oldest first. The log comes before all others.
func (c *Curation) versions() ([]Version, error) {
	versions, err := Versions(c.ws)
	versions = slices.Insert(versions, 0, Version{Name: LogTask, Tasks: []string{LogTask}})
	return slices.DeleteFunc(versions, func(v Version) bool { return !slices.ContainsFunc(v.Tasks, c.Review.covers) }), err
}

func (v *Version) isLog() bool { return v.path == "" }

// version returns the version of that name, or with none the newest.
func (c *Curation) version(name string) (Version, error) {
	versions, err := c.versions()
	if err != nil {
		return Version{}, err
	}
	if len(versions) == 0 {
		return Version{}, hint.With(fmt.Errorf("%w for %s", ErrNoOutputs, strings.Join(c.Review.Tasks, ", ")), "run `goldset outputs add FILE --version V`")
	}
	var names []string
	for _, v := range slices.Backward(versions) {
		if name == "" || v.Name == name {
			return v, nil
		}
		names = append(names, v.Name)
	}
	return Version{}, hint.With(fmt.Errorf("%w: %s", ErrNoVersion, name), "the review's tasks have %s", strings.Join(names, ", "))
}

// RemindToCommit gives a notice while the review's file is in no commit. It is the user's to commit.
func (c *Curation) RemindToCommit() {
	if committed, err := c.ws.Repo.Tree("HEAD", c.Review.Path); err == nil && len(committed) == 0 {
		c.ledger.Notice("Commit " + c.Review.Path + ", or no other clone can accept its cards or show its report.")
	}
}
