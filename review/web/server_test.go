package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/review/internal/reviewtest"
)

func mention(text string) []object { return []object{{"kind": "must_mention", "value": text}} }

func TestOnlyThePageIsAnswered(t *testing.T) {
	t.Parallel()
	s := serve(reviewtest.New(t, reviewtest.Three()...))
	cards, origin := s.URL()+"api/cards", s.origin()
	if !strings.HasPrefix(origin, "http://127.0.0.1:") {
		t.Errorf("it listens on %s", origin)
	}
	fetched := func(site, as string) []string { return []string{"Sec-Fetch-Site", site, "Sec-Fetch-Dest", as} }
	for _, test := range []struct {
		name, method, url string
		headers           []string
		status            int
	}{
		{"the page", "GET", s.URL(), nil, 200},
		{"a script", "GET", cards, nil, 200},
		{"its own origin", "POST", s.URL() + "api/reload", []string{"Origin", origin, "Sec-Fetch-Site", "same-origin"}, 200},
		{"localhost", "GET", cards, []string{"Host", strings.Replace(origin, "http://127.0.0.1", "localhost", 1)}, 200},
		{"a link in another app", "GET", s.URL(), fetched("cross-site", "document"), 200},
		{"no slash", "GET", strings.TrimSuffix(s.URL(), "/"), nil, 303},
		{"no token", "GET", origin + "/", nil, 403},
		{"no token for the API", "GET", origin + "/api/cards", nil, 403},
		{"part of the token", "GET", origin + "/" + s.token[:10] + "/api/cards", nil, 403},
		{"another host", "GET", cards, []string{"Host", "rebound.example"}, 403},
		{"another origin", "POST", s.URL() + "api/undo", []string{"Origin", "https://other.example"}, 403},
		{"an opaque origin", "POST", s.URL() + "api/undo", []string{"Origin", "null"}, 403},
		{"another site's script tag", "GET", cards, fetched("same-site", "script"), 403},
		{"a form", "POST", s.URL() + "api/sign", []string{"Content-Type", "text/plain"}, 400},
		{"a file outside the assets", "GET", s.URL() + "../server.go", nil, 404},
		{"a change by GET", "GET", s.URL() + "api/undo", nil, 404},
		{"the launch address", "GET", s.LaunchURL(), nil, 303},
		{"the launch address again", "GET", s.LaunchURL(), nil, 403},
	} {
		status, header, answer := s.request(test.method, test.url, "{}", test.headers...)
		leaks := status != 200 && strings.Contains(answer, "cancel") || status == 403 && strings.Contains(answer, s.token)
		if status != test.status || leaks {
			t.Errorf("%s: status %d, want %d: %s", test.name, status, test.status, answer)
		}
		policy := header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'none'") || header.Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%s: headers %v", test.name, header)
		}
	}
}

func TestAReviewThroughTheAPI(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	s := serve(reviewtest.New(t, cases...))
	first := s.call(200, "GET", "cards?reason=escalated", nil).Get("cards.0")
	path, stale := "cards/"+first.Get("id").Str, first.Get("version").Str

	s.call(422, "PUT", path+"/state", object{"version": stale, "state": "accepted"})
	s.call(400, "PUT", path+"/assertions", object{"version": stale, "asertions": mention("date")})
	s.call(400, "PUT", path+"/assertions", object{"version": stale})
	s.call(404, "GET", "cards/nosuch", nil)
	edited := s.call(200, "PUT", path+"/assertions", object{"version": stale, "assertions": mention("date")})
	version := edited.Get("version").Str
	s.call(409, "PUT", path+"/assertions", object{"version": stale, "assertions": mention("from another tab")})
	s.call(409, "PUT", path+"/state", object{"state": "accepted"})

	earlier := s.call(200, "GET", "batch", nil).Get("token").Str
	s.call(200, "PUT", path+"/state", object{"version": version, "state": "accepted"})
	s.call(409, "POST", "sign", object{"token": earlier})
	result := s.call(200, "POST", "sign", object{"token": s.call(200, "GET", "batch", nil).Get("token").Str})
	if commit := result.Get("confirmed.commit").Str; commit != s.Git("rev-parse", "HEAD") {
		t.Errorf("the commit is %q", commit)
	}
	if golden := s.call(200, "GET", "golden", nil).Get("cases.#.assertions.0.value").Raw; golden != `["date"]` {
		t.Errorf("golden: %s", golden)
	}
}

func TestTheLockedHoldoutIsInNoAnswer(t *testing.T) {
	t.Parallel()
	f := reviewtest.New(t)
	var cases []casefile.Case
	for word := range strings.FieldsSeq("gold silver travel student virtual business metal joint prepaid youth") {
		cases = append(cases, reviewtest.Case("what is the fee of a "+word+" card?", "", "fees"))
	}
	f.Confirm("fee", cases...)
	_, err := f.Set.AssignRoles(true)
	f.Check(err)
	s, visible := serve(f), f.Golden()
	golden := s.call(200, "GET", "golden", nil)
	if golden.Get("hidden").Int() != 2 || golden.Get("cases.#").Int() != 8 {
		t.Errorf("golden: %s", golden)
	}
	for _, c := range cases {
		if visible[c.ID] == nil {
			answers := fmt.Sprint(golden, s.call(404, "GET", "cards/"+c.ID, nil), s.call(200, "GET", "cards?search=fee", nil))
			if strings.Contains(answers, c.Input) {
				t.Errorf("holdout case %s is shown: %s", c.ID, answers)
			}
		}
	}
}

// FuzzContract sends any body, with the right version, and requires that the card can still be read.
func FuzzContract(f *testing.F) {
	for _, seed := range []string{
		`[{"kind":"must_mention","value":"a: b\n# c"}]`, `[{"kind":"tool_called","value":"x {\"n\":1e400}"}]`,
		`[{"kind":"final_state","value":"{\"\":[]}"}]`, `[{"kind":"equals","value":"\ud800\u0000"}]`, `[null]`, `{`,
	} {
		f.Add(seed)
	}
	c := reviewtest.Three()[0]
	s := serve(reviewtest.New(f, c))
	session, err := s.session(&http.Request{})
	s.Check(err)
	f.Fuzz(func(t *testing.T, assertions string) {
		before, err := session.Card(c.ID)
		if err != nil {
			t.Fatal(err)
		}
		body := strings.NewReader(`{"version":"` + before.Version + `","assertions":` + assertions + `}`)
		r := httptest.NewRequest("PUT", s.URL()+"api/cards/"+c.ID+"/assertions", body)
		r.Header.Set("Content-Type", "application/json")
		w := httptest.NewRecorder()
		s.ServeHTTP(w, r)
		after, err := session.Card(c.ID)
		if err != nil || after.Input != c.Input || w.Code != http.StatusOK && after.Version != before.Version {
			t.Fatalf("status %d, then %v, %v", w.Code, after, err)
		}
	})
}
