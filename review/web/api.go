package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"mime"
	"net/http"
	"runtime/debug"

	"goldset"
	"goldset/internal/base/hint"
	"goldset/review"
	"goldset/review/deck"
)

const maxBody = 16 << 20

var (
	errNoRoute    = errors.New("there is nothing at this address")
	errBug        = errors.New("goldset has met a bug of its own")
	errBadRequest = errors.New("bad request")
)

// object is an answer that has no Go type of its own.
type object = map[string]any

// A route answers a request about a subject, such as the review's session. The result is sent as JSON.
type route[S any] func(subject S, r *http.Request) (any, error)

// addRoutes adds routes that have the same subject, which is looked up for each request.
func addRoutes[S any](s *Server, lookUp func(*http.Request) (S, error), routes map[string]route[S]) {
	for pattern, answer := range routes {
		s.handle(pattern, func(r *http.Request) (any, error) {
			subject, err := lookUp(r)
			if err != nil {
				return nil, err
			}
			return answer(subject, r)
		})
	}
}

// handle adds a route of the API, by a pattern such as "GET /api/cards/{id}".
func (s *Server) handle(pattern string, answer func(r *http.Request) (any, error)) {
	s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		defer reportPanic(w)
		if result, err := answer(r); err != nil {
			fail(w, err)
		} else {
			send(w, http.StatusOK, result)
		}
	})
}

// reportPanic keeps a bug in one route from looking like a server that has stopped.
func reportPanic(w http.ResponseWriter) {
	if cause := recover(); cause != nil {
		log.Printf("%v\n%s", cause, debug.Stack())
		fail(w, hint.With(errBug, "your work is saved; the terminal has the details, for a bug report"))
	}
}

// withBody makes a route that takes a JSON body. A misspelt key is an error, since it would read as an empty value.
func withBody[S, B any](answer func(subject S, r *http.Request, body B) (any, error)) route[S] {
	return func(subject S, r *http.Request) (any, error) {
		if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
			return nil, fmt.Errorf("%w: the Content-Type must be application/json", errBadRequest)
		}
		decoder := json.NewDecoder(r.Body)
		decoder.DisallowUnknownFields()
		var body B
		if err := decoder.Decode(&body); err != nil {
			return nil, fmt.Errorf("%w: %w", errBadRequest, err)
		}
		return answer(subject, r, body)
	}
}

func send(w http.ResponseWriter, status int, body any) {
	data, err := json.Marshal(body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(data, '\n')) // fails only if the browser has gone
}

func fail(w http.ResponseWriter, err error) {
	send(w, statusOf(err), struct {
		Error string `json:"error"`
		Hint  string `json:"hint,omitempty"`
	}{err.Error(), hint.Of(err)})
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, errBadRequest):
		return http.StatusBadRequest
	case errors.Is(err, errBug):
		return http.StatusInternalServerError
	case errors.Is(err, errForbidden):
		return http.StatusForbidden
	case errors.Is(err, errNoRoute), errors.Is(err, review.ErrNoCard), errors.Is(err, goldset.ErrUnknownID),
		errors.Is(err, deck.ErrNoReview), errors.Is(err, deck.ErrNoCard):
		return http.StatusNotFound
	case errors.Is(err, review.ErrChanged), errors.Is(err, deck.ErrDraftChanged), errors.Is(err, deck.ErrRetired):
		return http.StatusConflict
	}
	return http.StatusUnprocessableEntity
}
