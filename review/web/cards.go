package web

import (
	"fmt"
	"net/http"

	"goldset/review"
)

// A cardRoute answers a request about the review.
type cardRoute func(*review.Session, *http.Request) (any, error)

func (s *Server) cardRoutes() {
	for pattern, answer := range map[string]cardRoute{
		"GET /api/cards":                 listCards,
		"POST /api/reload":               reload,
		"GET /api/cards/{id}":            getCard,
		"PUT /api/cards/{id}/assertions": putAssertions,
		"PUT /api/cards/{id}/typing":     putTyping,
		"PUT /api/cards/{id}/state":      putState,
		"PUT /api/cards/{id}/grade":      putGrade,
		"POST /api/cards/{id}/leave-out": leaveOut,
		"POST /api/cards/{id}/mask":      redacting((*review.Session).Mask),
		"POST /api/cards/{id}/allow":     redacting((*review.Session).Allow),
		"POST /api/mask/preview":         previewMask,
		"POST /api/decide":               decide,
		"POST /api/apply":                apply,
		"POST /api/undo":                 undo,
		"GET /api/batch":                 getBatch,
		"POST /api/sign":                 s.finishing((*review.Session).Sign),
		"POST /api/propose":              s.finishing((*review.Session).Propose),
	} {
		s.handle(pattern, func(r *http.Request) (any, error) {
			session, err := s.session()
			if err != nil {
				return nil, err
			}
			return answer(session.Window(r.Header.Get("Goldset-Tab")), r)
		})
	}
}

func (s *Server) session() (*review.Session, error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	if s.opts.Session == nil {
		session, err := s.set.Review()
		if err != nil {
			return nil, err
		}
		s.opts.Session = session
	}
	return s.opts.Session, nil
}

type cardList struct {
	Cards    []review.Row    `json:"cards"`
	Progress review.Progress `json:"progress"`
	Broken   []string        `json:"broken"`
}

func listOf(session *review.Session, rows []review.Row) cardList {
	return cardList{rows, session.Progress(), session.Broken()}
}

func listCards(session *review.Session, r *http.Request) (any, error) {
	q := r.URL.Query()
	rows, err := session.Rows(review.Filter{
		Search: q.Get("search"), Intent: q.Get("intent"), Reason: q.Get("reason"), State: review.State(q.Get("state")),
	})
	return listOf(session, rows), err
}

func reload(session *review.Session, r *http.Request) (any, error) {
	if err := session.Reload(); err != nil {
		return nil, err
	}
	return listCards(session, r)
}

func getCard(session *review.Session, r *http.Request) (any, error) {
	return session.Card(r.PathValue("id"))
}

// versioned is part of the body of each change to one card.
type versioned struct {
	Version string `json:"version"`
}

func (v versioned) ref(r *http.Request) review.Ref {
	return review.Ref{ID: r.PathValue("id"), Version: v.Version}
}

func putAssertions(session *review.Session, r *http.Request) (any, error) {
	body, err := decode[struct {
		versioned
		Assertions []review.Clause `json:"assertions"`
	}](r)
	if err != nil {
		return nil, err
	}
	if body.Assertions == nil {
		return nil, fmt.Errorf("%w: assertions is missing; an empty list removes them all", errBadRequest)
	}
	return session.Edit(body.ref(r), body.Assertions)
}

func putTyping(session *review.Session, r *http.Request) (any, error) {
	typing, err := decode[*review.Typing](r)
	if err != nil {
		return nil, err
	}
	return session.Type(r.PathValue("id"), typing)
}

func putState(session *review.Session, r *http.Request) (any, error) {
	body, err := decode[struct {
		versioned
		State review.State `json:"state"`
	}](r)
	if err != nil {
		return nil, err
	}
	return session.Decide(body.ref(r), body.State)
}

func decide(session *review.Session, r *http.Request) (any, error) {
	body, err := decode[struct {
		Cards []review.Ref `json:"cards"`
		State review.State `json:"state"`
	}](r)
	if err != nil {
		return nil, err
	}
	rows, err := session.DecideAll(body.Cards, body.State)
	return listOf(session, rows), err
}

func putGrade(session *review.Session, r *http.Request) (any, error) {
	body, err := decode[struct {
		versioned
		Key   string       `json:"key"`
		Grade review.Grade `json:"grade"`
	}](r)
	if err != nil {
		return nil, err
	}
	return session.Mark(body.ref(r), body.Key, body.Grade)
}

func leaveOut(session *review.Session, r *http.Request) (any, error) {
	body, err := decode[struct {
		versioned
		Keys []string `json:"keys"`
	}](r)
	if err != nil {
		return nil, err
	}
	return session.LeaveOut(body.ref(r), body.Keys)
}

func previewMask(session *review.Session, r *http.Request) (any, error) {
	body, err := decode[struct {
		Value string `json:"value"`
	}](r)
	if err != nil {
		return nil, err
	}
	message, err := session.PreviewMask(body.Value)
	return map[string]string{"message": message}, err
}

// redacting makes the route that masks or allows a value.
func redacting(do func(*review.Session, review.Ref, string) (review.Masked, error)) cardRoute {
	return func(session *review.Session, r *http.Request) (any, error) {
		body, err := decode[struct {
			versioned
			Value string `json:"value"`
		}](r)
		if err != nil {
			return nil, err
		}
		return do(session, body.ref(r), body.Value)
	}
}

func apply(session *review.Session, r *http.Request) (any, error) {
	body, err := decode[struct {
		Assertion review.Clause `json:"assertion"`
		Cards     []review.Ref  `json:"cards"`
	}](r)
	if err != nil {
		return nil, err
	}
	rows, err := session.Apply(body.Assertion, body.Cards)
	return listOf(session, rows), err
}

func undo(session *review.Session, _ *http.Request) (any, error) {
	rows, err := session.Undo()
	return listOf(session, rows), err
}

func getBatch(session *review.Session, _ *http.Request) (any, error) { return session.Batch() }

func (s *Server) finishing(finish func(*review.Session, string) (review.Result, error)) cardRoute {
	return func(session *review.Session, r *http.Request) (any, error) {
		body, err := decode[struct {
			Token string `json:"token"`
		}](r)
		if err != nil {
			return nil, err
		}
		result, err := finish(session, body.Token)
		if s.opts.Committed != nil {
			s.opts.Committed(result)
		}
		return result, err
	}
}
