package scenarios

import (
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"goldset/internal/testkit/testrepo"
)

func TestScriptHoldsNoTemplateTag(t *testing.T) {
	for _, tag := range []string{"{{", "{%", "{#", "#}", "$ref"} {
		if strings.Contains(Script(), tag) {
			t.Errorf("the script holds %s", tag)
		}
	}
}

// The answers are the labelled ones, and splices of them at random characters.
func TestScriptGivesTheSameVerdicts(t *testing.T) {
	testrepo.Program(t, "node")
	type trial struct {
		Expectation Expectation
		Answer      string
	}
	var trials []trial
	rows, random := readLabelled(t, "testdata/answers.txt"), rand.New(rand.NewPCG(1, 2))
	for i, row := range rows {
		e := row.check().Verdicts[0].Expectation
		trials = append(trials, trial{e, row.answer})
		for range 4 {
			head, tail := []rune(row.answer), []rune(rows[(i+random.IntN(40))%len(rows)].answer)
			trials = append(trials, trial{e, string(head[:random.IntN(len(head)+1)]) + string(tail[random.IntN(len(tail)+1):])})
		}
	}
	data, _ := json.Marshal(trials)
	node := exec.CommandContext(t.Context(), "node", "-")
	node.Stdin = strings.NewReader("const judge = " + Script() + ";\nconsole.log(JSON.stringify(" + string(data) + ".map((t) => judge(t.Expectation, t.Answer))))")
	node.Stderr = t.Output()
	out, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	var verdicts []struct {
		Pass   bool
		Reason string
	}
	if err := json.Unmarshal(out, &verdicts); err != nil || len(verdicts) != len(trials) {
		t.Fatalf("%d verdicts for %d answers: %v", len(verdicts), len(trials), err)
	}
	for i, trial := range trials {
		if pass, reason := trial.Expectation.Judge(trial.Answer); pass != verdicts[i].Pass || reason != verdicts[i].Reason {
			t.Errorf("%q: Go says %s, JavaScript says %s", trial.Answer, reason, verdicts[i].Reason)
		}
	}
}
