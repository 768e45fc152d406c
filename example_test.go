package goldset_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"goldset"
	"goldset/casefile"
	"goldset/scenarios"
)

// A whole run on the sample log, from ingesting it to judging an answer.
func Example() {
	ctx := context.Background()
	set, remove := newExampleSet()
	defer remove()

	ingested := must(set.Ingest(ctx, []string{"examples/support-bot.jsonl"}, goldset.LogOptions{}))
	must(set.Cluster(ctx, goldset.ClusterOptions{}))
	selection := must(set.Select(ctx, goldset.SelectOptions{Budget: 20}))
	fmt.Println(ingested.Added, "records gave", len(selection.Cases), "candidates")

	// The logged answer is only a suggestion. Someone must say what a good one holds.
	escalated := selection.Cases[slices.IndexFunc(selection.Cases, func(c casefile.Case) bool {
		return slices.Contains(c.Source.Reasons, "escalated")
	})]
	fmt.Println("escalated:", escalated.Input)
	must(set.Confirm(goldset.Confirmation{
		IDs: []string{escalated.ID},
		Add: []casefile.Assertion{{Kind: casefile.MustMention, Value: "unplug"}},
	}))

	exported := must(set.Export(io.Discard, goldset.ExportOptions{Format: goldset.FormatPromptfoo}))
	fmt.Println("golden cases exported:", exported.Cases)

	results := fmt.Sprintf(`{"id": %q, "output": %q}`, escalated.ID, escalated.Suggestion)
	_, err := set.Check(must(goldset.ReadResults("results", strings.NewReader(results))), goldset.CheckOptions{})
	fmt.Println("the logged answer fails:", errors.Is(err, goldset.ErrCheckFailed))
	// Output:
	// 301 records gave 20 candidates
	// escalated: the kettle started smoking and scorched my worktop
	// golden cases exported: 1
	// the logged answer fails: true
}

// A claim holds in any wording, and fails for another value.
func ExampleSet_Run() {
	set, remove := newExampleSet()
	defer remove()

	item := must(set.Add(casefile.Case{Input: "how long does a refund take?"}))
	claim := must(casefile.NewAssertion(casefile.MustClaim, "5 business days"))
	must(set.Confirm(goldset.Confirmation{IDs: []string{item.ID}, Add: []casefile.Assertion{claim}}))

	for _, answer := range []string{"Allow five business days.", "Allow 15 business days."} {
		bot := func(context.Context, goldset.Request) (casefile.Result, error) {
			return casefile.Result{Output: answer}, nil
		}
		_, err := set.Run(context.Background(), goldset.RunOptions{System: bot})
		fmt.Println(answer, "passes:", err == nil)
	}
	// Output:
	// Allow five business days. passes: true
	// Allow 15 business days. passes: false
}

// Nothing exports until it has a contract and a signature.
func ExampleSet_Export() {
	set, remove := newExampleSet()
	defer remove()

	item := must(set.Add(casefile.Case{Input: "how do I cancel my subscription?"}))
	_, err := set.Export(io.Discard, goldset.ExportOptions{})
	fmt.Println(errors.Is(err, goldset.ErrNothingGolden))

	_, err = set.Confirm(goldset.Confirmation{IDs: []string{item.ID}})
	fmt.Println(errors.Is(err, goldset.ErrNoContract))

	contract := []casefile.Assertion{{Kind: casefile.MustMention, Value: "cancellation date"}}
	must(set.Confirm(goldset.Confirmation{IDs: []string{item.ID}, Add: contract}))
	fmt.Println(must(set.Export(io.Discard, goldset.ExportOptions{})).Golden)
	// Output:
	// true
	// true
	// true
}

func ExampleSet_Scenarios() {
	set, remove := newExampleSet()
	defer remove()

	plan := scenarios.Fact{User: "u1", Field: "plan", Value: "Basic"}
	ids := must(set.AddScenarios(scenarios.Freshness(plan, "Premium")))
	must(set.Confirm(goldset.Confirmation{IDs: ids}))

	suite := must(set.Scenarios(goldset.ScenarioOptions{Golden: true}))
	answers := scenarios.Transcript{"freshness-plan": {3: "You moved from Basic to Premium."}}
	report := must(suite.Check(context.Background(), answers, nil))
	fmt.Println("passed:", report.Passed, "golden:", report.Golden)
	// Output: passed: true golden: true
}

func ExampleRedact() {
	line := `{"input": "I am mira@example.org, and card 4111 1111 1111 1111 was declined"}`
	must(goldset.Redact(os.Stdout, strings.NewReader(line), goldset.RedactOptions{}))
	// Output: {"input":"I am [EMAIL_1], and card [CARD_1] was declined"}
}

// newExampleSet makes a set in a temporary folder, with a key and a git identity of its
// own. A real program calls goldset.Open(".", goldset.Options{}), and signs as its user.
func newExampleSet() (set *goldset.Set, remove func()) {
	dir := must(os.MkdirTemp("", "goldset-example-"))
	key := filepath.Join(dir, "key")
	must(exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key).Output())
	set, _, err := goldset.Init(filepath.Join(dir, "shop"), "support-bot", goldset.Options{Key: key, Env: []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Example", "GIT_AUTHOR_EMAIL=example@example.org",
		"GIT_COMMITTER_NAME=Example", "GIT_COMMITTER_EMAIL=example@example.org",
	}})
	return must(set, err), func() { _ = os.RemoveAll(dir) }
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
