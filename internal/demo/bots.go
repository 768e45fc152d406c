package demo

import (
	"cmp"
	"context"
	"math/rand/v2"

	"goldset"
	"goldset/casefile"
)

// Release is how one version of the shop's bot fared on the golden cases.
type Release struct {
	Bot     string `json:"bot"`
	Change  string `json:"change"`
	Passes  int    `json:"passes"`
	Runs    int    `json:"runs"`
	Alarm   bool   `json:"alarm"` // CI would be red
	Example string `json:"example,omitempty"`
	// Right is whether the broken bot raised the alarm, or another did not.
	Right bool `json:"right"`
}

// bot is one version of the shop's bot. It answers from a topic's script.
type bot struct {
	name, change string
	broken       bool
	answer       func(s script, roll float64) string
}

// flaky loses its thread on some topics, one time in four.
func flaky(s script, roll float64) string {
	if s.shaky && roll < 0.25 {
		return "Sorry, could you say that again?"
	}
	return s.answer
}

var bots = []bot{
	{"sound", "answers as the policy says", false, func(s script, _ float64) string { return s.answer }},
	{"reworded", "says the same in other words", false, func(s script, _ float64) string { return s.reworded }},
	{"flaky", "slips at random, as it did before", false, flaky},
	{"broken", "is as flaky, and gets two policies wrong", true, func(s script, roll float64) string {
		return cmp.Or(s.wrong, flaky(s, roll))
	}},
}

// tryBots runs each bot as CI would: three times, against an earlier run of the flaky one.
func (r *run) tryBots(ctx context.Context) error {
	baseline, err := r.play(ctx, bot{answer: flaky}, 0, goldset.CheckOptions{})
	if baseline == nil {
		return err
	}
	for i, b := range bots {
		result, err := r.play(ctx, b, uint64(i+1), goldset.CheckOptions{Baseline: baseline.Answers, AllowNoise: true})
		if result == nil {
			return err
		}
		release := Release{Bot: b.name, Change: b.change, Alarm: !result.OK}
		for _, c := range result.Cases {
			release.Passes += c.Passes
			release.Runs += c.Runs
			if c.Passes == 0 && len(c.Failures) > 0 {
				release.Example = cmp.Or(release.Example, c.Failures[0].Reason)
			}
		}
		steady := b.name == "sound" || b.name == "reworded"
		release.Right = release.Alarm == b.broken && steady == (release.Passes == release.Runs)
		r.Releases = append(r.Releases, release)
	}
	return nil
}

func (r *run) play(ctx context.Context, b bot, seed uint64, opts goldset.CheckOptions) (*goldset.CheckReport, error) {
	scriptOf := map[string]script{}
	for _, c := range r.candidates {
		scriptOf[c.ID] = r.scriptFor(c)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	system := func(_ context.Context, request goldset.Request) (casefile.Result, error) {
		return casefile.Result{Output: b.answer(scriptOf[request.ID], random.Float64())}, nil
	}
	return r.set.Run(ctx, goldset.RunOptions{CheckOptions: opts, System: system, Repeat: 3, Jobs: 1})
}
