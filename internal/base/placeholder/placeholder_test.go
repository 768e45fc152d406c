package placeholder

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"goldset/internal/testkit/property"
)

func TestTheCodeAndThePatternAgree(t *testing.T) {
	pattern := regexp.MustCompile(Pattern)
	parts := rapid.SampledFrom([]string{"[", "[A", "]", "_1]", "_", "B", "7", "123", "x", "[NAME_2]"})
	property.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(parts, 0, 12).Draw(t, "parts"), "")
		got := Replace(text, func(string, int) string { return "*" })
		if want := pattern.ReplaceAllString(text, "*"); got != want {
			t.Fatalf("%q became %q, and by the pattern %q", text, got, want)
		}
	})
}

func TestReplaceGivesKindAndNumber(t *testing.T) {
	next := func(kind string, n int) string { return Format(kind, n+1) }
	got := Replace("[S3_KEY_12] [CARD_4111111111111111] [ID_1]", next)
	if want := "[S3_KEY_13] [CARD_4111111111111111] [ID_2]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
