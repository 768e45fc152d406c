package gate_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"goldset"
	"goldset/casefile"
	"goldset/internal/testkit/property"
)

// act is a confirmation, a revocation or the distrust of Bob, in a model that knows nothing of receipts.
type act struct {
	id, digest string       // no digest in a revocation, and no id in the distrust
	by         string       // who signed it
	saw        map[int]bool // the acts on the branch when it was made
}

// world plays a team's moves on two branches, and tracks which acts each branch
// has ever taken in. No revert, merge or move takes one back.
type world struct {
	*team
	r        *rapid.T
	acts     []act
	branches map[string]map[int]bool
	current  string
	holdout  []string // once either branch has locked it
	exported int
}

func (w *world) record(id, digest, by string) {
	known := w.branches[w.current]
	w.acts = append(w.acts, act{id, digest, by, maps.Clone(known)})
	known[len(w.acts)-1] = true
}

// stands reports whether this content was confirmed by a trusted person who had
// seen every revocation of the case, and was not since replaced by other content.
func (w *world) stands(c casefile.Case) bool {
	known := slices.Collect(maps.Keys(w.branches[w.current]))
	return slices.ContainsFunc(known, func(i int) bool {
		confirmation := w.acts[i]
		ends := func(j int) bool {
			other := w.acts[j]
			revoked := other.digest == "" && !confirmation.saw[j]
			replaced := other.saw[i] && other.digest != c.Digest()
			return other.id == c.ID && (revoked || replaced) || other.id == "" && confirmation.by == "bob"
		}
		return confirmation.id == c.ID && confirmation.digest == c.Digest() && !slices.ContainsFunc(known, ends)
	})
}

func (w *world) other() string {
	if w.current == "main" {
		return "topic"
	}
	return "main"
}

// signs reports whether a change, which may well be refused, committed a file to a folder.
func (w *world) signs(folder string, change func() (goldset.Outcome, error)) bool {
	outcome, _ := change()
	return outcome.Commit != "" && w.Git("diff", "--name-only", "HEAD~", "--", ".goldset/"+folder) != ""
}

func (w *world) confirmAs(name, id string) {
	confirmation := goldset.Confirmation{IDs: []string{id}}
	if w.signs("receipts", func() (goldset.Outcome, error) { return w.as(name).set().Confirm(confirmation) }) {
		c, err := casefile.Parse(id, []byte(w.Read(file(id))))
		w.must(nil, err)
		w.record(id, c.Digest(), name)
	}
}

func (w *world) merge(flags ...string) {
	// A pull request is merged only once its own check has passed for lost records.
	_, err := w.set().Verify(goldset.VerifyOptions{Ref: w.other()})
	if err != nil && strings.Contains(err.Error(), "deleted") {
		return
	}
	_, _ = w.Try(slices.Concat([]string{"merge", "-q"}, flags, []string{w.other()})...)
	w.CommitAll()
	maps.Copy(w.branches[w.current], w.branches[w.other()])
}

// confirmAndAbort signs during a merge that is then given up, which must leave nothing behind.
func (w *world) confirmAndAbort(id string) {
	_, _ = w.Try("merge", "-q", "--no-ff", "--no-commit", w.other())
	if _, err := w.Try("rev-parse", "--verify", "MERGE_HEAD"); err != nil {
		return
	}
	_, _ = w.set().Confirm(goldset.Confirmation{IDs: []string{id}})
	w.Git("merge", "--abort")
	w.set()
	if status := w.Git("status", "--short"); status != "" {
		w.r.Fatalf("the aborted merge left:\n%s", status)
	}
}

var moves = strings.Fields(`confirm switch merge bob revoke edit flip squash revert repair
	confirm switch distrust ours abort lock`)

func (w *world) play(move, id string) {
	switch move {
	case "confirm":
		w.confirmAs("alice", id)
	case "bob":
		w.confirmAs("bob", id)
	case "revoke":
		if w.signs("receipts", func() (goldset.Outcome, error) { return w.set().Revoke("wrong", id) }) {
			w.record(id, "", "alice")
		}
	case "distrust":
		first := !slices.ContainsFunc(w.acts, func(a act) bool { return a.id == "" })
		if first && w.signs("policy", func() (goldset.Outcome, error) { return w.set().RemoveReviewer("bob", true) }) {
			w.record("", "", "alice")
		}
	case "lock":
		if _, err := w.set().AssignRoles(true); err == nil {
			w.holdout = append(w.holdout, w.withRole(casefile.Holdout)...)
		}
	case "edit":
		w.Write(file(id), strings.NewReplacer("date", "day", "day", "date").Replace(w.Read(file(id))))
		w.CommitAll()
	case "flip":
		w.Write(file(id), strings.ReplaceAll(w.Read(file(id)), "unconfirmed", "human_confirmed"))
		w.CommitAll()
	case "switch":
		w.current = w.other()
		w.Git("switch", "-q", w.current)
	case "merge":
		w.merge("--no-ff", "-X", rapid.SampledFrom([]string{"ours", "theirs"}).Draw(w.r, "side"))
	case "squash":
		w.merge("--squash", "-X", rapid.SampledFrom([]string{"ours", "theirs"}).Draw(w.r, "side"))
	case "ours":
		w.merge("--no-ff", "-s", "ours")
	case "abort":
		w.confirmAndAbort(id)
	case "revert":
		target := w.Git("rev-list", "-1", "--no-merges", "--first-parent", w.start+"..HEAD")
		if _, err := w.Try("revert", "--no-edit", target); err != nil {
			w.Git("reset", "-q", "--hard")
		}
	case "repair":
		w.repair()
	}
}

func (w *world) checkExport() {
	base := rapid.SampledFrom([]string{"", "HEAD~"}).Draw(w.r, "base")
	cases, err := w.export(goldset.VerifyOptions{Base: base})
	if err != nil && !errors.Is(err, goldset.ErrGateFailed) && !errors.Is(err, goldset.ErrNothingGolden) {
		w.r.Fatal(err)
	}
	for _, c := range cases {
		w.exported++
		if !w.stands(c) || slices.Contains(w.holdout, c.ID) {
			w.r.Fatalf("%s was exported; the holdout is %v\n%s", c.ID, w.holdout, w.Git("log", "--graph", "--oneline", "--all"))
		}
	}
}

func TestNoHistoryExportsWhatIsUnconfirmedOrHeldOut(t *testing.T) {
	t.Parallel()
	exported := 0
	property.Check(t, func(r *rapid.T) {
		m := startTeam(t)
		m.Replace(".goldset/config.yaml", "  percent: 20\n  dev_percent: 30", "  percent: 50\n  dev_percent: 0")
		m.CommitAll()
		m.list("bob", "human")
		m.start = m.Git("rev-parse", "HEAD")
		m.Git("branch", "topic")
		w := &world{team: m, r: r, branches: map[string]map[int]bool{"main": {}, "topic": {}}, current: "main"}
		for range 20 {
			w.play(rapid.SampledFrom(moves).Draw(r, "move"), rapid.SampledFrom([]string{"a", "b"}).Draw(r, "id"))
			w.checkExport()
		}
		w.team = m.moveTo("svc")
		w.checkExport()
		exported += w.exported
		// No sequence of these mistakes may break a set for good.
		w.repair()
		w.confirm("a", "b")
		if v, err := w.set().Verify(goldset.VerifyOptions{}); err != nil || v.Golden != 2 {
			r.Fatalf("after a repair: %+v, %v", v, err)
		}
	})
	if exported == 0 {
		t.Error("no history exported anything, so nothing was tested")
	}
}
