package main

import (
	"net/http"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	fake "goldset/internal/model/openai/openaitest"
)

// serveJudge points a script at a model on loopback that gives every card one
// label, after a rate limit on the first request.
func serveJudge(t *testing.T) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Setenv("OPENAI_BASE_URL", fake.New(t, func(r *fake.Request) http.HandlerFunc {
			if r.Number == 0 {
				return fake.Fail(http.StatusTooManyRequests, "rate_limit_exceeded", "slow down", "Retry-After-Ms", "5")
			}
			return fake.Say(`{"reason": "a hunch", "label": "` + args[0] + `"}`)
		}).URL)
	}
}
