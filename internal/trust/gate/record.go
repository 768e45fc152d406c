package gate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"goldset/internal/workspace"
)

// Record is a signed statement that a set may add to, and never take back. The
// policies say whose records count.
type Record interface {
	Stamp() Stamp
	// Outlives reports whether a policy that takes away the signer's role should keep the record.
	Outlives(t *Trust, distrust bool) bool
	// misfit says why the record can never have counted in the set, or "".
	misfit(t *Trust) string
	// enter adds what the record says to what the set has established.
	enter(t *Trust)
	// expendable reports whether losing the record could neither make a case golden nor hide a fact.
	expendable() bool
}

// Stamp is what every record says about itself.
type Stamp struct {
	Noun   string // as in "a receipt"
	Hash   string // of the signed part
	Signer string // the key's fingerprint
}

// kind is one kind of record. Verifying, the anchor, repair, removing a
// reviewer and .gitattributes all work from this table.
type kind struct {
	section string // the file or folder of the set that holds such records
	perLine bool   // each line is a record; otherwise each file is
	// parse checks the signature, but not the signer's rights. It may return neither a record nor an error.
	parse func(path string, data []byte) (Record, error)
}

var kinds = []kind{
	{workspace.Receipts, false, func(path string, data []byte) (Record, error) { return ParseReceipt(path, data) }},
	{workspace.Verdicts, false, func(path string, data []byte) (Record, error) { return ParseVerdicts(path, data) }},
	{workspace.LockFile, true, parseLockLine},
}

// SignedSections are the parts of a set that only ever grow: the policies, and each kind of record.
var SignedSections = func() []string {
	sections := []string{workspace.Policies}
	for _, k := range kinds {
		sections = append(sections, k.section)
	}
	return sections
}()

// Attributes returns a new set's .gitattributes. Signatures cover exact bytes,
// and the lines that two branches add to one file must both survive a merge.
func Attributes() string {
	text := "/" + workspace.Policies + "/** -text\n"
	for _, k := range kinds {
		format := "/%s/** -text\n"
		if k.perLine {
			format = "/%s text eol=lf merge=union\n"
		}
		text += fmt.Sprintf(format, k.section)
	}
	return text
}

// SignedPaths returns the paths that hold a set's signed files.
func SignedPaths(place workspace.Place) []string {
	paths := make([]string, len(SignedSections))
	for i, section := range SignedSections {
		paths[i] = place.Path(section)
	}
	return paths
}

// IsSigned reports whether a path is that of a signed file.
func IsSigned(place workspace.Place, file string) bool {
	return slices.Contains(SignedSections, place.Section(file)) && !strings.HasPrefix(path.Base(file), ".")
}

func isPolicy(place workspace.Place, file string) bool {
	return place.Section(file) == workspace.Policies && IsSigned(place, file)
}

// Policies returns the policies among a set's signed files.
func Policies(place workspace.Place, files []File) []File {
	return slices.DeleteFunc(slices.Clone(files), func(f File) bool { return !isPolicy(place, f.Path) })
}

// recordText is the text of one record, not yet verified, and where it lies.
type recordText struct {
	kind
	path string
	line int
	data []byte
}

func (t recordText) read() (Record, error) { return t.parse(t.path, t.data) }

// recordTexts cuts signed files into records, and passes over the policies.
func recordTexts(place workspace.Place, files []File) (texts []recordText) {
	for _, k := range kinds {
		for _, file := range files {
			switch {
			case place.Section(file.Path) != k.section:
			case k.perLine:
				for i, line := range strings.Split(string(file.Data), "\n") {
					texts = append(texts, recordText{k, file.Path, i + 1, []byte(strings.TrimSpace(line))})
				}
			default:
				texts = append(texts, recordText{k, file.Path, 1, file.Data})
			}
		}
	}
	return texts
}
