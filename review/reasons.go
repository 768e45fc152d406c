package review

import (
	"slices"

	"goldset/internal/mining/selection"
)

// Reason is why a card was picked.
type Reason struct {
	Name    string `json:"name"` // as in the case file
	Text    string `json:"text"`
	Failure bool   `json:"failure"`
}

// failedRun is the reason of a case that a run has failed.
const failedRun = "failed_run"

// knownReasons starts with the failures, worst first.
var knownReasons = []Reason{
	{failedRun, "failed in a run", true},
	{"safety", "flagged as unsafe", true},
	{"escalated", "escalated to a person", true},
	{"error", "ended in an error", true},
	{"thumbs_down", "got a thumbs down", true},
	{selection.HighCost, "unusually costly", false},
	{selection.Drift, "new kind of traffic", false},
	{selection.Tool, "calls a tool that no other case does", false},
	{selection.Medoid, "typical of its intent", false},
	{selection.Boundary, "between two intents", false},
	{selection.Diverse, "unlike the other cases", false},
}

func explain(names []string) []Reason {
	reasons := []Reason{}
	for _, known := range knownReasons {
		if slices.Contains(names, known.Name) {
			reasons = append(reasons, known)
		}
	}
	for _, name := range names {
		if !slices.ContainsFunc(reasons, func(r Reason) bool { return r.Name == name }) {
			reasons = append(reasons, Reason{Name: name, Text: name})
		}
	}
	return reasons
}

// severity orders cards by how badly they went. A worse failure has a higher bit.
func severity(names []string) (bits int) {
	for _, known := range knownReasons {
		bits <<= 1
		if known.Failure && slices.Contains(names, known.Name) {
			bits |= 1
		}
	}
	return bits
}
