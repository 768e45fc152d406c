package ledger

import (
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// Repairs lists what [Ledger.Repair] did.
type Repairs struct {
	Outcome
	Steps []string `json:"steps"`
}

// Repair undoes the mistakes that fail the gate and need no one's judgement. It
// brings back signed records that were deleted, drops those that never counted,
// joins two branches' policies, and resets locked roles and revoked cases. It
// never makes anything golden that no reviewer confirmed. Base, if given, is
// one more revision whose records must be kept.
func (l *Ledger) Repair(base string) (result Repairs, err error) {
	result.Steps = []string{}
	result.Outcome, err = l.runUnchecked(func(s *session) (Outcome, error) {
		r := &repair{session: s, result: &result}
		for _, step := range []func() error{func() error { return r.readPast(base) }, r.policies, r.records, r.items} {
			if err := step(); err != nil {
				return Outcome{}, err
			}
		}
		return s.commit("Repair the set's signed records", idsOf(r.reset))
	})
	return result, err
}

type repair struct {
	*session
	result *Repairs
	past   *gate.Past
	disk   []gate.File
	sides  []side // the other states of the signed files: HEAD's, then any being merged in
	reset  []*workspace.Item
}

// side is one version of the policies.
type side struct {
	files  []gate.File
	shared bool // others have it, and may have pinned it
}

func (r *repair) did(format string, args ...any) {
	r.result.Steps = append(r.result.Steps, fmt.Sprintf(format, args...))
}

func (r *repair) readPast(base string) (err error) {
	place := r.Workspace.Place
	if r.past, err = gate.SinceStart(place, "HEAD"); err != nil {
		return err
	}
	if r.disk, err = r.signedOnDisk(); err != nil {
		return err
	}
	onMain := slices.Contains([]string{"main", "master"}, place.Repo.Branch())
	for _, rev := range []string{"HEAD", "MERGE_HEAD", base} {
		commit, err := place.Repo.Resolve(rev)
		if err != nil && rev == base && base != "" {
			return err
		} else if err != nil {
			continue
		}
		files, err := gate.ReadFiles(place, commit, gate.SignedPaths(place)...)
		if err != nil {
			return err
		}
		r.past.Add(place, files)
		r.sides = append(r.sides, side{files, rev == base || rev != "HEAD" && !onMain})
	}
	// A rebase or a squash has no MERGE_HEAD, but the index holds the incoming side of a conflict, last.
	staged, err := place.Repo.Index(place.Path(workspace.Policies))
	if err != nil {
		return err
	}
	slices.Reverse(staged)
	incoming, err := gate.ReadSigned(place, staged)
	r.sides = append(r.sides, side{files: slices.CompactFunc(incoming, func(a, b gate.File) bool { return a.Path == b.Path })}, side{files: r.disk})
	for _, side := range r.sides { // so that the commit holds whatever differs
		for _, file := range side.files {
			r.also = append(r.also, file.Path)
		}
	}
	return err
}

// records restores lost receipts, verdicts and lock lines, and drops damaged ones.
func (r *repair) records() error {
	place, pin := r.Workspace.Place, gate.Pin("")
	files := slices.DeleteFunc(slices.Clone(r.disk), func(f gate.File) bool { return place.Section(f.Path) == workspace.Policies })
	for _, p := range r.trust.Chain {
		files = append(files, gate.File{Path: p.Path, Data: p.Data})
	}
	r.trust = gate.NewTrust(place, files, pin)
	var lines []string
	lockChanged := false
	for _, problem := range slices.Concat(r.trust.Problems, r.past.Losses(place, r.trust, pin)) {
		switch {
		case problem.Lost != nil:
			r.did("Restored %s: %s.", problem.Path, problem.Reason)
		case problem.Damaged:
			r.did("Dropped %s.", problem)
		default:
			return gate.Fail([]gate.Problem{problem})
		}
		if place.Section(problem.Path) == workspace.LockFile {
			lines, lockChanged = append(lines, string(problem.Lost)), true
		} else {
			r.write(problem.Path, problem.Lost)
		}
	}
	if lockChanged {
		r.writeLock(lines...)
	}
	for _, written := range r.writes {
		files = slices.DeleteFunc(files, func(f gate.File) bool { return f.Path == written.Path })
		if written.Data != nil {
			files = append(files, written)
		}
	}
	r.trust = gate.NewTrust(place, files, pin)
	return nil
}

// items resets the roles that are locked and the tiers that are revoked.
func (r *repair) items() error {
	w := r.Workspace
	paths, err := w.List(workspace.Cases, workspace.Scenarios)
	if err != nil {
		return err
	}
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return !w.IsItem(path) }) {
		item, _ := w.ReadItem(path) // a file in conflict is for the user to resolve
		if item == nil {
			continue
		}
		tier, role := item.Tier, item.Role
		if tier.Confirmed() && r.trust.Revocation(item.ID) != nil {
			tier = casefile.Unconfirmed
			r.did("Set %s back to unconfirmed, since it is revoked.", item.ID)
		}
		if locked := r.trust.LockedRole(item); locked != "" && locked != role {
			role = locked
			r.did("Set the role of %s back to %s.", item.ID, role)
		}
		if tier == item.Tier && role == item.Role {
			continue
		}
		if err := r.restate(item, tier, role); err != nil {
			return err
		}
		r.reset = append(r.reset, item)
	}
	if len(r.reset) == 0 {
		return nil
	}
	return r.refusePersonalData(r.editedSinceHead(r.reset))
}
