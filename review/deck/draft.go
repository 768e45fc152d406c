package deck

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/ledger"
)

// Errors about work that is not signed yet.
var (
	ErrDraftChanged = errors.New("the card was changed in another window")
	ErrUnsaved      = errors.New("the deck has verdicts that are not saved")
)

// Draft is a verdict that a person is still working on. It waits in the cache, and counts for nothing.
type Draft struct {
	Label  string   `json:"label,omitempty"`
	Reason string   `json:"reason,omitempty"`
	Fields []string `json:"fields,omitempty"` // the wrong ones of a structured output
}

// Equal reports whether two drafts say the same.
func (d Draft) Equal(other Draft) bool {
	return d.Label == other.Label && d.Reason == other.Reason && slices.Equal(d.Fields, other.Fields)
}

// cleanDraft redacts the reason, and drops any field whose name redaction has taken from the row.
func cleanDraft(redactor *redact.Redactor, row *Row, d Draft) (Draft, error) {
	d.Fields = slices.Compact(slices.Sorted(slices.Values(d.Fields)))
	d.Fields = slices.DeleteFunc(d.Fields, func(path string) bool { return row.checkFields(Bad, []string{path}) != nil })
	d.Reason = redactor.Text(strings.TrimSpace(d.Reason))
	return d, redactor.Err()
}

func (d Draft) check(card *Card) error {
	const maxReason = 10000
	switch {
	case d.Label != "" && !slices.Contains(card.Labels, d.Label):
		return card.unknownLabel()
	case len(d.Reason) > maxReason:
		return fmt.Errorf("the reason is past the limit of %d bytes", maxReason)
	}
	return card.checkFields(d.Label, d.Fields)
}

// SaveDraft replaces the draft on a card of an open deck, provided that it is
// still the one that the caller saw. It returns the draft as stored: redacted.
// An empty draft removes it.
func (c *Curation) SaveDraft(deckID, cardID string, seen, next Draft) (Draft, error) {
	unlock, err := c.store.Lock()
	if err != nil {
		return Draft{}, err
	}
	defer unlock()
	d, err := c.dealt(deckID)
	if err != nil {
		return Draft{}, err
	}
	card, err := c.card(d, cardID)
	if err != nil {
		return Draft{}, err
	}
	if !d.Drafts[cardID].Equal(seen) {
		return Draft{}, ErrDraftChanged
	}
	if err := next.check(&card); err != nil {
		return Draft{}, err
	}
	redactor, err := traffic.Redactor(c.ws)
	if err != nil {
		return Draft{}, err
	}
	if next, err = cleanDraft(redactor, &card.Row, next); err != nil {
		return Draft{}, err
	}
	if d.Drafts[cardID] = next; next.Equal(Draft{}) {
		delete(d.Drafts, cardID)
	}
	return next, c.cache.saveDeck(d)
}

// Shown is a card and its draft as a person last saw them.
type Shown struct {
	Card  string `json:"card"`
	Seal  string `json:"seal"`
	Draft Draft  `json:"draft"`
}

// CurateDrafts signs drafts together, provided that each card and its draft are still as they were shown.
func (c *Curation) CurateDrafts(deckID string, shown []Shown) (ledger.Outcome, error) {
	d, err := c.dealt(deckID)
	if err != nil {
		return ledger.Outcome{}, err
	}
	entries := make([]Entry, len(shown))
	for i, s := range shown {
		card, err := c.card(d, s.Card)
		if err != nil {
			return ledger.Outcome{}, err
		}
		if card.Seal != s.Seal || !d.Drafts[s.Card].Equal(s.Draft) {
			return ledger.Outcome{}, ErrDraftChanged
		}
		entries[i] = card.Label(s.Draft.Label, s.Draft.Reason)
		entries[i].Fields = s.Draft.Fields
	}
	return c.Curate(entries, false)
}
