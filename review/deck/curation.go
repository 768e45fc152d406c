package deck

import (
	"context"
	"errors"
	"slices"
	"time"

	"goldset/report"
)

// Errors that a program may want to tell apart.
var (
	ErrNoReview     = errors.New("no such review")
	ErrNoVersion    = errors.New("no such version")
	ErrNoCard       = errors.New("no such card")
	ErrNoOutputs    = errors.New("no outputs are recorded")
	ErrNoVerdicts   = errors.New("there is no verdict to save")
	ErrNoModel      = errors.New("the review has no model")
	ErrCurationOff  = errors.New("curation is off")
	ErrNotCached    = errors.New("the outputs' text is not in this clone")
	ErrRecorded     = errors.New("a recorded version never changes")
	ErrAltered      = errors.New("a recorded version was altered")
	ErrAlteredCard  = errors.New("the card was altered")
	ErrRetired      = errors.New("the deck is retired")
	ErrDraftChanged = errors.New("the card was changed in another window")
	ErrUnsaved      = errors.New("the deck has verdicts that are not saved")
)

// Review is a file under reviews/. It says which tasks are judged together, and by whom.
type Review struct {
	Name string `json:"name"`
	Path string `json:"path"` // from the top of the repository; "" for the built-in review of runs

	Tasks              []string `json:"tasks"`            // one verdict measures them all
	Labels             []string `json:"labels,omitempty"` // of a relationship, in place of same and independent
	Instructions       string   `json:"instructions,omitempty"`
	CurationSampleSize int      `json:"curation_sample_size"` // cards for a person; 0 turns curation off

	SampleSize      int    `json:"sample_size"` // outputs for the model
	Model           string `json:"model,omitempty"`
	ReasoningEffort string `json:"reasoning_effort,omitempty"`
	Examples        *int   `json:"examples,omitempty"` // graded cards shown to the model; nil leaves it to their number
	TrustReviewer   bool   `json:"trust_reviewer"`
}

// LabelsOf returns the labels of a kind of row.
func (r *Review) LabelsOf(kind Kind) []string {
	switch {
	case kind == Transformation:
		return []string{Good, Bad}
	case kind == KeepDrop:
		return []string{"keep", "drop"}
	case r.Labels != nil:
		return r.Labels
	}
	return []string{"same", "independent"}
}

// Covers reports whether a task is among the review's.
func (r *Review) Covers(task string) bool { return slices.Contains(r.Tasks, task) }

// Curation is a review and the work on it.
type Curation struct {
	Review Review
	Curator
}

// Curator does the work on one review. Each call reads the set afresh, and none shows a card of the locked holdout.
type Curator interface {
	// Open returns the unfinished deck of a version, and deals one if there is none.
	// With no version, it is the first unfinished deck, or one of the newest version.
	Open(version string) (*Deck, error)
	// Finish retires the unfinished deck of a version, or with none all of the review's, and commits that.
	// A deck with drafts is retired only if discard is set.
	Finish(version string, discard bool) (report.Outcome, error)

	// SaveDraft replaces the draft on a card, provided that it is still the one that the caller saw.
	// It returns the draft as stored: redacted. An empty draft removes it.
	SaveDraft(deckID, cardID string, seen, next Draft) (Draft, error)
	// CurateDrafts signs drafts together, provided that each card and its draft are still as they were shown.
	CurateDrafts(deckID string, shown []Shown) (report.Outcome, error)
	// Curate checks every entry, and then signs them all in one commit. A verdict replaces the signer's earlier
	// one on that card, and nobody else's. An oracle's is saved without the card's text and without a reason.
	Curate(entries []Entry, oracle bool) (report.Outcome, error)
	// Correct gives a verdict on a card that a person has graded before. If the signer's label stays the same,
	// an empty reason and nil fields stay as they were.
	Correct(cardID string, draft Draft) (report.Outcome, error)

	// PreviewMask says, in a sentence or two, how much masking a value would change. It changes nothing.
	PreviewMask(value string) (string, error)
	// Graded returns the cards that people have judged, in order of id.
	Graded() ([]Graded, error)
	// Promote writes an unconfirmed case for each graded transformation, with the output as its suggestion.
	// With no ids it takes all that people agree on, except rejected ones. It does not commit.
	Promote(ids ...string) ([]Promoted, error)
	// Grade has the review's model judge a sample of a version's outputs, and the cards that people have graded.
	// It is the only call that sends text anywhere. Each answer is kept as it comes. If the review trusts the
	// model, its labels are then signed as an oracle's.
	Grade(ctx context.Context, opts GradeOptions, progress func(done, total int)) (Grading, error)
	// Report measures every version with the verdicts so far.
	Report() (*Report, error)
}

// GradeOptions say how to ask the model. The zero value suits most runs.
type GradeOptions struct {
	Version     string        // "" is the newest
	Concurrency int           // requests in flight; 0 is 4
	Timeout     time.Duration // for each attempt; 0 is five minutes
	DryRun      bool          // count what would be asked, and send nothing
}

// Grading says what the model was asked. It holds no verdict, so that a person can still give theirs unswayed.
type Grading struct {
	Model   string `json:"model"`
	Version string `json:"version"`
	Cards   int    `json:"cards"`  // the sample, and the cards that people have graded
	Reused  int    `json:"reused"` // answered in an earlier run
	Judged  int    `json:"judged"` // in this one

	NotJudged int `json:"not_judged"` // the next run asks again
	Refused   int `json:"refused"`
	Malformed int `json:"malformed"`
	Failed    int `json:"failed"`

	PromptTokens     int `json:"prompt_tokens"`
	CompletionTokens int `json:"completion_tokens"`

	Trusted bool   `json:"trusted"`
	Commit  string `json:"commit,omitempty"`
	Staged  bool   `json:"staged,omitempty"`
}
