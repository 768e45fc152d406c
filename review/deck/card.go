package deck

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/suite/outputs/cardid"
)

// Card asks a person for the true label of a row.
type Card struct {
	ID string `json:"id"`
	Row
	// Changed marks a card that was not drawn at random: the output for its input
	// was graded in an earlier version, and is different now.
	Changed bool     `json:"changed,omitempty"`
	Earlier *Earlier `json:"earlier,omitempty"`

	Labels  []string `json:"labels"`
	Version string   `json:"version"`
	Deck    string   `json:"deck"`
	Seal    string   `json:"seal"` // the card's [Card.Checksum] when it was dealt
}

// Earlier is the graded output that a changed one has replaced.
type Earlier struct {
	Version string          `json:"version"`
	Label   string          `json:"label"`
	Output  json.RawMessage `json:"output,omitempty"` // nil if this clone does not have its text
}

// Checksum covers every field but the seal. By it, a clone that has never seen
// the card's text can tell that it is untouched.
func (c *Card) Checksum() string {
	parts := []string{c.ID, c.Version, c.Deck, strings.Join(c.Labels, "\n"), normalJSON(c.Row)}
	if c.Changed || c.Earlier != nil {
		parts = append(parts, normalJSON([]any{c.Changed, c.Earlier}))
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}

// normalJSON has one spelling for each value. It is "" for a row that holds invalid JSON.
func normalJSON(value any) string {
	data, _ := json.Marshal(value)
	data, _ = casefile.Canonical(data)
	return string(cardid.AppendValue(nil, data))
}

// LabelIf returns the true label if the card's row is right, or if it is wrong.
// It is "" unless exactly one label fits.
func (c Card) LabelIf(good bool) string {
	var fitting []string
	for _, label := range c.Labels {
		if (label == c.Claimed()) == good {
			fitting = append(fitting, label)
		}
	}
	if len(fitting) != 1 {
		return ""
	}
	return fitting[0]
}

// Mark returns the verdict that the card's row is right, or that it is wrong.
// Where several labels would make it wrong, use [Card.Label].
func (c Card) Mark(good bool, reason string) Entry {
	label := c.LabelIf(good)
	if label == "" {
		return c.Blank()
	}
	return c.Label(label, reason)
}

// Label returns the verdict that the card's true label is the one given.
func (c Card) Label(label, reason string) Entry {
	entry := c.Blank()
	entry.Labels[label] = true
	entry.Reason = reason
	return entry
}

// Blank returns an entry for a person to fill in: every label is false.
func (c Card) Blank() Entry {
	labels := make(map[string]bool, len(c.Labels))
	for _, label := range c.Labels {
		labels[label] = false
	}
	return Entry{Claim: c, Labels: labels}
}

// Draft is what a person says of a card. Until it is signed it waits in the cache, and counts for nothing.
type Draft struct {
	Label  string   `json:"label,omitempty"`
	Reason string   `json:"reason,omitempty"`
	Fields []string `json:"fields,omitempty"` // the wrong ones of a structured output
}

// Equal reports whether two drafts say the same.
func (d Draft) Equal(other Draft) bool {
	return d.Label == other.Label && d.Reason == other.Reason && slices.Equal(d.Fields, other.Fields)
}

// Check says why the draft does not fit a card.
func (d Draft) Check(card *Card) error {
	const maxReason = 10000
	switch {
	case d.Label != "" && !slices.Contains(card.Labels, d.Label):
		return card.unknownLabel()
	case len(d.Reason) > maxReason:
		return fmt.Errorf("the reason is past the limit of %d bytes", maxReason)
	case len(d.Fields) > 0 && (card.Kind != Transformation || d.Label != Bad):
		return fmt.Errorf("wrong fields go with the label %q of a transformation", Bad)
	}
	for i, path := range d.Fields {
		if !card.HasField(path) {
			return fmt.Errorf(
				"wrong field %d is not in the output; name one by its keys and list positions, as in items.0.price", i+1)
		}
	}
	return nil
}

func (c *Card) unknownLabel() error {
	return fmt.Errorf("unknown label; the card's are %s", strings.Join(c.Labels, ", "))
}

// String returns the label, with the wrong fields and the reason.
func (d Draft) String() string {
	text := d.Label
	if len(d.Fields) > 0 {
		text += " in " + strings.Join(d.Fields, ", ")
	}
	if d.Reason != "" {
		text += " (" + d.Reason + ")"
	}
	return text
}
