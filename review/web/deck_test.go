package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"goldset"
	fake "goldset/internal/model/openai/openaitest"
	"goldset/review/deck"
	"goldset/review/internal/reviewtest"
)

const deckRows = `
{"task": "t", "kind": "transformation", "input": "<script>alert(1)</script> two for quillfeather",
	"output": {"id": 9007199254740993, "count": 3}}
{"task": "t", "kind": "relationship", "items": ["gig tonight", "concert at 8"], "output": "duplicate"}
{"task": "t", "kind": "keep_drop", "input": "doors open at 7", "output": "keep"}`

func recordOutputs(f *reviewtest.Fixture, version, rows string) {
	f.T.Helper()
	_, err := f.Set.AddOutputs(goldset.Recording{Version: version, Files: []string{"-"}, Stdin: strings.NewReader(rows)})
	f.Check(err)
}

// serveDeck serves a review whose model has already called every card wrong.
func serveDeck(t *testing.T) site {
	model := fake.New(t, func(r *fake.Request) http.HandlerFunc {
		labels := r.ResponseFormat.JSONSchema.Schema.Properties["label"].Enum
		return fake.Say(`{"reason": "a hunch", "label": "` + labels[len(labels)-1] + `"}`)
	})
	t.Setenv("OPENAI_BASE_URL", model.URL)
	t.Setenv("OPENAI_API_KEY", "")
	f := reviewtest.New(t)
	f.Write(".goldset/reviews/quality.yaml",
		"tasks: [t]\nlabels: [duplicate, related, unrelated]\ncuration_sample_size: 3\nsample_size: 3\nmodel: judge\n")
	recordOutputs(f, "v1", deckRows)
	_, err := f.Set.GradeDeck(t.Context(), "quality", goldset.GradeOptions{})
	f.Check(err)
	return serve(f)
}

// showCard opens the card whose title holds a text.
func (p tab) showCard(text string) {
	p.t.Helper()
	p.sees(".cards", text)
	p.eval(`[...document.querySelectorAll(".queued")].find((card) => card.innerText.includes("` + text + `")).click()`)
	p.sees(".card", text)
}

func TestADeckIsGradedByKeysAndSigned(t *testing.T) {
	s := serveDeck(t)
	p := browse(t, s.URL()+"#decks/quality/cards")
	p.showCard("two for")
	p.sees(".card", "<script>alert(1)</script>", "9007199254740993")
	p.key("x")
	p.keys("quillfeather\r")
	p.click("Hide it for good")
	p.sees(".card", "[MASKED_1]")
	p.key("1r")
	p.keys("says mira@example.org\x1b")
	p.until(`document.querySelector("textarea").value === "says [EMAIL_1]"`)

	// The draft outlives the page, and counts for nothing yet.
	p.do(chromedp.Reload())
	p.showCard("two for")
	p.sees(".field[aria-pressed=true]", "count")
	if s.Git("ls-files", ".goldset/verdicts") != "" {
		t.Fatal("a draft was committed")
	}

	p.showCard("gig tonight")
	p.key("b")
	p.sees(".toast", "Choose the true label")
	p.key("2\x1b")
	p.showCard("doors open")
	p.key("b\x1bu")
	p.sees(".queue footer", "2 of 3")
	p.key("gf")
	p.sees(".summary", "3 verdicts to sign", "related", "says [EMAIL_1]")
	p.sign()
	p.sees(".summary", "3 verdicts signed in commit")

	commit := s.Git("cat-file", "commit", "HEAD") + s.Git("show", "HEAD")
	for _, want := range []string{
		"BEGIN SSH SIGNATURE", "Grade 3 cards", `"label":"bad","reason":"says [EMAIL_1]","fields":["count"]`,
		`"label":"related"`, `"label":"keep"`, "9007199254740993",
	} {
		if !strings.Contains(commit, want) || strings.Contains(commit, "quillfeather") {
			t.Errorf("want %q, and no masked name, in:\n%s", want, commit)
		}
	}

	p.click("Retire this deck")
	p.click("Retire it")
	p.sees(".empty", "Every output has a verdict")
	p.click("See the quality report")
	p.sees(".quality", "33.3%", "3 of 3 outputs", "alice (3)", "count (1)")
	p.fits390()
	p.click("Model")
	p.sees(".page", "Cohen's kappa", "a hunch")
	p.fits390()
}

func TestAnOpenDeckShowsNobodyElsesVerdict(t *testing.T) {
	s := serveDeck(t)
	bob := s.By("bob")
	_, err := s.Set.AddReviewer("bob", bob.Key+".pub", "human")
	s.Check(err)
	d, err := bob.Set.CurationDeck("quality", "")
	s.Check(err)
	_, err = bob.Set.CurateMany("quality", []deck.Entry{d.Claims[0].Mark(true, "a feeling")})
	s.Check(err)
	page := s.call(200, "POST", "decks/quality/open", ofVersion{}).Raw
	if strings.Contains(page, "hunch") || strings.Contains(page, "feeling") {
		t.Error(page)
	}
}

func TestAStaleTabCannotOverwriteOrSign(t *testing.T) {
	s := serveDeck(t)
	d := s.call(200, "POST", "decks/quality/open", ofVersion{})
	card, route := d.Get(`cards.#(claim.kind=="keep_drop")`), "decks/quality/"+d.Get("deck").Str
	keep, drop := deck.Draft{Label: "keep"}, deck.Draft{Label: "drop"}
	put := func(status int, seen, draft deck.Draft) {
		t.Helper()
		s.call(status, "PUT", route+"/drafts/"+card.Get("id").Str, map[string]any{"seen": seen, "draft": draft})
	}
	sign := func(status int, draft deck.Draft) {
		t.Helper()
		shown := deck.Shown{Card: card.Get("id").Str, Seal: card.Get("seal").Str, Draft: draft}
		s.call(status, "POST", route+"/sign", []deck.Shown{shown})
	}
	put(422, deck.Draft{}, deck.Draft{Label: "good"})
	put(200, deck.Draft{}, keep)
	put(409, deck.Draft{}, drop)
	sign(409, drop)
	s.call(422, "POST", "decks/quality/finish", ofVersion{})
	s.call(200, "POST", "decks/quality/mask", map[string]string{"value": "doors"})
	sign(409, keep)
	s.call(404, "GET", "decks/other/report", nil)
}
