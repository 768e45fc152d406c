package hooks

import (
	"bytes"
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/base/display"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// setsOf returns the sets that the paths lie in.
func setsOf(repo *gitstore.Repo, paths []string) (places []workspace.Place) {
	for _, path := range paths {
		if at := strings.Index("/"+path, "/"+workspace.Folder+"/"); at >= 0 {
			if place := (workspace.Place{Repo: repo, Dir: path[:at] + workspace.Folder}); !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	return places
}

func setsAt(repo *gitstore.Repo, commit string) ([]workspace.Place, error) {
	entries, err := repo.Tree(commit)
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = entry.Path
	}
	return setsOf(repo, paths), err
}

func pathsOf(changes []gitstore.Change) []string {
	paths := make([]string, len(changes))
	for i, c := range changes {
		paths[i] = c.Path
	}
	return paths
}

// checkContent examines the text that changes add to a set: none may come from
// the inbox or the cache, or hold personal data. It returns the items whose
// standing at the gate they may alter.
func checkContent(w *workspace.Workspace, changes []gitstore.Change) (items []*workspace.Item, broken, leaks []gate.Problem, err error) {
	var written []gitstore.Change
	for _, c := range changes {
		if section := w.Section(c.Path); c.New != "" && (section == workspace.Inbox || section == workspace.Cache) {
			leaks = append(leaks, gate.Problem{
				Path: c.Path, Line: 1, Reason: "this is logged text that nobody has reviewed",
				Fix: "run `git rm -r --cached " + display.Shell(w.Path(section)) + "`; `goldset propose` commits the candidates that you have read",
			})
		} else if c.New != "" && (section == workspace.Cases || section == workspace.Scenarios) {
			written = append(written, c)
		}
	}
	sides, err := w.Repo.Sides(written)
	if err != nil {
		return nil, nil, nil, err
	}
	var newText []*workspace.Item
	var others []gate.File // such as an editor's backup, or a case with a slip in it
	for i, c := range written {
		if !w.IsItem(c.Path) {
			others = append(others, gate.File{Path: c.Path, Data: sides[i][1]})
			continue
		}
		item, err := w.ParseItem(c.Path, sides[i][1])
		if err != nil {
			others = append(others, gate.File{Path: c.Path, Data: sides[i][1]})
			broken = append(broken, gate.Located(c.Path, err, "correct the file, then run `git add "+display.Shell(c.Path)+"`"))
			continue
		}
		if old, _ := w.ParseItem(c.Path, sides[i][0]); old == nil || !sameStanding(old, item) {
			items = append(items, item)
		}
		if !sameText(sides[i][0], sides[i][1]) {
			newText = append(newText, item)
		}
	}
	if len(newText)+len(others) == 0 {
		return items, broken, leaks, nil
	}
	redactor, err := traffic.Redactor(w)
	if err != nil {
		return nil, nil, nil, err
	}
	return items, broken, slices.Concat(leaks, gate.PersonalData(w.Place, redactor, newText), personalDataIn(others, redactor)), nil
}

// personalDataIn examines files as plain text.
func personalDataIn(files []gate.File, redactor *redact.Redactor) (leaks []gate.Problem) {
	for _, file := range files {
		if found := redactor.Find(string(file.Data)); len(found) > 0 {
			leaks = append(leaks, gate.Problem{
				Path: file.Path, Line: 1 + bytes.Count(file.Data[:found[0].Start], []byte("\n")), Reason: "the file holds personal data",
				Fix: "take it out of the file, or run `git rm --cached " + display.Shell(file.Path) + "`",
			})
		}
	}
	return leaks
}

func sameStanding(a, b *workspace.Item) bool {
	return a.ID == b.ID && a.Tier == b.Tier && a.Role == b.Role && (a.Digest == b.Digest || !b.Tier.Confirmed())
}

// sameText reports whether a file changed in its tier or role at most. Such a
// change adds nothing to history, and a stricter redaction must not block it.
func sameText(before, after []byte) bool {
	text := func(data []byte) [][]byte {
		return slices.DeleteFunc(slices.Collect(bytes.Lines(data)), func(line []byte) bool {
			return (bytes.HasPrefix(line, []byte("trust_tier:")) || bytes.HasPrefix(line, []byte("set_role:"))) && !bytes.Contains(line, []byte("#"))
		})
	}
	return slices.EqualFunc(text(before), text(after), bytes.Equal)
}
