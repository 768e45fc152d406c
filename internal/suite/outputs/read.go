package outputs

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/traffic/rows"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

// maxTasks bounds the names that one version puts in git. More mean that the
// field holds something other than a task's name.
const maxTasks = 1000

// parseRow reads a valid JSON object, and names the fields that it has no use for.
func parseRow(object []byte) (r deck.Row, unused []string, err error) {
	parsed := gjson.ParseBytes(object)
	r.Kind = deck.Kind(parsed.Get("kind").Str)
	related := r.Kind == deck.Relationship
	for key, value := range parsed.ForEach {
		switch {
		case key.Str == "kind":
		case key.Str == "task":
			r.Task = value.Str
		case key.Str == "output":
			r.Output = canonical(value.Raw)
		case (key.Str == "input" || key.Str == "history") && value.Type == gjson.Null:
		case key.Str == "history" && value.Raw == "[]":
		case key.Str == "history":
			r.History = canonical(value.Raw)
		case key.Str == "input" && !related:
			r.Input = canonical(value.Raw)
		case key.Str == "items" && related && value.IsArray():
			r.Items = nil
			for _, item := range value.Array() {
				r.Items = append(r.Items, canonical(item.Raw))
			}
		default:
			unused = append(unused, key.Str)
		}
	}
	return r, unused, r.Check()
}

// reader reads the rows of one version.
type reader struct {
	ws       *workspace.Workspace
	redactor *redact.Redactor
	reviews  []deck.Review
	earlier  []Version
	progress func(done int)

	outputs []Output
	tasks   map[string]string // interns the names, so that no output keeps its whole row in memory
	ignored map[string]bool
}

// batch is some redacted rows.
type batch struct {
	objects []rows.Object
	outputs []Output
	lines   []byte // for the cache
	unused  map[string]bool
}

// read returns the outputs in the files, and writes their redacted text to the cache.
func (r *reader) read(req deck.Recording, cache io.Writer) (_ []Output, err error) {
	r.tasks = map[string]string{}
	r.ignored = map[string]bool{}
	r.earlier, err = versionsIn(r.ws, pipelinesFolder)
	if err != nil {
		return nil, err
	}
	r.redactor, err = traffic.Redactor(r.ws)
	if err != nil {
		return nil, err
	}
	for _, file := range req.Files {
		err := rows.Objects(file, req.Stdin, r.redact, func(b batch) error { return r.add(b, cache) })
		if err != nil {
			return nil, err
		}
	}
	if len(r.outputs) == 0 {
		return nil, fmt.Errorf("%s holds no output", strings.Join(req.Files, ", "))
	}
	return r.outputs, nil
}

func (r *reader) redact(objects []rows.Object) (batch, error) {
	b := batch{objects: objects, unused: map[string]bool{}}
	rows := make([]*deck.Row, len(objects))
	for i, object := range objects {
		row, unused, err := parseRow(object.JSON)
		if err == nil {
			err = r.checkClaim(&row)
		}
		if err != nil {
			return b, object.Fault(err)
		}
		for _, name := range unused {
			b.unused[name] = true
		}
		rows[i] = &row
	}
	traces := make([][]byte, len(rows))
	forgotten, err := redactTraced(r.redactor, rows, traces)
	if err != nil {
		return b, err
	}
	for i, row := range rows {
		o := Output{ID: row.ID(), Task: row.Task, Claimed: strings.Clone(row.Claimed())}
		b.outputs = append(b.outputs, o)
		if !forgotten[i] {
			b.lines = append(b.lines, cachedLine(o.ID, row, traces[i])...)
		}
	}
	return b, nil
}

// checkClaim admits only declared labels, since a claim goes to git unread.
func (r *reader) checkClaim(row *deck.Row) error {
	var labels []string
	for i := range r.reviews {
		if r.reviews[i].Covers(row.Task) {
			labels = append(labels, r.reviews[i].LabelsOf(row.Kind)...)
		}
	}
	if labels == nil {
		labels = new(deck.Review).LabelsOf(row.Kind)
	}
	if slices.Contains(labels, row.Claimed()) {
		return nil
	}
	slices.Sort(labels)
	err := fmt.Errorf(`the "output" must be one of %s`, strings.Join(slices.Compact(labels), ", "))
	if row.Kind == deck.Relationship {
		return hint.With(err, "to use other labels, first list them under `labels` in a review that names the task")
	}
	return err
}

func (r *reader) add(b batch, cache io.Writer) error {
	const maxIgnored = 20
	for i, o := range b.outputs {
		if r.tasks[o.Task] == "" {
			if err := r.checkTask(o.Task); err != nil {
				return b.objects[i].Fault(err)
			}
			name := strings.Clone(o.Task)
			r.tasks[name] = name
		}
		o.Task = r.tasks[o.Task]
		r.outputs = append(r.outputs, o)
	}
	for name := range b.unused {
		if len(r.ignored) < maxIgnored {
			r.ignored[display.Line(r.redactor.Text(name), 40)] = true
		}
	}
	r.progress(len(r.outputs))
	_, err := cache.Write(b.lines)
	return err
}

// identifier matches a name that a program gives, as opposed to a phrase that a user may have written.
var identifier = regexp.MustCompile(`^[\w./:-]+$`)

// checkTask says why a task's name cannot go to git unread.
func (r *reader) checkTask(task string) error {
	switch {
	case task == deck.LogTask:
		return fmt.Errorf("the task %q stands for the ingested logs; choose another name", deck.LogTask)
	case len(r.tasks) == maxTasks:
		return fmt.Errorf("past the limit of %d tasks in one version", maxTasks)
	case slices.ContainsFunc(r.earlier, func(v Version) bool { return slices.Contains(v.Tasks, task) }):
		return nil
	}
	if err := CheckName(r.ws, "task", task); err != nil {
		return err
	}
	declared := slices.ContainsFunc(r.reviews, func(review deck.Review) bool { return review.Covers(task) })
	if !declared && !identifier.MatchString(task) {
		return hint.With(errors.New("the task's name is free text, and would be committed unread"),
			"use a name such as group-events, or first list this one under `tasks` in a review")
	}
	return nil
}
