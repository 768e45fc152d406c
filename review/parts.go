package review

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/review/deck"
)

// PartKind says how a part of a card is to be shown.
type PartKind string

// The kinds of part.
const (
	UserPart  PartKind = "user"  // an earlier message of the user's
	ReplyPart PartKind = "reply" // an earlier message of the system's
	InputPart PartKind = "input" // the message that the case is about
	CallPart  PartKind = "call"  // a tool call, in the form of a tool_called clause
	DataPart  PartKind = "data"  // a result, a document or the vars
	NotePart  PartKind = "note"  // the team's own note and tags
	FoldPart  PartKind = "fold"  // other parts, hidden until the person opens them
)

// Part is a piece of a card's text, or a fold of such pieces.
type Part struct {
	Kind  PartKind `json:"kind"`
	Title string   `json:"title"`
	Text  string   `json:"text,omitempty"`
	Key   string   `json:"key,omitempty"`   // names a fold for [Session.LeaveOut]
	Parts []Part   `json:"parts,omitempty"` // of a fold
	// Expect is the assertion that requires a call which an answer made.
	Expect *Clause `json:"expect,omitempty"`

	remove func(*casefile.Case) // takes a fold's text out of a case
}

const (
	recentTurns = 2   // stay open above the input
	maxUnfolded = 200 // bytes; a shorter part is not worth a fold
)

// partsOf lays out all that a case gives the system.
func partsOf(c *casefile.Case) []Part {
	var parts []Part
	if len(c.Vars) > 0 {
		vars := []Part{{Kind: DataPart, Title: "Vars", Text: deck.Text(c.Vars)}}
		parts = foldIfLong("vars", "Vars", vars, func(c *casefile.Case) { c.Vars = nil })
	}
	parts = slices.Concat(parts, historyParts(c.History), contextParts(c.Context))
	parts = append(parts, Part{Kind: InputPart, Title: "Input", Text: c.Input})
	parts = append(parts, toolResultParts(c.ToolResults)...)
	if c.Note != "" {
		parts = append(parts, Part{Kind: NotePart, Title: "Note", Text: c.Note})
	}
	if len(c.Tags) > 0 {
		parts = append(parts, Part{Kind: NotePart, Title: "Tags", Text: strings.Join(c.Tags, ", ")})
	}
	return parts
}

func historyParts(history []casefile.Turn) []Part {
	cut := max(0, len(history)-recentTurns)
	calls := 0
	for _, turn := range history[:cut] {
		calls += len(turn.ToolCalls)
	}
	title := display.Count(cut, "earlier turn")
	if calls > 0 {
		title += " with " + display.Count(calls, "tool call")
	}
	remove := func(c *casefile.Case) { c.History = c.History[cut:] }
	earlier := foldIfLong("history", title, turnParts(history, 0, cut), remove)
	return append(earlier, turnParts(history, cut, len(history))...)
}

// turnParts lays out the turns from one index up to another.
func turnParts(history []casefile.Turn, from, to int) (parts []Part) {
	for t := from; t < to; t++ {
		turn := history[t]
		for n, call := range turn.ToolCalls {
			parts = append(parts, Part{Kind: CallPart, Title: "The assistant called", Text: call.String()})
			if len(call.Result) > 0 {
				result := resultPart(call.Name, call.Result)
				remove := func(c *casefile.Case) { c.History[t].ToolCalls[n].Result = nil }
				parts = append(parts, foldIfLong(fmt.Sprintf("history.%d.%d", t, n), result.Title, []Part{result}, remove)...)
			}
		}
		if turn.Content != "" || len(turn.ToolCalls) == 0 {
			parts = append(parts, Part{Kind: speakerOf(turn), Title: turn.Role, Text: turn.Content})
		}
	}
	return parts
}

func speakerOf(turn casefile.Turn) PartKind {
	if turn.Role == "user" {
		return UserPart
	}
	return ReplyPart
}

func contextParts(context []casefile.Document) []Part {
	var documents []Part
	for i, document := range context {
		title := "Document " + cmp.Or(document.ID, fmt.Sprint(i+1))
		documents = append(documents, Part{Kind: DataPart, Title: title, Text: document.Text})
	}
	title := display.Count(len(context), "retrieved document")
	return foldIfLong("context", title, documents, func(c *casefile.Case) { c.Context = nil })
}

func toolResultParts(calls []casefile.ToolCall) []Part {
	var results []Part
	for _, call := range calls {
		results = append(results, resultPart(call.String(), call.Result))
	}
	title := display.Count(len(calls), "tool result") + " of this turn"
	return foldIfLong("tool_results", title, results, func(c *casefile.Case) { c.ToolResults = nil })
}

func resultPart(call string, result json.RawMessage) Part {
	return Part{Kind: DataPart, Title: "Result of " + call, Text: cmp.Or(deck.Text(result), `""`)}
}

func foldIfLong(key, title string, parts []Part, remove func(*casefile.Case)) []Part {
	size := 0
	for _, part := range flatten(parts) {
		size += len(part.Title) + len(part.Text)
	}
	if size <= maxUnfolded {
		return parts
	}
	return []Part{{Kind: FoldPart, Key: key, Title: title, Parts: parts, remove: remove}}
}

// flatten returns parts and all that their folds hold, in the order in which they are shown.
func flatten(parts []Part) (all []Part) {
	for _, part := range parts {
		all = append(append(all, part), flatten(part.Parts)...)
	}
	return all
}

// LeaveOut takes folds out of a card's case, by their keys. A replay of the case will lack them too.
func (s *Session) LeaveOut(ref Ref, keys []string) (*Card, error) {
	return s.editOne(ref, func(_ *entry, c *casefile.Case) error {
		folds := slices.DeleteFunc(flatten(partsOf(c)), func(p Part) bool { return p.Key == "" })
		for _, key := range keys {
			if !slices.ContainsFunc(folds, func(p Part) bool { return p.Key == key }) {
				return fmt.Errorf("the card has no folded part %q", key)
			}
		}
		// Backwards, so that the turns keep their places until the earlier ones go.
		for _, fold := range slices.Backward(folds) {
			if slices.Contains(keys, fold.Key) {
				fold.remove(c)
			}
		}
		return nil
	})
}
