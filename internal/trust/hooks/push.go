package hooks

import (
	"io"
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
)

// Update is one reference that a push moves. Old or New is all zeros, or "", if it is made or deleted.
type Update struct{ Ref, Old, New string }

// readUpdates reads what git sends to a pre-push or a pre-receive hook.
func readUpdates(input io.Reader) (updates []Update, err error) {
	text, err := io.ReadAll(input)
	for line := range strings.Lines(string(text)) {
		f := strings.Fields(line)
		switch len(f) {
		case 3:
			updates = append(updates, Update{Ref: f[2], Old: f[0], New: f[1]})
		case 4:
			updates = append(updates, Update{Ref: f[2], Old: f[3], New: f[1]})
		}
	}
	return updates, err
}

// CheckUpdate runs the whole gate on the new tip, against the old one, and
// looks for leaks in every commit that the other side lacks, since a later
// commit does not take a leak out of history. Known is the option of git
// rev-list, such as --remotes, that selects what the other side has.
func CheckUpdate(repo *gitstore.Repo, update Update, known string) ([]gate.Problem, error) {
	tip, _ := repo.Resolve(update.New)
	if update.movesVersion() {
		if !signedAgain(repo, update, tip) {
			return []gate.Problem{{
				Path: update.Ref, Line: 1, Reason: "a published version cannot be moved or deleted",
				Fix: "run `goldset version --bump patch --reason TEXT` to make a new one; " +
					"if personal data was cut from history, a maintainer runs `goldset version --sign-again`",
			}}, nil
		}
		update.Old = "" // it belongs to the history that is being replaced
	}
	if tip == "" { // a deletion, or not a commit
		return nil, nil
	}
	base, _ := repo.Resolve(update.Old) // "" for a new reference, or a commit that this side lacks
	places, err := setsAt(repo, tip)
	if err != nil {
		return nil, err
	}
	var touched []workspace.Place
	revs := []string{tip, "--not", known}
	if base != "" {
		revs = append(revs, base)
		changes, err := repo.Diff(base, tip)
		if err != nil {
			return nil, err
		}
		touched = setsOf(repo, pathsOf(changes))
	} else if repo.Shallow {
		base = repo.Boundary(revs)
	}
	// A set may have come and gone within the new commits.
	changes, err := repo.Changes(revs)
	if err != nil {
		return nil, err
	}
	var problems []gate.Problem
	for _, place := range union(touched, setsOf(repo, pathsOf(changes))...) {
		leaked, err := committedLeaks(place, tip, withoutMoves(repo, changes))
		if err != nil {
			return nil, err
		}
		problems = append(problems, leaked...)
		if !slices.Contains(places, place) {
			continue
		}
		report, err := gate.Check(place, gate.Options{Ref: tip, Base: base})
		if err != nil {
			return nil, err
		}
		problems = append(problems, report.Problems...)
	}
	if len(problems) > 0 || len(places) == 0 {
		return problems, nil
	}
	return checkCommittedExports(repo, tip)
}

func (u Update) movesVersion() bool {
	isVersion := strings.HasPrefix(u.Ref, "refs/tags/") && strings.Contains(u.Ref, "/goldset/v")
	return isVersion && u.Old != "" && !gitstore.IsZero(u.Old)
}

// signedAgain reports whether someone who is a maintainer at HEAD moved the version to tip.
func signedAgain(repo *gitstore.Repo, update Update, tip string) bool {
	text := repo.TagText(update.New)
	places, _ := setsAt(repo, "HEAD") // with no HEAD there is no maintainer
	return slices.ContainsFunc(places, func(place workspace.Place) bool {
		chain, err := gate.ChainAt(place, "HEAD", gate.Pin(""))
		return err == nil && len(chain) > 0 && strings.Contains(text, "\nset: "+chain.ID()+"\n") &&
			ledger.SignedAgain(chain.Head(), strings.TrimPrefix(update.Ref, "refs/tags/"), tip, text)
	})
}
