package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/review/deck"
)

func newDeckVerdictsCommand(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "verdicts NAME",
		Short: "List the cards that people have graded",
		Args:  cobra.ExactArgs(1),
		RunE: a.withCuration(func(c *deck.Curation, _ []string) error {
			graded, err := c.Graded()
			if err != nil {
				return err
			}
			return a.report(graded, func() { a.printGraded(graded) })
		}),
	})
}

func (a *app) printGraded(graded []deck.Graded) {
	rows := [][]string{{"CARD", "TRUTH", "ABOUT", "VERDICTS"}}
	for _, g := range graded {
		about := display.Line(g.Claim.Subject(), 40)
		rows = append(rows, []string{g.Card, cmp.Or(g.Label, "disputed"), about, describeOpinions(g.Verdicts)})
	}
	a.table(rows)
}

func newDeckCorrectCommand(a *app) *cobra.Command {
	var draft deck.Draft
	cmd := &cobra.Command{
		Use:   "correct NAME CARD LABEL",
		Short: "Give or change your verdict on a card that was graded before",
		Long: `Sign a verdict that replaces your earlier one on the card. If the label stays the same, so do
the reason and the fields that you leave out. Other people's verdicts stay, so a disagreement ends
when those who differ agree.`,
		Args: cobra.ExactArgs(3),
		RunE: a.withCuration(func(c *deck.Curation, args []string) error {
			draft.Label = args[1]
			outcome, err := c.Correct(args[0], draft)
			if err != nil {
				return err
			}
			return a.savedVerdicts(outcome)
		}),
	}
	cmd.Flags().StringVar(&draft.Reason, "reason", "", "why, as `TEXT`")
	cmd.Flags().StringArrayVar(&draft.Fields, "field", nil,
		"a wrong field of a structured output, as a `PATH` such as items.0.price")
	return a.jsonFlag(cmd)
}

func newDeckPromoteCommand(a *app) *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "promote NAME CARD...|--all",
		Short: "Make candidate cases of graded transformations",
		Long:  "Write an unconfirmed case with each card's input, and its output as the suggestion. Nothing is committed.",
		Args:  cobra.MinimumNArgs(1),
		RunE: a.withCuration(func(c *deck.Curation, ids []string) error {
			if all == (len(ids) > 0) {
				return hint.With(errors.New("give either cards or --all"), "`goldset deck verdicts` lists the graded cards")
			}
			promoted, err := c.Promote(ids...)
			if err != nil {
				return err
			}
			return a.report(promoted, func() {
				added := slices.DeleteFunc(slices.Clone(promoted), func(p deck.Promoted) bool { return !p.Added })
				for _, p := range added {
					a.printf("%s", display.Text(p.Path))
				}
				a.note("Added %s; the set had %d already. `goldset label` gives them contracts.",
					display.Count(len(added), "candidate"), len(promoted)-len(added))
			})
		}),
	}
	cmd.Flags().BoolVar(&all, "all", false, "every graded transformation that people agree on")
	return a.jsonFlag(cmd)
}
