package main

import (
	"errors"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/review"
	"goldset/review/deck"
	"goldset/review/tui"
)

type deckOpenOptions struct {
	version string
	page    webOptions
}

func newDeckOpenCommand(a *app) *cobra.Command {
	var opts deckOpenOptions
	cmd := &cobra.Command{
		Use:   "open NAME",
		Short: "Deal a deck of cards, or take up the unfinished one, and grade it",
		Long: `Deal outputs that no person has graded: first those that have changed since they were graded,
and then others at random. No two are the same, and no two relationships share an item.
Until "deck finish", the same cards come back every time.
On a terminal it asks for your verdict on each; elsewhere it prints them.`,
		Args: cobra.ExactArgs(1),
		RunE: a.withSet(func(set *goldset.Set, args []string) error { return runDeckOpen(a, set, args[0], opts) }),
	}
	outputsVersionFlag(cmd, &opts.version)
	webFlags(cmd, &opts.page)
	return a.jsonFlag(cmd)
}

func runDeckOpen(a *app, set *goldset.Set, name string, opts deckOpenOptions) error {
	d, err := set.CurationDeck(name, opts.version)
	if err != nil {
		return err
	}
	if d.Newer != "" && opts.version == "" {
		a.note("This deck is of version %s, and %s is newer. `goldset deck open %s --version %s` deals it.",
			d.Version, d.Newer, display.Shell(d.Review), display.Shell(d.Newer))
	}
	if opts.page.wanted {
		a.prepareReviewer(set)
		opts.page.View = "decks/" + url.PathEscape(d.Review) + "/cards/" + url.PathEscape(d.Version)
		opts.page.Curated = func(outcome goldset.Outcome) {
			_ = errors.Join(a.savedVerdicts(outcome), a.finish()) // a failure shows again at the end
		}
		return a.serveWeb(set, opts.page)
	}
	if a.interactive() && !a.json && len(d.Claims) > 0 {
		return a.gradeOnTerminal(set, d, a.prepareReviewer(set))
	}
	return a.report(d, func() {
		for i := range d.Claims {
			a.printCard(d, &d.Claims[i])
		}
		a.noteDeck(d)
	})
}

func (a *app) gradeOnTerminal(set *goldset.Set, d *goldset.Deck, signer review.Signer) error {
	curation, err := set.Curation(d.Review)
	if err != nil {
		return err
	}
	if err := a.finish(); err != nil {
		return err
	}
	shown, err := tui.RunDeck(set, curation, d, tui.Options{In: a.stdin, Out: a.rawStdout, Signer: signer})
	if err != nil {
		return err
	}
	name := display.Shell(d.Review)
	if len(shown) == 0 {
		a.note("Nothing was signed. `goldset deck open %s` takes up the deck again, with its drafts.", name)
		return nil
	}
	outcome, err := curation.CurateDrafts(d.ID, shown)
	if err != nil {
		return err
	}
	defer a.note("Next: `goldset deck report %s`. `goldset deck finish %[1]s` makes way for another deck.", name)
	return a.savedVerdicts(outcome)
}

// noteDeck says where a deck stands, and what comes next.
func (a *app) noteDeck(d *goldset.Deck) {
	name := display.Shell(d.Review)
	switch {
	case len(d.Claims) == 0:
		a.note("No output of version %s is left to grade. `goldset deck report %s` shows the result.", d.Version, name)
	case len(d.Graded) == len(d.Claims):
		a.note("Every card has a verdict. `goldset deck finish %s` makes way for the next deck.", name)
	default:
		a.note("%s of version %s, %d graded. Grade them on a terminal, with --web, "+
			"or in the file of `goldset deck export %s --out FILE`.",
			display.Count(len(d.Claims), "card"), d.Version, len(d.Graded), name)
	}
}

func (a *app) printCard(d *goldset.Deck, card *goldset.Card) {
	about := card.Task
	if card.Changed {
		about += ", changed"
	}
	a.printf("%s %s", a.paint(bold, card.ID), a.paint(dim, display.Text(about)))
	line := func(label, text string) {
		a.printf("  %-9s %s", display.Line(label, 0), strings.ReplaceAll(display.Text(text), "\n", "\n            "))
	}
	for _, part := range card.Question() {
		line(part.Title, part.Text)
	}
	line("output", deck.Text(card.Output))
	if e := card.Earlier; e != nil {
		line("earlier", deck.Text(e.Output)+" ("+e.Label+" in "+e.Version+")")
	}
	if opinions := d.Graded[card.ID]; opinions != nil {
		line("graded", describeOpinions(opinions))
	}
	if draft := d.Drafts[card.ID]; draft.Label != "" {
		line("draft", draft.String())
	}
	for _, similar := range d.Similar[card.ID] {
		line("like", display.Line(similar.Claim.Subject(), 50)+" → "+describeOpinions(similar.Verdicts))
	}
	a.printf("")
}

func describeOpinions(opinions []deck.Opinion) string {
	parts := make([]string, len(opinions))
	for i, o := range opinions {
		parts[i] = display.Line(o.String(), 120)
	}
	return strings.Join(parts, "; ")
}

func newDeckFinishCommand(a *app) *cobra.Command {
	var version string
	var discard bool
	cmd := &cobra.Command{
		Use:   "finish NAME",
		Short: "Retire the unfinished deck, and commit that",
		Long:  "Retire the deck, so that no clone accepts its cards any more. Those without a verdict can be dealt again.",
		Args:  cobra.ExactArgs(1),
		RunE: a.withCuration(func(c *deck.Curation, _ []string) error {
			outcome, err := c.Finish(version, discard)
			if err != nil {
				return err
			}
			if len(outcome.IDs) == 0 {
				return a.report(outcome, func() { a.note("No deck of %s is open in this clone.", c.Review.Name) })
			}
			return a.committed(outcome, outcome, "Retired "+display.Count(len(outcome.IDs), "deck"))
		}),
	}
	cmd.Flags().StringVar(&version, "version", "", "only the deck of version `V` (default: all of the review's)")
	cmd.Flags().BoolVar(&discard, "discard", false, "drop the drafts that are not signed")
	return a.jsonFlag(cmd)
}
