package meaning

import (
	"context"
	"os"
	"testing"

	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
	"goldset/internal/testkit/publicdata"
)

// graded is an answer that people have judged against some claims, any of which will do.
type graded struct {
	queries []Query
	right   bool
}

func readGraded(t *testing.T, name string) []graded {
	t.Helper()
	return gradedOf(publicdata.Rows[publicdata.Question](t, name))
}

func gradedOf(rows []publicdata.Question) (all []graded) {
	for _, row := range rows {
		for _, answer := range row.Answers {
			g := graded{right: answer.Right}
			for _, claim := range row.Claim {
				g.queries = append(g.queries, Query{Claim: claim, Answer: answer.Output, Question: row.Input})
			}
			all = append(all, g)
		}
	}
	return all
}

// agreement judges as must_claim does. entails may be nil.
func agreement(t *testing.T, all []graded, entails Entailment) (agreed, wrongPassed float64) {
	t.Helper()
	passed := make([]bool, len(all))
	var open []Query
	var owners []int
	for i, g := range all {
		for _, q := range g.queries {
			passed[i] = passed[i] || Find(q.Claim, q.Answer, q.Question).Asserted
		}
		for _, q := range g.queries {
			if !passed[i] && entails != nil {
				open, owners = append(open, q), append(owners, i)
			}
		}
	}
	findings, err := Infer(t.Context(), entails, open)
	if err != nil {
		t.Fatal(err)
	}
	for i, found := range findings {
		passed[owners[i]] = passed[owners[i]] || found.Asserted
	}
	count := map[[2]bool]float64{}
	for i, g := range all {
		count[[2]bool{g.right, passed[i]}]++
	}
	share := func(right, passed bool) float64 {
		return count[[2]bool{right, passed}] / (count[[2]bool{right, true}] + count[[2]bool{right, false}])
	}
	agreed = (count[[2]bool{true, true}] + count[[2]bool{false, false}]) / float64(len(all))
	t.Logf("agrees on %.3f of %d; fails %.3f of right answers, and passes %.3f of wrong ones",
		agreed, len(all), share(true, false), share(false, true))
	return agreed, share(false, true)
}

func testAgreement(t *testing.T, entails Entailment, least map[string]float64, onProducts float64) {
	t.Run("products", func(t *testing.T) {
		if agreed, _ := agreement(t, gradedOf(publicdata.Products(t)), entails); agreed < onProducts {
			t.Errorf("want agreement of %.2f", onProducts)
		}
	})
	for name, want := range least {
		t.Run(name, func(t *testing.T) {
			if agreed, wrongPassed := agreement(t, readGraded(t, name), entails); agreed < want || wrongPassed > 0.07 {
				t.Errorf("want agreement of %.2f, with at most 7%% of wrong answers passed", want)
			}
		})
	}
}

func TestAgreementOfTheMatcher(t *testing.T) {
	testAgreement(t, nil, map[string]float64{"answers.jsonl": 0.89, "values.jsonl": 0.98, "claims.jsonl": 0.78}, 0.72)
}

func TestAgreementWithTheRealModel(t *testing.T) {
	if os.Getenv("GOLDSET_NLI") == "" {
		t.Skip("run `goldset models pull nli` and set GOLDSET_NLI=1")
	}
	dir, err := hub.Cached(hub.DefaultNLI)
	if err != nil {
		t.Fatal(err)
	}
	model, err := bert.OpenEntailer(dir, bert.Int8)
	if err != nil {
		t.Fatal(err)
	}
	entails := EntailmentOf(func(ctx context.Context, pairs []bert.Pair) (probabilities []float32, _ error) {
		inferences, err := model.Entail(ctx, pairs)
		for _, inference := range inferences {
			probabilities = append(probabilities, inference.Entailment)
		}
		return probabilities, err
	})
	testAgreement(t, entails, map[string]float64{"answers.jsonl": 0.91, "values.jsonl": 0.98, "claims.jsonl": 0.92}, 0.83)
}
