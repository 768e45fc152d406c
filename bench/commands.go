//go:build linux

package main

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"goldset"
	"goldset/internal/testkit/testrepo"
)

const (
	commandGroup = "commands"
	commandTimes = "bench/commands.md" // where -write puts that group
)

// session times one command after another on one set, as its owner might run them.
type session struct {
	*bench
	set   string
	log   logSpec
	cases int
	names []string
	costs []cost
}

func commandRows(b *bench) {
	const turns = 40
	sessions := []*session{
		{bench: b, log: logSpec{records: 100}, cases: 20},
		{bench: b, log: logSpec{records: b.size(100_000)}, cases: b.size(10_000)},
		{bench: b, log: logSpec{records: b.size(2000), turns: turns}, cases: b.size(500)},
	}
	header := []string{"Command"}
	for _, s := range sessions {
		title := fmt.Sprintf("%s records, %s cases", thousands(s.log.records), thousands(s.cases))
		if s.log.turns > 0 {
			title += fmt.Sprintf(", %d turns each", s.log.turns)
		}
		header = append(header, title)
		s.set = b.clone(s.cases, s.log.turns)
		s.read()
		s.library()
		s.mine()
		s.page()
		s.change()
	}
	fmt.Println()
	b.add(header...)
	b.add("---", "--:", "--:", "--:")
	for i, name := range sessions[0].names {
		row := []string{name}
		for _, s := range sessions {
			row = append(row, duration(s.costs[i].wall))
		}
		b.add(row...)
	}
}

func (s *session) note(name string, c cost) {
	s.names, s.costs = append(s.names, name), append(s.costs, c)
}

// time runs a command with more arguments, which its row leaves out, and returns its output.
func (s *session) time(command string, args ...string) []byte {
	out, c := s.output(s.set, append(append([]string{s.program}, strings.Fields(command)...), args...)...)
	s.note("`"+command+"`", c)
	return out
}

func (s *session) read() {
	s.note("`--version` (start-up)", s.repeat(s.set, "--version"))
	s.goldset(s.set, "verify") // a first read of the clone, which no row should pay for
	s.time("status")
	id := gjson.GetBytes(s.time("list --json"), "0.id").Str
	s.time("show", id)
	s.time("verify")
	s.time("verify --base HEAD~1")
	s.time("diff HEAD~1")
	s.time("audit")
	s.time("reviewers list")
	suite := s.time("export --format jsonl")
	s.time("check", create(filepath.Join(s.folder(), "answers.jsonl"), func(w io.Writer) {
		for line := range bytes.Lines(suite) {
			c := gjson.ParseBytes(line)
			output := "It is about your " + c.Get("assertions.0.must_mention").Str
			fmt.Fprintln(w, jsonText(object{"id": c.Get("id").Str, "output": output}))
		}
	}))
}

func (s *session) library() {
	var set *goldset.Set
	s.note("library: `Open`", timed(func() { set = must(goldset.Open(s.set, goldset.Options{Env: s.env})) }))
	s.note("library: `List`", timed(func() { must(set.List()) }))
	s.note("library: `Export`", timed(func() { must(set.Export(io.Discard, goldset.ExportOptions{})) }))
}

func (s *session) mine() {
	other := s.log
	other.seed = 2
	s.time("ingest", s.bench.log(s.log, jsonl))
	s.note("`ingest`, the same file again", s.goldset(s.set, "ingest", s.bench.log(s.log, jsonl)))
	s.time("cluster")
	s.time("select")
	s.note("`entries`", s.goldset(s.set, "entries"))
	s.time("intents")
	s.time("coverage")
	s.time("mine")
	s.time("drift", s.bench.log(other, jsonl))
	s.time("outputs add", s.bench.log(s.log, outputRows), "--version", "1")
	declareDeck(s.set)
	s.time("deck open", deckName, "--json")
	s.time("deck report", deckName)
}

func (s *session) page() {
	var p page
	var stop func()
	s.note("page: start", timed(func() { p, stop = s.serve(s.set) }))
	defer stop()
	for _, view := range []string{"cards", "golden", "coverage"} {
		s.note("page: "+view, timed(func() { p.call("GET", view, nil) }))
	}
	s.note("page: review a card", p.review(5))
	token := p.call("GET", "batch", nil).Get("token").Str
	s.note("page: sign five cards", timed(func() { p.call("POST", "sign", object{"token": token}) }))
}

func (s *session) change() {
	s.time("reject", firstID(s.set, "inbox"))
	s.time("propose", firstID(s.set, "inbox"), "--yes")
	id := gjson.GetBytes(s.time("add", "--input", "Where is my parcel?", "--must-mention", "tracking", "--json"), "id").Str
	s.time("confirm", id)
	s.time("revoke", id, "--reason", "outdated")
	s.time("mask --value", "Springfield")
	home := s.folder()
	must(testrepo.Person(home, "bob"))
	s.time("reviewers add", "bob", "--role", "human", "--key", filepath.Join(home, "bob.pub"))
	s.time("roles --lock")
	s.time("version --bump major", "--reason", "first")
	s.time("repair")
	s.time("scenarios build")
	s.time("hooks install")
}
