package gate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"goldset/internal/workspace"
)

// Chain returns the policies that the past established, or none if no policy
// was ever changed. A state that did not follow from the one before is passed
// over, so that a forgery which was once committed and then undone binds nobody.
// A pin picks the set, should the past hold another one.
func (p *Past) Chain(place workspace.Place, now Chain, pin string) (established Chain) {
	for _, files := range p.policies {
		chain, _ := ReadChain(files, Vouched(place, pin))
		if chain.Follows(established) && (now.Index(pin) < 0 || chain.ID() == now.ID()) {
			established = chain
		}
	}
	return established
}

// Losses returns the records of the past that t no longer holds. Only records
// that had authority count, so junk can always be deleted.
func (p *Past) Losses(place workspace.Place, t *Trust, pin string) (problems []Problem) {
	fix := repairFix
	if p.base != "" {
		fix = fmt.Sprintf("run `goldset repair --base %.12s`", p.base)
	}
	if established := p.Chain(place, t.Chain, pin); !t.Chain.Follows(established) {
		lost := established[slices.IndexFunc(established, func(p *Policy) bool { return t.Chain.Index(p.Hash) < 0 })]
		return []Problem{{Path: lost.Path, Line: 1, Reason: "this policy was deleted or replaced", Fix: fix}}
	}
	if len(t.Chain) == 0 {
		return nil
	}
	seen := maps.Clone(t.present)
	for _, e := range t.Events {
		seen[e.Line], seen[e.Hash] = true, true
	}
	note := func(lost []Problem, how, fix string) {
		for _, problem := range lost {
			problem.Reason, problem.Fix = problem.Reason+how, fix
			problems = append(problems, problem)
		}
	}
	const deleted = " was deleted or altered"
	if p.diverged {
		note(t.missing(place, p.replaced, seen, false), " is in the base and not here", "merge the base into this branch, or rebase onto it")
	} else {
		note(t.missing(place, p.replaced, seen, true), deleted, fix)
	}
	note(t.missing(place, p.passing, seen, false), deleted, repairFix)
	return problems
}

// missing names the records in files that are not in seen, and adds them to it.
// Unless all is set, a receipt counts only if it takes something away.
func (t *Trust) missing(place workspace.Place, files []File, seen map[string]bool, all bool) (lost []Problem) {
	lose := func(path, hash, what, signer string, data []byte) {
		if !seen[hash] {
			seen[hash] = true
			lost = append(lost, Problem{Path: path, Line: 1, Reason: what + " that " + t.Chain.NameOf(signer) + " signed", Lost: data})
		}
	}
	for _, file := range files {
		switch place.Section(file.Path) {
		case workspace.Receipts:
			if r, err := ParseReceipt(file.Path, file.Data); err == nil && t.foreign(r.Document) == "" && (all || r.takesAway()) {
				lose(file.Path, r.Hash, "a receipt", r.Signer, file.Data)
			}
		case workspace.Verdicts:
			if v, err := ParseVerdicts(file.Path, file.Data); err == nil && t.misfit(v) == "" {
				lose(file.Path, v.Hash, "a batch of verdicts", v.Signer, file.Data)
			}
		default:
			for line := range strings.Lines(string(file.Data)) {
				if line = strings.TrimSpace(line); seen[line] {
					continue
				}
				if e, _ := t.event(line); e != nil {
					lose(file.Path, e.Hash, "the "+e.Kind+" line", e.Signer, []byte(line))
				}
				seen[line] = true
			}
		}
	}
	return lost
}

// takesAway reports whether the receipt ends an earlier confirmation. Lacking
// one that does not can make nothing golden.
func (r *Receipt) takesAway() bool {
	return slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.Revokes() || len(e.Supersedes) > 0 })
}
