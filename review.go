package goldset

import (
	"context"

	"goldset/internal/base/files"
	"goldset/internal/reviewing"
	"goldset/internal/suite/curation"
	"goldset/internal/suite/outputs"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/review"
	"goldset/review/deck"
)

// Review opens a review of the candidates that are not golden yet and of the
// latest run's failures, or of the cases with the given ids. The locked holdout is left out.
func (s *Set) Review(ids ...string) (*review.Session, error) {
	return s.review(reviewing.Sources{IDs: ids})
}

// ReviewFailures opens a review of the answers that failed in a run, and have no
// verdict yet. The run is the one recorded as a version, or the latest if that is "".
func (s *Set) ReviewFailures(version string, ids ...string) (*review.Session, error) {
	return s.review(reviewing.Sources{IDs: ids, FailuresOnly: true, Run: version})
}

func (s *Set) review(src reviewing.Sources) (*review.Session, error) {
	catalog, err := s.catalog()
	if err != nil {
		return nil, err
	}
	src.Ledger, src.Traffic, src.Decks, src.Shares = s.ledger, s.traffic, s.decks(), map[string]float64{}
	for name, i := range catalog.Numbers() {
		src.Shares[name] = catalog.Intents[i].Share
	}
	session, err := reviewing.Open(src)
	if err != nil {
		return nil, err
	}
	return session.(*review.Session), nil
}

// The types of curation. Package [deck] describes them.
type (
	// Deck is the cards that were dealt to a person.
	Deck = deck.Deck
	// Card asks for the true label of one output. [deck.Card.Mark] answers it.
	Card = deck.Card
	// Curated is a verdict as a person hands it in.
	Curated = deck.Entry
	// Recording asks for a version's outputs to be recorded.
	Recording = deck.Recording
	// GradeOptions say how to ask a review's model.
	GradeOptions = deck.GradeOptions
)

func (s *Set) decks() curation.Store {
	return curation.Store{Store: outputs.Store{Ledger: s.ledger, Traffic: s.traffic}}
}

// AddOutputs records what one version of a pipeline produced: the redacted rows
// in the cache, and their digests in a commit. Git is made to ignore an
// untracked file of rows that lies in the working tree.
func (s *Set) AddOutputs(r Recording) (recorded deck.Recorded, err error) {
	reviews, err := s.DeckReviews()
	if err != nil {
		return recorded, err
	}
	progress := func(done int) { s.opts.Progress("Recording", int64(done), 0) }
	err = s.rawFiles().Read(r.Files, r.Stdin, func(files []string) error {
		r.Files = files
		recorded, err = s.decks().Record(reviews, r, progress)
		return err
	})
	return recorded, err
}

// OutputVersions returns the pipelines' recorded versions and then the runs, each oldest first.
func (s *Set) OutputVersions() ([]deck.Version, error) {
	recorded, err := outputs.Versions(s.ws)
	versions := make([]deck.Version, len(recorded))
	for i, v := range recorded {
		versions[i] = v.Version
	}
	return versions, err
}

// DeckReviews returns the reviews under reviews/, each of which declares a deck.
func (s *Set) DeckReviews() ([]deck.Review, error) { return curation.Reviews(s.ws) }

// Curation returns the work on one review: its decks, verdicts and reports.
// The review "run" needs no file, and measures the runs that were given a version.
func (s *Set) Curation(name string) (*deck.Curation, error) {
	return s.decks().Curation(name)
}

// CurationDeck returns the review's unfinished deck, or deals one from the
// version, which by default is the newest.
func (s *Set) CurationDeck(name, version string) (*Deck, error) {
	c, err := s.Curation(name)
	if err != nil {
		return nil, err
	}
	s.decks().RemindToCommit(&c.Review)
	return c.Open(version)
}

// CurateMany saves a person's verdicts in one signed commit. If one is bad, none is saved.
func (s *Set) CurateMany(name string, verdicts []Curated) (Outcome, error) {
	c, err := s.Curation(name)
	if err != nil {
		return Outcome{}, err
	}
	return c.Curate(verdicts, false)
}

// WriteDeck writes a deck to a file for a colleague to fill in. Nobody has read
// its text yet, so git is made to ignore it if it lies in the working tree.
func (s *Set) WriteDeck(d *Deck, path string) error {
	if err := files.Output(path, d.Export); err != nil {
		return err
	}
	ignored, _, err := s.ws.Repo.Ignore(path)
	if ignored != nil {
		s.opts.Notice("Nobody has read these cards yet, so git now ignores " + path + " (in .git/info/exclude).")
	}
	return err
}

// GradeDeck has the review's model judge a sample of outputs, through the server
// at OPENAI_BASE_URL or else OpenAI's. See [deck.Curator].
func (s *Set) GradeDeck(ctx context.Context, name string, opts GradeOptions) (deck.Grading, error) {
	c, err := s.Curation(name)
	if err != nil {
		return deck.Grading{}, err
	}
	return c.Grade(ctx, opts, func(done, total int) { s.opts.Progress("Grading", int64(done), int64(total)) })
}

// DeckReport measures each version of the review's tasks, and its model against people.
func (s *Set) DeckReport(name string) (*deck.Report, error) {
	c, err := s.Curation(name)
	if err != nil {
		return nil, err
	}
	return c.Report()
}

// decksChanged has the decks' cache follow a change of redaction, or the erasure of a customer.
func (s *Set) decksChanged(redactor *redact.Redactor, forgets func(text string) bool) error {
	return s.decks().Follow(traffic.Change{Redactor: redactor, Forgets: forgets})
}
