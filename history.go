package goldset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/traffic"
	"goldset/internal/trust/audit"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
	"goldset/report"
)

// Diff is how a set differs between two revisions, case by case.
type Diff = report.Diff

// Diff compares two revisions or versions; to is HEAD if it is "". From may
// also be git's A..B, or A...B for what B did since it branched off A.
func (s *Set) Diff(from, to string) (*Diff, error) {
	var sinceFork bool
	if a, b, isRange := strings.Cut(from, ".."); isRange && to == "" {
		from = cmp.Or(a, "HEAD")
		to, sinceFork = strings.CutPrefix(b, ".")
	}
	from, err := s.ledger.Resolve(from)
	if err != nil {
		return nil, err
	}
	to, err = s.ledger.Resolve(cmp.Or(to, "HEAD"))
	if err == nil && sinceFork {
		from, err = s.ws.Repo.MergeBase(from, to)
	}
	if err != nil {
		return nil, err
	}
	now, err := s.ledger.LaterTrust(to)
	if err != nil {
		return nil, err
	}
	redactor, err := traffic.AvailableRedactor(s.ws)
	if err != nil {
		return nil, err
	}
	hides := func(item *workspace.Item) bool { return now != nil && now.Hides(item) }
	return audit.Compare(audit.Revision{Place: s.ws.Place, Commit: from}, audit.Revision{Place: s.ws.Place, Commit: to}, redactor, hides)
}

// Event is one thing that someone did to the set.
type Event = report.Event

// Audit lists who did what, oldest first, up to HEAD: to one case if id is
// given, and otherwise to the whole set, with its versions at the end.
func (s *Set) Audit(id string) ([]Event, error) {
	trust, err := gate.TrustAt(s.ws.Place, "HEAD", gate.Pin(""))
	if err != nil {
		return nil, err
	}
	if s.ws.Repo.Shallow {
		s.opts.Notice("This clone is shallow, so what came before its first commit is shown as part of that one.")
	}
	if id != "" {
		return s.auditItem(trust, id)
	}
	events, err := audit.History(s.ws.Place, "HEAD", trust, "")
	if err != nil {
		return nil, err
	}
	versions, err := s.Versions()
	for _, v := range versions {
		events = append(events, Event{
			Time: v.Time.UTC(), Action: report.Released, By: v.By, Detail: v.Tag + ": " + v.Reason, Commit: v.Commit,
			Signature: v.Signature, CommitSignature: report.Signature{State: report.SignatureNone},
		})
	}
	return events, err
}

// auditItem also finds an item that has been deleted, by its full id.
func (s *Set) auditItem(trust *gate.Trust, id string) ([]Event, error) {
	if err := casefile.CheckID(id); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnknownID, err)
	}
	var paths []string
	found, missing := s.ws.Lookup(id)
	if missing == nil {
		id, paths = found[0].ID, []string{found[0].Path}
	}
	events, err := audit.History(s.ws.Place, "HEAD", trust, id, append(paths, s.ws.CasePath(id), s.ws.Path(workspace.Scenarios, id+".yaml"))...)
	if err == nil && len(events) == 0 {
		return events, missing
	}
	return events, err
}

// Version is a signed tag on a commit that passed the gate.
type Version struct {
	ledger.Version
	Signature report.Signature `json:"signature"`
}

// Versions lists the set's versions, oldest first.
func (s *Set) Versions() ([]Version, error) {
	tags, err := s.ledger.Versions()
	if err != nil {
		return nil, err
	}
	chain, err := gate.ChainAt(s.ws.Place, "HEAD", gate.Pin(""))
	versions := make([]Version, len(tags))
	for i, tag := range tags {
		versions[i] = Version{tag, audit.CheckSignature(s.ws.Repo, chain, tag.Object)}
	}
	return versions, err
}

// Release tags HEAD as the next "major", "minor" or "patch" version. It refuses
// a set that fails the gate.
func (s *Set) Release(bump, reason string) (Version, error) {
	made, err := s.ledger.Release(bump, reason)
	if err != nil {
		return Version{}, err
	}
	versions, err := s.Versions()
	if err != nil {
		return Version{}, err
	}
	return versions[slices.IndexFunc(versions, func(v Version) bool { return v.Tag == made.Tag })], nil
}
