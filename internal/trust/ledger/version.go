package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
)

// Version is a signed tag on a commit that passed the gate.
type Version struct {
	Tag        string                `json:"tag"`
	Version    string                `json:"version"`
	Commit     string                `json:"commit"`
	Time       time.Time             `json:"time"`
	By         string                `json:"by"`
	Reason     string                `json:"reason"`
	Golden     int                   `json:"golden"`
	Candidates int                   `json:"candidates"`
	Roles      map[casefile.Role]int `json:"roles"`
	Digest     string                `json:"digest"`
	Object     gitstore.Signed       `json:"-"`
	number     [3]int
}

// tagPrefix is "goldset/v", after the set's folder if it is not at the top, as
// Go modules do, so that two sets in one repository count separately.
func (l *Ledger) tagPrefix() string {
	folder := strings.Map(func(r rune) rune {
		if r <= ' ' || strings.ContainsRune(`~^:?*[\.@`, r) { // not allowed in a tag's name, or not everywhere in it
			return '_'
		}
		return r
	}, strings.TrimSuffix(l.Workspace.Dir, path.Base(l.Workspace.Dir)))
	return folder + "goldset/v"
}

// Versions lists the set's versions, oldest first.
func (l *Ledger) Versions() ([]Version, error) {
	tags, err := l.Workspace.Repo.Tags(l.tagPrefix())
	versions := []Version{}
	for _, tag := range tags {
		v := Version{Tag: tag.Name, Version: strings.TrimPrefix(tag.Name, l.tagPrefix()), Commit: tag.Commit, Time: tag.Time, By: tag.Author, Object: tag.Signed}
		if _, _ = fmt.Sscanf(v.Version, "%d.%d.%d", &v.number[0], &v.number[1], &v.number[2]); v.Version == numbered(v.number) {
			v.readMessage(tag.Message)
			versions = append(versions, v)
		}
	}
	slices.SortFunc(versions, func(a, b Version) int { return slices.Compare(a.number[:], b.number[:]) })
	return versions, err
}

func numbered(n [3]int) string { return fmt.Sprintf("%d.%d.%d", n[0], n[1], n[2]) }

func (v *Version) message(set string) string {
	text := fmt.Sprintf("%s\n\nset: %s\ndigest: %s\ngolden: %d\ncandidates: %d\n", v.Reason, set, v.Digest, v.Golden, v.Candidates)
	for _, role := range casefile.Roles {
		text += fmt.Sprintf("%s: %d\n", role, v.Roles[role])
	}
	return text
}

func (v *Version) readMessage(message string) {
	v.Reason, message, _ = strings.Cut(message, "\n")
	fields := map[string]string{}
	for line := range strings.Lines(message) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		fields[key] = value
	}
	count := func(key string) int { n, _ := strconv.Atoi(fields[key]); return n }
	v.Digest, v.Golden, v.Candidates, v.Roles = fields["digest"], count("golden"), count("candidates"), map[casefile.Role]int{}
	for _, role := range casefile.Roles {
		v.Roles[role] = count(string(role))
	}
}

// Release tags HEAD as the next major, minor or patch version.
func (l *Ledger) Release(bump, reason string) (v Version, err error) {
	part := slices.Index([]string{"major", "minor", "patch"}, bump)
	if part < 0 {
		return v, fmt.Errorf("unknown bump %q; want major, minor or patch", bump)
	}
	if reason, err = l.reason(reason); err != nil {
		return v, err
	}
	_, err = l.run(func(s *session) (Outcome, error) {
		report, err := gate.Check(l.Workspace.Place, gate.Options{})
		if err != nil {
			return Outcome{}, err
		}
		earlier, err := l.Versions()
		if err := cmp.Or(err, report.Err(), s.identity().May(casefile.OracleConfirmed)); err != nil {
			return Outcome{}, err
		}
		golden := report.Golden()
		v = Version{Commit: report.Commit, Time: time.Now().Truncate(time.Second), By: s.identity().Name, Reason: reason, Digest: report.Digest(),
			Golden: len(golden), Candidates: len(report.Items) - len(golden), Roles: map[casefile.Role]int{}}
		for _, item := range golden {
			if item.Role != "" {
				v.Roles[item.Role]++
			}
		}
		if len(earlier) > 0 {
			copy(v.number[:part+1], earlier[len(earlier)-1].number[:])
		}
		v.number[part]++
		v.Version = numbered(v.number)
		v.Tag = l.tagPrefix() + v.Version
		return Outcome{}, l.Workspace.Repo.Tag(v.Tag, v.Commit, v.message(report.Trust.Chain.ID()), s.key.File)
	})
	return v, err
}

func named(versions []Version, ref string) int {
	return slices.IndexFunc(versions, func(v Version) bool { return ref == v.Tag || strings.TrimPrefix(ref, "v") == v.Version })
}

// Resolve returns the commit that a revision or a version names.
func (l *Ledger) Resolve(ref string) (string, error) {
	versions, err := l.Versions()
	if err != nil {
		return "", err
	}
	if i := named(versions, ref); i >= 0 {
		return versions[i].Commit, nil
	}
	return l.Workspace.Repo.Resolve(ref)
}

// CheckVersion is [gate.Check] for a Ref that may also be a version, as
// goldset/v1.2.0, v1.2.0 or 1.2.0. It returns the commit's version tag, or "".
// A version whose tag describes another golden set fails the gate.
func (l *Ledger) CheckVersion(opts gate.Options) (*gate.Report, string, error) {
	versions, err := l.Versions()
	if err != nil {
		return nil, "", err
	}
	asked := named(versions, opts.Ref)
	if asked >= 0 {
		opts.Ref = versions[asked].Commit
	}
	report, err := gate.Check(l.Workspace.Place, opts)
	if errors.Is(err, gitstore.ErrNoRevision) && hint.Of(err) == "" {
		err = hint.With(err, "`goldset version` lists the versions; `git fetch --tags` gets any that this clone lacks")
	}
	if err != nil {
		return nil, "", err
	}
	if asked < 0 {
		for _, v := range slices.Backward(versions) {
			if v.Commit == report.Commit {
				return report, v.Tag, nil
			}
		}
		return report, "", nil
	}
	if v := versions[asked]; report.Err() == nil && v.Digest != "" && v.Digest != report.Digest() {
		report.Problems = append(report.Problems, gate.Problem{
			Path: v.Tag, Line: 1, Reason: "the tag's digest is not that of the golden set at its commit", Fix: "fetch the tag again from a clone that you trust",
		})
	}
	return report, versions[asked].Tag, nil
}
