package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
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

const tagStem = "goldset/v"

// tagPrefix puts the set's folder, if it is not at the top, before the stem, as
// Go modules do, so that two sets in one repository count separately.
func (l *Ledger) tagPrefix() string {
	folder := strings.Map(func(r rune) rune {
		if r <= ' ' || strings.ContainsRune(`~^:?*[\.@`, r) { // not allowed in a tag's name, or not everywhere in it
			return '_'
		}
		return r
	}, strings.TrimSuffix(l.Workspace.Dir, path.Base(l.Workspace.Dir)))
	return folder + tagStem
}

// Versions lists the set's versions, oldest first. They include those that it had in a former folder.
func (l *Ledger) Versions() ([]Version, error) {
	tags, err := l.Workspace.Repo.Tags("**/" + tagStem)
	versions := []Version{}
	for _, tag := range tags {
		name := tag.Name[strings.LastIndex(tag.Name, tagStem)+len(tagStem):]
		v := Version{Tag: tag.Name, Version: name, Commit: tag.Commit, Time: tag.Time, By: tag.Author, Object: tag.Signed}
		_, _ = fmt.Sscanf(name, "%d.%d.%d", &v.number[0], &v.number[1], &v.number[2]) // checked by writing it again
		if name == numbered(v.number) && (tag.Name == l.tagPrefix()+name || l.beforeAMove(tag)) {
			v.readMessage(tag.Message)
			versions = append(versions, v)
		}
	}
	slices.SortFunc(versions, func(a, b Version) int { return slices.Compare(a.number[:], b.number[:]) })
	return versions, err
}

// beforeAMove reports whether a tag with another prefix is a version of this set from when it lay elsewhere.
func (l *Ledger) beforeAMove(tag gitstore.Tag) bool {
	place := l.Workspace.Place
	data, _ := os.ReadFile(place.File(workspace.Policies, "0001")) // a policy that cannot be read matches no tag
	first, err := gate.ParsePolicy("", data)
	if err != nil || !strings.Contains(tag.Message, "\nset: "+first.Hash+"\n") {
		return false
	}
	then, err := gate.Locate(place, tag.Commit)
	return err == nil && then != place
}

func numbered(n [3]int) string { return fmt.Sprintf("%d.%d.%d", n[0], n[1], n[2]) }

func (v *Version) message(set string) string {
	text := fmt.Sprintf("%s\n\nset: %s\ndigest: %s\ngolden: %d\ncandidates: %d\n",
		v.Reason, set, v.Digest, v.Golden, v.Candidates)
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
	v.Digest = fields["digest"]
	v.Golden, _ = strconv.Atoi(fields["golden"])
	v.Candidates, _ = strconv.Atoi(fields["candidates"])
	v.Roles = map[casefile.Role]int{}
	for _, role := range casefile.Roles {
		v.Roles[role], _ = strconv.Atoi(fields[string(role)])
	}
}

// Release tags HEAD as the next major, minor or patch version.
func (l *Ledger) Release(bump, reason string) (v Version, err error) {
	part := slices.Index([]string{"major", "minor", "patch"}, bump)
	if part < 0 {
		return v, fmt.Errorf("unknown bump %q; want major, minor or patch", bump)
	}
	reason, err = l.reason(reason)
	if err != nil {
		return v, err
	}
	_, err = l.run(func(t *transaction) (Outcome, error) {
		report, err := gate.Check(l.Workspace.Place, gate.Options{})
		if err != nil {
			return Outcome{}, err
		}
		earlier, err := l.Versions()
		if err := cmp.Or(err, report.Err(), t.identity().May(casefile.OracleConfirmed)); err != nil {
			return Outcome{}, err
		}
		v = Version{Commit: report.Commit, Time: time.Now().Truncate(time.Second), By: t.identity().Name, Reason: reason}
		v.count(report)
		if len(earlier) > 0 {
			copy(v.number[:part+1], earlier[len(earlier)-1].number[:])
		}
		v.number[part]++
		v.Version = numbered(v.number)
		v.Tag = l.tagPrefix() + v.Version
		return Outcome{}, l.Workspace.Repo.Tag(v.Tag, v.Commit, v.message(report.Trust.Chain.ID()), t.key.File)
	})
	return v, err
}

func (v *Version) count(report *gate.Report) {
	golden := report.Golden()
	v.Digest, v.Golden, v.Candidates = report.Digest(), len(golden), len(report.Items)-len(golden)
	v.Roles = map[casefile.Role]int{}
	for _, item := range golden {
		if item.Role != "" {
			v.Roles[item.Role]++
		}
	}
}

func named(versions []Version, ref string) int {
	return slices.IndexFunc(versions, func(v Version) bool {
		return ref == v.Tag || strings.TrimPrefix(ref, "v") == v.Version
	})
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
// A version whose tag describes another golden set fails the gate, and so does an
// earlier commit that rests on a key which has since been distrusted.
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
	var tag string
	for _, v := range versions {
		if v.Commit == report.Commit {
			tag = v.Tag
		}
	}
	if asked >= 0 {
		tag = versions[asked].Tag
		versions[asked].checkDigest(report)
	}
	if opts.Ref == "" {
		return report, tag, nil
	}
	return report, tag, l.reconsider(report)
}

func (v Version) checkDigest(report *gate.Report) {
	if report.Err() == nil && v.Digest != "" && v.Digest != report.Digest() {
		report.Problems = append(report.Problems, gate.Problem{
			Path: v.Tag, Line: 1, Reason: "the tag's digest is not that of the golden set at its commit",
			Fix: "fetch the tag again from a clone that you trust",
		})
	}
}

// reconsider holds what HEAD has signed since against a report on another commit.
func (l *Ledger) reconsider(report *gate.Report) error {
	if head, _ := l.Workspace.Repo.Resolve("HEAD"); head == "" || head == report.Commit {
		return nil
	}
	now, err := gate.TrustAt(l.Workspace.Place, "HEAD", gate.Pin(""))
	if err != nil {
		return err
	}
	report.Reconsider(now)
	if revoked := report.RevokedSince; len(revoked) > 0 {
		l.Notice(fmt.Sprintf("Warning: golden at %.12s, but revoked since: %s.", report.Commit, strings.Join(revoked, ", ")))
	}
	return nil
}
