package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

type startOptions struct {
	logs      goldset.LogOptions
	selection goldset.SelectOptions
}

func newStartCommand(a *app) *cobra.Command {
	var opts startOptions
	cmd := &cobra.Command{
		Use:   "start FILE...",
		Short: "The whole first run: from a log to reviewing its candidates",
		Long: `Run init if there is no set yet, then ingest, cluster and select, and then
label if this is a terminal. It is safe to run again, with the same log or a newer one.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error { return runStart(a, paths, opts) },
	}
	a.logFlags(cmd, &opts.logs)
	selectFlags(cmd, &opts.selection)
	return cmd
}

func runStart(a *app, paths []string, opts startOptions) error {
	set, err := a.open()
	if errors.Is(err, goldset.ErrNoWorkspace) {
		set, err = a.initForLogs(paths)
	}
	if err != nil {
		return err
	}
	ingested, err := ingest(a, set, paths, opts.logs)
	if err != nil {
		return err
	}
	a.clearProgress()
	a.printf("%s", display.Text(describeIngested(ingested)))
	if err := runCluster(a, set, goldset.ClusterOptions{}); err != nil {
		return err
	}
	if err := runSelect(a, set, opts.selection); err != nil {
		return err
	}
	signer := a.prepareReviewer(set)
	if !a.interactive() {
		a.note("Next: `goldset label` in a terminal, or `goldset label --web`, reviews the candidates.")
		return nil
	}
	return runLabel(a, set, signer, nil)
}

// initForLogs makes no set for the sake of a mistyped path.
func (a *app) initForLogs(paths []string) (*goldset.Set, error) {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil && path != "-" {
			return nil, err
		}
	}
	set, started, err := a.initSet("")
	if err == nil {
		a.printStarted(set, started)
	}
	return set, err
}
