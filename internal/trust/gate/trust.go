package gate

import (
	"errors"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/workspace"
)

// File is a file's path, from the top of the repository, and its content.
type File struct {
	Path  string
	Data  []byte
	Local bool // in a change: it is written, but not committed
}

// Trust is what a set's signed files establish: who may confirm, what they
// confirmed and revoked, and the locked split.
type Trust struct {
	Chain    Chain
	Records  []Record    // of every kind, that have or once had authority
	InEffect []Record    // those that still have an effect
	Verdicts []*Verdicts // those that count
	Events   []*Event
	Problems []Problem // with the signed files themselves

	lines   map[string][]string // the Records of each file that [HoldsLines]
	entries map[string][]*Entry
	strays  map[string][]*Entry // in receipts that have no authority here
	present map[string]bool     // the hashes of the Records
	kept    map[string]bool
	roles   map[string]lockedRole
	round   int
}

// NewTrust verifies a set's signed files.
func NewTrust(place workspace.Place, files []File) *Trust {
	chain, problem := ReadChain(place, files)
	t := &Trust{
		Chain: chain, lines: map[string][]string{}, entries: map[string][]*Entry{}, strays: map[string][]*Entry{},
		present: map[string]bool{}, kept: map[string]bool{}, roles: map[string]lockedRole{},
	}
	if problem == nil && len(chain) == 0 {
		problem = &Problem{Path: place.Path(workspace.Policies), Line: 1, Reason: "the set has no policy", Fix: RepairFix}
	}
	if problem != nil {
		t.Problems = append(t.Problems, *problem)
	}
	if len(chain) == 0 {
		return t
	}
	for _, hash := range chain.Head().Keep {
		t.kept[hash] = true
	}
	texts := recordTexts(place, files)
	records, errs := make([]Record, len(texts)), make([]error, len(texts))
	parallel.For(len(texts), func(i int) { records[i], errs[i] = texts[i].read() })
	for i, err := range errs {
		if err == nil && records[i] != nil {
			err = t.admit(records[i], texts[i])
		}
		if err != nil {
			damage := Located(texts[i].Path, err, RepairFix)
			damage.Line = max(damage.Line, texts[i].line)
			t.Problems = append(t.Problems, damage)
		}
	}
	t.assignFromReceipts()
	return t
}

// admit enters a record that has authority. A receipt that has none is no fault
// by itself: it fails the case that rests on it, where it can be explained best.
func (t *Trust) admit(record Record, text recordText) error {
	misfit, hash := record.misfit(t), record.Stamp().Hash
	receipt, isReceipt := record.(*Receipt)
	switch {
	case misfit != "" && isReceipt:
		receipt.index(t.strays)
	case misfit != "":
		return errors.New(misfit)
	case !t.present[hash]:
		t.present[hash] = true
		t.Records = append(t.Records, record)
		if record.enter(t) {
			t.InEffect = append(t.InEffect, record)
		}
		if text.perLine {
			t.lines[text.Path] = append(t.lines[text.Path], string(text.Data))
		}
	}
	return nil
}

// WithLines returns a file that [HoldsLines]: the sound records that it has, and then more.
func (t *Trust) WithLines(path string, more ...string) []byte {
	data := []byte("# Signed, append-only lines. Resolve a merge conflict by keeping both sides.\n")
	for _, line := range slices.Concat(t.lines[path], more) {
		if line != "" {
			data = append(data, line+"\n"...)
		}
	}
	return data
}

// Counts reports whether what a key signed at a tier stands today: the key is
// listed with the right role, or the policy keeps that very record.
func (t *Trust) Counts(signer, hash string, tier casefile.Tier) bool {
	return t.kept[hash] || t.Chain.Head().Reviewer(signer).Role.May(tier)
}

// Entries returns every confirmation and revocation of an id.
func (t *Trust) Entries(id string) []*Entry { return t.entries[id] }
