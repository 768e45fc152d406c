package web

import (
	"fmt"
	"net/http"

	"goldset/review"
)

func (s *Server) cardRoutes() {
	addRoutes(s, s.session, map[string]route[*review.Session]{
		"GET /api/cards":                 listCards,
		"POST /api/reload":               reload,
		"GET /api/cards/{id}":            getCard,
		"PUT /api/cards/{id}/assertions": withBody(putAssertions),
		"PUT /api/cards/{id}/typing":     withBody(putTyping),
		"PUT /api/cards/{id}/state":      withBody(putState),
		"PUT /api/cards/{id}/grade":      withBody(putGrade),
		"POST /api/cards/{id}/leave-out": withBody(leaveOut),
		"POST /api/cards/{id}/mask":      withBody(mask),
		"POST /api/cards/{id}/allow":     withBody(allow),
		"POST /api/mask/preview":         withBody(previewMask[*review.Session]),
		"POST /api/decide":               withBody(decide),
		"POST /api/apply":                withBody(apply),
		"POST /api/undo":                 undo,
		"GET /api/batch":                 getBatch,
		"POST /api/sign":                 withBody(s.sign),
		"POST /api/propose":              withBody(s.propose),
	})
}

// The bodies of the requests.
type (
	// versioned is part of each change to one card.
	versioned struct{ Version string }

	contractChange struct {
		versioned
		Assertions []review.Clause
	}
	stateChange struct {
		versioned
		State review.State
	}
	gradeChange struct {
		versioned
		Key   string
		Grade review.Grade
	}
	foldsChange struct {
		versioned
		Keys []string
	}
	valueChange struct {
		versioned
		Value string
	}
	decisions struct {
		Cards []review.Ref
		State review.State
	}
	sharedClause struct {
		Cards     []review.Ref
		Assertion review.Clause
	}
	toMask    struct{ Value string }
	seenBatch struct{ Token string }
)

func (v versioned) ref(r *http.Request) review.Ref {
	return review.Ref{ID: r.PathValue("id"), Version: v.Version}
}

// session returns the review as the request's tab has it, and opens one if there is none.
func (s *Server) session(r *http.Request) (*review.Session, error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	if s.opts.Session == nil {
		session, err := s.set.Review()
		if err != nil {
			return nil, err
		}
		s.opts.Session = session
	}
	return s.opts.Session.Window(r.Header.Get("Goldset-Tab")), nil
}

func cardList(session *review.Session, rows []review.Row) object {
	return object{"cards": rows, "progress": session.Progress(), "broken": session.Broken()}
}

func listCards(session *review.Session, r *http.Request) (any, error) {
	q := r.URL.Query()
	rows, err := session.Rows(review.Filter{
		Search: q.Get("search"), Intent: q.Get("intent"), Reason: q.Get("reason"), State: review.State(q.Get("state")),
	})
	return cardList(session, rows), err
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

func putAssertions(session *review.Session, r *http.Request, body contractChange) (any, error) {
	if body.Assertions == nil {
		return nil, fmt.Errorf("%w: assertions is missing; an empty list removes them all", errBadRequest)
	}
	return session.Edit(body.ref(r), body.Assertions)
}

func putTyping(session *review.Session, r *http.Request, typing *review.Typing) (any, error) {
	return session.Type(r.PathValue("id"), typing)
}

func putState(session *review.Session, r *http.Request, body stateChange) (any, error) {
	return session.Decide(body.ref(r), body.State)
}

func putGrade(session *review.Session, r *http.Request, body gradeChange) (any, error) {
	return session.Mark(body.ref(r), body.Key, body.Grade)
}

func leaveOut(session *review.Session, r *http.Request, body foldsChange) (any, error) {
	return session.LeaveOut(body.ref(r), body.Keys)
}

func mask(session *review.Session, r *http.Request, body valueChange) (any, error) {
	return session.Mask(body.ref(r), body.Value)
}

func allow(session *review.Session, r *http.Request, body valueChange) (any, error) {
	return session.Allow(body.ref(r), body.Value)
}

// A masker is a review of cases, or of a deck.
type masker interface {
	PreviewMask(value string) (string, error)
}

func previewMask[S masker](subject S, _ *http.Request, body toMask) (any, error) {
	message, err := subject.PreviewMask(body.Value)
	return object{"message": message}, err
}

func decide(session *review.Session, _ *http.Request, body decisions) (any, error) {
	rows, err := session.DecideAll(body.Cards, body.State)
	return cardList(session, rows), err
}

func apply(session *review.Session, _ *http.Request, body sharedClause) (any, error) {
	rows, err := session.Apply(body.Assertion, body.Cards)
	return cardList(session, rows), err
}

func undo(session *review.Session, _ *http.Request) (any, error) {
	rows, err := session.Undo()
	return cardList(session, rows), err
}

func getBatch(session *review.Session, _ *http.Request) (any, error) { return session.Batch() }

func (s *Server) sign(session *review.Session, _ *http.Request, body seenBatch) (any, error) {
	return s.committed(session.Sign(body.Token))
}

func (s *Server) propose(session *review.Session, _ *http.Request, body seenBatch) (any, error) {
	return s.committed(session.Propose(body.Token))
}

func (s *Server) committed(result review.Result, err error) (any, error) {
	if s.opts.Committed != nil {
		s.opts.Committed(result)
	}
	return result, err
}
