package goldset_test

import (
	"fmt"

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
