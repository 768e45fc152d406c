package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/hint"
)

func newModelsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "models",
		Short: "Use local models for better intents, redaction and verdicts",
		Long: `Models are optional, and run inside goldset: no text leaves the machine.

  embed  compares texts by meaning, for cluster, select, coverage and drift
  ner    finds names and places to redact
  nli    judges claims and recalls that are in other words, with --nli`,
	}
	cmd.AddCommand(newModelsPull(a), newModelsList(a), newModelsRemove(a))
	return cmd
}

func newModelsPull(a *app) *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:   "pull [embed|ner|nli]...",
		Short: "Fetch models (default: all) and set the workspace to use them",
		Long: `Fetch models from the Hugging Face hub, and pin each one's revision and checksum in
config.yaml. A model that is pinned already is fetched at that revision. Outside a
workspace, models are only fetched. HF_HOME, HF_ENDPOINT, HF_TOKEN and HF_HUB_OFFLINE apply.`,
		Example: `  goldset models pull embed
  goldset models pull embed --from sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  goldset models pull ner --from ./models/our-ner`,
		ValidArgs: goldset.ModelUses(),
		RunE: func(cmd *cobra.Command, uses []string) error {
			if err := cobra.OnlyValidArgs(cmd, uses); err != nil {
				return hint.With(err, "name embed, ner or nli; another model, or a folder, goes after --from")
			}
			if from != "" && len(uses) != 1 {
				return hint.With(errors.New("--from needs exactly one of embed, ner and nli"),
					"for example: goldset models pull embed --from %s", from)
			}
			if len(uses) == 0 {
				uses = goldset.ModelUses()
			}
			return runModelsPull(cmd.Context(), a, uses, from)
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "another `MODEL`: its name on the hub, NAME@REVISION, or a folder")
	return a.jsonFlag(cmd)
}

func runModelsPull(ctx context.Context, a *app, uses []string, from string) error {
	pull := func(ctx context.Context, use, from string) (goldset.Model, error) {
		return goldset.FetchModel(ctx, use, from, a.options())
	}
	var before []goldset.Model
	set, err := a.open()
	if err == nil {
		pull, before = set.PullModel, set.Models()
	} else if !errors.Is(err, goldset.ErrNoWorkspace) || a.workspace != "" {
		return err
	}

	var pulled []goldset.Model
	changed := false
	defer func() { // a later model's failure leaves the earlier ones pinned
		if set != nil && changed {
			a.note("Pinned in config.yaml. Commit it; each teammate then runs this command once.")
		} else if changed {
			a.note("There is no workspace here, so nothing was pinned.")
		}
	}()
	for _, use := range uses {
		m, err := pull(ctx, use, from)
		if err != nil {
			return err
		}
		pulled = append(pulled, m)
		changed = changed || !slices.ContainsFunc(before, func(old goldset.Model) bool {
			return old.Use == use && old.ModelPin == m.ModelPin
		})
	}
	return a.report(pulled, func() { printModels(a, pulled) })
}

func printModels(a *app, models []goldset.Model) {
	rows := [][]string{{"USE", "MODEL", "REVISION", "STATE"}}
	for _, m := range models {
		state := "ready"
		if m.Dir == "" || m.SHA256 == "" {
			state = "not pulled"
		}
		rows = append(rows, []string{m.Use, m.String(), fmt.Sprintf("%.12s", cmp.Or(m.Revision, "-")), state})
	}
	a.table(rows)
}

func newModelsList(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "list",
		Short: "List the workspace's models, and whether each is on this machine",
		Args:  cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			models := set.Models()
			return a.report(models, func() {
				if len(models) == 0 {
					a.note("This workspace uses no model. To add one: goldset models pull embed")
					return
				}
				printModels(a, models)
			})
		}),
	})
}

func newModelsRemove(a *app) *cobra.Command {
	return &cobra.Command{
		Use:       "remove embed|ner|nli...",
		Short:     "Set the workspace to do without those models",
		ValidArgs: goldset.ModelUses(),
		Args:      cobra.MatchAll(cobra.MinimumNArgs(1), cobra.OnlyValidArgs),
		RunE: a.withSet(func(set *goldset.Set, uses []string) error {
			for _, use := range uses {
				if err := set.RemoveModel(use); err != nil {
					return err
				}
				a.printf("This workspace uses no %s model.", use)
			}
			return nil
		}),
	}
}
