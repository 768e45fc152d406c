package hooks

import (
	"cmp"
	"slices"

	"goldset/gitstore"
	"goldset/internal/base/display"
	"goldset/internal/base/parallel"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// Finding is what the pre-commit hook holds against the index.
type Finding struct {
	Problems []gate.Problem
	Claims   []Claims // for the problems that a reviewer's signature would settle
}

// CheckStaged examines what is about to be committed. It judges only what the
// commit changes, so its cost hardly grows with the set, and a fault that HEAD
// already has blocks no unrelated work.
func CheckStaged(repo *gitstore.Repo) (Finding, error) {
	var finding Finding
	changes, err := repo.Staged()
	if err != nil {
		return finding, err
	}
	for _, place := range setsChangedBy(repo, changes) {
		if err := finding.checkSet(place, changes); err != nil {
			return finding, err
		}
	}
	problems, err := checkExports(repo, gitstore.NewFiles(changes), repo.StagedCommit)
	finding.Problems = append(finding.Problems, problems...)
	return finding, err
}

func (f *Finding) checkSet(place workspace.Place, all []gitstore.Change) error {
	outside := func(c gitstore.Change) bool { return place.Section(c.Path) == "" }
	changes := slices.DeleteFunc(slices.Clone(all), outside)
	entries, err := place.Repo.Index(append(gate.SignedPaths(place), place.Path(workspace.ConfigFile))...)
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		left, err := place.Repo.Index(place.Dir)
		if err != nil || len(left) == 0 { // the set is being removed, or moved away
			return err
		}
	}
	w, err := stagedWorkspace(place, entries)
	if err != nil {
		return err
	}
	edits, err := readEdits(place, changes)
	if err != nil {
		return err
	}
	parseEdits(place, edits)
	leaked, err := leaks(w, changes, withNewText(place.Repo, edits, all))
	if err != nil {
		return err
	}
	f.Problems = append(f.Problems, leaked...)
	addsConfig := func(c gitstore.Change) bool { return c.Old == "" && c.Path == place.Path(workspace.ConfigFile) }
	if slices.ContainsFunc(changes, addsConfig) {
		return f.checkArrival(place)
	}
	return f.checkStanding(place, entries, changes, f.changedItems(place, edits))
}

// checkArrival runs the whole gate on a set that is new in this folder. If it
// was moved here, the gate follows it back to where it came from.
func (f *Finding) checkArrival(place workspace.Place) error {
	staged, err := place.Repo.StagedCommit()
	if err != nil {
		return err
	}
	head, _ := place.Repo.Resolve("HEAD") // "" before the first commit
	report, err := gate.Check(place, gate.Options{Ref: staged, Base: head})
	if err != nil {
		return err
	}
	f.Problems = append(f.Problems, report.Problems...)
	return nil
}

// changedItems returns the items whose standing at the gate the edits may alter, and notes those that cannot be read.
func (f *Finding) changedItems(place workspace.Place, edits []edit) (items []*workspace.Item) {
	alters := make([]bool, len(edits))
	parallel.For(len(edits), func(i int) { alters[i] = altersStanding(place, edits[i]) })
	for i, e := range edits {
		if e.slip != nil {
			fix := "correct the file, then run `git add " + display.Shell(e.Path) + "`"
			f.Problems = append(f.Problems, gate.Located(e.Path, e.slip, fix))
		}
		if alters[i] {
			items = append(items, e.item)
		}
	}
	return items
}

func altersStanding(place workspace.Place, e edit) bool {
	item := e.item
	if item == nil {
		return false
	}
	old, err := place.ParseItem(e.Path, e.before)
	if err != nil { // it is new, or was broken
		return true
	}
	editsConfirmed := item.Tier.Confirmed() && old.Digest != item.Digest
	return editsConfirmed || old.ID != item.ID || old.Tier != item.Tier || old.Role != item.Role
}

// checkStanding judges items, and the changes to signed records, by the staged records in entries.
func (f *Finding) checkStanding(
	place workspace.Place, entries []gitstore.Entry, changes []gitstore.Change, items []*workspace.Item,
) error {
	recordsChanged := slices.ContainsFunc(changes, func(c gitstore.Change) bool { return gate.IsSigned(place, c.Path) })
	if len(items) == 0 && !recordsChanged {
		return nil
	}
	signed, err := gate.ReadSigned(place, entries)
	if err != nil {
		return err
	}
	named, errNamed := namedByNewReceipts(place, signed, changes, items)
	past, errPast := gate.SinceBase(place, "HEAD", changes)
	if err := cmp.Or(errNamed, errPast); err != nil {
		return err
	}
	items = append(items, named...)
	trust := gate.NewTrust(place, concerning(place, signed, changes, items))
	f.Problems = slices.Concat(f.Problems, past.Problems(trust), trust.Problems)
	if len(trust.Chain) == 0 {
		return nil
	}
	for _, item := range items {
		problem := trust.Judge(item)
		if problem == nil {
			continue
		}
		f.Problems = append(f.Problems, *problem)
		role := trust.LockedRole(item)
		if item.HasContract && (role == "" || role == item.Role) && whollyStaged(place, item) {
			f.addClaim(place, item)
		}
	}
	return nil
}

// whollyStaged reports whether the working tree holds the staged file. Signing
// stages that one, and must not bring in edits that the reviewer was not shown.
func whollyStaged(place workspace.Place, staged *workspace.Item) bool {
	onDisk, err := place.ReadItem(staged.Path)
	return err == nil && workspace.SameLines(onDisk.Data, staged.Data)
}

// stagedWorkspace opens a set with its staged settings, or with none if they are being deleted.
func stagedWorkspace(place workspace.Place, entries []gitstore.Entry) (*workspace.Workspace, error) {
	i := slices.IndexFunc(entries, func(e gitstore.Entry) bool { return e.Path == place.Path(workspace.ConfigFile) })
	if i < 0 {
		return &workspace.Workspace{Place: place}, nil
	}
	contents, err := place.Repo.Read(entries[i : i+1])
	if err != nil {
		return nil, err
	}
	return workspace.With(place, contents[0])
}
