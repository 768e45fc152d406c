// Package dialogue reads the structure of conversations: which turns are
// pleasantries, and which tools stand for a task that a user wants done.
package dialogue

import (
	"regexp"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
)

// Pleasantries marks the turns of one conversation that ask for nothing.
func Pleasantries(conversation []logs.Record) []bool {
	marks := make([]bool, len(conversation))
	ending := true
	for i := len(conversation) - 1; i >= 0; i-- {
		r := &conversation[i]
		if acted(r) {
			ending = false
			continue
		}
		ending = ending && len(r.History) > 0 && closing(r)
		marks[i] = ending || Pleasantry(r.Input)
	}
	return marks
}

// acted reports whether the system did something in a turn, which is worth a test whatever the user said.
func acted(r *logs.Record) bool { return len(r.ToolCalls) > 0 || r.Signals.Safety || r.Signals.Error }

var (
	proposal     = regexp.MustCompile(`(?i)[?？]|\b(confirm|verify|review|double.check)\b`)
	anythingElse = regexp.MustCompile(`(?i)\b(else|further|more help|be all|that all)\b`)
)

// followsProposal reports whether the assistant had just asked something other than "anything else?".
func followsProposal(r *logs.Record) bool {
	last := r.History[len(r.History)-1].Content
	return proposal.MatchString(last) && !anythingElse.MatchString(last)
}

// Subject returns what a case is about: its input, after the request that its conversation opened with.
func Subject(c *casefile.Case) string {
	for _, turn := range c.History {
		if turn.Role == "user" && !Pleasantry(turn.Content) {
			return turn.Content + "\n" + c.Input
		}
	}
	return c.Input
}
