package gate

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/workspace"
	"goldset/report"
)

// Chain is a set's policies, oldest first, each signed by a maintainer of the one before.
type Chain []*Policy

// Head returns the policy in force. The chain must not be empty.
func (c Chain) Head() *Policy { return c[len(c)-1] }

// ID returns the set's id, which is the hash of its first policy.
func (c Chain) ID() string {
	if len(c) == 0 {
		return ""
	}
	return c[0].Hash
}

// Index returns the place of the policy with this hash, or -1.
func (c Chain) Index(hash string) int {
	return slices.IndexFunc(c, func(p *Policy) bool { return p.Hash == hash })
}

// Known returns the newest entry that any policy had for a key; its Role is "" if none had.
func (c Chain) Known(fingerprint string) report.Reviewer {
	for _, p := range slices.Backward(c) {
		if r := p.Reviewer(fingerprint); r.Role != "" {
			return r
		}
	}
	return report.Reviewer{}
}

// NameOf returns a key's reviewer's name, or else the key's fingerprint.
func (c Chain) NameOf(fingerprint string) string {
	if r := c.Known(fingerprint); r.Role != "" {
		return r.Name
	}
	return fingerprint
}

// Follows reports whether c may come after old: it extends old, or it won a
// merge and one of old's maintainers signed old's last policy again on top.
func (c Chain) Follows(old Chain) bool {
	if len(old) == 0 || c.Index(old.Head().Hash) >= 0 {
		return true
	}
	return c.ID() == old.ID() && slices.ContainsFunc(c, func(p *Policy) bool {
		return p.Replaces == old.Head().Hash && old.Head().Reviewer(p.Signer).Role == report.Maintainer
	})
}

// Fork returns the place of the first policy that the other chain lacks, or -1.
func (c Chain) Fork(other Chain) int {
	return slices.IndexFunc(c, func(p *Policy) bool { return other.Index(p.Hash) < 0 })
}

// settles reports whether one of the policies names lost as the one that it
// replaces. A maintainer whom lost removed cannot, while lost's signer is still one.
func (c Chain) settles(lost *Policy) bool {
	return slices.ContainsFunc(c, func(p *Policy) bool {
		entitled := lost.Reviewer(p.Signer).Role == report.Maintainer || p.Reviewer(lost.Signer).Role != report.Maintainer
		return p.Replaces == lost.Hash && entitled
	})
}

// everLet reports whether any of the policies let a key sign at a tier.
func (c Chain) everLet(signer string, tier casefile.Tier) bool {
	return slices.ContainsFunc(c, func(p *Policy) bool { return p.Reviewer(signer).Role.May(tier) })
}

func longestFirst(a, b Chain) int {
	return cmp.Or(len(b)-len(a), strings.Compare(a.Head().Hash, b.Head().Hash))
}

// ReadChain returns the policies among some signed files, up to the first that does
// not belong, and the problem with that one. A recovery belongs only if the user,
// from outside the tree, vouches for it or for a later policy.
func ReadChain(place workspace.Place, files []File) (Chain, *Problem) {
	files = Policies(place, files)
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	var chain Chain
	var problem *Problem
	for _, file := range files {
		p, err := ParsePolicy(file.Path, file.Data)
		if err == nil {
			err = chain.admits(p)
		}
		if err != nil {
			problem = new(Located(file.Path, err, RepairFix))
			break
		}
		chain = append(chain, p)
	}
	if i := chain.unvouchedRecovery(place); i >= 0 {
		return chain[:i], takeover(chain[i])
	}
	return chain, problem
}

// unvouchedRecovery returns the place of the first recovery after the newest policy that the user vouches for, or -1.
func (c Chain) unvouchedRecovery(place workspace.Place) int {
	if !slices.ContainsFunc(c, func(p *Policy) bool { return p.Recovery != "" }) {
		return -1 // and git need not be asked
	}
	vouched := append(place.Repo.ConfigValues(RecoverySetting), pinOf(place))
	first := -1
	for i, p := range slices.Backward(c) {
		if slices.Contains(vouched, p.Hash) {
			break
		}
		if p.Recovery != "" {
			first = i
		}
	}
	return first
}

func takeover(p *Policy) *Problem {
	const (
		reason = "%s took the set over with no maintainer's signature, saying %q"
		fix    = "ask them for the hash in person; if it is %s, run `git config --add %s %[1]s` or pass it as --pin"
	)
	return &Problem{
		Path: p.Path, Line: 1,
		Reason: fmt.Sprintf(reason, p.Reviewer(p.Signer).Name, p.Recovery),
		Fix:    fmt.Sprintf(fix, p.Hash, RecoverySetting),
	}
}

// RecoverySetting is the git setting that lists the recoveries that a clone's owner accepts.
const RecoverySetting = "goldset.recovery"

func (c Chain) admits(p *Policy) error {
	var previous string
	if len(c) > 0 {
		previous = c.Head().Hash
	}
	authority := p // the first policy and a recovery can only be signed by their own maintainer
	if len(c) > 0 && p.Recovery == "" {
		authority = c.Head()
	}
	switch {
	case p.Number != len(c)+1 || path.Base(p.Path) != p.FileName():
		return p.Fault(1, "policy %04d should come here", len(c)+1)
	case p.Previous != previous:
		return p.Fault(1, "it does not follow the policy before it")
	case authority.Reviewer(p.Signer).Role != report.Maintainer:
		return p.Fault(2, "it is signed by %s, who was not a maintainer", c.NameOf(p.Signer))
	}
	return nil
}
