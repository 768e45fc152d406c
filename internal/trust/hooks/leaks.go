package hooks

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"goldset/gitstore"
	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// NewLeaks returns the personal data and the unread logged text in the commits
// between base and tip. With no base, the new commits are those that no remote
// is known to have; in a repository with no remote, the tip alone.
func NewLeaks(place workspace.Place, tip, base string) ([]gate.Problem, error) {
	revs := []string{tip, "--not", base}
	if base == "" {
		revs = []string{tip, "--not", "--remotes"}
		if !place.Repo.HasRemoteBranches() {
			revs = []string{"--max-count=1", tip}
		}
	}
	changes, err := place.Repo.Changes(revs)
	if err != nil || len(changes) == 0 {
		return nil, err
	}
	return committedLeaks(place, tip, changes)
}

// committedLeaks examines what commits added to a set, by the settings that it has at tip.
func committedLeaks(place workspace.Place, tip string, changes []gitstore.Change) ([]gate.Problem, error) {
	changes = slices.DeleteFunc(slices.Clone(changes), movesIn(place.Repo, changes))
	edits, err := readEdits(place, changes)
	if err != nil {
		return nil, err
	}
	edits = withNewText(place.Repo, edits, changes)
	parseEdits(place, edits)
	w, err := workspace.At(place, tip)
	if errors.Is(err, workspace.ErrNotFound) {
		w, err = &workspace.Workspace{Place: place}, nil
	}
	if err != nil {
		return nil, err
	}
	problems, err := leaks(w, changes, edits)
	firstCommit := map[string]string{}
	for _, c := range slices.Backward(changes) {
		firstCommit[c.Path] = c.Commit
	}
	for i, problem := range problems {
		problems[i].Fix = fmt.Sprintf("history keeps it even if a later commit removes it: "+
			"run `git reset --soft %.12s~`, then %s; then commit again", firstCommit[problem.Path], problem.Fix)
	}
	return problems, err
}

// leaks returns the files that come from the inbox or the cache, and the edits that hold personal data.
func leaks(w *workspace.Workspace, changes []gitstore.Change, edits []edit) (problems []gate.Problem, err error) {
	for _, c := range changes {
		if c.New != "" && w.IsPrivate(c.Path) {
			problems = append(problems, gate.Problem{
				Path: c.Path, Line: 1, Reason: "this is logged text that nobody has reviewed",
				Fix: "run `git rm -r --cached " + display.Shell(w.Path(w.Section(c.Path))) + "`; " +
					"`goldset propose` commits the candidates that you have read",
			})
		}
	}
	if len(edits) == 0 {
		return problems, nil
	}
	redactor, err := traffic.AvailableRedactor(w)
	if err != nil {
		return nil, err
	}
	var items []*workspace.Item
	for _, e := range edits {
		if e.item != nil {
			items = append(items, e.item)
			continue
		}
		data, err := io.ReadAll(files.Text(bytes.NewReader(e.after)))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.Path, err)
		}
		text := redact.Field{Text: new(string(data))}
		if isDescription(w.Place, e.Path) {
			text.Form = redact.Typed
		}
		if found := redactor.FindAll([]redact.Field{text})[0]; len(found) > 0 {
			problems = append(problems, gate.Problem{
				Path: e.Path, Line: 1 + bytes.Count(data[:found[0].Start], []byte("\n")),
				Reason: "the file holds personal data",
				Fix:    "take it out of the file, or run `git rm --cached " + display.Shell(e.Path) + "`",
			})
		}
	}
	return append(problems, gate.PersonalData(redactor, items)...), nil
}
