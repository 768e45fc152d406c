package review

import (
	"time"

	"goldset/casefile"
)

// GoldenCase is a golden case or scenario as a front end lists it.
type GoldenCase struct {
	ID          string          `json:"id"`
	Input       string          `json:"input"`
	History     []casefile.Turn `json:"history"`
	Assertions  []Clause        `json:"assertions"`
	Intent      string          `json:"intent"`
	Tier        casefile.Tier   `json:"trust_tier"`
	Role        casefile.Role   `json:"set_role"`
	ConfirmedBy string          `json:"confirmed_by"`
	ConfirmedAt time.Time       `json:"confirmed_at"`
}

// GoldenCases returns HEAD's golden cases, and only the ids of those in the locked holdout.
// The session has read them already, so this is quick in a set of any size.
func (s *Session) GoldenCases() (cases []GoldenCase, hidden []string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.branchesRead = time.Time{} // asks git now
	if err := s.follow(); err != nil {
		return nil, nil, err
	}
	cases = []GoldenCase{}
	for _, item := range s.head.Golden() {
		if s.holdout.Hides(item) {
			hidden = append(hidden, item.ID)
			continue
		}
		c := GoldenCase{ID: item.ID, Intent: item.Intent, Tier: item.Tier, Role: item.Role}
		c.History, c.Input = conversationOf(item)
		c.Assertions = contractOf(item)
		backing, _ := s.head.Trust.Backing(item) // a golden case has one
		c.ConfirmedBy = s.head.Trust.Chain.NameOf(backing.Receipt.Signer)
		c.ConfirmedAt, _ = time.Parse(time.RFC3339, backing.Receipt.Time)
		cases = append(cases, c)
	}
	return cases, hidden, nil
}
