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

// handle adds a route of the API, by a pattern such as "GET /api/cards/{id}". The result is sent as JSON.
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

// decode reads a request's body. A misspelt key is an error, since it would otherwise read as an empty value.
func decode[T any](r *http.Request) (body T, err error) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return body, fmt.Errorf("%w: the Content-Type must be application/json", errBadRequest)
	}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&body); err != nil {
		return body, fmt.Errorf("%w: %w", errBadRequest, err)
	}
	return body, nil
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
