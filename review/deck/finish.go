package deck

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
)

// ErrRetired means that a card's deck has been finished.
var ErrRetired = errors.New("the deck is retired")

// retiredPath returns the folder whose empty files name the review's finished
// decks. There is a file for each, so that branches never conflict.
func (c *Curation) retiredPath() string { return c.ws.Path(reviewsFolder, "retired", c.Review.Name) }

// Finish retires the unfinished deck of a version, or with none all of the
// review's, and commits their ids. Cards without a verdict can be dealt again.
// A deck with drafts is retired only if discard is set.
func (c *Curation) Finish(version string, discard bool) (ledger.Outcome, error) {
	unlock, err := c.store.Lock()
	if err != nil {
		return ledger.Outcome{}, err
	}
	defer unlock()
	open, _, err := c.unfinished()
	if err != nil {
		return ledger.Outcome{}, err
	}
	ids, marks := []string{}, []gate.File{}
	for _, d := range open {
		if version != "" && d.Version != version {
			continue
		}
		if len(d.Drafts) > 0 && !discard {
			return ledger.Outcome{}, c.unsaved(d)
		}
		ids, marks = append(ids, d.ID), append(marks, gate.File{Path: c.retiredPath() + "/" + d.ID, Data: []byte{}})
	}
	if len(ids) == 0 {
		return ledger.Outcome{IDs: ids}, nil
	}
	outcome, err := c.ledger.Commit(fmt.Sprintf("Finish deck %s of %s", strings.Join(ids, ", "), c.Review.Name), marks)
	for i := 0; i < len(ids) && err == nil; i++ {
		err = os.Remove(c.cache.file(openFolder, ids[i]))
	}
	outcome.IDs = ids
	return outcome, err
}

func (c *Curation) unsaved(d *dealt) error {
	return hint.With(fmt.Errorf("%w, on %s", ErrUnsaved, display.Count(len(d.Drafts), "card")),
		"sign them in `goldset deck open %s`, or pass --discard", display.Shell(c.Review.Name))
}
