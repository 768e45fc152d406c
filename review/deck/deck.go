package deck

import (
	"io"

	"goldset/internal/base/display"
)

// Deck is the cards that were dealt to a person. It holds nothing that a model said.
type Deck struct {
	Review  string `json:"review"`
	ID      string `json:"deck"`
	Version string `json:"version"`
	Claims  []Card `json:"claims"`

	// These are left out of the JSON, which stays the same when new outputs arrive.
	Versions []string `json:"-"` // all that the review has outputs of, oldest first
	Newer    string   `json:"-"` // the newest of them, if this deck is of another

	// These are by card id.
	Graded  map[string][]Opinion `json:"graded,omitempty"`  // people's verdicts since the deck was dealt
	Drafts  map[string]Draft     `json:"drafts,omitempty"`  // not signed yet
	Similar map[string][]Similar `json:"similar,omitempty"` // other cards that people have graded
}

// Export writes the deck as a list of blank entries, which [ReadEntries] reads once they are filled in.
func (d *Deck) Export(w io.Writer) error {
	entries := make([]Entry, len(d.Claims))
	for i, card := range d.Claims {
		entries[i] = card.Blank()
	}
	return display.WriteJSON(w, entries, "  ")
}

// Shown is a card and its draft as a person last saw them.
type Shown struct {
	Card  string `json:"card"`
	Seal  string `json:"seal"`
	Draft Draft  `json:"draft"`
}

// Graded is a card that people have judged, with what they said.
type Graded struct {
	Card     string    `json:"card"`
	Claim    *Row      `json:"claim"`
	Labels   []string  `json:"labels"`
	Label    string    `json:"label"` // "" while they disagree
	Verdicts []Opinion `json:"verdicts"`
}

// Opinion is what one reviewer said of a card.
type Opinion struct {
	By string `json:"by"`
	Draft
}

// String returns who said what.
func (o Opinion) String() string { return o.By + ": " + o.Draft.String() }

// Similar is a graded card that is like another.
type Similar struct {
	Graded
	Similarity float64 `json:"similarity"`
}

// Promoted is the case that a card became.
type Promoted struct {
	Card  string `json:"card"`
	ID    string `json:"id"`
	Path  string `json:"path"`
	Added bool   `json:"added"` // false if the set had a case for that input
}

// Version is what one version of a system produced, as git records it.
type Version struct {
	Name    string   `json:"version"`
	Tasks   []string `json:"tasks"`
	Outputs int      `json:"outputs"`
}

// Recording asks for a version's outputs to be recorded.
type Recording struct {
	Version string
	Files   []string  // of JSON rows; "-" is Stdin
	Stdin   io.Reader // may be nil
}

// Recorded says what recording a version did.
type Recorded struct {
	Version
	Ignored []string `json:"ignored_fields,omitempty"` // fields of the rows that were left out
	Commit  string   `json:"commit,omitempty"`
	Staged  bool     `json:"staged,omitempty"`
}
