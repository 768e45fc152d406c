package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

// gateFlags gives a command --ref, --base and --pin.
func gateFlags(cmd *cobra.Command, opts *goldset.VerifyOptions) {
	cmd.Flags().StringVar(&opts.Ref, "ref", "", "the `REV` or version to read (default: HEAD)")
	cmd.Flags().StringVar(&opts.Base, "base", "",
		"a `REV` that the change cannot rewrite, such as a pull request's base (default: the history)")
	cmd.Flags().StringVar(&opts.Pin, "pin", "", "a policy `HASH` kept outside the repository (default: GOLDSET_PIN)")
}

// withCommittedSet is withSet for a command that no state of the working tree may stop.
func (a *app) withCommittedSet(run func(set *goldset.Set, args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		opts := a.options()
		opts.Committed = true
		set, err := goldset.Open(a.dir(), opts)
		if err != nil {
			return err
		}
		return run(set, args)
	}
}

func newVerifyCommand(a *app) *cobra.Command {
	var opts goldset.VerifyOptions
	var annotate bool
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check that every claim of confirmation is backed by a signature",
		Long: `Run the gate on HEAD; the working tree plays no part. It needs no key and no network.
It exits 2, naming each case and the reason, if a case claims a tier without
backing, a locked role changed, or a signed record is damaged or gone.`,
		Args: cobra.NoArgs,
		RunE: a.withCommittedSet(func(set *goldset.Set, _ []string) error {
			v, failure := set.Verify(opts)
			if v == nil {
				return failure
			}
			if v.Caveat != "" {
				defer a.note("Note: %s.", v.Caveat)
			}
			if err := a.report(v, func() { printVerification(a, v, annotate) }); err != nil {
				return err
			}
			return failure
		}),
	}
	gateFlags(cmd, &opts)
	cmd.Flags().BoolVar(&annotate, "annotate", false, "also print each problem as a GitHub Actions annotation")
	return a.jsonFlag(cmd)
}

func printVerification(a *app, v *goldset.Verification, annotate bool) {
	if v.OK {
		a.printf("%s %.12s: %d golden, %s. Anchor: %s.",
			a.paint(green, "Verified"), v.Commit, v.Golden, display.Count(v.Candidates, "candidate"), v.Anchor)
	}
	if !annotate {
		return
	}
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer(":", "%3A", ",", "%2C")
	for _, p := range v.Problems {
		a.printf("::error file=%s,line=%d,title=goldset::%s", property.Replace(message.Replace(display.Text(p.Path))), p.Line,
			message.Replace(display.Text(fmt.Sprintf("%s\nFix: %s", p.Reason, p.Fix))))
	}
}
