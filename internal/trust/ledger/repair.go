package ledger

import (
	"errors"
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
	"goldset/report"
)

// Repair undoes the mistakes that fail the gate and need no one's judgement. It
// brings back signed records that were deleted, drops those that never counted,
// joins two branches' policies, and resets locked roles and revoked cases. It
// never makes anything golden that no reviewer confirmed. Base, if given, is
// one more revision whose records must be kept.
func (l *Ledger) Repair(base string) (result report.Repairs, err error) {
	result.Steps = []string{}
	result.Outcome, err = l.runUnchecked(func(t *transaction) error {
		r := &repair{transaction: t, base: base, result: &result}
		for _, step := range []func() error{r.readPast, r.readIndex, r.policies, r.records, r.items} {
			if err := step(); err != nil {
				return err
			}
		}
		return t.commit("Repair the set's signed records", r.reset...)
	})
	return result, err
}

type repair struct {
	*transaction
	result *report.Repairs
	base   string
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

func (r *repair) readPast() (err error) {
	place := r.Workspace.Place
	r.past, err = gate.SinceStart(place, "HEAD")
	if err != nil {
		return err
	}
	onMain := slices.Contains([]string{"main", "master"}, place.Repo.Branch())
	if err := r.readSide("HEAD", false); err != nil {
		return err
	}
	if err := r.readSide("MERGE_HEAD", !onMain); err != nil && !errors.Is(err, gitstore.ErrNoRevision) {
		return err
	}
	if r.base == "" {
		return nil
	}
	return r.readSide(r.base, true)
}

func (r *repair) readSide(rev string, shared bool) error {
	place := r.Workspace.Place
	commit, err := place.Repo.Resolve(rev)
	if err != nil {
		return err
	}
	then, err := gate.Locate(place, commit)
	if err != nil {
		return err
	}
	files, err := gate.SignedAt(then, commit)
	gate.Move(files, then, place)
	r.past.Add(files)
	r.sides = append(r.sides, side{files, shared})
	return err
}

// readIndex adds the last two sides. A rebase or a squash has no MERGE_HEAD, but
// the index holds the incoming side of a conflict, last. After it comes the disk.
func (r *repair) readIndex() error {
	place := r.Workspace.Place
	staged, err := place.Repo.Index(place.Path(workspace.Policies))
	if err != nil {
		return err
	}
	slices.Reverse(staged)
	incoming, err := gate.ReadSigned(place, staged)
	if err != nil {
		return err
	}
	incoming = slices.CompactFunc(incoming, func(a, b gate.File) bool { return a.Path == b.Path })
	r.disk, err = r.onDisk(gate.SignedSections...)
	r.sides = append(r.sides, side{files: incoming}, side{files: r.disk})
	for _, side := range r.sides { // so that the commit holds whatever differs
		for _, file := range side.files {
			r.also = append(r.also, file.Path)
		}
	}
	return err
}

// records restores the lost records, and drops the damaged ones.
func (r *repair) records() error {
	place := r.Workspace.Place
	r.reread()
	lines := map[string][]string{} // to add to each file of lines that must be written anew
	put := func(path string, data []byte) {
		if gate.HoldsLines(place, path) {
			lines[path] = append(lines[path], string(data))
			return
		}
		r.writes = slices.DeleteFunc(r.writes, func(f gate.File) bool { return f.Path == path })
		r.write(path, data)
	}
	for _, damage := range r.trust.Problems {
		if damage.Fix != gate.RepairFix {
			return gate.Fail([]gate.Problem{damage})
		}
		r.did("Dropped %s.", damage)
		put(damage.Path, nil)
	}
	for _, loss := range r.past.Lost(r.trust) {
		if loss.Data == nil {
			return gate.Fail([]gate.Problem{loss.Problem})
		}
		r.did("Restored %s: %s.", loss.Path, loss.Reason)
		put(loss.Path, loss.Data)
	}
	for path, more := range lines {
		r.write(path, r.trust.WithLines(path, more...))
	}
	r.reread()
	return nil
}

// reread sets the trust to what the disk will hold after the writes so far.
func (r *repair) reread() {
	written := map[string]bool{}
	var files []gate.File
	for _, file := range r.writes {
		written[file.Path] = true
		if file.Data != nil {
			files = append(files, file)
		}
	}
	for _, file := range r.disk {
		if !written[file.Path] {
			files = append(files, file)
		}
	}
	r.trust = gate.NewTrust(r.Workspace.Place, files)
}

// items resets the roles that are locked and the tiers that are revoked.
func (r *repair) items() error {
	items, _, err := r.Workspace.ReadEach(nil, workspace.Cases, workspace.Scenarios)
	if err != nil {
		return err
	}
	for _, item := range items {
		if item == nil { // a file in conflict is for the user to resolve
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
	return r.refusePersonalData(r.editedSinceHead(r.reset))
}
