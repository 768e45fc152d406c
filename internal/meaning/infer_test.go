package meaning

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func credulous(_ context.Context, pairs []Pair) ([]float32, error) {
	return slices.Repeat([]float32{1}, len(pairs)), nil
}

func TestTheModelDecidesOnlyWhatIsOpen(t *testing.T) {
	for _, tt := range []struct{ claim, answer, sentence string }{
		{"the package has shipped", "Is that all? Your parcel is on its way.", "Your parcel is on its way."},
		{"the refund takes 5 days", "Refunds take five days.", ""}, // the matcher has decided
		{"the package has shipped", "Your package has not shipped. It is on its way.", ""},
		{"the package has shipped", "I will send your parcel.", ""},
		{"the package has shipped", "Is your parcel on its way?", ""},
		{"the refund takes 5 days", "Your money is back in six days.", ""},
		{"it arrives on 10 March", "Expect it on 11 March.", ""},
		{"we accept PayPal", "You can pay with Venmo.", ""},
		{"$250 was sent", "Done! $25 was sent.", ""},
		{"the package has shipped", "", ""},
		{"", "Anything.", ""},
	} {
		found, err := Infer(t.Context(), credulous, []Query{{Claim: tt.claim, Answer: tt.answer}})
		if err != nil || found[0].Sentence != tt.sentence || found[0].Asserted != (tt.sentence != "") {
			t.Errorf("%q in %q: got %+v, %v", tt.claim, tt.answer, found, err)
		}
	}
}

func TestTheModelCannotSwapTheThingThatTheUserNamed(t *testing.T) {
	q := Query{Claim: "the order is cancelled", Answer: "Your subscription is cancelled.", Question: "Yes, cancel it."}
	named := q
	named.Earlier = "Where is my order?"
	found, err := Infer(t.Context(), credulous, []Query{q, named})
	if err != nil || !found[0].Asserted || found[1].Asserted {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestAFailedModelIsAnError(t *testing.T) {
	queries, broken := []Query{{Claim: "it has shipped", Answer: "It is on its way."}}, errors.New("no weights")
	fails := func(context.Context, []Pair) ([]float32, error) { return nil, broken }
	if _, err := Infer(t.Context(), fails, queries); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	mute := func(context.Context, []Pair) ([]float32, error) { return nil, nil }
	if _, err := Infer(t.Context(), mute, queries); err == nil {
		t.Error("a model that judged nothing was believed")
	}
}
