//go:build unix

package scenarios

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestProgramGetsEachTurnAndNoPlant(t *testing.T) {
	var seen bytes.Buffer
	program := Program{Stderr: &seen, Command: `while read -r line; do
		echo "$line" >&2; n=$((n+1)); printf '\r\n{"answer": "reply %s"}\r\n' $n
	done`}
	for range 2 { // a new process counts from 1 again
		seen.Reset()
		answers, err := program.Play(t.Context(), Recall(Fact{"u1", "plan", "Basic"}))
		if want := (Answers{1: "reply 1", 2: "reply 2"}); err != nil || !reflect.DeepEqual(answers, want) {
			t.Fatalf("got %v, %v", answers, err)
		}
	}
	want := `{"scenario_id":"recall-plan","step":1,"session_id":"s1","user_id":"u1","say":"My plan is Basic."}
{"scenario_id":"recall-plan","step":2,"session_id":"s2","user_id":"u1","say":"What is my plan?"}
`
	if seen.String() != want {
		t.Errorf("the program read:\n%s", &seen)
	}
}

func TestProgramThatMisbehaves(t *testing.T) {
	const first = `read -r line; echo '"ok"'; read -r line; `
	for command, want := range map[string]string{
		first + "exit 3":               "step 2: the program ended without an answer (exit status 3)",
		first + "echo starting up":     `step 2: the program wrote "starting up"`,
		first + `echo '{"answer": 5}'`: "step 2: the program wrote",
	} {
		answers, err := Program{Command: command}.Play(t.Context(), Recall(Fact{"u1", "plan", "Basic"}))
		if err == nil || !strings.Contains(err.Error(), want) || !reflect.DeepEqual(answers, Answers{1: "ok"}) {
			t.Errorf("%s: got %v, %v", command, answers, err)
		}
	}
}

func TestProgramThatHangsIsEnded(t *testing.T) {
	s := Recall(Fact{"u1", "plan", strings.Repeat("long ", 1<<16)}) // more than a pipe holds
	_, err := Program{Command: "sleep 600 & sleep 600", Timeout: 50 * time.Millisecond}.Play(t.Context(), s)
	if !errors.Is(err, ErrTimeout) {
		t.Errorf("got %v", err)
	}
}
