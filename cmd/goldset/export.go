package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

// suiteFlags gives a command the flags that choose cases, so that export, check and run agree on them.
func suiteFlags(cmd *cobra.Command, opts *goldset.SuiteOptions) {
	gateFlags(cmd, &opts.VerifyOptions)
	cmd.Flags().StringVar((*string)(&opts.Role), "role", "", "only this `ROLE`: dev, regression or holdout")
	cmd.Flags().StringVar((*string)(&opts.Only), "only", "", "only this `KIND`: cases or scenarios")
	cmd.Flags().BoolVar(&opts.IncludeCandidates, "include-candidates", false,
		"take unconfirmed cases too, and mark everything golden: false")
	cmd.Flags().StringVar(&opts.Reason, "reason", "", "open the locked holdout, and record this `TEXT` as an inspection")
}

type exportOptions struct {
	goldset.ExportOptions
	out string
}

func newExportCommand(a *app) *cobra.Command {
	var opts exportOptions
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the golden cases as a suite for promptfoo or another runner",
		Long: `Write the golden cases and scenarios of HEAD; the working tree plays no part.
It exits 2, and writes nothing, if a case claims a tier without backing or nothing is golden.`,
		Example: `  goldset export --out suite.yaml
  goldset export --format jsonl --role regression
  goldset export --role holdout --reason "release 2.0"`,
		Args: cobra.NoArgs,
		RunE: a.withCommittedSet(func(set *goldset.Set, _ []string) error { return runExport(a, set, opts) }),
	}
	suiteFlags(cmd, &opts.SuiteOptions)
	cmd.Flags().StringVar((*string)(&opts.Format), "format", "",
		"the `FORMAT`: "+goldset.FormatNames()+" (default: promptfoo, unless --out ends in .jsonl or .csv)")
	cmd.Flags().StringVarP(&opts.out, "out", "o", "-", "the `FILE` to write; - is stdout")
	return a.jsonFlag(cmd)
}

func runExport(a *app, set *goldset.Set, opts exportOptions) (err error) {
	ending := goldset.Format(strings.TrimPrefix(strings.ToLower(filepath.Ext(opts.out)), "."))
	if opts.Format == "" && (ending == goldset.FormatJSONL || ending == goldset.FormatCSV) {
		opts.Format = ending
	}
	var exported *goldset.Exported
	switch {
	case opts.out != "-":
		exported, err = set.ExportFile(opts.out, opts.ExportOptions)
	case a.json:
		err = hint.With(errors.New("--json prints a summary, so the suite needs a file"),
			"add --out FILE, or use --format jsonl for the cases as JSON")
	default:
		exported, err = set.Export(a.stdout, opts.ExportOptions)
	}
	if err != nil {
		return err
	}
	return a.report(exported, func() { describeExport(a, exported, opts.out) })
}

func describeExport(a *app, e *goldset.Exported, out string) {
	var counts []string
	if e.Cases > 0 {
		counts = append(counts, display.Count(e.Cases, "case"))
	}
	if e.Scenarios > 0 {
		counts = append(counts, display.Count(e.Scenarios, "scenario"))
	}
	what := strings.Join(counts, " and ")
	if e.Golden {
		a.note("Exported %s from %.12s as %s, all golden.", what, e.Commit, e.Format)
	} else {
		a.note("Exported %s from %.12s as %s. Candidates were asked for, so all of it is marked golden: false.",
			what, e.Commit, e.Format)
	}
	noteIf := func(n int, noun, format string) {
		if n > 0 {
			a.note(format, display.Count(n, noun))
		}
	}
	noteIf(e.LeftOut.Candidates, "unconfirmed candidate", "Left out %s.")
	noteIf(e.LeftOut.Holdout, "case", "Left out %s in the locked holdout.")
	noteIf(e.LeftOut.Scenarios, "scenario", "Left out %s: only the promptfoo and jsonl formats can hold scenarios.")
	noteIf(e.NoContract, "candidate", "No answer can pass the %s with no assertions.")
	if e.Caveat != "" {
		a.note("Note: %s.", e.Caveat)
	}
	if e.Format != goldset.FormatPromptfoo {
		if kinds := countKinds(e.NotEnforced); kinds != "" {
			a.note("Carried in the file but not enforced by it: %s. `goldset check RESULTS` enforces them.", kinds)
		}
		return
	}
	if kinds := countKinds(e.AsksGoldset); kinds != "" {
		a.note("Enforced by a script in the suite: %s. It asks goldset, which must be on promptfoo's PATH.", kinds)
	}
	if e.AsksGoldset[casefile.Rubric] > 0 {
		a.note("A rubric fails there unless GOLDSET_JUDGE_MODEL names its judge.")
	}
	noteIf(e.WithHistory, "case", "The prompt {{messages | dump}} sends the history of %s; {{input}} does not.")
	noteIf(e.Scenarios, "scenario", "A provider that remembers, by user_id and session_id, is needed for %s, "+
		"and so is goldset on the PATH; --only cases leaves them out.")
	if out != "-" {
		a.note("Next: promptfoo eval -t %s -o results.json, then goldset check results.json", display.Shell(out))
	}
}

// countKinds returns, for example, "regex (2), tool_called (1)".
func countKinds(counts map[casefile.Kind]int) string {
	var parts []string
	for _, kind := range casefile.Kinds {
		if counts[kind] > 0 {
			parts = append(parts, fmt.Sprintf("%s (%d)", kind, counts[kind]))
		}
	}
	return strings.Join(parts, ", ")
}
