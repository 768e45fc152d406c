package contract_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/suite/contract"
)

// TestSuggestionsJudgeUnseenAnswers gives each question of EVOUNA (Wang et al. 2023) two good
// answers and a bad one. The first suggestion then judges the others, as people did.
func TestSuggestionsJudgeUnseenAnswers(t *testing.T) {
	if os.Getenv("GOLDSET_DATA") == "" {
		t.Skip("GOLDSET_DATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(os.Getenv("GOLDSET_DATA"), "answers.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	var agreed, judged [2]int // the ranking was worked out on the first half alone
	rows := slices.Collect(bytes.Lines(data))
	for i, line := range rows {
		half := 2 * i / len(rows)
		for range 2 {
			c, unseen := deal(gjson.ParseBytes(line), random)
			offers := contract.Suggest(c, contract.Evidence{})
			c.Assertions = offers[:min(1, len(offers))]
			for _, answer := range unseen {
				judged[half]++
				if passed := len(c.Judge(answer.Result)) == 0; passed == answer.Good {
					agreed[half]++
				}
			}
		}
	}
	share := func(half int) float64 { return float64(agreed[half]) / float64(judged[half]) }
	t.Logf("agreement: %.3f on the first half, %.3f on the half set aside", share(0), share(1))
	if share(1) < 0.78 {
		t.Error("want at least 0.78 on the half set aside")
	}
}

// deal returns a case with its three examples, and the other answers; or none if the row has too few.
func deal(row gjson.Result, random *rand.Rand) (c *casefile.Case, unseen []casefile.Example) {
	c = &casefile.Case{Input: row.Get("input").Str}
	answers := row.Get("answers").Array()
	random.Shuffle(len(answers), func(i, j int) { answers[i], answers[j] = answers[j], answers[i] })
	wanted := map[bool]int{true: 2, false: 1}
	for _, answer := range answers {
		example := casefile.Example{Good: answer.Get("right").Bool()}
		example.Output = answer.Get("output").Str
		if wanted[example.Good] == 0 {
			unseen = append(unseen, example)
			continue
		}
		wanted[example.Good]--
		c.Examples = append(c.Examples, example)
	}
	if len(c.Examples) < 3 {
		return &casefile.Case{}, nil
	}
	return c, unseen
}
