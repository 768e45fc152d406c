package ledger

import (
	"bytes"
	"errors"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/report"
)

// policies makes one chain of every side's policies, and writes it.
func (r *repair) policies() error {
	r.trust.Chain = r.past.Chain(r.trust.Chain)
	for _, side := range r.sides {
		chain, problem := gate.ReadChain(r.Workspace.Place, side.files)
		if problem != nil && problem.Fix != gate.RepairFix { // a recovery is for the user to accept or delete
			return gate.Fail([]gate.Problem{*problem})
		}
		if err := r.join(chain, side.shared); err != nil {
			return err
		}
	}
	if len(r.trust.Chain) == 0 {
		return hint.With(errors.New("no commit holds a valid policy for this set"),
			"fetch the whole history, or delete the set's folder and run `goldset init`")
	}
	for _, dropped := range r.past.Dropped(r.trust.Chain) {
		if err := r.join(dropped, false); err != nil {
			return err
		}
	}
	r.writePolicies()
	return nil
}

func (r *repair) join(other gate.Chain, preferOther bool) error {
	switch have := r.trust.Chain; {
	case other.Follows(have):
		r.trust.Chain = other
	case other.ID() == have.ID() && !have.Follows(other):
		return r.rejoin(other, preferOther)
	}
	return nil
}

// writePolicies makes the folder hold the chain, and nothing else.
func (r *repair) writePolicies() {
	r.writes = nil // those that were signed again are written below, under their final numbers
	onDisk := gate.Policies(r.Workspace.Place, r.disk)
	for _, file := range onDisk {
		if !slices.ContainsFunc(r.trust.Chain, func(p *gate.Policy) bool { return p.Path == file.Path }) {
			r.did("Dropped %s, which is not part of the chain of policies.", file.Path)
			r.write(file.Path, nil)
		}
	}
	for _, p := range r.trust.Chain {
		written := func(f gate.File) bool { return f.Path == p.Path && bytes.Equal(f.Data, p.Data) }
		if !slices.ContainsFunc(onDisk, written) {
			r.did("Wrote %s.", p.Path)
			r.write(p.Path, p.Data)
		}
	}
}

// rejoin keeps one of two chains that forked, and signs the other's changes
// again on top. A change is left out if its signer is no longer a maintainer:
// otherwise someone who was removed could fork their way back in.
func (r *repair) rejoin(other gate.Chain, preferOther bool) error {
	winner, loser := r.trust.Chain, other
	fork := loser.Fork(winner)
	stands := func(chain, under gate.Chain) bool {
		return !slices.ContainsFunc(chain[fork:], func(p *gate.Policy) bool {
			return under.Head().Reviewer(p.Signer).Role != report.Maintainer
		})
	}
	if stands(loser, winner) && (preferOther || !stands(winner, loser)) {
		winner, loser = loser, winner
	}
	r.trust.Chain = slices.Clone(winner)
	for i := fork; i < len(loser); i++ {
		if err := r.mustMaintain(); err != nil {
			return err
		}
		lost, next := loser[i], r.trust.Chain.Head().Next()
		next.Replaces = lost.Hash
		if next.Reviewer(lost.Signer).Role == report.Maintainer {
			r.did("Signed the other branch's policy %s again, as %s.", lost.FileName(), next.FileName())
			next.Reviewers, next.Keep = replayed(next, loser[i-1], lost)
		} else {
			r.did("Left out the other branch's policy %s, since %s is not a maintainer.",
				lost.FileName(), loser.NameOf(lost.Signer))
		}
		if err := r.signPolicy(next); err != nil {
			return err
		}
	}
	return nil
}

// takeOverLostPolicy has next name the policy that this branch lost in a merge,
// if next makes all of its changes. So someone who settled the conflict with the
// other side's file can simply repeat their command.
func (t *transaction) takeOverLostPolicy(next *gate.Policy) error {
	place := t.Workspace.Place
	past, err := gate.SinceStart(place, "HEAD")
	if err != nil {
		return err
	}
	had := past.Chain(t.trust.Chain)
	if len(had) == 0 { // no commit has changed a policy, but a merge that is under way may have
		had, err = gate.ChainAt(place, "HEAD")
		if err != nil {
			return err
		}
	}
	for _, lost := range append([]gate.Chain{had}, past.Dropped(t.trust.Chain)...) {
		if lost.ID() == t.trust.Chain.ID() && !t.trust.Chain.Follows(lost) && repeats(next, lost, t.trust.Chain) {
			next.Replaces = lost.Head().Hash
			break
		}
	}
	return nil
}

// repeats reports whether next makes every change that lost made after it forked from kept.
func repeats(next *gate.Policy, lost, kept gate.Chain) bool {
	reviewers, keep := replayed(next, lost[lost.Fork(kept)-1], lost.Head())
	unlisted := func(r report.Reviewer) bool { return !slices.Contains(next.Reviewers, r) }
	return len(reviewers) == len(next.Reviewers) && !slices.ContainsFunc(reviewers, unlisted) &&
		slices.Equal(keep, next.Keep)
}

// replayed returns what p would list after the change that turned before into after.
func replayed(p, before, after *gate.Policy) (reviewers []report.Reviewer, keep []string) {
	byKey := func(r report.Reviewer) string { return r.Fingerprint }
	reviewers = replay(slices.Clone(p.Reviewers), before.Reviewers, after.Reviewers, byKey)
	keep = replay(slices.Clone(p.Keep), before.Keep, after.Keep, func(hash string) string { return hash })
	slices.Sort(keep)
	return reviewers, keep
}

// replay makes in list the change that turned before into after. What list has
// lost since before stays lost.
func replay[T comparable](list, before, after []T, key func(T) string) []T {
	has := func(in []T, v T) bool { return slices.ContainsFunc(in, func(w T) bool { return key(w) == key(v) }) }
	list = slices.DeleteFunc(list, func(v T) bool { return has(before, v) && !has(after, v) })
	for _, v := range after {
		if !slices.Contains(before, v) && (has(list, v) || !has(before, v)) {
			list = append(slices.DeleteFunc(list, func(w T) bool { return key(w) == key(v) }), v)
		}
	}
	return list
}
