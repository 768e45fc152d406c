package deck_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"goldset"
	"goldset/internal/model/openai"
	fake "goldset/internal/model/openai/openaitest"
	"goldset/review/deck"
)

const modelReview = "tasks: [t]\ncuration_sample_size: 10\nsample_size: 5\n" +
	"provider: openai\nmodel: judge\nreasoning_effort: low\n"

// model serves answers on loopback, and points the environment at them.
func model(t *testing.T, answer func(input string, r *fake.Request) http.HandlerFunc) *fake.Server {
	t.Helper()
	server := fake.New(t, func(r *fake.Request) http.HandlerFunc {
		return answer(gjson.Get(r.Question(), "input").Str, r)
	})
	t.Setenv("OPENAI_BASE_URL", server.URL)
	t.Setenv("OPENAI_API_KEY", "test-key")
	return server
}

func says(label string) http.HandlerFunc {
	return fake.Say(fmt.Sprintf(`{"reason": "a hunch of omar@example.org", "label": %q}`, label))
}

func keeps(string, *fake.Request) http.HandlerFunc { return says("keep") }

func (f fixture) grade() deck.Grading {
	f.T.Helper()
	result, err := f.Set.GradeDeck(f.T.Context(), "quality", goldset.GradeOptions{Concurrency: 2})
	f.Check(err)
	return result
}

func TestAnUntrustedModelIsMeasuredAndCountsForNothing(t *testing.T) {
	// People keep notes 0 to 5 of the ten, and the model 0 to 4 and 9.
	server := model(t, func(input string, _ *fake.Request) http.HandlerFunc {
		if input <= "note 4" || input == "note 9" {
			return says("keep")
		}
		return says("drop")
	})
	f := declare(t, modelReview)
	f.record("v1", notes(10)...)
	f.markAll(func(card deck.Card) bool { return card.Subject() <= "note 5" })
	var unread []string
	for i := range 20 {
		unread = append(unread, filter(fmt.Sprintf("letter %d to mira@example.org", i), "keep"))
	}
	f.record("v2", unread...)
	head, before := f.Git("rev-parse", "HEAD"), encode(t, f.open())

	got := f.grade()
	if got.Judged != 15 || got.PromptTokens != 150 || len(server.Requests()) != 15 || server.Peak() > 2 {
		t.Fatalf("got %+v, with %d requests at once", got, server.Peak())
	}
	if got := f.grade(); got.Reused != 15 || len(server.Requests()) != 15 {
		t.Errorf("paid twice: %+v", got)
	}
	lacks(t, "a request", encode(t, server.Requests()), "mira@", `\"output\"`)
	lacks(t, "the set", f.onDisk(), "omar@", "test-key")
	f.scores("t v1 10 10 6", "t v2 20 0 0")
	if f.Git("rev-parse", "HEAD") != head || encode(t, f.open()) != before {
		t.Error("a suggestion reached git, or the deck")
	}
	r := f.report().Reviewer
	rates := encode(t, []any{
		r.Answered, r.Compared, r.Agreement, r.TruePositiveRate, r.TrueNegativeRate, r.Kappa, r.AgreementInterval,
	})
	if rates != "[15,10,0.8,0.833333,0.75,0.583333,[0.490162,0.943318]]" {
		t.Error(rates)
	}
	if len(r.Disagreements) != 2 || r.Disagreements[0].ModelReason != "a hunch of [EMAIL_1]" {
		t.Errorf("got %+v", r.Disagreements)
	}

	_, err := f.Set.Mask("hunch")
	f.Check(err)
	lacks(t, "the cache", f.onDisk(), "hunch")
}

