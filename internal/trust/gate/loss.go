package gate

import (
	"fmt"
	"slices"

	"goldset/internal/workspace"
)

// Loss is a signed record of the past that a set no longer holds.
type Loss struct {
	Problem
	Data []byte // the file, or the line, that belongs at Path; nil for a policy
}

// Problems is [Past.Lost] for a caller that only reports.
func (p *Past) Problems(t *Trust) (problems []Problem) {
	for _, loss := range p.Lost(t) {
		problems = append(problems, loss.Problem)
	}
	return problems
}

// Lost returns the records of the past that t no longer holds. Only records
// that had authority count, so junk can always be deleted.
func (p *Past) Lost(t *Trust) []Loss {
	pasts := []*Past{p}
	if p.ofBase != nil {
		pasts = []*Past{p.ofBase, p}
	}
	for _, past := range pasts {
		if lost := past.lostPolicy(t.Chain); lost != nil {
			problem := Problem{Path: lost.Path, Line: 1, Reason: "this policy was deleted or replaced", Fix: past.fix()}
			return []Loss{{Problem: problem}}
		}
	}
	if len(t.Chain) == 0 {
		return nil
	}
	const deleted = "was deleted or altered"
	search := &lossSearch{place: p.place, trust: t, seen: map[string]bool{}}
	for _, past := range pasts {
		if past.diverged {
			const fix = "merge the base into this branch, or rebase onto it"
			search.among(past.replaced, false, "is in the base and not here", fix)
		} else {
			search.among(past.replaced, true, deleted, past.fix())
		}
	}
	// A merged branch may drop its own confirmations: losing one never makes a case golden.
	search.among(p.merged, false, deleted, RepairFix)
	return search.lost
}

func (p *Past) fix() string {
	if p.base == "" {
		return RepairFix
	}
	return fmt.Sprintf("run `goldset repair --base %.12s`", p.base)
}

type lossSearch struct {
	place workspace.Place
	trust *Trust
	seen  map[string]bool // the texts that were examined, and the hashes that were found lost
	lost  []Loss
}

// among notes the records in files that the set lacks: all of them, or those that are not expendable.
func (s *lossSearch) among(files []File, all bool, how, fix string) {
	for _, text := range recordTexts(s.place, files) {
		if s.seen[string(text.Data)] {
			continue
		}
		record, err := text.read()
		counts := err == nil && record != nil && record.misfit(s.trust) == ""
		if counts && !all && record.expendable() {
			continue
		}
		s.seen[string(text.Data)] = true
		if !counts {
			continue
		}
		stamp := record.Stamp()
		if s.trust.present[stamp.Hash] || s.seen[stamp.Hash] {
			continue
		}
		s.seen[stamp.Hash] = true
		reason := fmt.Sprintf("%s that %s signed %s", stamp.Noun, s.trust.Chain.NameOf(stamp.Signer), how)
		s.lost = append(s.lost, Loss{Problem{Path: text.Path, Line: 1, Reason: reason, Fix: fix}, text.Data})
	}
}

func (p *Past) lostPolicy(now Chain) *Policy {
	if established := p.Chain(now); !now.Follows(established) {
		return established[established.Fork(now)]
	}
	if dropped := p.Dropped(now); len(dropped) > 0 {
		return dropped[0].Head()
	}
	return nil
}

// Chain returns the policies that the past established, or none if no policy
// was ever changed. A state that did not follow from the one before is passed
// over, so that a forgery which was once committed and then undone binds nobody.
// A pin picks the set, should the past hold another one.
func (p *Past) Chain(now Chain) (established Chain) {
	for _, files := range p.policies {
		chain, _ := ReadChain(p.place, files)
		if chain.Follows(established) && (now.Index(pinOf(p.place)) < 0 || chain.ID() == now.ID()) {
			established = chain
		}
	}
	return established
}

// Dropped returns the chains, longest first, that end in a policy which a merged
// branch held, which took a right away, and which nobody has signed again.
func (p *Past) Dropped(now Chain) (dropped []Chain) {
	forks := p.forksOf(now)
	valid := slices.Concat(now, slices.Concat(forks...))
	for _, fork := range forks {
		last := fork.Head()
		settled := slices.ContainsFunc(forks, func(c Chain) bool {
			return c.Index(last.Hash) >= 0 && valid.settles(c.Head())
		})
		if !settled && last.takesAwayFrom(fork[len(fork)-2]) {
			dropped = append(dropped, fork)
		}
	}
	slices.SortFunc(dropped, longestFirst)
	return dropped
}

// forksOf returns a chain for each sound policy of the set that a merged branch held, and that now lacks.
func (p *Past) forksOf(now Chain) (forks []Chain) {
	merged := Policies(p.place, p.merged)
	if len(merged) == 0 {
		return nil
	}
	known := map[string]*Policy{}
	for _, file := range slices.Concat(merged, slices.Concat(p.policies...)) {
		if policy, err := ParsePolicy(file.Path, file.Data); err == nil {
			known[policy.Hash] = policy
		}
	}
	for _, policy := range now {
		known[policy.Hash] = policy
	}
	for hash, policy := range known {
		if now.Index(hash) >= 0 {
			continue
		}
		chain, _ := ReadChain(p.place, lineage(policy, known))
		if chain.ID() == now.ID() && chain.Index(hash) > 0 {
			forks = append(forks, chain)
		}
	}
	return forks
}

// lineage returns the files of a policy and of those before it.
func lineage(policy *Policy, known map[string]*Policy) (files []File) {
	for ; policy != nil; policy = known[policy.Previous] {
		files = append(files, File{Path: policy.Path, Data: policy.Data})
	}
	return files
}
