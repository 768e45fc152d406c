package goldset_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"goldset"
	"goldset/casefile"
	"goldset/review"
)

// A front end shows each card, passes on what the person decides, and signs once.
func ExampleSet_Review() {
	set, remove := newExampleSet()
	defer remove()
	item := must(set.Add(casefile.Case{Input: "how do I cancel my subscription?"}))

	session := must(set.Review())
	card := must(session.Card(item.ID))
	card = must(session.Edit(card.Ref, []review.Clause{{Kind: casefile.MustNotClaim, Value: "refund completed"}}))
	fmt.Println(card.Trial.Warnings[0])

	claim := review.Clause{Kind: casefile.MustClaim, Value: "the subscription is cancelled"}
	card = must(session.Edit(card.Ref, append(card.Assertions, claim)))
	must(session.Decide(card.Ref, review.Accepted))

	batch := must(session.Batch())
	result := must(session.Sign(batch.Token))
	fmt.Println("confirmed:", len(result.Confirmed.IDs))
	// Output:
	// Too loose: an empty answer passes; add something that a good answer must say or do.
	// confirmed: 1
}

// A verdict on one version measures the next.
func ExampleSet_CurateMany() {
	set, remove := newExampleSet()
	defer remove()
	reviews, review := filepath.Join(set.Dir(), "reviews"), []byte("tasks: [filter]\ncuration_sample_size: 30\n")
	err := errors.Join(os.Mkdir(reviews, 0o755), os.WriteFile(filepath.Join(reviews, "spam.yaml"), review, 0o644))
	if err != nil {
		panic(err)
	}
	record := func(version, label string) {
		rows := fmt.Sprintf(`{"task": "filter", "kind": "keep_drop", "input": "WIN A PRIZE", "output": %q}`, label)
		must(set.AddOutputs(goldset.Recording{Version: version, Files: []string{"-"}, Stdin: strings.NewReader(rows)}))
	}

	record("v1", "keep")
	card := must(set.CurationDeck("spam", "")).Claims[0]
	must(set.CurateMany("spam", []goldset.Curated{card.Mark(false, "an advert")}))

	record("v2", "drop")
	for _, t := range must(set.DeckReport("spam")).Tasks {
		fmt.Println(t.Version, "has", t.Correct, "of", t.Judged, "right")
	}
	// Output:
	// v1 has 0 of 1 right
	// v2 has 1 of 1 right
}
