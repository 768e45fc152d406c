package hooks

import (
	"slices"

	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// Finding is what the pre-commit hook holds against the index.
type Finding struct {
	Problems []gate.Problem
	// Claims are the problems that a reviewer's signature would settle.
	Claims []Claim
}

// Claim is a staged item whose trust_tier nothing backs.
type Claim struct {
	Workspace *workspace.Workspace
	Item      *workspace.Item
}

// CheckStaged examines what is about to be committed. It reads only what the
// commit changes, so its cost does not grow with the set, and a fault that HEAD
// already has blocks no unrelated work.
func CheckStaged(repo *gitstore.Repo) (Finding, error) {
	var finding Finding
	changes, err := repo.Staged()
	if err != nil {
		return finding, err
	}
	for _, place := range setsOf(repo, pathsOf(changes)) {
		inSet := slices.DeleteFunc(slices.Clone(changes), func(c gitstore.Change) bool { return place.Section(c.Path) == "" })
		if err := finding.checkSet(place, inSet); err != nil {
			return finding, err
		}
	}
	var written []gitstore.Entry
	for _, c := range changes {
		if c.New != "" {
			written = append(written, gitstore.Entry{Path: c.Path, Blob: c.New})
		}
	}
	problems, err := checkExports(repo, written, repo.StagedCommit)
	finding.Problems = append(finding.Problems, problems...)
	return finding, err
}

func (f *Finding) checkSet(place workspace.Place, changes []gitstore.Change) error {
	entries, err := place.Repo.Index(append(gate.SignedPaths(place), place.Path(workspace.ConfigFile))...)
	if err != nil {
		return err
	}
	recordsChanged := slices.ContainsFunc(changes, func(c gitstore.Change) bool { return gate.IsSigned(place, c.Path) })
	w, err := stagedWorkspace(place, entries)
	if err != nil {
		return err
	}
	items, broken, leaks, err := checkContent(w, changes)
	if f.Problems = slices.Concat(f.Problems, leaks, broken); err != nil || len(items) == 0 && !recordsChanged {
		return err
	}
	named, err := namedByNewReceipts(place, changes, items)
	if err != nil {
		return err
	}
	items = append(items, named...)
	if entries, err = concerning(place, entries, changes, items); err != nil {
		return err
	}
	signed, err := gate.ReadSigned(place, entries)
	if err != nil {
		return err
	}
	past, err := gate.SinceBase(place, "HEAD", changes)
	if err != nil {
		return err
	}
	pin := gate.Pin("")
	trust := gate.NewTrust(place, signed, pin)
	if f.Problems = slices.Concat(f.Problems, past.Losses(place, trust, pin), trust.Problems); len(trust.Chain) == 0 {
		return nil
	}
	for _, item := range items {
		if problem := trust.Judge(item); problem != nil {
			f.Problems = append(f.Problems, *problem)
			if role := trust.LockedRole(item); item.HasContract && (role == "" || role == item.Role) && !trust.Hides(item) && whollyStaged(place, item) {
				f.Claims = append(f.Claims, Claim{w, item})
			}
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
