// Package gate holds the one definition of golden.
//
// It reads a commit and never the working tree. A case is golden when a signed
// receipt confirms exactly its content (see [Trust.Backing]), and no signed
// record has gone missing (see [Past]). A case that claims a confirmation which
// it lacks fails the whole set, since leaving it out would shrink the suite
// without anyone noticing. docs/gate.md gives the rules and their reasons.
package gate

import (
	"bytes"
	"cmp"
	"os"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"goldset/internal/workspace"
	"goldset/report"
)

// Options say what to check, and against what.
type Options = report.VerifyOptions

func pinOf(place workspace.Place) string {
	return strings.TrimSpace(cmp.Or(place.Pin, os.Getenv("GOLDSET_PIN")))
}

// Check runs the gate on a revision. The error is for when it could not run;
// [Report.Err] says whether the set passed.
func Check(place workspace.Place, opts Options) (*Report, error) { return check(place, opts, nil) }

// CheckFor is [Check] on HEAD for a caller that asks only whether a few items are golden. It
// parses no file that is not theirs and does not mention their ids, so its report gives no [Suite].
func CheckFor(place workspace.Place, items []*workspace.Item) (*Report, error) {
	return check(place, Options{}, func(file File) bool {
		return !slices.ContainsFunc(items, func(item *workspace.Item) bool {
			return file.Path == item.Path || bytes.Contains(file.Data, []byte(item.ID))
		})
	})
}

func check(home workspace.Place, opts Options, skip func(File) bool) (*Report, error) {
	home.Pin = opts.Pin
	r, err := newReport(home, opts.Ref)
	if err != nil {
		return nil, err
	}
	r.Partial = skip != nil
	var reading errgroup.Group
	var past *Past
	var broken []Problem
	reading.Go(func() (err error) {
		past, r.Anchor, err = anchor(r.Place, r.Commit, opts.Base)
		return err
	})
	reading.Go(func() (err error) {
		r.Trust, err = TrustAt(r.Place, r.Commit)
		return err
	})
	reading.Go(func() (err error) {
		r.Items, broken, err = itemsAt(r.Place, r.Commit, skip)
		return err
	})
	if err := reading.Wait(); err != nil {
		return nil, err
	}
	r.Problems = slices.Concat(past.Problems(r.Trust), r.Trust.Problems)
	r.checkPin()
	r.sound = len(r.Problems) == 0
	r.Problems = append(r.Problems, broken...)
	r.judgeItems()
	return r, nil
}

// newReport finds the commit that ref names, and the set in it.
func newReport(home workspace.Place, ref string) (*Report, error) {
	commit, err := home.Repo.Resolve(cmp.Or(ref, "HEAD"))
	if err != nil {
		return nil, err
	}
	r := &Report{Place: home, Commit: commit, Home: home, Head: commit}
	if ref != "" {
		head, _ := home.Repo.Resolve("HEAD") // "" before the first commit
		r.Head = cmp.Or(head, commit)
		r.Place, err = Locate(home, commit)
	}
	return r, err
}

func (r *Report) checkPin() {
	problem := Problem{Path: r.Place.Path(workspace.Policies), Line: 1}
	switch pin := pinOf(r.Place); {
	case pin == "" && r.Anchor == byPin:
		problem.Reason = "this is a shallow clone, so its history cannot show that nothing signed was deleted"
		problem.Fix = "run `git fetch --unshallow`, or pass --base REV, or pass --pin HASH (or set GOLDSET_PIN) " +
			"with the pin that `goldset status` prints in a full clone"
	case pin != "" && !r.pinnedBy(pin):
		problem.Reason = "the pinned policy " + pin + " is not among this set's"
		problem.Fix = "compare the pin with what `goldset status` prints in a clone that you trust; " +
			"if they match, the policy here was deleted or replaced"
	default:
		return
	}
	r.Problems = append(r.Problems, problem)
}

// pinnedBy reports whether a pin vouches for the policy. A past revision is
// older than the pin, so HEAD's policies link the two.
func (r *Report) pinnedBy(pin string) bool {
	chain := r.Trust.Chain
	if chain.Index(pin) >= 0 {
		return true
	}
	if r.Head == r.Commit || len(chain) == 0 || !r.Place.Repo.IsAncestor(r.Commit, r.Head) {
		return false
	}
	now, _ := ChainAt(r.Home, r.Head)
	return now.Index(pin) >= 0 && now.Follows(chain)
}
