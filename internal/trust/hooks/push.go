package hooks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// Update is one reference that a push moves. Old or New is all zeros, or "", if it is made or deleted.
type Update struct{ Ref, Old, New string }

// ParseUpdates reads what git sends to a pre-push or a pre-receive hook.
func ParseUpdates(input string) (updates []Update) {
	for line := range strings.Lines(input) {
		switch f := strings.Fields(line); len(f) {
		case 3:
			updates = append(updates, Update{Ref: f[2], Old: f[0], New: f[1]})
		case 4:
			updates = append(updates, Update{Ref: f[2], Old: f[3], New: f[1]})
		}
	}
	return updates
}

// CheckUpdate runs the whole gate on the new tip, against the old one, and
// looks for leaks in every commit that the other side lacks, since a later
// commit does not take a leak out of history. Known is the option of git
// rev-list, such as --remotes, that selects what the other side has.
func CheckUpdate(repo *gitstore.Repo, update Update, known string) ([]gate.Problem, error) {
	if strings.HasPrefix(update.Ref, "refs/tags/") && strings.Contains(update.Ref, "/goldset/v") && update.Old != "" && !gitstore.IsZero(update.Old) {
		return []gate.Problem{{Path: update.Ref, Line: 1, Reason: "a published version cannot be moved or deleted", Fix: "run `goldset version --bump patch --reason TEXT` to make a new one"}}, nil
	}
	tip, _ := repo.Resolve(update.New)
	if tip == "" { // a deletion, or not a commit
		return nil, nil
	}
	revs := []string{tip, "--not", known}
	base, _ := repo.Resolve(update.Old)
	places, err := setsAt(repo, tip)
	if err != nil {
		return nil, err
	}
	var moved []gitstore.Change
	if base != "" {
		revs = append(revs, base)
		if moved, err = repo.Diff(base, tip); err != nil {
			return nil, err
		}
	} else if repo.Shallow {
		base = repo.Boundary(revs)
	}
	touched := setsOf(repo, pathsOf(moved))
	var problems []gate.Problem
	for _, place := range slices.Concat(places, slices.DeleteFunc(slices.Clone(touched), func(p workspace.Place) bool { return slices.Contains(places, p) })) {
		changes, err := repo.Changes(revs, place.Dir)
		if err != nil {
			return nil, err
		}
		if len(changes) == 0 && !slices.Contains(touched, place) {
			continue
		}
		found, err := checkPushedSet(place, tip, base, changes)
		if err != nil {
			return nil, err
		}
		problems = append(problems, found...)
	}
	if len(problems) > 0 || len(places) == 0 {
		return problems, nil
	}
	return checkCommittedExports(repo, tip)
}

func checkPushedSet(place workspace.Place, tip, base string, changes []gitstore.Change) ([]gate.Problem, error) {
	report, err := gate.Check(place, gate.Options{Ref: tip, Base: base})
	if err != nil {
		return nil, err
	}
	w, err := workspace.At(place, tip)
	if errors.Is(err, workspace.ErrNotFound) {
		w, err = &workspace.Workspace{Place: place}, nil
	}
	if err != nil {
		return nil, err
	}
	_, _, leaks, err := checkContent(w, changes)
	for i, leak := range leaks {
		first := changes[slices.IndexFunc(changes, func(c gitstore.Change) bool { return c.Path == leak.Path })].Commit
		leaks[i].Fix = fmt.Sprintf("history keeps it even if a later commit removes it: run `git reset --soft %.12s~`, then %s; then commit again", first, leak.Fix)
	}
	return append(leaks, report.Problems...), err
}
