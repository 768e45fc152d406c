package deck

import (
	"errors"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/base/parallel"
	"goldset/internal/traffic/logs"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// logRow returns a logged exchange as a transformation, if it has an answer.
func logRow(r *logs.Record) (row Row, answered bool) {
	row = Row{Task: LogTask, Kind: Transformation, Input: quoted(r.Input), Output: quoted(r.Output)}
	for _, turn := range r.History {
		row.History = casefile.AppendString(append(row.History, `,{"content":`...), turn.Content)
		row.History = append(casefile.AppendString(append(row.History, `,"role":`...), turn.Role), '}')
	}
	if row.History != nil {
		row.History = append(row.History, ']')
		row.History[0] = '['
	}
	if r.Output == "" && len(r.ToolCalls) > 0 {
		row.Output = canonical(jsonText(map[string]any{"tool_calls": r.ToolCalls}))
		return row, row.Output != nil
	}
	return row, r.Output != ""
}

func quoted(s string) []byte { return casefile.AppendString(make([]byte, 0, len(s)+8), s) }

// inHoldout reports whether a row is a logged exchange that is a case of the locked holdout.
func (r *Row) inHoldout(trust *gate.Trust) bool {
	return r.Task == LogTask && trust.Locked() && trust.Hides(&workspace.Item{ID: casefile.NewID(Text(r.Input), r.Turns())})
}

// logPool returns the ingested exchanges. Those of a locked holdout are never dealt.
func (c *Curation) logPool(trust *gate.Trust) (*pool, error) {
	records, err := c.store.Log()
	if err != nil {
		return nil, err
	}
	p := &pool{close: func() {}, load: func(at candidate) (*Row, error) {
		r, err := records.At(int(at.offset))
		row, _ := logRow(&r)
		if err != nil || row.inHoldout(trust) {
			return nil, err
		}
		return &row, nil
	}}
	ids := make([]string, records.Len())
	batch, first := make([]logs.Record, 0, 4096), 0
	digestBatch := func() {
		parallel.For(len(batch), func(i int) {
			if row, answered := logRow(&batch[i]); answered {
				ids[first+i] = row.id()
			}
		})
		batch, first = batch[:0], first+len(batch)
	}
	err = records.Records(func(_ int, r logs.Record) error {
		if batch = append(batch, r); len(batch) == cap(batch) {
			digestBatch()
		}
		return nil
	})
	digestBatch()
	p.candidates = make([]candidate, 0, len(ids))
	for i, id := range ids {
		if id != "" {
			p.candidates = append(p.candidates, candidate{id: id, offset: int64(i)})
		}
	}
	return p, err
}

var errNoAnswers = hint.With(errors.New("no ingested record has an output"), "run `goldset ingest LOG`")

// logOutputs returns each distinct exchange once: those in the cache, and those
// with a verdict. A clone without the logs so finds the same ones judged, and
// takes their total from the verdicts.
func (c *Curation) logOutputs(truth *truth) (outputs []output, total int, err error) {
	p, err := c.logPool(truth.trust)
	if err != nil {
		return nil, 0, err
	}
	seen := make(map[string]bool, len(p.candidates))
	outputs = make([]output, 0, len(p.candidates))
	add := func(id string) {
		if !seen[id] {
			seen[id], outputs = true, append(outputs, output{id, LogTask, Good})
		}
	}
	for _, at := range p.candidates {
		add(at.id)
	}
	for id, card := range truth.cards {
		if card.tasks[LogTask] {
			add(id)
		}
	}
	slices.SortFunc(outputs, func(a, b output) int { return strings.Compare(a.id, b.id) })
	if len(p.candidates) == 0 {
		return outputs, max(len(outputs), truth.logged), nil
	}
	return outputs, len(outputs), nil
}
