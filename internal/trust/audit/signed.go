package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/internal/base/display"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
	"goldset/report"
)

// compareSigned describes what the policies, the lock and the verdicts gained or lost.
func compareSigned(place workspace.Place, before, after *gate.Trust) (changes []report.Change) {
	add := func(kind report.ChangeKind, path string, weakens bool, detail string) {
		changes = append(changes, report.Change{Kind: kind, Path: path, Weakens: weakens, Detail: detail})
	}
	by := func(signer, detail string) string { return "by " + after.Chain.NameOf(signer) + ": " + detail }
	for i, p := range after.Chain {
		if before.Chain.Index(p.Hash) < 0 {
			add(report.PolicyChanged, p.Path, p.Recovery != "", by(p.Signer, describePolicy(after.Chain[:i+1])))
		}
	}
	if !after.Chain.Follows(before.Chain) {
		add(report.Removed, before.Chain.Head().Path, true, "a policy")
	}
	lock := place.Path(workspace.LockFile)
	for _, e := range onlyIn(after.Events, before.Events, hashOf) {
		kind, detail := describeEvent(e)
		add(kind, lock, kind == report.Inspected, by(e.Signer, detail))
	}
	for _, e := range onlyIn(before.Events, after.Events, hashOf) {
		add(report.Removed, lock, true, "a signed "+e.Kind+" line")
	}
	for _, r := range onlyIn(before.Receipts, after.Receipts, hashOf) {
		add(report.Removed, r.Path, true, "a receipt")
	}
	for _, v := range onlyIn(before.Verdicts, after.Verdicts, hashOf) {
		add(report.Removed, v.Path, true, "a batch of verdicts")
	}
	for _, v := range onlyIn(after.Verdicts, before.Verdicts, hashOf) {
		for card, detail := range describeVerdicts(v) {
			changes = append(changes, report.Change{Kind: report.Judged, ID: card, Path: v.Path, Detail: by(v.Signer, detail)})
		}
	}
	return changes
}

func hashOf[R gate.Record](record R) string { return record.Stamp().Hash }

func onlyIn[T any](these, those []T, key func(T) string) []T {
	other := make(map[string]bool, len(those))
	for _, value := range those {
		other[key(value)] = true
	}
	return slices.DeleteFunc(slices.Clone(these), func(value T) bool { return other[key(value)] })
}

// describePolicy says what a chain's last policy changed.
func describePolicy(chain gate.Chain) string {
	p, previous := chain.Head(), &gate.Policy{}
	if len(chain) > 1 {
		previous = chain[len(chain)-2]
	}
	var parts []string
	if p.Recovery != "" {
		parts = append(parts, "RECOVERED with no maintainer's signature ("+p.Recovery+")")
	}
	for _, r := range p.Reviewers {
		if previous.Reviewer(r.Fingerprint) != r {
			parts = append(parts, fmt.Sprintf("added %s as %s", r.Name, r.Role))
		}
	}
	for _, r := range previous.Reviewers {
		if p.Reviewer(r.Fingerprint).Role == "" {
			parts = append(parts, "removed "+r.Name)
		}
	}
	if len(p.Keep) != len(previous.Keep) {
		parts = append(parts, "keeps "+display.Count(len(p.Keep), "record")+" of removed keys")
	}
	if p.Replaces != "" {
		parts = append(parts, "signed again after a merge")
	}
	return strings.Join(parts, "; ")
}

func describeEvent(e *gate.Event) (report.ChangeKind, string) {
	if e.Kind == gate.EventInspect {
		return report.Inspected, fmt.Sprintf("%s (%s)", e.Reason, display.Count(len(e.Cases), "holdout case"))
	}
	var parts []string
	for role, ids := range e.Roles {
		parts = append(parts, fmt.Sprintf("%s %d", role, len(ids)))
	}
	slices.Sort(parts)
	kinds := map[string]report.ChangeKind{gate.EventLock: report.Locked, gate.EventRotate: report.Rotated}
	return kinds[e.Kind], strings.Join(parts, ", ")
}

// describeVerdicts yields each card's id and what was said of it.
func describeVerdicts(v *gate.Verdicts) func(yield func(card, detail string) bool) {
	return func(yield func(card, detail string) bool) {
		for _, field := range v.Fields {
			if field.Key != "verdict" {
				continue
			}
			got := gjson.GetMany(field.Value, "card", "task", "label", "reason")
			detail := fmt.Sprintf("%s is %s, %s", got[1], got[2], v.Tier)
			if got[3].Str != "" {
				detail += " (" + got[3].Str + ")"
			}
			if !yield(got[0].Str, detail) {
				return
			}
		}
	}
}
