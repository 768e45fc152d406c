package curation

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"goldset/internal/base/files"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic/redact"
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
func Follow(ws *workspace.Workspace, redactor *redact.Redactor, forgets func(text string) bool) error {
	c := change{ws, redactor, forgets, map[string]bool{}}
	rows := func(file string) error { return outputs.Rewrite(file, redactor, c.drops) }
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
	return c.rewrite(answersFolder, c.journal)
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
