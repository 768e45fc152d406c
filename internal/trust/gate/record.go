package gate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"goldset/internal/workspace"
	"goldset/report"
)

// kinds has an entry for each kind of signed record. Verifying, the anchor, the hooks, repair,
// removing a reviewer, the audit, diffs and .gitattributes know them only from here, and as a [Record].
var kinds = []kind{
	{section: workspace.Receipts, parse: parser(ParseReceipt)},
	{section: workspace.Verdicts, parse: parser(ParseVerdicts)},
	{section: workspace.LockFile, parse: parseLockLine, perLine: true},
}

type kind struct {
	section string // the file or folder of the set that holds such records
	perLine bool   // each line is a record; otherwise each file is
	// parse checks the signature, but not the signer's rights. A comment gives neither a record nor an error.
	parse func(path string, data []byte) (Record, error)
}

func parser[R Record](parse func(string, []byte) (R, error)) func(string, []byte) (Record, error) {
	return func(path string, data []byte) (Record, error) { return parse(path, data) }
}

// Statement is something that a reviewer signed: a [Policy] or a [Record].
type Statement interface {
	Stamp() Stamp
	// Acts says what the signer did.
	Acts(t *Trust) []Act
}

// Record is a statement that a set may add to, and never take back. The policies say whose records count.
type Record interface {
	Statement
	// Outlives reports whether a policy that takes away the signer's role should keep the record.
	Outlives(t *Trust, distrust bool) bool
	// misfit says why the record can never have counted in the set, or "".
	misfit(t *Trust) string
	// enter adds what the record says to what the set has established, and reports whether it has any effect.
	enter(t *Trust) bool
	// expendable reports whether losing the record could neither make a case golden nor hide a fact.
	expendable() bool
}

// Stamp is what every statement says about itself.
type Stamp struct {
	Noun   string // as in "a receipt"
	Path   string
	Hash   string // of the signed part
	Signer string // the key's fingerprint
	Time   string // the signer's claim
}

// Act is one thing that a statement does, as the audit and a diff list it. It holds no case's text.
type Act struct {
	Kind     report.ChangeKind
	ID       string   // of the item or the card that it is about, if there is one
	Mentions []string // the ids that it concerns otherwise
	Detail   string
	Weakens  bool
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

// kindOf returns the kind of record that a file holds. For any other file, such as a policy, it has no section.
func kindOf(place workspace.Place, file string) kind {
	section := place.Section(file)
	if i := slices.IndexFunc(kinds, func(k kind) bool { return k.section == section }); i >= 0 {
		return kinds[i]
	}
	return kind{}
}

// HoldsLines reports whether each line of a signed file is a record.
func HoldsLines(place workspace.Place, file string) bool { return kindOf(place, file).perLine }

// IsPolicy reports whether a path is that of a policy.
func IsPolicy(place workspace.Place, file string) bool {
	return place.Section(file) == workspace.Policies && IsSigned(place, file)
}

// Policies returns the policies among a set's signed files.
func Policies(place workspace.Place, files []File) []File {
	return slices.DeleteFunc(slices.Clone(files), func(f File) bool { return !IsPolicy(place, f.Path) })
}

// ParseStatement reads a signed file, or one line of a file that [HoldsLines]. A comment gives nil.
func ParseStatement(place workspace.Place, file string, data []byte) (Statement, error) {
	if IsPolicy(place, file) {
		return ParsePolicy(file, data)
	}
	return kindOf(place, file).parse(file, data)
}

// Lines cuts a file that [HoldsLines] into the texts of its records and comments.
func Lines(data []byte) (lines []string) {
	for line := range strings.Lines(string(data)) {
		lines = append(lines, strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")))
	}
	return lines
}

// recordText is the text of one record, not yet verified, and where it lies.
type recordText struct {
	kind
	File
	line int
}

func (t recordText) read() (Record, error) { return t.parse(t.Path, t.Data) }

// recordTexts cuts signed files into records, and passes over the policies.
func recordTexts(place workspace.Place, files []File) (texts []recordText) {
	for _, k := range kinds {
		for _, file := range files {
			switch {
			case place.Section(file.Path) != k.section:
			case k.perLine:
				for i, line := range Lines(file.Data) {
					texts = append(texts, recordText{k, File{Path: file.Path, Data: []byte(line)}, i + 1})
				}
			default:
				texts = append(texts, recordText{k, file, 1})
			}
		}
	}
	return texts
}
