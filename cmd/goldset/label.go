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

type labelOptions struct {
	page     webOptions
	failures bool
	version  string
	table    bool
}

func newLabelCommand(a *app) *cobra.Command {
	var opts labelOptions
	cmd := &cobra.Command{
		Use:   "label [ID...]",
		Short: "Review candidates and a run's failures, and sign the batch",
		Long: `Show the latest run's failures and then the candidates. For each, say what a
good answer must hold, then confirm, skip or reject it. Work is saved as you
type. Nothing is golden until you sign at the end, and one signature covers the
batch.

With ids, review those cases alone, even if they are golden.`,
		RunE: a.withSet(func(set *goldset.Set, ids []string) error {
			signer := a.prepareReviewer(set)
			if !opts.page.wanted && !a.interactive() {
				return hint.With(errNoTerminal,
					"run it in one, or use `goldset label --web`, or `goldset confirm ID --must-claim TEXT` in a script")
			}
			session, err := opts.open(set, ids)
			if err != nil {
				return err
			}
			if opts.page.wanted {
				return runLabelWeb(a, set, session, opts)
			}
			return runLabelTerminal(a, session, signer, opts)
		}),
	}
	cmd.Flags().BoolVar(&opts.failures, "failures", false, "review only the answers that failed in the latest run")
	cmd.Flags().StringVar(&opts.version, "version", "", "review the failures of the run recorded as `NAME`")
	cmd.Flags().BoolVar(&opts.table, "table", false, "start with a table of several cases, as for imported ones")
	webFlags(cmd, &opts.page)
	return cmd
}

func (o labelOptions) failuresOnly() bool { return o.failures || o.version != "" }

func (o labelOptions) open(set *goldset.Set, ids []string) (*review.Session, error) {
	if o.failuresOnly() {
		return set.ReviewFailures(o.version, ids...)
	}
	return set.Review(ids...)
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

func runLabelWeb(a *app, set *goldset.Set, session *review.Session, opts labelOptions) error {
	opts.page.Session = session
	if opts.table {
		opts.page.View = "review/table"
	}
	if err := a.serveWeb(set, opts.page); err != nil {
		return err
	}
	a.noteUnfinished(session.Progress(), review.Result{})
	return nil
}

// runLabel is `goldset label` in the terminal, with no flags.
func runLabel(a *app, set *goldset.Set, signer review.Signer, ids []string) error {
	session, err := set.Review(ids...)
	if err != nil {
		return err
	}
	return runLabelTerminal(a, session, signer, labelOptions{})
}

func runLabelTerminal(a *app, session *review.Session, signer review.Signer, opts labelOptions) error {
	progress := session.Progress()
	if progress.Hidden > 0 {
		a.note("Left out: %s in the locked holdout. `goldset show ID --reason TEXT` shows one.",
			display.Count(progress.Hidden, "case"))
	}
	for _, cause := range session.Broken() {
		a.note("Left out, since it cannot be read: %s", cause)
	}
	switch {
	case progress.Total == 0 && opts.failuresOnly():
		a.note("No failure is waiting for a verdict. `goldset run` plays the cases again.")
		return nil
	case progress.Total == 0:
		a.note("No candidate is waiting. `goldset select` proposes more, and `goldset status` names the next step.")
		return nil
	}
	if err := a.finish(); err != nil {
		return err
	}
	choice, err := tui.Run(session, tui.Options{In: a.stdin, Out: a.rawStdout, Signer: signer, Table: opts.table})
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
	left := display.Count(p.Total, "card")
	switch {
	case p.Accepted+p.Rejected > 0:
		a.note("Saved, but not signed: %d to confirm and %d to reject. `goldset label` takes them up again.",
			p.Accepted, p.Rejected)
	case len(r.Proposed.IDs) > 0:
		a.note("Next: push the branch and open a pull request, in which a reviewer confirms them.")
	case len(r.Confirmed.IDs) > 0 && p.Total > 0:
		a.note("Next: `goldset label` for the %s left, or `goldset export` for the suite.", left)
	case len(r.Confirmed.IDs) > 0:
		a.note("Next: `goldset roles --lock` sets a holdout aside, and `goldset export` writes the suite.")
	case p.Total > 0:
		a.note("Your edits are saved. `goldset label` goes on with the %s left.", left)
	}
}
