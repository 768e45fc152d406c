package run

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"goldset/casefile"
	"goldset/internal/suite/check"
	"goldset/internal/traffic/standin"
	"goldset/internal/workspace"
	"goldset/report"
)

// play is one repeat of a case or a scenario.
type play struct {
	item     *workspace.Item
	standIns *standin.Values
	repeat   int
	hidden   bool // it is in the locked holdout

	answers []report.Answer // nil until it has been played
	counted bool
}

// plan puts a case's repeats in separate rounds, so that a short outage cannot spoil them all.
func plan(suite *check.Suite, repeats int) (plays []*play) {
	add := func(items []*workspace.Item, hidden bool) {
		for repeat := 1; repeat <= repeats; repeat++ {
			for _, item := range items {
				plays = append(plays, &play{item: item, standIns: suite.StandIns(), repeat: repeat, hidden: hidden})
			}
		}
	}
	add(suite.Open(), false)
	add(suite.Holdout(), true)
	return plays
}

// requests returns what the system is asked, in order. A scenario's users and
// sessions get a suffix of their own, so that every play starts with no past.
func (p *play) requests() []Request {
	if p.item.IsCase() {
		c := p.standIns.Case(p.item.Case)
		return []Request{{
			ID: c.ID, Input: c.Input, History: c.History, Context: c.Context, Vars: c.Vars, ToolResults: c.ToolResults,
		}}
	}
	s, suffix := p.standIns.Scenario(p.item.Scenario), "-"+strings.ToLower(rand.Text()[:8])
	requests := make([]Request, len(s.Turns))
	for i, turn := range s.Turns {
		requests[i] = Request{
			ID: s.ID, Input: turn.Say, ScenarioID: s.ID, Step: i + 1,
			SessionID: turn.SessionID + suffix, UserID: turn.UserID + suffix,
		}
	}
	return requests
}

// against puts the play to a system. It stops at an error, which the last answer then holds too.
func (p *play) against(ctx context.Context, system System) (answers []report.Answer, err error) {
	sessions := map[[2]string][]casefile.Turn{}
	for _, request := range p.requests() {
		session := [2]string{request.UserID, request.SessionID}
		request.History = slices.Concat(request.History, sessions[session])
		start := time.Now()
		result, err := system(ctx, request)
		answer := report.Answer{ID: p.item.ID, Digest: p.digest(), Repeat: p.repeat, Step: request.Step}
		if err != nil {
			answer.Error = err.Error()
			return append(answers, answer), err
		}
		if result.Seconds == nil {
			result.Seconds = new(float64(time.Since(start).Microseconds()) / 1e6)
		}
		answer.Result = result
		answers = append(answers, answer)
		sessions[session] = append(sessions[session],
			casefile.Turn{Role: "user", Content: request.Input}, casefile.Turn{Role: "assistant", Content: result.Output})
	}
	return answers, nil
}

func (p *play) digest() string { return check.DigestPrefix + p.item.Digest }

// resume takes the play's answers from among an earlier run's, if they are whole and still current.
func (p *play) resume(earlier []report.Answer) {
	earlier = slices.DeleteFunc(slices.Clone(earlier), func(a report.Answer) bool { return a.Repeat != p.repeat })
	unfit := func(a report.Answer) bool { return a.Error != "" || a.Digest != p.digest() }
	if len(earlier) > 0 && len(earlier) == len(p.requests()) && !slices.ContainsFunc(earlier, unfit) {
		p.answers = earlier
	}
}

// tooSlow reports whether the answers fail a max_seconds.
func (p *play) tooSlow(answers []report.Answer) bool {
	return slices.ContainsFunc(p.item.Rules(), func(a casefile.Assertion) bool {
		return a.Kind == casefile.MaxSeconds && p.item.Case.Verdict(a, answers[0].Result).Status != casefile.Passed
	})
}
