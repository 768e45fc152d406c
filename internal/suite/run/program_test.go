//go:build unix

package run

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"goldset/casefile"
	"goldset/internal/workspace"
	"goldset/report"
)

func playsOf(ids ...string) (plays []*play) {
	for _, id := range ids {
		item := workspace.CaseItem("", &casefile.Case{ID: id, Input: "question"})
		plays = append(plays, &play{item: item, repeat: 1})
	}
	return plays
}

func runnerOf(opts Options) *runner {
	opts.Jobs, opts.Progress = max(1, opts.Jobs), func(int, int) {}
	if opts.Timeout == 0 {
		opts.Timeout = time.Minute
	}
	return &runner{Options: opts, stderr: &mutable{to: opts.Stderr}}
}

// echoing returns a program that answers each case with its id, except that it runs fault for the case b.
func echoing(fault string) string {
	return `while read -r line; do id=${line#*:\"}; id=${id%%\"*}
		if [ "$id" = b ]; then ` + fault + `; else echo "\"$id\""; fi
	done`
}

func outcomes(answers []report.Answer) string {
	var all []string
	for _, a := range answers {
		all = append(all, a.Output+a.Error)
	}
	return strings.Join(all, "|")
}

func TestAFaultCostsOnlyItsOwnCase(t *testing.T) {
	for fault, cause := range map[string]string{
		`echo 'KeyError: 7' >&2; echo '  at x' >&2; exit 3`: "ended without an answer (exit status 3): KeyError: 7",
		`exit 0`:                                 "ended without an answer",
		`sleep 600 & exit 1`:                     "exit status 1",
		`echo loading`:                           `wrote "loading"`,
		`echo loading; echo '"b"'`:               `wrote "loading"`,
		`echo '{"level": "info"}'; echo '"b"'`:   `wrote "{"level": "info"}"`,
		`echo '"b"'; echo finished`:              "another line: finished",
		`echo '"b"'; echo '"b"'`:                 `another line: "b"`,
		`echo '{"id": "c", "output": "c"}'`:      "out of order: its reply has the id c",
		`echo '{"error": "rate limit"}'`:         "rate limit",
		`echo '{"output": null}'`:                "there is no output",
		`echo '{"output": "", "tool_calls": 1}'`: `"tool_calls" must be a list`,
		`printf '"caf\351"\n'`:                   "not UTF-8",
		`head -c 17000000 /dev/zero | tr '\0' x`: "longer than the limit of 16 MiB",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			answers, err := runnerOf(Options{Command: echoing(fault)}).playAll(t.Context(), playsOf("a", "b", "c", "d"))
			got := outcomes(answers)
			if err != nil || !strings.HasPrefix(got, "a|") || !strings.HasSuffix(got, "|c|d") ||
				!strings.Contains(answers[1].Error, cause) {
				t.Errorf("got %s, %v", got, err)
			}
		})
	}
}

func TestProgramsThatAreOddAndStillAnswer(t *testing.T) {
	for command, want := range map[string]string{
		`read -r line; echo '"once"'`:                          "once|once|once",
		echoing(`printf '\r\n{"answer": "b"}\r\n'`):            "a|b|c",
		echoing(`echo '{"id": "b", "output": {"k": [1, 2]}}'`): `a|{"k":[1,2]}|c`,
		echoing(`echo '"b"'`) + "; echo bye":                   "a|b|c",
		`while read -r l; do n=$((n+1)); echo "\"$n\""; done`:  "1|2|3", // one process serves the job
		"echo starting; " + echoing(`echo '"b"'`): `the program wrote "starting", ` +
			`and not a line of JSON such as {"output": "…"}|b|c`,
	} {
		answers, err := runnerOf(Options{Command: command}).playAll(t.Context(), playsOf("a", "b", "c"))
		if got := outcomes(answers); err != nil || got != want {
			t.Errorf("%s: got %s, %v", command, got, err)
		}
	}
}

