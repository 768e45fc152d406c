// Package version reads and describes a set's versions: signed tags on commits that passed the gate.
package version

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
	"goldset/report"
)

const tagStem = "goldset/v"

// IsTag reports whether a full reference is named as a version of some set would be.
func IsTag(ref string) bool {
	return strings.HasPrefix(ref, "refs/tags/") && strings.Contains(ref, "/"+tagStem)
}

// tagPrefix puts the set's folder, if it is not at the top, before the stem, as
// Go modules do, so that two sets in one repository count separately.
func tagPrefix(place workspace.Place) string {
	legal := func(r rune) rune {
		if r <= ' ' || strings.ContainsRune(`~^:?*[\.@`, r) { // not allowed in a tag's name, or not everywhere in it
			return '_'
		}
		return r
	}
	folder, _ := path.Split(place.Dir)
	return strings.Map(legal, folder) + tagStem
}

// number is a version's major, minor and patch number.
type number [3]int

func (n number) String() string { return fmt.Sprintf("%d.%d.%d", n[0], n[1], n[2]) }

// parseNumber returns what it can read. The text was a number if that prints the same.
func parseNumber(text string) (n number) {
	_, _ = fmt.Sscanf(text, "%d.%d.%d", &n[0], &n[1], &n[2])
	return n
}

func numberOf(tag gitstore.Tag) string {
	return tag.Name[strings.LastIndex(tag.Name, tagStem)+len(tagStem):]
}

// tagsOf returns the tags of a set's versions, oldest first. They include those that it had in a former folder.
func tagsOf(place workspace.Place) ([]gitstore.Tag, error) {
	tags, err := place.Repo.Tags("**/" + tagStem)
	tags = slices.DeleteFunc(tags, func(tag gitstore.Tag) bool {
		name := numberOf(tag)
		return name != parseNumber(name).String() || tag.Name != tagPrefix(place)+name && !beforeAMove(place, tag)
	})
	slices.SortFunc(tags, func(a, b gitstore.Tag) int {
		x, y := parseNumber(numberOf(a)), parseNumber(numberOf(b))
		return slices.Compare(x[:], y[:])
	})
	return tags, err
}

// beforeAMove reports whether a tag with another prefix is a version of this set from when it lay elsewhere.
func beforeAMove(place workspace.Place, tag gitstore.Tag) bool {
	data, _ := os.ReadFile(place.File(workspace.Policies, "0001")) // a policy that cannot be read matches no tag
	first, err := gate.ParsePolicy("", data)
	if err != nil || !namesSet(tag.Message, first.Hash) {
		return false
	}
	then, err := gate.Locate(place, tag.Commit)
	return err == nil && then != place
}

// List returns a set's versions, oldest first, with no Signature.
func List(place workspace.Place) (versions []report.Version, err error) {
	tags, err := tagsOf(place)
	for _, tag := range tags {
		versions = append(versions, read(tag))
	}
	return versions, err
}

// Verified is [List] with each signature checked against HEAD's policies.
func Verified(place workspace.Place) ([]report.Version, error) {
	tags, err := tagsOf(place)
	versions := make([]report.Version, len(tags))
	if err != nil || len(tags) == 0 {
		return versions, err
	}
	chain, err := gate.ChainAt(place, "HEAD")
	for i, tag := range tags {
		versions[i] = read(tag)
		versions[i].Signature = chain.CheckSignature(place.Repo, tag.Signed)
	}
	return versions, err
}

// Parts are the parts of a version's number, by name.
var Parts = []string{"major", "minor", "patch"}

// Next returns the tag of the version that follows the newest, with one of the [Parts] raised.
func Next(place workspace.Place, part string) (string, error) {
	tags, err := tagsOf(place)
	var next number
	raised := slices.Index(Parts, part)
	if len(tags) > 0 {
		newest := parseNumber(numberOf(tags[len(tags)-1]))
		copy(next[:], newest[:raised+1])
	}
	next[raised]++
	return tagPrefix(place) + next.String(), err
}

// Named returns the version that ref names, as goldset/v1.2.0, v1.2.0 or 1.2.0, or nil.
func Named(versions []report.Version, ref string) *report.Version {
	for i, v := range versions {
		if ref == v.Tag || strings.TrimPrefix(ref, "v") == v.Version {
			return &versions[i]
		}
	}
	return nil
}
