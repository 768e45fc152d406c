package web

import (
	"net/http"
	"slices"

	"goldset"
	"goldset/review"
)

func (s *Server) setRoutes() {
	s.handle("GET /api/set", func(*http.Request) (any, error) {
		return object{"name": s.set.Name(), "signer": s.opts.Signer()}, nil
	})
	s.handle("GET /api/golden/{id}/history", func(r *http.Request) (any, error) { return s.set.Audit(r.PathValue("id")) })
	s.handle("GET /api/versions", func(*http.Request) (any, error) { return s.set.Versions() })
	s.handle("GET /api/diff", func(r *http.Request) (any, error) {
		return s.set.Diff(r.URL.Query().Get("from"), r.URL.Query().Get("to"))
	})
	addRoutes(s, s.session, map[string]route[*review.Session]{
		"GET /api/golden":   s.listGolden,
		"GET /api/coverage": s.showCoverage,
	})
}

// listGolden lists HEAD's golden cases. With an intent, it lists those that coverage counts under it.
func (s *Server) listGolden(session *review.Session, r *http.Request) (any, error) {
	cases, hidden, err := session.GoldenCases()
	if err != nil {
		return nil, err
	}
	if intent := r.URL.Query().Get("intent"); intent != "" {
		coverage, err := s.coverage(r)
		if err != nil {
			return nil, err
		}
		elsewhere := func(id string) bool { return coverage.IntentOf[id] != intent }
		cases = slices.DeleteFunc(cases, func(c review.GoldenCase) bool { return elsewhere(c.ID) })
		hidden = slices.DeleteFunc(hidden, elsewhere)
	}
	return object{"cases": cases, "hidden": len(hidden)}, nil
}

func (s *Server) coverage(r *http.Request) (*goldset.Coverage, error) {
	return s.set.Coverage(r.Context(), goldset.CoverageOptions{Cached: true})
}

func (s *Server) showCoverage(session *review.Session, r *http.Request) (any, error) {
	coverage, err := s.coverage(r)
	if err != nil {
		return nil, err
	}
	_, hidden, err := session.GoldenCases()
	heldOut := map[string]int{}
	for _, id := range hidden {
		heldOut[coverage.IntentOf[id]]++
	}
	return struct {
		*goldset.Coverage
		HeldOut map[string]int `json:"held_out"` // golden cases of the locked holdout, by intent
	}{coverage, heldOut}, err
}
