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

// act is a confirmation or a revocation, in a model that knows nothing of receipts.
type act struct {
	id, digest string       // no digest in a revocation
	saw        map[int]bool // the acts on the branch when it was made
}

// model tracks which acts each branch has ever taken in. No revert takes one back.
type model struct {
	acts     []act
	branches map[string]map[int]bool
	current  string
}

func (m *model) record(id, digest string) {
	known := m.branches[m.current]
	m.acts = append(m.acts, act{id, digest, maps.Clone(known)})
	known[len(m.acts)-1] = true
}

// stands reports whether this content was confirmed by someone who had seen
// every revocation of the case, and was not since replaced by other content.
func (m *model) stands(c casefile.Case) bool {
	known := slices.Collect(maps.Keys(m.branches[m.current]))
	return slices.ContainsFunc(known, func(i int) bool {
		return m.acts[i].id == c.ID && m.acts[i].digest == c.Digest() && !slices.ContainsFunc(known, func(j int) bool {
			other := m.acts[j]
			return other.id == c.ID && (other.digest == "" && !m.acts[i].saw[j] || other.saw[i] && other.digest != c.Digest())
		})
	})
}

func TestNoHistoryExportsWhatIsNotConfirmed(t *testing.T) {
	t.Parallel()
	exported := 0
	property.Check(t, func(r *rapid.T) {
		m := startTeam(t)
		m.Git("branch", "topic")
		world := &model{branches: map[string]map[int]bool{"main": {}, "topic": {}}, current: "main"}
		other := func() string { return map[string]string{"main": "topic", "topic": "main"}[world.current] }
		for range 20 {
			id := rapid.SampledFrom([]string{"a", "b"}).Draw(r, "id")
			step := rapid.SampledFrom(strings.Fields("confirm switch merge confirm revoke edit flip squash revert repair")).Draw(r, "step")
			before := m.Git("rev-parse", "HEAD")
			switch step {
			case "confirm":
				if outcome, _ := m.set().Confirm(goldset.Confirmation{IDs: []string{id}}); strings.Contains(m.Git("diff", "--name-only", before), "receipts") && outcome.Commit != "" {
					c, err := casefile.Parse(id, []byte(m.Read(file(id))))
					m.must(nil, err)
					world.record(id, c.Digest())
				}
			case "revoke":
				if _, _ = m.set().Revoke("wrong", id); strings.Contains(m.Git("diff", "--name-only", before), "receipts") {
					world.record(id, "")
				}
			case "edit":
				m.Write(file(id), strings.NewReplacer("date", "day", "day", "date").Replace(m.Read(file(id))))
				m.CommitAll()
			case "flip":
				m.Write(file(id), strings.ReplaceAll(m.Read(file(id)), "unconfirmed", "human_confirmed"))
				m.CommitAll()
			case "switch":
				world.current = other()
				m.Git("switch", "-q", world.current)
			case "merge", "squash":
				// A pull request is merged only once its own check has passed for lost records.
				if _, err := m.set().Verify(goldset.VerifyOptions{Ref: other()}); err != nil && strings.Contains(err.Error(), "deleted") {
					continue
				}
				side := rapid.SampledFrom([]string{"ours", "theirs"}).Draw(r, "side")
				m.Git("merge", "-q", map[string]string{"merge": "--no-ff", "squash": "--squash"}[step], "-X", side, other())
				m.CommitAll()
				maps.Copy(world.branches[world.current], world.branches[other()])
			case "revert":
				if target := m.Git("rev-list", "-1", "--no-merges", "--first-parent", m.start+"..HEAD"); target != "" {
					if _, err := m.Try("revert", "--no-edit", target); err != nil {
						m.Git("reset", "-q", "--hard")
					}
				}
			case "repair":
				m.repair()
			}
			cases, err := m.export(goldset.VerifyOptions{})
			if err != nil && !errors.Is(err, goldset.ErrGateFailed) && !errors.Is(err, goldset.ErrNothingGolden) {
				r.Fatal(err)
			}
			for _, c := range cases {
				if exported++; !world.stands(c) {
					r.Fatalf("%s was exported with no standing confirmation\n%s", c.ID, m.Git("log", "--graph", "--oneline", "--all"))
				}
			}
		}
		// No sequence of these mistakes may break a set for good.
		m.repair()
		m.confirm("a", "b")
		m.passes("a", "b")
	})
	if exported == 0 {
		t.Error("no history exported anything, so nothing was tested")
	}
}
