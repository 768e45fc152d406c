package redact

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
	"goldset/internal/traffic/logs"
)

// listTagger tags the phrases that it is given, and remembers what it was asked.
type listTagger struct {
	labels  map[string]string
	batches [][]string
	err     error
}

func (l *listTagger) Tag(_ context.Context, texts []string) ([][]bert.Entity, error) {
	l.batches = append(l.batches, slices.Clone(texts))
	entities := make([][]bert.Entity, len(texts))
	for i, text := range texts {
		for phrase, label := range l.labels {
			if at := strings.Index(text, phrase); at >= 0 {
				entities[i] = append(entities[i], bert.Entity{Label: label, Start: at, End: at + len(phrase), Score: 0.9})
			}
		}
	}
	return entities, l.err
}

func TestEntitiesAreWeighed(t *testing.T) {
	tagger := &listTagger{labels: map[string]string{
		"Hola Xiadani sono": "PER", "quillon": "PER", "Tartu": "LOC", "Pikk": "LOC", "Acme": "ORG",
		"IBAN": "LOC", "refund": "PER", "Bex": "PER",
	}}
	plain := newRedactor(t, Config{Allow: []string{"Bex"}})
	r := plain.With(tagger, "list")
	for text, want := range map[string]string{
		"Hola Xiadani sono qui":        "Hola [NAME_1] sono qui",
		"quillon of Acme is in Tartu":  "[NAME_1] of Acme is in [PLACE_1]",
		"we need Pikk 46 on the label": "we need [ADDRESS_1] on the label",
		"Bex, refund my IBAN":          "Bex, refund my IBAN",
		`{"to":"quillon"}`:             `{"to":"[NAME_1]"}`,
	} {
		check(t, r.Text(text), want)
	}
	if r.Fingerprint() == plain.Fingerprint() || r.Fingerprint() == plain.With(tagger, "other").Fingerprint() {
		t.Error("the fingerprint ignores the model")
	}
}

func TestTheModelReadsEachTextOnceInOneBatch(t *testing.T) {
	tagger := &listTagger{labels: map[string]string{"quillon": "PER"}}
	newRedactor(t, Config{}).With(tagger, "list").Records([]logs.Record{
		{ID: "a", Input: "hi there", Output: "hello"}, {ID: "b", Input: "hi there", Output: "ask quillon"},
	})
	want := [][]string{{"hi there", "hello", "ask quillon"}, {"ask *"}}
	if !slices.EqualFunc(tagger.batches, want, slices.Equal) {
		t.Errorf("got %q, want %q", tagger.batches, want)
	}
}

func TestAFailedModelLeaksNothingAndSaysSo(t *testing.T) {
	broken := errors.New("broken")
	r := newRedactor(t, Config{}).With(&listTagger{err: broken}, "list")
	check(t, r.Text("ask quillon"), "[MASKED_1]")
	if !errors.Is(r.Err(), broken) {
		t.Errorf("got %v", r.Err())
	}
}

func TestRealModel(t *testing.T) {
	dir, err := hub.Cached(hub.DefaultNER)
	if err != nil {
		if os.Getenv("GOLDSET_TEST_NER") != "" {
			t.Fatal(err)
		}
		t.Skip("run goldset models pull ner first")
	}
	tagger, err := bert.OpenTagger(dir, bert.Int8)
	if err != nil {
		t.Fatal(err)
	}
	r := newRedactor(t, Config{}).With(tagger, "real")
	filler := strings.Repeat("The parcel has not arrived yet and I would like a refund. ", 50)
	for text, want := range map[string]string{
		"Thandeka Mokoena moved to Trondheim.":      "[NAME_1] moved to [PLACE_1].",
		"can u tell thandeka mokoena im in bergen":  "can u tell [NAME_1] im in [PLACE_1]",
		"how do i cancel my subscription":           "how do i cancel my subscription",
		filler + "Please ask Thandeka Mokoena why.": filler + "Please ask [NAME_1] why.",
	} {
		check(t, r.Text(text), want)
	}
}
