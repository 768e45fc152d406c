package vectors

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"goldset/casefile"
	"goldset/internal/testkit/property"
)

func TestDuplicates(t *testing.T) {
	long := "I would like you to turn on the weekly summary for the whole of my team"
	template := strings.Repeat("You are a careful assistant for a shop. ", 30)
	for _, tc := range []struct {
		a, b string
		same bool
	}{
		{"cancel my order", "Cancel  my order!!", true},
		{"cancel my order", "hi, please cancel my order. thanks", true},
		{"cancel my order", "cancle my order", true},
		{"refund", "refnud", true},
		{"where is order 48211", "where is order #A90017?", true},
		{"café ｍｅｎｕ", "cafe\u0301 menu", true},
		{"我想修改收货地址", "我想修改收货地址。", true},
		{long, long + " today", true},
		{"cancel my order", "don't cancel my order", false},
		{"lock my card", "unlock my card", false},
		{"what does error 7104 mean", "what does error 2250 mean", false},
		{"transfer 1000", "transfer 9000", false},
		{"refund order 48211, 1000 in all", "refund order 48211, 9000 in all", false},
		{"add 2 seats", "add 3 seats", false},
		{"what is 6+2", "what is 6/2", false},
		{"hi", "thanks", false},
		{"👍", "👎", false},
		{"我想修改收货地址", "我不想修改收货地址", false},
		{"move savings to checking", "move checking to savings", false},
		{long, strings.Replace(long, "would", "would not", 1), false},
		{long, strings.Replace(long, " on ", " off ", 1), false},
		{template + "where is my parcel", template + "where is my refund", false},
	} {
		if got := Duplicates([]string{tc.a, "something else", tc.b})[2] == 0; got != tc.same {
			t.Errorf("%.60q and %.60q: duplicates is %v", tc.a, tc.b, got)
		}
		if tc.same && !NewDigest(tc.a).Near(NewDigest(tc.b)) {
			t.Errorf("the sketches of %q and %q are far apart", tc.a, tc.b)
		}
	}
}

func TestDuplicatesMissNoPair(t *testing.T) {
	vocabulary := rapid.SampledFrom([]string{"order", "ordre", "cancel", "cancle", "my", "not"})
	property.Check(t, func(t *rapid.T) {
		stem := rapid.SliceOfN(vocabulary, 0, 15).Draw(t, "stem")
		texts := make([]string, 12)
		for i := range texts {
			from := rapid.IntRange(0, len(stem)).Draw(t, "from")
			to := min(len(stem), from+rapid.IntRange(0, 2).Draw(t, "cut"))
			texts[i] = strings.Join(slices.Concat(stem[:from], rapid.SliceOfN(vocabulary, 0, 2).Draw(t, "new"), stem[to:]), " ")
		}
		sets := Duplicates(texts)
		for i := range texts {
			for j := range i {
				if NewWording(texts[i]).Alike(NewWording(texts[j])) && sets[i] != sets[j] {
					t.Fatalf("%q and %q are in different sets", texts[i], texts[j])
				}
			}
		}
	})
}

func TestDuplicateCasesNeedTheSameHistory(t *testing.T) {
	after := func(question string) casefile.Case {
		return casefile.New("yes", []casefile.Turn{{Role: "assistant", Content: question}})
	}
	got := DuplicateCases([]casefile.Case{after("Cancel it?"), after("Renew it?"), after("cancel it"),
		casefile.New("yes", nil)})
	if want := []int{0, 1, 0, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDuplicateCasesNeedTheSameContextAndVars(t *testing.T) {
	got := DuplicateCases([]casefile.Case{
		{Input: "how long?", Context: []casefile.Document{{Text: "30 days"}}},
		{Input: "how long?", Context: []casefile.Document{{Text: "14 days"}}},
		{Input: "How long", Context: []casefile.Document{{Text: "30 days"}}},
		{Input: "how long?", Vars: []byte(`{"a":1,"plan":"pro"}`)},
		{Input: "how long?", Vars: []byte(`{"plan": "pro", "a": 1}`)},
	})
	if want := []int{0, 1, 0, 3, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func nearest(texts []string, query string) []Match {
	lexicon := Learn(texts)
	return NewIndex(lexicon.Vectors(texts)).Nearest(lexicon.Vectors([]string{query}), 2)[0]
}

func TestLexiconSeesThroughInflection(t *testing.T) {
	texts := []string{"reset my password", "cancel my subscription", "cancel the order", "where is my parcel"}
	if got := nearest(texts, "cancelling a subscription"); len(got) != 2 || got[0].Index != 1 || got[1].Index != 2 {
		t.Errorf("got %v", got)
	}
}
