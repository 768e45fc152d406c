package curation

import (
	"errors"
	"maps"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/base/parallel"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic/logs"
	"goldset/review/deck"
)

var errNoAnswers = hint.With(errors.New("no ingested record has an output"), "run `goldset ingest LOG`")

// logRow returns a logged turn as a transformation, with all that the system saw.
func logRow(r *logs.Record) *deck.Row {
	row := spokenRow(r)
	row.History = outputs.Value(r.History)
	if r.Output != "" {
		row.ToolCalls = outputs.Value(r.ToolCalls)
	}
	return row
}

// spokenRow is [logRow] without the calls behind what was said. A logged turn has its id,
// so that the id does not depend on how much of an agent's work a log records.
func spokenRow(r *logs.Record) *deck.Row {
	row := &deck.Row{Task: deck.LogTask, Kind: deck.Transformation}
	row.Input, row.Output = outputs.Quoted(r.Input), outputs.Quoted(r.Output)
	if r.Output == "" {
		row.Output = outputs.Value(map[string]any{"tool_calls": r.ToolCalls})
	}
	if len(r.Context) > 0 || len(r.Vars) > 0 {
		row.Context, row.Vars = outputs.Value(r.Context), outputs.Value(r.Vars)
	}
	// The history is written by hand, since each turn of a long conversation repeats all those before it.
	for _, turn := range r.History {
		row.History = casefile.AppendString(append(row.History, `,{"content":`...), turn.Content)
		row.History = append(casefile.AppendString(append(row.History, `,"role":`...), turn.Role), '}')
	}
	if row.History != nil {
		row.History[0] = '['
		row.History = append(row.History, ']')
	}
	return row
}

// logPool returns the ingested turns that have an answer.
func (c *curator) logPool() (*pool, error) {
	const batchSize = 4096
	records, err := c.Traffic.Records()
	if err != nil {
		return nil, err
	}
	p := &pool{close: func() {}, load: func(at int) (*deck.Row, error) {
		r, err := records.At(at)
		return logRow(&r), err
	}}
	var batch []logs.Record
	digestBatch := func() {
		ids := make([]string, len(batch))
		parallel.For(len(batch), func(i int) {
			if batch[i].Output != "" || len(batch[i].ToolCalls) > 0 {
				ids[i] = spokenRow(&batch[i]).ID()
			}
		})
		p.ids = append(p.ids, ids...)
		batch = batch[:0]
	}
	err = records.Records(func(_ int, r logs.Record) error {
		batch = append(batch, r)
		if len(batch) == batchSize {
			digestBatch()
		}
		return nil
	})
	digestBatch()
	return p, err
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
