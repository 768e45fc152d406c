//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"goldset/bench/internal/traffic"
	"goldset/casefile"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
)

const (
	maintainer = "alice"
	maxCommits = 1000
)

// workspace returns a new repository with an empty set.
func (b *bench) workspace() string {
	dir := b.folder()
	b.command(dir, "git", "init", "-q")
	b.goldset(dir, "init")
	return dir
}

// clone returns a new clone of a set of golden cases, each with so many turns of history.
func (b *bench) clone(cases, turns int) string {
	origin := b.fixture(fmt.Sprintf("set-%d-%d.git", cases, turns), func(path string) {
		dir := b.workspace()
		b.run(job{dir: dir, args: []string{"git", "fast-import", "--quiet"}, stdin: b.confirmations(dir, cases, turns)})
		b.command(dir, "git", "repack", "-adfq") // as a server would: fast-import's deltas are poor
		b.command(dir, "git", "clone", "-q", "--bare", dir, path)
	})
	dir := b.folder()
	b.command(dir, "git", "clone", "-q", "file://"+origin, ".")
	return dir
}

// confirmations returns a history for git fast-import. Each commit adds a batch of
// at least ten cases and their signed receipt, as a review does.
func (b *bench) confirmations(dir string, cases, turns int) *bytes.Buffer {
	place := must(workspace.Open(dir, false)).Place
	policy := place.Path(workspace.Policies, "0001")
	chain := gate.Chain{must(gate.ParsePolicy(policy, must(os.ReadFile(filepath.Join(dir, policy)))))}
	key := must(signing.Load(filepath.Join(b.dir, "home", maintainer)))
	source := traffic.New(1)
	source.Personal, source.Turns = 0, turns

	stream := bytes.NewBufferString("reset refs/heads/main\nfrom refs/heads/main^0\n")
	add := func(path string, data []byte) {
		fmt.Fprintf(stream, "M 100644 inline %s\ndata %d\n%s\n", path, len(data), data)
	}
	seen := map[string]bool{}
	for batch := max(10, cases/maxCommits); len(seen) < cases; {
		fmt.Fprintf(stream, "commit refs/heads/main\ncommitter %s <%[1]s@example.test> %d +0000\ndata 7\nConfirm\n",
			maintainer, 1_760_000_000+len(seen))
		var entries []gate.Entry
		for len(entries) < batch && len(seen) < cases {
			if c := goldenCase(source.Next()); !seen[c.ID] {
				seen[c.ID] = true
				add(place.CasePath(c.ID), casefile.Marshal(&c))
				entries = append(entries, gate.Entry{ID: c.ID, Digest: c.Digest(), Tier: c.Tier})
			}
		}
		receipt := must(gate.SignReceipt(key, chain, "", entries))
		add(place.Path(workspace.Receipts, receipt.Hash), receipt.Data)
	}
	return stream
}

func goldenCase(r traffic.Record) casefile.Case {
	c := casefile.New(r.Input, r.History)
	c.Assertions = []casefile.Assertion{
		{Kind: casefile.MustMention, Value: r.Subject}, {Kind: casefile.MustNotClaim, Value: "refund completed"},
	}
	c.Tier, c.Intent, c.Suggestion = casefile.HumanConfirmed, r.Intent, r.Output
	c.Source = casefile.Source{Entry: r.ID, Count: 1, Reasons: []string{"medoid"}}
	return c
}
