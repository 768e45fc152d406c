package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"goldset"
	"goldset/internal/base/display"
	"goldset/review/deck"
)

// dealer puts a deck's cards to a person on a terminal. Each answer is kept as a draft, as on the page.
type dealer struct {
	*app
	set      *goldset.Set
	curation *deck.Curation
	deck     *goldset.Deck
	in       *bufio.Reader
}

var errMistyped = errors.New("that is not one of the choices")

func (a *app) askDeck(set *goldset.Set, d *goldset.Deck) error {
	curation, err := set.Curation(d.Review)
	if err != nil {
		return err
	}
	dl := &dealer{a, set, curation, d, bufio.NewReader(a.stdin)}
	if instructions := curation.Review.Instructions; instructions != "" {
		a.note("%s", instructions)
	}
	for at := dl.ungraded(0); at < len(d.Claims); {
		a.printf("\n%s", a.paint(bold, fmt.Sprintf("Card %d of %d", at+1, len(d.Claims))))
		a.printCard(dl.deck, at)
		next, err := dl.turn(at)
		for errors.Is(err, errMistyped) {
			a.note("%v.", err)
			next, err = dl.turn(at)
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		at = next
	}
	return dl.sign()
}

// ungraded returns the first card from an index on that has no verdict and no draft of one.
func (dl *dealer) ungraded(from int) int {
	for ; from < len(dl.deck.Claims); from++ {
		if id := dl.deck.Claims[from].ID; dl.deck.Graded[id] == nil && dl.deck.Drafts[id].Label == "" {
			break
		}
	}
	return from
}

func (dl *dealer) prompt(question string) (string, error) {
	_ = dl.finish() // a failure shows again at the end
	fmt.Fprint(dl.stderr, display.Text(question))
	line, err := dl.in.ReadString('\n')
	return strings.TrimSpace(line), err
}

// turn takes one answer, and returns the card to show next.
func (dl *dealer) turn(at int) (next int, err error) {
	card := dl.deck.Claims[at]
	choices := "g good, b bad"
	if len(card.Labels) > 2 {
		choices = "g good, " + numbered(card.Labels)
	}
	line, err := dl.prompt(choices + " (a reason may follow); s skip, k back, x TEXT mask, q quit\n> ")
	if err != nil {
		return at, err
	}
	key, rest, _ := strings.Cut(line, " ")
	switch key = strings.ToLower(key); key {
	case "q":
		return at, io.EOF
	case "s":
		return dl.ungraded(at + 1), nil
	case "k":
		return max(0, at-1), nil
	case "x":
		if _, err := dl.set.Mask(rest); err != nil {
			return at, fmt.Errorf("%w: %w", errMistyped, err)
		}
		dl.deck, err = dl.curation.Open(dl.deck.Version)
		return at, err
	}
	draft := deck.Draft{Label: labelFor(card, key), Reason: rest}
	if draft.Label == "" {
		return at, errMistyped
	}
	if draft.Label != card.Claimed() {
		if draft.Fields, err = dl.wrongFields(card.Fields()); err != nil {
			return at, err
		}
	}
	dl.deck.Drafts[card.ID], err = dl.curation.SaveDraft(dl.deck.ID, card.ID, dl.deck.Drafts[card.ID], draft)
	return dl.ungraded(at + 1), err
}

func labelFor(card goldset.Card, key string) string {
	if n, err := strconv.Atoi(key); err == nil && n >= 1 && n <= len(card.Labels) {
		return card.Labels[n-1]
	}
	if key == "g" || key == "b" {
		return card.LabelIf(key == "g")
	}
	return ""
}

func (dl *dealer) wrongFields(fields []deck.Field) (wrong []string, err error) {
	if len(fields) == 0 {
		return nil, nil
	}
	paths := make([]string, len(fields))
	for i, field := range fields {
		paths[i] = field.Path
	}
	line, err := dl.prompt(numbered(paths) + "\nWrong fields, by number, if only some are> ")
	for word := range strings.FieldsSeq(strings.ReplaceAll(line, ",", " ")) {
		n, notNumber := strconv.Atoi(word)
		if notNumber != nil || n < 1 || n > len(paths) {
			return nil, errMistyped
		}
		wrong = append(wrong, paths[n-1])
	}
	return wrong, err
}

func numbered(names []string) string {
	names = slices.Clone(names)
	for i, name := range names {
		names[i] = fmt.Sprint(i+1, " ", name)
	}
	return strings.Join(names, ", ")
}

// sign shows what the signature will cover, and asks.
func (dl *dealer) sign() error {
	var shown []deck.Shown
	rows := [][]string{{"ABOUT", "VERDICT"}}
	for _, card := range dl.deck.Claims {
		if draft := dl.deck.Drafts[card.ID]; draft.Label != "" {
			shown = append(shown, deck.Shown{Card: card.ID, Seal: card.Seal, Draft: draft})
			rows = append(rows, []string{display.Line(card.Subject(), 50), describeDraft(draft)})
		}
	}
	name := display.Shell(dl.deck.Review)
	if len(shown) == 0 {
		dl.noteDeck(dl.deck)
		return nil
	}
	dl.printf("")
	dl.table(rows)
	if dl.ask(dl.in, fmt.Sprintf("History is permanent. Sign %s, and commit each with its card's text?", display.Count(len(shown), "verdict"))) != nil {
		dl.note("Saved as drafts. `goldset deck open %s` takes them up again.", name)
		return nil
	}
	outcome, err := dl.curation.CurateDrafts(dl.deck.ID, shown)
	if err != nil {
		return err
	}
	defer dl.note("Next: `goldset deck report %s`. `goldset deck finish %[1]s` makes way for another deck.", name)
	return dl.savedVerdicts(outcome)
}
