package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/review"
	"goldset/review/tui"
)

var errNoTerminal = errors.New("the review needs a terminal")

func newLabelCommand(a *app) *cobra.Command {
	var page webOptions
	cmd := &cobra.Command{
		Use:   "label [ID...]",
		Short: "Review candidates one at a time, and sign the batch",
		Long: `Show the candidates, failures first. For each, say what a good answer must hold,
then confirm, skip or reject it. Work is saved as you type. Nothing is golden
until you sign at the end, and one signature covers the batch.

With ids, review those cases alone, even if they are golden.`,
		RunE: a.withSet(func(set *goldset.Set, ids []string) error {
			signer := a.prepareReviewer(set)
			if page.wanted {
				return runLabelWeb(a, set, page, ids)
			}
			if !a.interactive() {
				return hint.With(errNoTerminal, "run it in one, or use `goldset label --web`, or `goldset confirm ID --must-mention TEXT` in a script")
			}
			return runLabel(a, set, signer, ids)
		}),
	}
	webFlags(cmd, &page)
	return cmd
}

// prepareReviewer readies a clone for its first review, and says whether the
// person may confirm. Neither a missing key nor a hook keeps them from reviewing.
func (a *app) prepareReviewer(set *goldset.Set) review.Signer {
	a.installHooks(set)
	signer := signerOf(set)
	a.note("%s", signer.About)
	return signer
}

func signerOf(set *goldset.Set) review.Signer {
	me, err := set.Identity()
	if err != nil {
		return review.Signer{About: strings.TrimSpace("You cannot sign yet: " + err.Error() + "\n" + hint.Of(err))}
	}
	return review.Signer{About: describeIdentity(me), MaySign: me.Role != ""}
}

func runLabelWeb(a *app, set *goldset.Set, page webOptions, ids []string) error {
	session, err := set.Review(ids...)
	if err != nil {
		return err
	}
	page.Session = session
	if err := a.serveWeb(set, page); err != nil {
		return err
	}
	a.noteUnfinished(session.Progress(), review.Result{})
	return nil
}

func runLabel(a *app, set *goldset.Set, signer review.Signer, ids []string) error {
	session, err := set.Review(ids...)
	if err != nil {
		return err
	}
	progress := session.Progress()
	if progress.Hidden > 0 {
		a.note("Left out: %s in the locked holdout. `goldset show ID --reason TEXT` shows one.", display.Count(progress.Hidden, "case"))
	}
	if progress.Total == 0 {
		a.note("No candidate is waiting. `goldset select` proposes more, and `goldset status` names the next step.")
		return nil
	}
	if err := a.finish(); err != nil {
		return err
	}
	choice, err := tui.Run(session, tui.Options{In: a.stdin, Out: a.rawStdout, Signer: signer})
	if err != nil {
		return err
	}
	var result review.Result
	switch choice.Action {
	case tui.Sign:
		result, err = session.Sign(choice.Token)
	case tui.Propose:
		result, err = session.Propose(choice.Token)
	case tui.Quit:
	}
	a.printReviewed(result)
	if err != nil {
		a.note("Your work is saved: `goldset label` takes it up again.")
		return err
	}
	a.noteUnfinished(session.Progress(), result)
	return nil
}

func (a *app) printReviewed(r review.Result) {
	for _, part := range []struct {
		verb string
		goldset.Outcome
	}{{"Confirmed", r.Confirmed}, {"Proposed", r.Proposed}, {"Rejected", r.Rejected}} {
		if len(part.IDs) > 0 {
			_ = a.committed(nil, part.Outcome, part.verb+" "+display.Count(len(part.IDs), "case")) // only --json can fail
		}
	}
}

func (a *app) noteUnfinished(p review.Progress, r review.Result) {
	switch {
	case p.Accepted+p.Rejected > 0:
		a.note("Saved, but not signed: %d to confirm and %d to reject. `goldset label` takes them up again.", p.Accepted, p.Rejected)
	case len(r.Proposed.IDs) > 0:
		a.note("Next: push the branch and open a pull request, in which a reviewer confirms them.")
	case len(r.Confirmed.IDs) > 0 && p.Total > 0:
		a.note("Next: `goldset label` for the %s left, or `goldset export` for the suite.", display.Count(p.Total, "candidate"))
	case len(r.Confirmed.IDs) > 0:
		a.note("Next: `goldset roles --lock` sets a holdout aside, and `goldset export` writes the suite.")
	case p.Total > 0:
		a.note("Your edits are saved. `goldset label` goes on with the %s left.", display.Count(p.Total, "candidate"))
	}
}
