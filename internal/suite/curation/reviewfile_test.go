package curation

import (
	"strings"
	"testing"

	"goldset/review/deck"
)

func TestReviewFaults(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       `r.yaml:1: `,
		"model: m\n":                             `r.yaml:1: a review needs "tasks"`,
		"tasks: [t, t]\n":                        "listed twice",
		"tasks: [t]\nbase_url: x\n":              "r.yaml:2: ",
		"tasks: [t]\nlabels: [one]\n":            "r.yaml:2: a choice needs",
		"tasks: [t]\nsample_size: -1\n":          "r.yaml:2: want 0 or more",
		"tasks: [t]\nprovider: other\n":          "r.yaml:2: the only provider",
		"tasks: [t]\ntrust_reviewer: probably\n": "r.yaml:2: want true or false",
	} {
		_, err := parseReview("r.yaml", []byte(text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzReview(f *testing.F) {
	f.Add("tasks: [a, b]\nlabels: [x, y]\ncuration_sample_size: 3\ntrust_reviewer: true\nexamples: 0\n")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := parseReview("r.yaml", []byte(text))
		if err == nil && (len(r.Tasks) == 0 || len(r.LabelsOf(deck.Relationship)) < 2 || r.SampleSize < 0) {
			t.Fatalf("accepted %+v", r)
		}
	})
}