// lateWriter returns a command whose child writes a file in a second, and a test of whether it lived that long.
func lateWriter(t *testing.T) (command string, outlived func() bool) {
	file := filepath.Join(t.TempDir(), "alive")
	return fmt.Sprintf("(sleep 1; echo >%q) & ", file), func() bool {
		time.Sleep(1500 * time.Millisecond)
		_, err := os.Stat(file)
		return err == nil
	}
}

func TestAProgramThatHangsIsEndedWithItsChildren(t *testing.T) {
	t.Parallel()
	child, outlived := lateWriter(t)
	r := runnerOf(Options{Command: child + "sleep 600", Timeout: 50 * time.Millisecond})
	answers, err := r.playAll(t.Context(), playsOf(strings.Split("abcdefghijkl", "")...))
	if err != nil || !strings.Contains(answers[9].Error, "no answer in 50ms") ||
		!strings.Contains(answers[11].Error, "not tried") || outlived() {
		t.Errorf("got %s, %v", outcomes(answers), err)
	}
}

func TestAnInterruptedRunKeepsItsAnswersAndResumes(t *testing.T) {
	t.Parallel()
	child, outlived := lateWriter(t)
	ctx, interrupt := context.WithCancel(t.Context())
	r := runnerOf(Options{Command: child + echoing("sleep 600")})
	r.Progress = func(int, int) { time.AfterFunc(20*time.Millisecond, interrupt) }
	answers, err := r.playAll(ctx, playsOf("a", "b", "c"))
	if !errors.Is(err, context.Canceled) || outcomes(answers) != "a" || outlived() {
		t.Fatalf("got %s, %v", outcomes(answers), err)
	}
	r = runnerOf(Options{Command: `while read -r line; do echo '"later"'; done`})
	r.earlier = []report.Answer{answers[0], {ID: "b", Repeat: 1, Digest: "sha256:other"}}
	answers, err = r.playAll(t.Context(), playsOf("a", "b", "c"))
	if err != nil || outcomes(answers) != "a|later|later" {
		t.Errorf("got %s, %v", outcomes(answers), err)
	}
}

func TestStartUpDoesNotCountAgainstATimeLimit(t *testing.T) {
	t.Parallel()
	plays := playsOf("a")
	plays[0].item.Case.Assertions = []casefile.Assertion{{Kind: casefile.MaxSeconds, Value: "1"}}
	answers, err := runnerOf(Options{Command: "sleep 1.1; " + echoing(":")}).playAll(t.Context(), plays)
	if err != nil || *answers[0].Seconds > 1 {
		t.Errorf("got %v seconds, %v", *answers[0].Seconds, err)
	}
}

func TestWhatAProgramLogsOfTheHoldoutIsDropped(t *testing.T) {
	var stderr bytes.Buffer
	plays := playsOf("a", "b")
	plays[1].hidden = true
	r := runnerOf(Options{Command: echoing(`echo "$line" >&2; echo '"b"'`), Stderr: &stderr})
	answers, err := r.playAll(t.Context(), plays)
	if err != nil || outcomes(answers) != "a|b" || stderr.Len() > 0 {
		t.Errorf("got %s, %v, and %q", outcomes(answers), err, &stderr)
	}
}

func TestAFunctionMayPanicOrHang(t *testing.T) {
	system := func(_ context.Context, r Request) (casefile.Result, error) {
		switch r.ID {
		case "a":
			panic("oops")
		case "b":
			<-t.Context().Done()
		}
		return casefile.Result{Output: r.ID}, nil
	}
	r := runnerOf(Options{System: system, Jobs: 2, Timeout: 500 * time.Millisecond})
	answers, err := r.playAll(t.Context(), playsOf("a", "b", "c"))
	const want = "the system panicked: oops|the system gave no answer in 500ms, the time limit|c"
	if got := outcomes(answers); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}
