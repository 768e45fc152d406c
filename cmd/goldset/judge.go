package main

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/files"
)

// judgeOptions are the flags that add models to the judge. Each has a variable too, for a runner that starts goldset.
type judgeOptions struct {
	nli        bool
	model, url string
}

func (o *judgeOptions) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.nli, "nli", false, "let the local model find claims that the matcher misses (or GOLDSET_NLI=1)")
	cmd.Flags().StringVar(&o.model, "judge", "", "the `MODEL` that grades rubrics (or GOLDSET_JUDGE_MODEL)")
	cmd.Flags().StringVar(&o.url, "judge-url", "", "that model's server `URL` (or OPENAI_BASE_URL)")
}

func (o judgeOptions) load(a *app) (opts goldset.JudgeOptions, err error) {
	opts.RubricModel, opts.RubricURL = cmp.Or(o.model, os.Getenv("GOLDSET_JUDGE_MODEL")), o.url
	if o.nli || os.Getenv("GOLDSET_NLI") == "1" {
		opts.Entailment, err = entailment(a)
	}
	return opts, err
}

func newJudgeCommand(a *app) *cobra.Command {
	var opts judgeOptions
	cmd := &cobra.Command{
		Use:   "judge",
		Short: "Judge one answer, for a runner that asks",
		Long: `Read {"case": CASE, "output": "…", "tool_calls": […]} from stdin, where CASE is a line of
"goldset export --format jsonl", and print {"pass", "score", "reason"}. It needs no
workspace, and exits 0 whatever the verdict. Exported promptfoo suites call it.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runJudge(cmd.Context(), a, opts) },
	}
	opts.addFlags(cmd)
	return cmd
}

func runJudge(ctx context.Context, a *app, flags judgeOptions) error {
	const limit = 256 << 20
	request, err := files.ReadAtMost(a.stdin, limit)
	if err != nil {
		return err
	}
	opts, err := flags.load(a)
	if err != nil {
		return err
	}
	judge := goldset.Judge
	if opts.RubricModel != "" {
		if set, err := a.open(); err == nil { // its cache saves asking twice
			judge = set.Judge
		}
	}
	verdict, err := judge(ctx, request, opts)
	if err != nil {
		return err
	}
	return display.WriteJSON(a.stdout, verdict, "")
}
