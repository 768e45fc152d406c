package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"goldset/internal/testkit/testrepo"
)

// sparse stands for a file of 8 GiB that takes no room on disk.
const sparse = "sparse"

// TestBombsAreRefused gives the real program small files that stand for huge
// values, and files past its limits, under a cap on memory and time.
func TestBombsAreRefused(t *testing.T) {
	const (
		caseFile = ".goldset/cases/bo/bomb.yaml"
		caseHead = "id: bomb\ninput: hi\nassertions:\n  - final_state: "
	)
	aliases, brackets := aliasBomb(), strings.Repeat("[", 1<<20)
	for _, bomb := range []struct{ name, command, file, content, refusal string }{
		{"aliases in a case", "list", caseFile, caseHead + "{a: " + aliases + "}", "aliases are not supported"},
		{"nesting in a case", "list", caseFile, caseHead + brackets, "depth"},
		{"endless values in a case", "list", caseFile,
			caseHead + "{a: [" + strings.Repeat("0,", 5<<20) + "0]}", "than the limit"},
		{"a huge case", "list", caseFile, sparse, "larger than the limit"},
		{"huge settings", "list", ".goldset/config.yaml", sparse, "larger than the limit"},
		{"huge scenarios", "scenarios check bomb --transcript bomb", "bomb", sparse, "larger than the limit"},
		{"aliases in the settings", "status", ".goldset/config.yaml",
			"format: 1\nredact: {allow: " + aliases + "}", "config.yaml:2:"},
		{"aliases in a taxonomy", "coverage --taxonomy bomb", "bomb", "intents: " + aliases, "bomb:1:"},
		{"aliases in facts", "scenarios build --facts bomb", "bomb",
			"facts: [{field: a, values: " + aliases + "}]", "bomb:1:"},
		{"aliases in a review", "deck open bomb", ".goldset/reviews/bomb.yaml", "tasks: " + aliases, "bomb.yaml:1:"},
		{"an endless record", "ingest bomb", "bomb", gzipBomb(`{"input":"`, "a"), "past the limit"},
		{"endless blank lines", "ingest bomb", "bomb", gzipBomb("", "\n"), "unpacks to more than"},
		{"endless cells", "ingest bomb", "bomb", gzipBomb("input,output\n", ","), "past the limit"},
		{"an endless output", "outputs add bomb --version 1", "bomb", gzipBomb(`{"input":"`, "a"), "past the limit"},
		{"nesting in a log", "ingest bomb", "bomb", `{"input":` + brackets, "levels of nesting"},
		{"nesting in results", "check bomb", "bomb", brackets, "depth"},
		{"huge results", "check bomb", "bomb", sparse, "larger than the limit"},
	} {
		t.Run(bomb.name, func(t *testing.T) {
			t.Parallel()
			repo := testrepo.New(t)
			if out, err := capped(repo, "init"); err != nil {
				t.Fatalf("init: %v\n%s", err, out)
			}
			repo.Write(bomb.file, bomb.content)
			if bomb.content == sparse {
				if err := os.Truncate(filepath.Join(repo.Dir, bomb.file), 8<<30); err != nil {
					t.Fatal(err)
				}
			}
			out, err := capped(repo, bomb.command)
			exit, ok := errors.AsType[*exec.ExitError](err)
			if !ok || exit.ExitCode() != 1 || !strings.Contains(out, bomb.refusal) {
				t.Errorf("want exit status 1 and %q; got %v\n%.500s", bomb.refusal, err, out)
			}
		})
	}
}

// capped runs goldset with 4 GB of address space, about half of which Go can use as heap.
func capped(repo *testrepo.Repo, command string) (string, error) {
	script := "exec goldset " + command
	// The race detector reserves terabytes.
	if info, _ := debug.ReadBuildInfo(); !slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		script = "ulimit -v 4000000 && " + script
	}
	ctx, cancel := context.WithTimeout(repo.T.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-c", script)
	cmd.Dir, cmd.Env = repo.Dir, append(os.Environ(), repo.Env...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// aliasBomb returns a YAML list that stands for 10^12 values.
func aliasBomb() string {
	list := "[&a0 x"
	for i := range 12 {
		list += fmt.Sprintf(", &a%d [%s]", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	return list + "]"
}

// gzipBomb returns a file that unpacks to head and then 4 GiB of unit.
func gzipBomb(head, unit string) string {
	pack := func(text string) string {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		fmt.Fprint(w, text)
		_ = w.Close() // a buffer cannot fail
		return packed.String()
	}
	return pack(head) + strings.Repeat(pack(strings.Repeat(unit, 1<<20/len(unit))), 4<<10)
}
