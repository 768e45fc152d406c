package curation

import (
	"errors"
	"maps"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/outputs/cardid"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic/logs"
	"goldset/review/deck"
)

var errNoAnswers = hint.With(errors.New("no ingested record has an output"), "run `goldset ingest LOG`")

// questionOf returns what a logged turn asks after its history. A turn that said nothing is judged by its calls.
func questionOf(r *logs.Record) cardid.Question {
	q := cardid.Question{Input: outputs.Quoted(r.Input), Output: outputs.Quoted(r.Output)}
	if r.Output == "" {
		q.Output = outputs.Value(map[string]any{"tool_calls": r.ToolCalls})
	}
	if len(r.Context) > 0 || len(r.Vars) > 0 {
		q.Context, q.Vars = outputs.Value(r.Context), outputs.Value(r.Vars)
	}
	return q
}

// logRow returns a logged turn as a transformation, with all that the system saw.
func logRow(r *logs.Record) *deck.Row {
	q := questionOf(r)
	row := &deck.Row{
		Task: deck.LogTask, Kind: deck.Transformation, History: outputs.Value(r.History),
		Input: q.Input, Context: q.Context, Vars: q.Vars, Output: q.Output,
	}
	if r.Output != "" {
		row.ToolCalls = outputs.Value(r.ToolCalls)
	}
	return row
}

// logPool returns the ingested turns that have an answer.
func (c *curator) logPool() (*pool, error) {
	records, err := c.Traffic.Records()
	if err != nil {
		return nil, err
	}
	p := &pool{ids: make([]string, records.Len()), close: func() {}}
	p.load = func(at int) (*deck.Row, error) {
		r, err := records.At(at)
		return logRow(&r), err
	}
	conversation := cardid.Conversation{Kind: string(deck.Transformation)}
	return p, records.Records(func(at int, r logs.Record) error {
		if r.Output != "" || len(r.ToolCalls) > 0 {
			p.ids[at] = conversation.Of(r.History, questionOf(&r))
		}
		return nil
	})
}

// logOutputs returns each distinct turn once: those in the cache, and those with a verdict.
// A clone without the logs so finds the same ones judged, and takes their total from the verdicts.
func (c *curator) logOutputs(truth *verdicts.Truth) (logged []outputs.Output, total int, err error) {
	p, err := c.logPool()
	if err != nil {
		return nil, 0, err
	}
	distinct := make(map[string]bool, len(p.ids))
	for _, id := range p.ids {
		distinct[id] = true
	}
	delete(distinct, "")
	if len(distinct) == 0 {
		total = truth.Logged
	}
	for id, card := range truth.Cards {
		if card.InLog {
			distinct[id] = true
		}
	}
	for _, id := range slices.Sorted(maps.Keys(distinct)) {
		logged = append(logged, outputs.Output{ID: id, Task: deck.LogTask, Claimed: deck.Good})
	}
	return logged, max(total, len(logged)), nil
}
