package web

import (
	"net/http"
	"time"

	"goldset"
	"goldset/casefile"
	"goldset/review"
)

func (s *Server) setRoutes() {
	s.handle("GET /api/set", s.describeSet)
	s.handle("GET /api/golden", s.listGolden)
	s.handle("GET /api/golden/{id}/history", func(r *http.Request) (any, error) { return s.set.Audit(r.PathValue("id")) })
	s.handle("GET /api/versions", func(*http.Request) (any, error) { return s.set.Versions() })
	s.handle("GET /api/diff", func(r *http.Request) (any, error) {
		return s.set.Diff(r.URL.Query().Get("from"), r.URL.Query().Get("to"))
	})
	s.handle("GET /api/coverage", s.showCoverage)
}

func (s *Server) describeSet(*http.Request) (any, error) {
	return object{"name": s.set.Name(), "signer": s.opts.Signer()}, nil
}

type goldenCase struct {
	ID          string          `json:"id"`
	Input       string          `json:"input"`
	History     []casefile.Turn `json:"history"`
	Assertions  []review.Clause `json:"assertions"`
	Intent      string          `json:"intent"`
	Tier        casefile.Tier   `json:"trust_tier"`
	Role        casefile.Role   `json:"set_role"`
	ConfirmedBy string          `json:"confirmed_by"`
	ConfirmedAt time.Time       `json:"confirmed_at"`
}

// listGolden lists HEAD's golden cases. With an intent, it lists those that coverage counts under it.
func (s *Server) listGolden(r *http.Request) (any, error) {
	items, err := s.set.Golden()
	if err != nil {
		return nil, err
	}
	intent := r.URL.Query().Get("intent")
	var intentOf map[string]string
	if intent != "" {
		coverage, err := s.coverage(r)
		if err != nil {
			return nil, err
		}
		intentOf = coverage.IntentOf
	}
	cases := []goldenCase{}
	hidden := 0
	for _, item := range items {
		switch {
		case intentOf[item.ID] != intent:
		case item.Hidden:
			hidden++
		default:
			history, input := review.Conversation(item.Case, item.Scenario)
			cases = append(cases, goldenCase{
				ID: item.ID, Input: input, History: history, Assertions: review.Contract(item.Case, item.Scenario),
				Intent: item.Intent, Tier: item.Tier, Role: item.Role,
				ConfirmedBy: item.ConfirmedBy, ConfirmedAt: item.ConfirmedAt,
			})
		}
	}
	return object{"cases": cases, "hidden": hidden}, nil
}

func (s *Server) coverage(r *http.Request) (*goldset.Coverage, error) {
	return s.set.Coverage(r.Context(), goldset.CoverageOptions{Cached: true})
}

func (s *Server) showCoverage(r *http.Request) (any, error) {
	coverage, err := s.coverage(r)
	if err != nil {
		return nil, err
	}
	items, err := s.set.Golden()
	heldOut := map[string]int{}
	for _, item := range items {
		if item.Hidden {
			heldOut[coverage.IntentOf[item.ID]]++
		}
	}
	return struct {
		*goldset.Coverage
		HeldOut map[string]int `json:"held_out"` // golden cases of the locked holdout, by intent
	}{coverage, heldOut}, err
}
