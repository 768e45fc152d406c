package run

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/base/parallel"
	"goldset/internal/suite/check"
	"goldset/internal/workspace"
	"goldset/report"
)

// results is a run's results file. It holds no personal data, and of a locked holdout only the total.
//
// Answers are added as they come, so that they outlive a kill. At the end the file is written again, whole.
type results struct {
	path  string
	suite *check.Suite
	file  *os.File // nil until the first answer: a run that cannot start leaves the old file alone
}

// isRegular is false for a pipe or a device, which cannot be written twice.
func (r *results) isRegular() bool {
	info, err := os.Stat(r.path)
	return err != nil || info.Mode().IsRegular()
}

// read returns the file's answers, or none if there is no file. It drops a last line that a kill has cut off.
func (r *results) read() ([]report.Answer, error) {
	data, err := files.ReadText(r.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	answers, err := check.Read(r.path, bytes.NewReader(data[:bytes.LastIndexByte(data, '\n')+1]))
	return answers, hint.With(err, "leave out --resume to start again")
}

func (r *results) add(item *workspace.Item, answers []report.Answer) (err error) {
	if r.file == nil {
		_ = os.MkdirAll(filepath.Dir(r.path), 0o755) // if it fails, so does Create
		r.file, err = os.Create(r.path)
	}
	for _, answer := range answers {
		if err == nil {
			answer, err = r.suite.Storable(item, answer)
		}
		if err == nil {
			err = display.WriteJSON(r.file, answer, "")
		}
	}
	return err
}

// keep writes the answers of a run that was cut short, and adds to the cause how to go on.
func (r *results) keep(answers []report.Answer, cause error) error {
	if errors.Is(cause, context.Canceled) {
		cause = fmt.Errorf("interrupted: %w", cause)
	}
	answers = slices.DeleteFunc(answers, func(a report.Answer) bool { return r.suite.OpenItem(a.ID) == nil })
	if !slices.ContainsFunc(answers, func(a report.Answer) bool { return a.Error == "" }) {
		return cause
	}
	if err := r.write(answers); err != nil {
		return errors.Join(cause, err)
	}
	return hint.With(cause, "kept %s in %s; the same command with --resume goes on from there",
		display.Count(len(answers), "answer"), r.path)
}

// write replaces the file. None of the answers may be a locked holdout's own.
func (r *results) write(answers []report.Answer) error {
	if r.file != nil {
		r.file.Close()
	}
	answers, errs := slices.Clone(answers), make([]error, len(answers))
	parallel.For(len(answers), func(i int) {
		if answers[i].Holdout == nil {
			answers[i], errs[i] = r.suite.Storable(r.suite.OpenItem(answers[i].ID), answers[i])
		}
	})
	return files.Output(r.path, func(w io.Writer) error {
		err := cmp.Or(errs...)
		for _, answer := range answers {
			err = cmp.Or(err, display.WriteJSON(w, answer, ""))
		}
		return err
	})
}
