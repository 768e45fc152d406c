package web

import (
	"net/http"

	"goldset"
	"goldset/review/deck"
)

func (s *Server) deckRoutes() {
	s.handle("GET /api/decks", func(*http.Request) (any, error) { return s.set.DeckReviews() })
	for pattern, answer := range map[string]func(*deck.Curation, *http.Request) (any, error){
		"POST /api/decks/{name}/open":                s.openDeck,
		"PUT /api/decks/{name}/{deck}/drafts/{card}": putDraft,
		"POST /api/decks/{name}/{deck}/sign":         s.signDeck,
		"POST /api/decks/{name}/finish":              finishDeck,
		"POST /api/decks/{name}/mask":                s.maskInDecks,
		"POST /api/decks/{name}/mask/preview":        previewDeckMask,
		"PUT /api/decks/{name}/verdicts/{card}":      s.correctVerdict,
		"GET /api/decks/{name}/verdicts":             s.listVerdicts,
		"GET /api/decks/{name}/report":               s.deckReport,
	} {
		s.handle(pattern, func(r *http.Request) (any, error) {
			c, err := s.set.Curation(r.PathValue("name"))
			if err != nil {
				return nil, err
			}
			return answer(c, r)
		})
	}
}

type ofVersion struct {
	Version string `json:"version"`
}

func (s *Server) openDeck(c *deck.Curation, r *http.Request) (any, error) {
	body, err := decode[ofVersion](r)
	if err != nil {
		return nil, err
	}
	d, err := c.Open(body.Version)
	if err != nil {
		return nil, err
	}
	return s.grader().showDeck(d, &c.Review), nil
}

func putDraft(c *deck.Curation, r *http.Request) (any, error) {
	body, err := decode[struct {
		Seen  deck.Draft `json:"seen"`
		Draft deck.Draft `json:"draft"`
	}](r)
	if err != nil {
		return nil, err
	}
	return c.SaveDraft(r.PathValue("deck"), r.PathValue("card"), body.Seen, body.Draft)
}

func (s *Server) signDeck(c *deck.Curation, r *http.Request) (any, error) {
	shown, err := decode[[]deck.Shown](r)
	if err != nil {
		return nil, err
	}
	return s.curated(c.CurateDrafts(r.PathValue("deck"), shown))
}

func (s *Server) correctVerdict(c *deck.Curation, r *http.Request) (any, error) {
	draft, err := decode[deck.Draft](r)
	if err != nil {
		return nil, err
	}
	return s.curated(c.Correct(r.PathValue("card"), draft))
}

func (s *Server) curated(outcome goldset.Outcome, err error) (any, error) {
	if err == nil && s.opts.Curated != nil {
		s.opts.Curated(outcome)
	}
	return outcome, err
}

func finishDeck(c *deck.Curation, r *http.Request) (any, error) {
	body, err := decode[ofVersion](r)
	if err != nil {
		return nil, err
	}
	return c.Finish(body.Version, false)
}

type toMask struct {
	Value string `json:"value"`
}

func previewDeckMask(c *deck.Curation, r *http.Request) (any, error) {
	body, err := decode[toMask](r)
	if err != nil {
		return nil, err
	}
	message, err := c.PreviewMask(body.Value)
	return map[string]string{"message": message}, err
}

func (s *Server) maskInDecks(_ *deck.Curation, r *http.Request) (any, error) {
	body, err := decode[toMask](r)
	if err != nil {
		return nil, err
	}
	return s.set.Mask(body.Value)
}
