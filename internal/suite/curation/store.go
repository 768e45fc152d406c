// Package curation deals recorded outputs as cards, has people and models judge
// them, and measures each version by the verdicts. Package deck has the public types.
package curation

import (
	"fmt"
	"slices"
	"strings"

	"goldset/internal/base/hint"
	"goldset/internal/suite/outputs"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

// Store is the decks of a set.
type Store struct{ outputs.Store }

// curator implements [deck.Curator], which documents its exported methods.
type curator struct {
	Store
	review *deck.Review
	ws     *workspace.Workspace
}

// Curation reads the review of that name.
func (s Store) Curation(name string) (*deck.Curation, error) {
	review, err := findReview(s.Ledger.Workspace, name)
	if err != nil {
		return nil, err
	}
	c := &deck.Curation{Review: review}
	c.Curator = s.curator(&c.Review)
	return c, nil
}

func (s Store) curator(review *deck.Review) *curator { return &curator{s, review, s.Ledger.Workspace} }

func (c *curator) mustCurate() error {
	switch {
	case c.review.CurationSampleSize > 0:
		return nil
	case c.review.Path == "":
		return hint.With(fmt.Errorf("%w for runs", deck.ErrCurationOff), "`goldset label --failures` opens a run's failures")
	}
	return hint.With(fmt.Errorf("%w in %s", deck.ErrCurationOff, c.review.Path),
		"a positive curation_sample_size turns it on")
}

// RemindToCommit gives a notice while a review's file is in no commit. It is the user's to commit.
func (s Store) RemindToCommit(review *deck.Review) {
	if review.Path == "" {
		return
	}
	committed, err := s.Ledger.Workspace.Repo.Tree("HEAD", review.Path)
	if err == nil && len(committed) == 0 {
		s.Ledger.Notice("Commit " + review.Path + ", or no other clone can accept its cards or show its report.")
	}
}

// logVersion stands for the ingested logs, of which git has no record.
var logVersion = outputs.Version{Version: deck.Version{Name: deck.LogTask, Tasks: []string{deck.LogTask}}}

func isLog(v *outputs.Version) bool { return slices.Contains(v.Tasks, deck.LogTask) }

// versions returns those that hold any of the review's tasks, oldest first. The log comes before all others.
func (c *curator) versions() ([]outputs.Version, error) {
	recorded, err := outputs.Versions(c.ws)
	foreign := func(v outputs.Version) bool { return !slices.ContainsFunc(v.Tasks, c.review.Covers) }
	return slices.DeleteFunc(slices.Insert(recorded, 0, logVersion), foreign), err
}

func namesOf(versions []outputs.Version) []string {
	names := make([]string, len(versions))
	for i, v := range versions {
		names[i] = v.Name
	}
	return names
}

// findVersion returns the place of the version of that name, or with none of the newest.
func (c *curator) findVersion(versions []outputs.Version, name string) (int, error) {
	if len(versions) == 0 {
		err := fmt.Errorf("%w for %s", deck.ErrNoOutputs, strings.Join(c.review.Tasks, ", "))
		return 0, hint.With(err, "run `goldset outputs add FILE --version V`, or `goldset run --version V`")
	}
	for i, v := range slices.Backward(versions) {
		if name == "" || v.Name == name {
			return i, nil
		}
	}
	return 0, hint.With(fmt.Errorf("%w: %s", deck.ErrNoVersion, name),
		"the review's tasks have %s", strings.Join(namesOf(versions), ", "))
}
