package web

import (
	"net/http"

	"goldset"
	"goldset/review/deck"
)

func (s *Server) deckRoutes() {
	s.handle("GET /api/decks", func(*http.Request) (any, error) { return s.set.DeckReviews() })
	curation := func(r *http.Request) (*deck.Curation, error) { return s.set.Curation(r.PathValue("name")) }
	addRoutes(s, curation, map[string]route[*deck.Curation]{
		"POST /api/decks/{name}/open":                withBody(s.openDeck),
		"PUT /api/decks/{name}/{deck}/drafts/{card}": withBody(putDraft),
		"POST /api/decks/{name}/{deck}/sign":         withBody(s.signDeck),
		"POST /api/decks/{name}/finish":              withBody(finishDeck),
		"POST /api/decks/{name}/mask":                withBody(s.maskInDecks),
		"POST /api/decks/{name}/mask/preview":        withBody(previewMask[*deck.Curation]),
		"PUT /api/decks/{name}/verdicts/{card}":      withBody(s.correctVerdict),
		"GET /api/decks/{name}/verdicts":             s.listVerdicts,
		"GET /api/decks/{name}/report":               s.deckReport,
	})
}

// The bodies of the requests.
type (
	ofVersion   struct{ Version string }
	draftChange struct{ Seen, Draft deck.Draft }
)

func (s *Server) openDeck(c *deck.Curation, _ *http.Request, body ofVersion) (any, error) {
	d, err := c.Open(body.Version)
	if err != nil {
		return nil, err
	}
	me := s.grader()
	cards := showEach(d.Claims, func(card deck.Card) object { return me.showCard(d, card) })
	return object{
		"review": c.Review, "deck": d.ID, "version": d.Version, "versions": d.Versions, "newer": d.Newer, "cards": cards,
	}, nil
}

func putDraft(c *deck.Curation, r *http.Request, body draftChange) (any, error) {
	return c.SaveDraft(r.PathValue("deck"), r.PathValue("card"), body.Seen, body.Draft)
}

func (s *Server) signDeck(c *deck.Curation, r *http.Request, shown []deck.Shown) (any, error) {
	return s.curated(c.CurateDrafts(r.PathValue("deck"), shown))
}

func (s *Server) correctVerdict(c *deck.Curation, r *http.Request, draft deck.Draft) (any, error) {
	return s.curated(c.Correct(r.PathValue("card"), draft))
}

func (s *Server) curated(outcome goldset.Outcome, err error) (any, error) {
	if err == nil && s.opts.Curated != nil {
		s.opts.Curated(outcome)
	}
	return outcome, err
}

func finishDeck(c *deck.Curation, _ *http.Request, body ofVersion) (any, error) {
	return c.Finish(body.Version, false)
}

func (s *Server) maskInDecks(_ *deck.Curation, _ *http.Request, body toMask) (any, error) {
	return s.set.Mask(body.Value)
}

func (s *Server) listVerdicts(c *deck.Curation, _ *http.Request) (any, error) {
	graded, err := c.Graded()
	return object{"review": c.Review, "cards": showEach(graded, s.grader().showGraded)}, err
}

func (s *Server) deckReport(c *deck.Curation, _ *http.Request) (any, error) {
	report, err := c.Report()
	if err != nil {
		return nil, err
	}
	me := s.grader()
	scores := report.Reviewer
	scores.Disagreements = nil
	return object{
		"review": c.Review, "tasks": report.Tasks, "reviewer": scores,
		"regressions": showEach(report.Regressions, me.showRegression),
		"disputes":    showEach(report.Disagreements, me.showGraded),
		"misses":      showEach(report.Reviewer.Disagreements, me.showMiss),
	}, nil
}