func TestATrustedModelIsAnOracle(t *testing.T) {
	server := model(t, keeps)
	f := declare(t, modelReview+"trust_reviewer: true\n")
	oracle := f.join("judge", "oracle")
	f.record("v1", notes(5)...)
	_, err := f.Set.GradeDeck(t.Context(), "quality", goldset.GradeOptions{})
	if !errors.Is(err, goldset.ErrNotAllowed) || len(server.Requests()) != 0 {
		t.Fatalf("a person's key was to sign for a model: %v", err)
	}
	if oracle.grade().Commit == "" || oracle.grade().Commit != "" {
		t.Error("want one commit")
	}
	lacks(t, "history", f.history(), "note 1", "hunch")
	f.scores("t v1 5 5 5")

	cards := f.open().Claims
	f.curate(cards[0].Mark(false, ""))
	f.scores("t v1 5 5 4")
	r := f.clone().report()
	if len(cards) != 5 || r.Tasks[0].ByOracles != 4 || r.Reviewer.Compared != 1 || len(r.Reviewer.Disagreements) != 1 {
		t.Errorf("got %+v", r)
	}
	f.Replace(reviewFile, "true", "false")
	f.scores("t v1 5 1 0")
}

func TestRefusalsAndMalformedAnswersAreNotJudged(t *testing.T) {
	var mended atomic.Bool
	server := model(t, func(input string, _ *fake.Request) http.HandlerFunc {
		if reply := map[string]http.HandlerFunc{
			"note 0": fake.Complete(nil, "I cannot", "stop"), "note 1": says("maybe"),
			"note 2": fake.Complete(`{"reason": "it`, nil, "length"),
			"note 3": fake.Fail(400, "context_length_exceeded", "too long"),
		}[input]; reply != nil && !mended.Load() {
			return reply
		}
		return says("keep")
	})
	f := declare(t, modelReview+"trust_reviewer: true\n")
	oracle := f.join("judge", "oracle")
	f.record("v1", notes(5)...)
	got := oracle.grade()
	if fmt.Sprint(got.Judged, got.NotJudged, got.Refused, got.Malformed, got.Failed) != "1 4 1 2 1" {
		t.Errorf("got %+v", got)
	}
	f.scores("t v1 5 1 1")
	mended.Store(true)
	if got := oracle.grade(); got.Judged != 4 || len(server.Requests()) != 9 {
		t.Errorf("got %+v", got)
	}
	f.scores("t v1 5 5 5")
}

func TestARunThatStopsIsResumed(t *testing.T) {
	server := model(t, func(_ string, r *fake.Request) http.HandlerFunc {
		if r.Number == 2 {
			return fake.Fail(429, "insufficient_quota", "top up")
		}
		return says("keep")
	})
	f := declare(t, modelReview)
	f.record("v1", notes(50)...)
	got, err := f.Set.GradeDeck(t.Context(), "quality", goldset.GradeOptions{Concurrency: 1})
	if !errors.Is(err, openai.ErrDenied) || got.Judged != 2 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if got := f.grade(); got.Reused != 2 || got.Judged != 3 || len(server.Requests()) != 6 {
		t.Errorf("got %+v", got)
	}
	f.Replace(reviewFile, "low", "high")
	got, err = f.Set.GradeDeck(t.Context(), "quality", goldset.GradeOptions{DryRun: true})
	if err != nil || got.NotJudged != 5 || len(server.Requests()) != 6 {
		t.Errorf("another reviewer's answers were reused: %+v, %v", got, err)
	}
}

func TestExamplesAreLeftOutOfTheMetrics(t *testing.T) {
	server := model(t, keeps)
	f := declare(t, modelReview+"instructions: Keep what is news.\n")
	f.record("v1", notes(10)...)
	f.markAll(func(card deck.Card) bool { return card.Subject() != "note 3" })
	f.grade()
	f.Replace(reviewFile, "provider", "examples: 2\nprovider")
	f.record("v2", filter("more", "keep"))
	f.grade()

	sent := server.Requests()[10].Messages
	if len(sent) != 6 || !strings.Contains(sent[0].Content, "Keep what is news.") ||
		!strings.Contains(sent[1].Content+sent[3].Content, "note 3") {
		t.Errorf("want an example of each label, got %q", sent)
	}
	r := f.report().Reviewer
	if r.Examples != 2 || r.Compared != 8 || *r.Agreement != 1 || r.TrueNegativeRate != nil || r.Kappa != nil {
		t.Errorf("got %+v", r)
	}
}
