package ledger

import (
	"cmp"
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/version"
	"goldset/report"
)

// Release tags HEAD as the next major, minor or patch version.
func (l *Ledger) Release(bump, reason string) (report.Version, error) {
	if !slices.Contains(version.Parts, bump) {
		return report.Version{}, fmt.Errorf("unknown bump %q; want major, minor or patch", bump)
	}
	reason, err := l.reason(reason)
	if err != nil {
		return report.Version{}, err
	}
	place := l.Workspace.Place
	var tag string
	_, err = l.run(func(t *transaction) error {
		found, err := gate.Check(place, gate.Options{})
		if err != nil {
			return err
		}
		tag, err = version.Next(place, bump)
		if err := cmp.Or(err, found.Err(), t.identity().May(casefile.OracleConfirmed)); err != nil {
			return err
		}
		return place.Repo.Tag(tag, found.Commit, version.Message(reason, found), t.key.File)
	})
	if err != nil {
		return report.Version{}, err
	}
	versions, err := version.Verified(place)
	return *cmp.Or(version.Named(versions, tag), &report.Version{}), err
}

// SignVersionsAgain signs each version whose signature a rewrite of history broke, and returns their tags.
func (l *Ledger) SignVersionsAgain() (signed []string, err error) {
	versions, err := version.Verified(l.Workspace.Place)
	if err != nil {
		return nil, err
	}
	signed = []string{}
	for _, v := range versions {
		intact := v.Signature.State == report.SignatureGood || v.Signature.State == report.SignatureUnknownKey
		if intact || v.Digest == "" { // one with no digest was never a version that goldset made
			continue
		}
		if _, err := l.run(func(t *transaction) error { return t.signAgain(v) }); err != nil {
			return signed, err
		}
		signed = append(signed, v.Tag)
	}
	return signed, nil
}

// signAgain gives a version the digest and the counts that its commit has now.
func (t *transaction) signAgain(v report.Version) error {
	if t.identity().Role != report.Maintainer {
		return fmt.Errorf("%w: only a maintainer can sign a version again", report.ErrNotAllowed)
	}
	found, err := gate.Check(t.Workspace.Place, gate.Options{Ref: v.Commit})
	if err != nil {
		return err
	}
	if err := found.Err(); err != nil {
		return hint.With(fmt.Errorf("%s: %w", v.Tag, err),
			"remove those files from history whole: a case whose text was only replaced no longer matches its receipt")
	}
	message, err := version.MessageAgain(v, found, t.key)
	if err != nil {
		return err
	}
	return t.Workspace.Repo.ReplaceTag(v.Tag, v.Commit, message, t.key.File)
}
