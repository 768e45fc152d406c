package curation

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

// change brings the decks' cache in line with a new redactor, or with the erasure of a customer.
type change struct {
	ws       *workspace.Workspace
	redactor *redact.Redactor
	forgets  func(text string) bool
	erased   map[string]bool // by card
}

// Follow passes all the text that decks have cached through a redactor. Cards keep their ids. It drops each
// row that holds a text that forgets, which may be nil, is true of. The caller holds the workspace's lock.
func (s Store) Follow(redactor *redact.Redactor, forgets func(text string) bool) error {
	ws := s.Ledger.Workspace
	c := change{ws, redactor, forgets, map[string]bool{}}
	rows := func(file string) error { return outputs.Rewrite(file, redactor, forgets, c.erased) }
	if err := c.rewrite(outputs.RowsFolder, rows); err != nil {
		return err
	}
	cards := map[string]*deck.Row{}
	if err := c.rewrite(openFolder, func(file string) error { return c.deck(file, cards) }); err != nil {
		return err
	}
	err := draftsOf(ws).Rewrite(func(id string, draft *deck.Draft) string {
		if cards[id] == nil {
			return ""
		}
		*draft = verdicts.CleanDraft(redactor, cards[id], *draft)
		return id
	})
	if err != nil {
		return err
	}
	if err := c.withdrawVerdicts(s.Ledger); err != nil {
		return err
	}
	return c.rewrite(answersFolder, c.journal)
}

// erasedFolder is the cache's folder with an empty file for each graded card of a forgotten customer.
const erasedFolder = "erased"

// withdrawVerdicts stops showing the graded cards of a forgotten customer. Their signed files cannot be changed.
func (c change) withdrawVerdicts(l *ledger.Ledger) error {
	if _, err := os.Stat(c.ws.File(workspace.Verdicts)); err != nil {
		return nil //nolint:nilerr // nothing is graded
	}
	trust, err := l.Trust()
	if err != nil {
		return err
	}
	signed := map[string]bool{}
	for id, card := range verdicts.NewTruth(trust, nil, l.Notice).Cards {
		mark := outputs.CacheFile(c.ws, erasedFolder, id)
		if _, err := os.Stat(mark); err == nil || len(card.People) == 0 || !c.drops(id, card.People[0].Claim) {
			continue
		}
		if err := files.Write(mark, nil); err != nil {
			return err
		}
		for _, v := range card.People {
			signed[c.ws.Path(workspace.Verdicts, v.Batch)] = true
		}
	}
	if len(signed) > 0 {
		l.Notice("warning: their graded cards are no longer shown, but git has the text, in " +
			strings.Join(slices.Sorted(maps.Keys(signed)), ", ") + ". docs/hooks.md says how to cut it from history.")
	}
	return nil
}

func (c *curator) PreviewMask(value string) (string, error) {
	preview, err := c.Traffic.PreviewMask(value)
	if err != nil {
		return "", err
	}
	private := redact.Private{Key: []byte("used once")}
	if err := private.Mask(value); err != nil {
		return "", err
	}
	masks := new(redact.Redactor).WithPrivate(private).Masks
	unlock, err := c.Traffic.Lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	open, _, err := c.unfinished()
	cards := 0
	for _, d := range open {
		for _, card := range d.Cards {
			if outputs.Holds(&card.Row, masks) {
				cards++
			}
		}
	}
	return fmt.Sprintf("That changes %s, %s and %s. It is hidden in all recorded outputs and later logs too, "+
		"and cannot be undone.", display.Count(cards, "deck card"), display.Count(len(preview.Cases), "case"),
		display.Count(preview.Records, "logged request")), err
}

// drops reports whether a row must go, and notes its card if so.
func (c change) drops(id string, row *deck.Row) bool {
	if outputs.Holds(row, c.forgets) {
		c.erased[id] = true
	}
	return c.erased[id]
}

// rewrite visits each file of a folder of the cache, and deletes what a killed write has left there.
func (c change) rewrite(folder string, visit func(file string) error) error {
	dir := outputs.CacheFile(c.ws, folder)
	leftovers, _ := fs.Glob(os.DirFS(dir), files.TempPattern) // the pattern is sound
	for _, name := range leftovers {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	names, err := outputs.FileNames(dir)
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := visit(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// deck rewrites an open deck, and adds its remaining cards to kept, by the id of their drafts.
func (c change) deck(file string, kept map[string]*deck.Row) error {
	d, err := readDeck(c.ws, filepath.Base(file))
	if err != nil {
		return err
	}
	if err := d.drop(c.ws, func(card *deck.Card) bool { return c.drops(card.ID, &card.Row) }); err != nil {
		return err
	}
	for i := range d.Cards {
		card := &d.Cards[i]
		kept[draftID(d.ID, card.ID)] = &card.Row
		earlier := card.Row
		if err := outputs.Redact(c.redactor, &card.Row); err != nil {
			return err
		}
		if card.Earlier == nil || card.Earlier.Output == nil {
			continue
		}
		earlier.Output = card.Earlier.Output
		if outputs.Holds(&earlier, c.forgets) {
			earlier.Output = nil
		}
		if err := outputs.Redact(c.redactor, &earlier); err != nil {
			return err
		}
		card.Earlier.Output = earlier.Output
	}
	return d.save(c.ws)
}

func (c change) journal(file string) error {
	answers, err := readJournal(file)
	if err != nil {
		return err
	}
	var lines strings.Builder
	for _, answer := range answers {
		if !c.erased[answer.Card] && (c.forgets == nil || !c.forgets(answer.Reason)) {
			lines.WriteString(journalLine(c.redactor, answer))
		}
	}
	if err := c.redactor.Err(); err != nil {
		return err
	}
	return files.Write(file, []byte(lines.String()))
}
