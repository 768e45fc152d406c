package curation

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goldset/internal/base/files"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

// A follower brings the decks' cache in line with a new redactor, or with the erasure of a customer.
type follower struct {
	traffic.Change
	ws     *workspace.Workspace
	erased map[string]bool // by card
}

// Follow redacts again all the text that decks have cached, and drops the rows of a forgotten customer.
// Cards keep their ids. The caller holds the workspace's lock.
func (s Store) Follow(change traffic.Change) error {
	ws := s.Ledger.Workspace
	c := follower{change, ws, map[string]bool{}}
	rows := func(file string) error { return outputs.Rewrite(file, change, c.erased) }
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
		*draft = verdicts.CleanDraft(c.Redactor, cards[id], *draft)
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
func (c follower) withdrawVerdicts(l *ledger.Ledger) error {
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

// drops reports whether a row must go, and notes its card if so.
func (c follower) drops(id string, row *deck.Row) bool {
	if outputs.Holds(row, c.Forgets) {
		c.erased[id] = true
	}
	return c.erased[id]
}

// rewrite visits each file of a folder of the cache, and deletes what a killed write has left there.
func (c follower) rewrite(folder string, visit func(file string) error) error {
	dir := outputs.CacheFile(c.ws, folder)
	if err := files.RemoveLeftovers(dir); err != nil {
		return err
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
func (c follower) deck(file string, kept map[string]*deck.Row) error {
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
		if err := outputs.Redact(c.Redactor, &card.Row); err != nil {
			return err
		}
		if card.Earlier == nil || card.Earlier.Output == nil {
			continue
		}
		earlier.Output = card.Earlier.Output
		if outputs.Holds(&earlier, c.Forgets) {
			earlier.Output = nil
		}
		if err := outputs.Redact(c.Redactor, &earlier); err != nil {
			return err
		}
		card.Earlier.Output = earlier.Output
	}
	return d.save(c.ws)
}

func (c follower) journal(file string) error {
	answers, err := readJournal(file)
	if err != nil {
		return err
	}
	var lines strings.Builder
	for _, answer := range answers {
		if !c.erased[answer.Card] && (c.Forgets == nil || !c.Forgets(answer.Reason)) {
			lines.WriteString(journalLine(c.Redactor, answer))
		}
	}
	if err := c.Redactor.Err(); err != nil {
		return err
	}
	return files.Write(file, []byte(lines.String()))
}
