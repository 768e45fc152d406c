package scenarios

import (
	"context"
	"fmt"
)

// Request is one turn as an agent gets it. It never shows what the turn plants.
type Request struct {
	ScenarioID string `json:"scenario_id"`
	Step       int    `json:"step"`
	SessionID  string `json:"session_id"`
	UserID     string `json:"user_id"`
	Say        string `json:"say"`
}

// Agent is the system under test. Give each scenario one with an empty memory.
type Agent func(context.Context, Request) (answer string, err error)

// Play puts each turn to the agent. After an error it returns the answers so far.
func (s *Scenario) Play(ctx context.Context, agent Agent) (Answers, error) {
	answers := Answers{}
	for i, t := range s.Turns {
		answer, err := agent(ctx,
			Request{ScenarioID: s.ID, Step: i + 1, SessionID: t.SessionID, UserID: t.UserID, Say: t.Say})
		if err != nil {
			return answers, fmt.Errorf("scenario %s, step %d: %w", s.ID, i+1, err)
		}
		answers[i+1] = answer
	}
	return answers, nil
}
