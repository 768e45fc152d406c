package redact

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func newRedactor(t testing.TB, config Config) *Redactor {
	t.Helper()
	r, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// examples returns the lines of a file in testdata.
func examples(t testing.TB, name string) (lines []string) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			lines = append(lines, strings.NewReplacer("⏎", "\n", "‸", "").Replace(line))
		}
	}
	return lines
}

var markup = regexp.MustCompile(`⟦[A-Z_]+ |⟧`)

func marked(text string, found []Finding) string {
	var b strings.Builder
	done := 0
	for _, f := range found {
		b.WriteString(text[done:f.Start] + "⟦" + string(f.Kind) + " " + text[f.Start:f.End] + "⟧")
		done = f.End
	}
	return b.String() + text[done:]
}

// A change to a detector comes with an example, and so reaches the fingerprint.
func TestRulesNameTheDetectors(t *testing.T) {
	lists, _ := filepath.Glob("words/*.txt")
	public, _ := filepath.Glob("words/public/*.txt")
	digest := sha256.New()
	for _, name := range slices.Concat(lists, public, []string{"testdata/hidden.txt", "testdata/kept.txt"}) {
		fmt.Fprintln(digest, examples(t, "../"+name))
	}
	if want := fmt.Sprintf("%.6x", digest.Sum(nil)); rules != want {
		t.Errorf("the detectors have changed: set rules to %q in config.go", want)
	}
}

func TestExamples(t *testing.T) {
	r := newRedactor(t, Config{})
	for _, want := range append(examples(t, "hidden.txt"), examples(t, "kept.txt")...) {
		text := markup.ReplaceAllString(want, "")
		if got := marked(text, r.Find(text)); got != want {
			t.Errorf("\n got %q\nwant %q", got, want)
		}
	}
}
