package goldset

import (
	"goldset/internal/reviewing"
	"goldset/review"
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
