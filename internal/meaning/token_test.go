package meaning

import (
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	for _, tt := range []struct{ text, stems string }{
		{"I can't cancel, José.", "i|can|not|cancel|,|jose|."},
		{"We paid; they're paying", "we|pay|;|they|'re|pay"},
		{"fourteen days, a 14-day window", "14 day|,|a|14 day|window"},
		{"two hundred and forty-five", "245"},
		{"the first one", "the|first|one"},
		{"in a week", "in|1 week"},
		{"$1,200.50 or 1.200,50 € or USD 5k", "1200.5 usd|or|1200.5 eur|or|5000 usd"},
		{"-$80 and 12 dollars and 50 cents", "-80 usd|and|12.5 usd"},
		{"1.5 million, 85 000, 6½ hours, 5%", "1500000|,|85000|,|6.5 hour|,|5 %"},
		{"five business days", "5 business day"},
		{"9007199254740993 and 007", "9007199254740993|and|007"},
		{"8:25 pm, 8.25 p.m. or 20:25", "20:25|,|20:25|or|20:25"},
		{"half past eight in the evening, noon, 12am", "20:30|,|12:00|,|00:00"},
		{"March 10th, the tenth of March, 10. März 2026", "-03-10|,|the|-03-10|,|2026-03-10"},
		{"2026-03-14T09:30:00Z 14/03/2026 14.03.2026 2026年3月14日", "2026-03-14|09:30|z|2026-03-14|2026-03-14|2026-03-14"},
		{"version 1.5.2 of HAT170", "version|1.5.2|of|hat170"},
		{"mira@example.org, https://example.org/help.", "mira@example.org|,|example.org/help|."},
		{"Do this:\n1. Open C++\n2. Tap", "do|this|:|\n|•|open|cplusplus|\n|•|tap"},
		{"Dr. J. Smith, e.g. ４８２１", "dr|j|smith|,|e|g|4821"},
		{"东京 в Москве", "东|京|в|москв"},
	} {
		var stems []string
		for _, token := range Tokens(tt.text) {
			stems = append(stems, token.Stem())
		}
		if got := strings.Join(stems, "|"); got != tt.stems {
			t.Errorf("%q: got %q, want %q", tt.text, got, tt.stems)
		}
	}
}

func TestTokensPointIntoTheOriginalText(t *testing.T) {
	text := "Zoë’s ｆｅｅ — fünf: €５,99 on March 3rd"
	var parts []string
	for _, token := range Tokens(text) {
		parts = append(parts, text[token.Start:token.End])
	}
	if got, want := strings.Join(parts, "|"), "Zoë|’s|ｆｅｅ|—|fünf|:|€５,99|on|March 3rd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
