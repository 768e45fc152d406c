package gate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
)

// File is a file's path, from the top of the repository, and its content.
type File struct {
	Path string
	Data []byte
}

// Trust is what a set's signed files establish: who may confirm, what they
// confirmed and revoked, and the locked split.
type Trust struct {
	Chain    Chain
	Receipts []*Receipt  // of this set, by keys that it has ever listed
	Verdicts []*Verdicts // those that count
	Events   []*Event
	Problems []Problem // with the signed files themselves

	entries map[string][]*Entry
	strays  map[string][]*Entry // in receipts that have no authority here
	present map[string]bool     // the hashes of receipts and verdicts
	kept    map[string]bool
	roles   map[string]lockedRole
	locked  bool
}

// SignedSections are the parts of a set that only ever grow.
var SignedSections = []string{workspace.Policies, workspace.Receipts, workspace.Verdicts, workspace.LockFile}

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

// NewTrust verifies a set's signed files. Pin may be "".
func NewTrust(place workspace.Place, files []File, pin string) *Trust {
	t := &Trust{entries: map[string][]*Entry{}, strays: map[string][]*Entry{}, present: map[string]bool{}, kept: map[string]bool{}, roles: map[string]lockedRole{}}
	sections := map[string][]File{}
	for _, file := range files {
		sections[place.Section(file.Path)] = append(sections[place.Section(file.Path)], file)
	}
	chain, problem := ReadChain(sections[workspace.Policies], Vouched(place, pin))
	if t.Chain = chain; problem != nil {
		t.Problems = append(t.Problems, *problem)
	}
	if len(chain) == 0 {
		if problem == nil {
			t.Problems = []Problem{{Path: place.Path(workspace.Policies), Line: 1, Reason: "the set has no policy", Fix: repairFix}}
		}
		return t
	}
	for _, hash := range chain.Head().Keep {
		t.kept[hash] = true
	}
	for _, receipt := range parseAll(t, sections[workspace.Receipts], ParseReceipt) {
		t.addReceipt(receipt)
	}
	for _, verdicts := range parseAll(t, sections[workspace.Verdicts], ParseVerdicts) {
		t.addVerdicts(verdicts)
	}
	t.assignFromReceipts()
	for _, file := range sections[workspace.LockFile] {
		t.readLock(file)
	}
	t.locked = t.Round() > 0
	return t
}

// Vouched returns a test for the policy hashes that the user gave from outside the tree.
func Vouched(place workspace.Place, pin string) func(hash string) bool {
	return func(hash string) bool {
		return hash == pin || slices.Contains(place.Repo.ConfigValues(RecoverySetting), hash)
	}
}

func parseAll[T any](t *Trust, files []File, parse func(string, []byte) (T, error)) (sound []T) {
	parsed, errs := make([]T, len(files)), make([]error, len(files))
	parallel.For(len(files), func(i int) { parsed[i], errs[i] = parse(files[i].Path, files[i].Data) })
	for i, err := range errs {
		if err != nil {
			t.Problems = append(t.Problems, damaged(files[i].Path, err))
		} else {
			sound = append(sound, parsed[i])
		}
	}
	return sound
}

// foreign says why a document has no authority in this set, or "".
func (t *Trust) foreign(doc *signing.Document) string {
	switch {
	case doc.Get("set") != t.Chain.ID():
		return "belongs to another set"
	case t.Chain.Known(doc.Signer).Role == "":
		return "is signed by a key that is not in the policy (" + doc.Signer + ")"
	}
	return ""
}

func (t *Trust) addReceipt(r *Receipt) {
	index := t.strays
	if t.present[r.Hash] {
		return
	} else if t.foreign(r.Document) == "" {
		index, t.Receipts, t.present[r.Hash] = t.entries, append(t.Receipts, r), true
	}
	for i := range r.Entries {
		index[r.Entries[i].ID] = append(index[r.Entries[i].ID], &r.Entries[i])
	}
}

func (t *Trust) addVerdicts(v *Verdicts) {
	if reason := t.misfit(v); reason != "" {
		t.Problems = append(t.Problems, Problem{Path: v.Path, Line: 1, Reason: "this batch of verdicts " + reason, Fix: repairFix, Damaged: true})
		return
	}
	if !t.present[v.Hash] && t.Counts(v.Signer, v.Hash, v.Tier) {
		t.Verdicts = append(t.Verdicts, v)
	}
	t.present[v.Hash] = true
}

// misfit says why verdicts could never have counted in this set, or "".
func (t *Trust) misfit(v *Verdicts) string {
	reason := t.foreign(v.Document)
	if reason == "" && !slices.ContainsFunc(t.Chain, func(p *Policy) bool { return p.Reviewer(v.Signer).Role.May(v.Tier) }) {
		return fmt.Sprintf("claims to be a person's, but %s is an oracle", t.Chain.NameOf(v.Signer))
	}
	return reason
}

// Counts reports whether what a key signed at a tier stands today: the key is
// listed with the right role, or the policy keeps that very record.
func (t *Trust) Counts(signer, hash string, tier casefile.Tier) bool {
	return t.kept[hash] || t.Chain.Head().Reviewer(signer).Role.May(tier)
}

// Entries returns every confirmation and revocation of an id.
func (t *Trust) Entries(id string) []*Entry { return t.entries[id] }
