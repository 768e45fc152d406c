package tui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"goldset"
	"goldset/review"
	"goldset/review/internal/reviewtest"
)

func TestADeckIsGradedOnATerminal(t *testing.T) {
	t.Parallel()
	f := reviewtest.New(t)
	f.Write(".goldset/reviews/r.yaml", "tasks: [t]\ncuration_sample_size: 2\n")
	var rows string
	for _, input := range []string{"one", "two"} {
		rows += `{"task": "t", "kind": "transformation", "input": "` + input + ` zebrafern", "output": {"a": 1, "b": 2}}`
	}
	_, err := f.Set.AddOutputs(goldset.Recording{Version: "v1", Files: []string{"-"}, Stdin: strings.NewReader(rows)})
	f.Check(err)
	curation, err := f.Set.Curation("r")
	f.Check(err)

	var s *deckScreen
	sit := func(height int) {
		d, err := curation.Open("")
		f.Check(err)
		s = newDeckScreen(f.Set, curation, d, Options{Signer: review.Signer{MaySign: true}})
		s.Update(tea.WindowSizeMsg{Width: 80, Height: height})
	}
	types := func(keys, want string) {
		t.Helper()
		s.types(keys)
		if screen := ansi.Strip(s.View().Content); !strings.Contains(screen, want) {
			t.Fatalf("after %q, %q is not on screen:\n%s", keys, want, screen)
		}
	}

	sit(10)
	types("g", "not been on screen")
	sit(30)
	types("xzebrafern\n", "Type hide")
	types("hide\n", "[MASKED_1]")
	types("figure is\x1b", "Card 1 of 2")
	types("", "1 a  2 b")
	types("2", "bad in b")
	types("bfigure is off by twelve", "Card 1 of 2")
	types("\n", "Card 2 of 2")
	sit(30) // the draft outlives the screen
	types("g", "bad in b (figure is off by twelve)")
	types("yes\n", "Nothing was done")
	types("ysign\n", "2 verdicts")
	_, err = curation.CurateDrafts(s.deck.ID, s.toSign)
	f.Check(err)
	commit := f.Git("show", "HEAD")
	if !strings.Contains(commit, `"fields":["b"]`) || strings.Contains(commit, "zebrafern") {
		t.Error(commit)
	}
}
