package contract

import (
	"flag"
	"math/rand/v2"
	"testing"

	"goldset/casefile"
	"goldset/internal/testkit/publicdata"
)

var fit = flag.Bool("fit", false, "search for better points, and print them")

// halves splits EVOUNA (Wang et al. 2023). The points are fitted on the first half alone.
func halves(t *testing.T) (fitted, setAside []publicdata.Question) {
	all := publicdata.Rows[publicdata.Question](t, "answers.jsonl")
	return all[:len(all)/2], all[len(all)/2:]
}

func TestSuggestionsJudgeUnseenAnswers(t *testing.T) {
	fitted, setAside := halves(t)
	got := agreement(setAside, 4)
	t.Logf("agreement: %.3f on the first half, %.3f on the half set aside", agreement(fitted, 4), got)
	if got < 0.80 {
		t.Error("want at least 0.80 on the half set aside")
	}
}

func TestSuggestionsJudgeUnseenAnswersOfProducts(t *testing.T) {
	got := agreement(publicdata.Products(t), 8)
	t.Logf("agreement: %.3f", got)
	if got < 0.62 {
		t.Error("want at least 0.62")
	}
}

// TestFitPoints moves one trait's points at a time, and keeps each step that gains clearly.
func TestFitPoints(t *testing.T) {
	if !*fit {
		t.Skip("pass -fit")
	}
	const deals, clearGain = 8, 0.001
	fitted, _ := halves(t)
	best := agreement(fitted, deals)
	for trait := range points {
		for _, step := range []int{2, -2} {
			points[trait] += step
			got := agreement(fitted, deals)
			if got < best+clearGain {
				points[trait] -= step
				continue
			}
			best = got
			t.Logf("%.3f with %v", best, points)
		}
	}
}

// agreement gives each question two good answers and a bad one, several times over.
// It returns how often the first suggestion then judges the other answers as people did.
func agreement(questions []publicdata.Question, deals int) float64 {
	random := rand.New(rand.NewPCG(1, 1))
	agreed, judged := 0, 0
	for range deals {
		for _, question := range questions {
			c, unseen := deal(question, random)
			if len(c.Examples) < 3 {
				continue
			}
			offers := Suggest(c, Evidence{})
			c.Assertions = offers[:min(1, len(offers))]
			for _, answer := range unseen {
				judged++
				if passes(c, answer.Result) == answer.Good {
					agreed++
				}
			}
		}
	}
	return float64(agreed) / float64(judged)
}

func deal(question publicdata.Question, random *rand.Rand) (c *casefile.Case, unseen []casefile.Example) {
	c = &casefile.Case{Input: question.Input}
	wanted := map[bool]int{true: 2, false: 1}
	for _, i := range random.Perm(len(question.Answers)) {
		answer := question.Answers[i]
		example := casefile.Example{Good: answer.Right, Result: casefile.Result{Output: answer.Output}}
		if wanted[example.Good] == 0 {
			unseen = append(unseen, example)
			continue
		}
		wanted[example.Good]--
		c.Examples = append(c.Examples, example)
	}
	return c, unseen
}
