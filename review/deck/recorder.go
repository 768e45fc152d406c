package deck

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
)

// maxTasks bounds the names that one version puts in git. More mean that the
// field holds something other than a task's name.
const maxTasks = 1000

// recorder reads the rows of one version.
type recorder struct {
	redactor *redact.Redactor
	reviews  []Review
	progress func(done int)

	outputs []output
	tasks   map[string]string // holds each name once, for all of its outputs
	ignored map[string]bool
}

// cleanRows is a batch of redacted rows.
type cleanRows struct {
	objects []logs.Object
	outputs []output
	lines   []byte // for the cache
	others  map[string]bool
}

func (r *recorder) read(req Recording, cache io.Writer) error {
	for _, file := range req.Files {
		if err := logs.Objects(file, req.Stdin, r.clean, func(batch cleanRows) error {
			if err := r.add(batch); err != nil {
				return err
			}
			_, err := cache.Write(batch.lines)
			return err
		}); err != nil {
			return err
		}
	}
	if len(r.outputs) == 0 {
		return fmt.Errorf("%s holds no output", strings.Join(req.Files, ", "))
	}
	return nil
}

func (r *recorder) clean(objects []logs.Object) (cleanRows, error) {
	batch := cleanRows{objects: objects, others: map[string]bool{}}
	rows := make([]*Row, len(objects))
	for i, object := range objects {
		row, others, err := parseRow(object.JSON)
		if err == nil {
			err = r.checkClaim(&row)
		}
		if err != nil {
			return batch, object.Fault(err)
		}
		for _, name := range others {
			batch.others[name] = true
		}
		rows[i] = &row
	}
	if err := redactRows(r.redactor, rows); err != nil {
		return batch, err
	}
	for _, row := range rows {
		o := output{row.id(), row.Task, strings.Clone(row.Claimed())}
		batch.outputs, batch.lines = append(batch.outputs, o), appendCached(batch.lines, o.id, row)
	}
	return batch, nil
}

// checkClaim admits only declared labels, since a claim goes to git unread.
func (r *recorder) checkClaim(row *Row) error {
	var labels []string
	for i := range r.reviews {
		if r.reviews[i].covers(row.Task) {
			labels = append(labels, r.reviews[i].labels(row.Kind)...)
		}
	}
	if labels == nil {
		labels = new(Review).labels(row.Kind)
	}
	if slices.Contains(labels, row.Claimed()) {
		return nil
	}
	slices.Sort(labels)
	err := fmt.Errorf(`the "output" must be one of %s`, strings.Join(slices.Compact(labels), ", "))
	if row.Kind == Relationship {
		return hint.With(err, "to use other labels, first list them under `labels` in a review that names the task")
	}
	return err
}

func (r *recorder) add(batch cleanRows) error {
	const maxIgnored = 20
	for i, o := range batch.outputs {
		if r.tasks[o.task] == "" {
			if err := r.checkTask(o.task); err != nil {
				return batch.objects[i].Fault(err)
			}
			name := strings.Clone(o.task)
			r.tasks[name] = name
		}
		o.task = r.tasks[o.task]
		r.outputs = append(r.outputs, o)
	}
	for name := range batch.others {
		if len(r.ignored) < maxIgnored {
			r.ignored[display.Line(r.redactor.Text(name), 40)] = true
		}
	}
	r.progress(len(r.outputs))
	return nil
}

func (r *recorder) checkTask(task string) error {
	switch {
	case task == LogTask:
		return fmt.Errorf("the task %q stands for the ingested logs; choose another name", LogTask)
	case len(r.tasks) == maxTasks:
		return fmt.Errorf("past the limit of %d tasks in one version", maxTasks)
	case len(r.redactor.FindAll([]redact.Field{{Text: &task, Form: redact.Identifier}})[0]) > 0:
		return errors.New("the task's name holds personal data, and would be committed")
	}
	return checkName("task", task)
}
