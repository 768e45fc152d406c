package hooks

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/version"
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

// prePush checks each reference that git is about to push.
func (h Hook) prePush() error {
	updates, err := readUpdates(h.Input)
	if err != nil {
		return err
	}
	if len(updates) == 0 && underFramework() {
		return h.prePushUnderFramework()
	}
	return checkUpdates(h.Repo, updates, "--remotes")
}

// preReceive checks each reference that a bare repository is about to accept.
func (h Hook) preReceive() error {
	updates, err := readUpdates(h.Input)
	if err != nil {
		return err
	}
	return checkUpdates(h.Repo, updates, "--all")
}

func checkUpdates(repo *gitstore.Repo, updates []Update, known string) error {
	for _, update := range updates {
		problems, err := checkUpdate(repo, update, known)
		if err := cmp.Or(err, gate.Fail(problems)); err != nil {
			return fmt.Errorf("%s: %w", update.Ref, err)
		}
	}
	return nil
}

// checkUpdate runs the whole gate on the new tip, against the old one, and
// looks for leaks in every commit that the other side lacks, since a later
// commit does not take a leak out of history. Known is the option of git
// rev-list, such as --remotes, that selects what the other side has.
func checkUpdate(repo *gitstore.Repo, update Update, known string) ([]gate.Problem, error) {
	tip, _ := repo.Resolve(update.New)
	if version.IsTag(update.Ref) && update.Old != "" && !gitstore.IsZero(update.Old) {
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
	return checkTip(repo, tip, base, known)
}

func checkTip(repo *gitstore.Repo, tip, base, known string) (problems []gate.Problem, err error) {
	var sinceBase []gitstore.Change
	revs := []string{tip, "--not", known}
	if base != "" {
		revs = append(revs, base)
		sinceBase, err = repo.Diff(base, tip)
	} else if repo.Shallow {
		base = repo.Boundary(revs)
	}
	changes, errChanges := repo.Changes(revs) // a set may have come and gone within the new commits
	present, errSets := setsAt(repo, tip)
	if err := cmp.Or(err, errChanges, errSets); err != nil {
		return nil, err
	}
	for _, place := range setsChangedBy(repo, slices.Concat(sinceBase, changes)) {
		leaked, err := committedLeaks(place, tip, changes)
		if err != nil {
			return nil, err
		}
		problems = append(problems, leaked...)
		if !slices.Contains(present, place) {
			continue
		}
		found, err := gate.Check(place, gate.Options{Ref: tip, Base: base})
		if err != nil {
			return nil, err
		}
		problems = append(problems, found.Problems...)
	}
	if len(problems) > 0 || len(present) == 0 {
		return problems, nil
	}
	return checkCommittedExports(repo, tip)
}

// signedAgain reports whether someone who is a maintainer at HEAD moved the version to tip.
func signedAgain(repo *gitstore.Repo, update Update, tip string) bool {
	text := repo.TagText(update.New)
	places, _ := setsAt(repo, "HEAD") // with no HEAD there is no maintainer
	return slices.ContainsFunc(places, func(place workspace.Place) bool {
		chain, err := gate.ChainAt(place, "HEAD")
		return err == nil && version.SignedAgain(chain, strings.TrimPrefix(update.Ref, "refs/tags/"), tip, text)
	})
}
