package scenarios

import (
	"fmt"
	"maps"
	"slices"

	"goldset/casefile"
)

// Noun returns "scenario".
func (s *Scenario) Noun() string { return "scenario" }

// Conversation returns the turns for a person to read, each with its step, user,
// session and planted values in place of a role. A scenario is all history, so input is "".
func (s *Scenario) Conversation() (history []casefile.Turn, input string) {
	for i, turn := range s.Turns {
		role := fmt.Sprintf("step %d: user %s, session %s", i+1, turn.UserID, turn.SessionID)
		for _, field := range slices.Sorted(maps.Keys(turn.Plants)) {
			role += fmt.Sprintf(", plants %s = %s", field, turn.Plants[field])
		}
		history = append(history, casefile.Turn{Role: role, Content: turn.Say})
	}
	return history, ""
}

// Clauses returns each assertion as a line of text.
func (s *Scenario) Clauses() (lines []string) {
	for _, a := range s.Assertions {
		lines = append(lines, a.String())
	}
	return lines
}

// Marshal is [Marshal] as a method.
func (s *Scenario) Marshal() []byte { return Marshal(s) }
