package meaning

import "testing"

func TestUngrounded(t *testing.T) {
	sources := []string{
		"where is order 5521?", "Items can be returned within 14 days. Refunds take two weeks. The fee is $4.50.",
		"amount", "1200.5", "cents", "4999", "2026-03-14T19:30:00Z", "HAT170",
		"See https://example.org/returns.", "9 parcels",
	}
	ids := []string{"kb-7", "2"}
	for answer, want := range map[string]string{
		"Order #5521 can be returned within fourteen days [kb-7].":    "",
		"Document 2 and kb-7 say so [2].":                             "",
		"You have two weeks, and it costs 4.5 dollars.":               "",
		"That is $1,200.50, or $49.99 a month.":                       "",
		"It arrives on March 14th, 2026 at 7:30 pm.":                  "",
		"It arrives on 14/03/2026, on flight hat170.":                 "",
		"Steps:\n1. Pack it\n2. Post it\n3. Wait a day or so":         "",
		"Step 3: one of us will call in a minute.":                    "",
		`It says "can be returned within 14 days".`:                   "",
		"It says “Items can be … within 14 days” [2].":                "",
		`Click "Returns" at [our site](https://example.org/returns).`: "",
		`{"status": "on its way", "order": 5521}`:                     "",

		"You have 30 days.":                  "30 days",
		"You have 7 days.":                   "7 days",
		"You have 2 days.":                   "2 days",
		"There are 7.":                       "7",
		"You have 9 days.":                   "9 days",
		"You have thirty days.":              "thirty days",
		"You have 14 weeks.":                 "14 weeks",
		"You have 140 days.":                 "140 days",
		"The fee is €4.50.":                  "€4.50",
		"Order 552 is packed.":               "552",
		"It arrives on March 15.":            "March 15",
		"It arrives on March 14, 2027.":      "March 14, 2027",
		"It arrives at 7:30 am.":             "7:30 am",
		"You have 14 days (kb-14).":          "kb-14",
		"You have 14 days [14].":             "[14]",
		"You have 14 days [returns-policy].": "[returns-policy]",
		"You are on HAT171.":                 "HAT171",

		"See https://example.org/refunds.":            "https://example.org/refunds",
		`It says "no questions asked" about 9 things`: `"no questions asked"`,
		`{"order": 5522}`:                             "5522",
	} {
		if got, _ := Ungrounded(answer, sources, ids); got != want {
			t.Errorf("%q: got %q, want %q", answer, got, want)
		}
	}
	if _, sentence := Ungrounded("Hello! You have 30 days. Bye.", sources, ids); sentence != "You have 30 days." {
		t.Errorf("the sentence is %q", sentence)
	}
}
