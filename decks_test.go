package goldset_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"goldset"
)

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
