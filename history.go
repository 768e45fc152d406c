package goldset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"goldset/casefile"
	"goldset/internal/traffic"
	"goldset/internal/trust/audit"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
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
	before, errBefore := gate.Locate(s.ws.Place, from)
	after, errAfter := gate.Locate(s.ws.Place, to)
	view, errView := holdout.Open(s.ws.Place)
	if err := cmp.Or(errBefore, errAfter, errView); err != nil {
		return nil, err
	}
	redactor, err := traffic.AvailableRedactor(s.ws)
	if err != nil {
		return nil, err
	}
	return audit.Compare(audit.Revision{Place: before, Commit: from}, audit.Revision{Place: after, Commit: to},
		redactor, view.Hides)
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
	paths = append(paths, s.ws.CasePath(id), s.ws.Path(workspace.Scenarios, id+".yaml"))
	events, err := audit.History(s.ws.Place, "HEAD", trust, id, paths...)
	if err == nil && len(events) == 0 {
		return events, missing
	}
	return events, err
}

// Version is a signed tag on a commit that passed the gate.
type Version struct {
	Tag        string                `json:"tag"`
	Version    string                `json:"version"` // such as 1.2.0
	Commit     string                `json:"commit"`
	Time       time.Time             `json:"time"`
	By         string                `json:"by"`
	Reason     string                `json:"reason"`
	Golden     int                   `json:"golden"`
	Candidates int                   `json:"candidates"`
	Roles      map[casefile.Role]int `json:"roles"`
	Digest     string                `json:"digest"` // of the golden set
	Signature  report.Signature      `json:"signature"`
}

// Versions lists the set's versions, oldest first.
func (s *Set) Versions() ([]Version, error) {
	_, versions, err := s.versions()
	return versions, err
}

func (s *Set) versions() ([]ledger.Version, []Version, error) {
	tags, err := s.ledger.Versions()
	if err != nil {
		return nil, nil, err
	}
	chain, err := gate.ChainAt(s.ws.Place, "HEAD", gate.Pin(""))
	versions := make([]Version, len(tags))
	for i, t := range tags {
		versions[i] = Version{
			t.Tag, t.Version, t.Commit, t.Time, t.By, t.Reason, t.Golden, t.Candidates, t.Roles, t.Digest,
			audit.CheckSignature(s.ws.Repo, chain, t.Object),
		}
	}
	return tags, versions, err
}

// SignVersionsAgain is for a maintainer who has cut personal data from history. It signs
// each version whose signature that broke, so that it may replace the published one, and returns their tags.
func (s *Set) SignVersionsAgain() (signed []string, err error) {
	tags, versions, err := s.versions()
	if err != nil {
		return nil, err
	}
	signed = []string{}
	for i, v := range versions {
		intact := v.Signature.State == report.SignatureGood || v.Signature.State == report.SignatureUnknownKey
		if intact || v.Digest == "" { // one with no digest was never a version that goldset made
			continue
		}
		if err := s.ledger.SignAgain(tags[i]); err != nil {
			return signed, err
		}
		signed = append(signed, v.Tag)
	}
	return signed, nil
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
