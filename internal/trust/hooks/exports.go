package hooks

import (
	"path"
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/base/hint"
	"goldset/internal/suite/export"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// exportEndings are those of the files that are read in case they are exports.
var exportEndings = []string{".yaml", ".yml", ".json", ".jsonl", ".ndjson", ".csv", ".txt"}

// checkExports refuses any exported suite among entries that the golden cases
// of no set back. Commit is called only if there is one.
func checkExports(
	repo *gitstore.Repo, entries []gitstore.Entry, commit func() (string, error),
) (problems []gate.Problem, err error) {
	entries = slices.DeleteFunc(entries, func(e gitstore.Entry) bool {
		place, inside := setOf(repo, e.Path)
		return inside && place.IsItem(e.Path) || !slices.Contains(exportEndings, strings.ToLower(path.Ext(e.Path)))
	})
	var exports []gate.File
	err = repo.Stream(entries, func(i int, data []byte) {
		if export.Recognize(data) {
			exports = append(exports, gate.File{Path: entries[i].Path, Data: data})
		}
	})
	if err != nil || len(exports) == 0 {
		return nil, err
	}
	reports, err := reportsAt(repo, commit)
	for _, file := range exports {
		if mismatch := matchAny(file, reports); mismatch != nil {
			problems = append(problems, gate.Located(file.Path, mismatch, hint.Of(mismatch)))
		}
	}
	return problems, err
}

// matchAny returns nil if one of the sets backs an export, and otherwise how the last one differs from it.
func matchAny(file gate.File, reports []*gate.Report) (mismatch error) {
	for _, found := range reports {
		mismatch = export.Verify(file.Path, file.Data, found)
		if mismatch == nil {
			break
		}
	}
	return mismatch
}

func reportsAt(repo *gitstore.Repo, commit func() (string, error)) (reports []*gate.Report, err error) {
	id, err := commit()
	if err != nil {
		return nil, err
	}
	places, err := setsAt(repo, id)
	if err != nil {
		return nil, err
	}
	for _, place := range places {
		// The change's own signed files have been anchored already, and a shallow clone has nothing better.
		report, err := gate.Check(place, gate.Options{Ref: id, Base: id})
		if err != nil {
			return nil, err
		}
		reports = append(reports, report)
	}
	return reports, nil
}

// checkCommittedExports examines every export in a commit, since one goes stale without changing.
func checkCommittedExports(repo *gitstore.Repo, tip string) ([]gate.Problem, error) {
	patterns := []string{":(exclude,glob)**/" + workspace.Folder + "/*/**"}
	for _, ending := range exportEndings {
		patterns = append(patterns, "*"+ending)
	}
	paths, err := repo.Grep(tip, "goldset", patterns...)
	if err != nil || len(paths) == 0 {
		return nil, err
	}
	entries, err := repo.Tree(tip, paths...)
	if err != nil {
		return nil, err
	}
	return checkExports(repo, entries, func() (string, error) { return tip, nil })
}
