package main

import (
	"errors"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/review/deck"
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
		Long: `Deal cards at random from the outputs that no person has graded. No two are the same, and no two
relationships share an item. Until "deck finish", the same cards come back every time.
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
	if opts.page.wanted {
		a.prepareReviewer(set)
		opts.page.View = "decks/" + url.PathEscape(d.Review) + "/cards/" + url.PathEscape(d.Version)
		opts.page.Curated = func(outcome goldset.Outcome) {
			_ = errors.Join(a.savedVerdicts(outcome), a.finish()) // a failure shows again at the end
		}
		return a.serveWeb(set, opts.page)
	}
	if a.interactive() && !a.json && len(d.Claims) > 0 {
		a.prepareReviewer(set)
		return a.askDeck(set, d)
	}
	return a.report(d, func() {
		for i := range d.Claims {
			a.printCard(d, i)
		}
		a.noteDeck(d)
	})
}

// noteDeck says where a deck stands, and what comes next.
func (a *app) noteDeck(d *goldset.Deck) {
	switch name := display.Shell(d.Review); {
	case len(d.Claims) == 0:
		a.note("Every output of version %s has a person's verdict. `goldset deck report %s` shows the result.", d.Version, name)
	case len(d.Graded) == len(d.Claims):
		a.note("Every card has a verdict. `goldset deck finish %s` makes way for the next deck.", name)
	default:
		a.note("%s of version %s, %d graded. Grade them on a terminal, with --web, or in the file of `goldset deck export %s --out FILE`.",
			display.Count(len(d.Claims), "card"), d.Version, len(d.Graded), name)
	}
}

func (a *app) printCard(d *goldset.Deck, i int) {
	card := &d.Claims[i]
	a.printf("%s %s", a.paint(bold, card.ID), a.paint(dim, display.Text(card.Task)))
	line := func(label, text string) {
		a.printf("  %-8s %s", label, strings.ReplaceAll(display.Text(text), "\n", "\n           "))
	}
	for _, turn := range card.Turns() {
		line("earlier", turn.Role+": "+turn.Content)
	}
	for _, item := range card.Items {
		line("item", deck.Text(item))
	}
	if card.Input != nil {
		line("input", deck.Text(card.Input))
	}
	line("output", deck.Text(card.Output))
	if opinions := d.Graded[card.ID]; opinions != nil {
		line("graded", describeOpinions(opinions))
	}
	if draft := d.Drafts[card.ID]; draft.Label != "" {
		line("draft", describeDraft(draft))
	}
	for _, similar := range d.Similar[card.ID] {
		line("like", display.Line(similar.Claim.Subject(), 50)+" → "+describeOpinions(similar.Verdicts))
	}
	a.printf("")
}

func describeOpinions(opinions []deck.Opinion) string {
	parts := make([]string, len(opinions))
	for i, o := range opinions {
		parts[i] = o.By + ": " + describeDraft(o.Draft)
	}
	return strings.Join(parts, "; ")
}

func describeDraft(d deck.Draft) string {
	text := d.Label
	if len(d.Fields) > 0 {
		text += " in " + strings.Join(d.Fields, ", ")
	}
	if d.Reason != "" {
		text += " (" + display.Line(d.Reason, 80) + ")"
	}
	return text
}
