// Package gate holds the one definition of golden.
//
// It reads a commit and never the working tree. A case is golden when a signed
// receipt confirms exactly its content (see [Trust.Backing]), and no signed
// record has gone missing (see [Past]). A case that claims a confirmation which
// it lacks fails the whole set, since leaving it out would shrink the suite
// without anyone noticing. docs/gate.md gives the rules and their reasons.
package gate

import (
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

// Pin returns the pin that is in force, given the one that was asked for.
func Pin(asked string) string { return strings.TrimSpace(cmp.Or(asked, os.Getenv("GOLDSET_PIN"))) }

// Check runs the gate on a revision. The error is for when it could not run;
// [Report.Err] says whether the set passed.
func Check(place workspace.Place, opts Options) (*Report, error) {
	commit, err := place.Repo.Resolve(cmp.Or(opts.Ref, "HEAD"))
	if err != nil {
		return nil, err
	}
	home := place
	if opts.Ref != "" {
		place, err = Locate(home, commit)
		if err != nil {
			return nil, err
		}
	}
	opts.Pin = Pin(opts.Pin)
	r := &Report{Place: place, Home: home, Commit: commit}
	var reading errgroup.Group
	var broken []Problem
	reading.Go(func() (err error) {
		r.Past, err = anchor(place, commit, opts.Base)
		return err
	})
	reading.Go(func() (err error) {
		r.Trust, err = TrustAt(place, commit, opts.Pin)
		return err
	})
	reading.Go(func() (err error) {
		r.Items, broken, err = ItemsAt(place, commit)
		return err
	})
	if err := reading.Wait(); err != nil {
		return nil, err
	}
	r.Problems = slices.Concat(r.Past.Losses(place, r.Trust, opts.Pin), r.Trust.Problems)
	r.checkPin(opts)
	r.sound = len(r.Problems) == 0
	r.Problems = append(r.Problems, broken...)
	r.judgeItems()
	return r, nil
}

func (r *Report) checkPin(opts Options) {
	problem := Problem{Path: r.Place.Path(workspace.Policies), Line: 1}
	switch {
	case opts.Pin == "" && r.Past.Kind == "pin":
		problem.Reason = "this is a shallow clone, so its history cannot show that nothing signed was deleted"
		problem.Fix = "run `git fetch --unshallow`, or pass --base REV, or pass --pin HASH (or set GOLDSET_PIN) " +
			"with the pin that `goldset status` prints in a full clone"
	case opts.Pin != "" && !r.pinned(opts):
		problem.Reason = "the pinned policy " + opts.Pin + " is not among this set's"
		problem.Fix = "compare the pin with what `goldset status` prints in a clone that you trust; " +
			"if they match, the policy here was deleted or replaced"
	default:
		return
	}
	r.Problems = append(r.Problems, problem)
}

// pinned reports whether the pin vouches for the policy. A past revision is
// older than the pin, so HEAD's policies link the two.
func (r *Report) pinned(opts Options) bool {
	chain := r.Trust.Chain
	if chain.Index(opts.Pin) >= 0 {
		return true
	}
	head, err := r.Place.Repo.Resolve("HEAD")
	if err != nil || head == r.Commit || len(chain) == 0 || !r.Place.Repo.IsAncestor(r.Commit, head) {
		return false
	}
	now, _ := ChainAt(r.Home, head, opts.Pin)
	return now.Index(opts.Pin) >= 0 && now.Follows(chain)
}
