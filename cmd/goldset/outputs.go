package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

func newOutputsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "outputs", Short: "Record what each version of a pipeline produced"}
	cmd.AddCommand(newOutputsAddCommand(a), newOutputsListCommand(a))
	return cmd
}

func newOutputsAddCommand(a *app) *cobra.Command {
	recording := goldset.Recording{Stdin: a.stdin}
	cmd := &cobra.Command{
		Use:   "add FILE... --version V",
		Short: "Record one version's outputs, and commit their digests",
		Long: `Read JSON rows, from stdin for "-". Each claims one label:

  {"task": T, "kind": "relationship", "items": [A, B], "output": "same"}
  {"task": T, "kind": "keep_drop", "input": X, "output": "drop"}
  {"task": T, "kind": "transformation", "input": X, "output": any JSON}

The rows are redacted into the cache. Git gets only each row's digest and claim.
A recorded version never changes; adding the same rows again fills another clone's cache.`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.withSet(func(set *goldset.Set, files []string) error {
			recording.Files = files
			r, err := set.AddOutputs(recording)
			if err != nil {
				return err
			}
			if r.Ignored != nil {
				a.note("These fields are no part of a row, and were left out: %s.", strings.Join(r.Ignored, ", "))
			}
			done := fmt.Sprintf("Recorded %s of %s as version %s",
				display.Count(r.Outputs, "output"), display.Count(len(r.Tasks), "task"), r.Name)
			return a.committed(r, goldset.Outcome{Commit: r.Commit, Staged: r.Staged}, done)
		}),
	}
	cmd.Flags().StringVar(&recording.Version, "version", "", "the name `V` of the pipeline's version")
	_ = cmd.MarkFlagRequired("version") // the flag exists
	return a.jsonFlag(cmd)
}

func newOutputsListCommand(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "list",
		Short: "List the recorded versions, oldest first",
		Args:  cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			versions, err := set.OutputVersions()
			if err != nil {
				return err
			}
			return a.report(versions, func() {
				rows := [][]string{{"VERSION", "OUTPUTS", "TASKS"}}
				for _, v := range versions {
					rows = append(rows, []string{v.Name, strconv.Itoa(v.Outputs), strings.Join(v.Tasks, ", ")})
				}
				a.table(rows)
			})
		}),
	})
}
