package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"goldset/internal/testkit/testrepo"
)

// exampleSet is a repository with the examples, a case, a scenario, and a function that runs a shell line there.
func exampleSet(t *testing.T) (*testrepo.Repo, func(line string) (string, error)) {
	repo := testrepo.New(t)
	shell := func(line string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
		cmd.Dir, cmd.Env = repo.Dir, append(append(os.Environ(), repo.Env...), "HOME="+os.Getenv("HOME"))
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	for _, name := range []string{"adapter.py", "adapter.js", "test_goldset.py", "muteval_config.py"} {
		data, err := os.ReadFile(filepath.Join("..", "..", "examples", name))
		must(t, err)
		repo.Write(name, string(data))
	}
	if out, err := shell("goldset init"); err != nil {
		t.Fatal(out, err)
	}
	repo.Write(".goldset/cases/returns.yaml", `id: returns
input: 退货 "when"?
context: [Returns are accepted for thirty days.]
tool_results: [{name: lookup, args: {order: 7}, result: sent}]
assertions: [must_claim: 30 days, tool_called: lookup]
`)
	repo.Write(".goldset/scenarios/plan.yaml", `id: plan
turns:
  - {session_id: s1, user_id: u1, say: My plan is Basic., plants: {plan: Basic}}
  - {session_id: s2, user_id: u1, say: "What is my plan?"}
assertions: [recall: {step: 2, field: plan}]
`)
	if out, err := shell("goldset confirm returns plan"); err != nil {
		t.Fatal(out, err)
	}
	return repo, shell
}

func TestTheAdaptersServeARun(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct{ program, file, flags, passed, line, fault string }{
		{"python3", "adapter.py", "", "2 of 2", `    if "say" in`, "    print('hi'); raise ValueError('no model')\n"},
		{"node", "adapter.js", "--only cases", "1 of 1", "  tool_calls: request", "  hi: console.log('hi'), x: no_model,\n"},
	} {
		t.Run(tc.program, func(t *testing.T) {
			testrepo.Program(t, tc.program)
			repo, shell := exampleSet(t)
			run := "goldset run --repeat 2 --jobs 2 --exec '" + tc.program + " " + tc.file + "' " + tc.flags
			if out, err := shell(run); err != nil || !strings.Contains(out, tc.passed+" passed") {
				t.Fatal(out, err)
			}
			repo.Replace(tc.file, tc.line, tc.fault+tc.line)
			out, err := shell(run)
			if err == nil || !strings.Contains(out, "ERROR returns") || !strings.Contains(out, "model") {
				t.Errorf("an exception, after a print, should be the case's error:\n%s", out)
			}
		})
	}
}

func TestPytestHasATestForEachCase(t *testing.T) {
	t.Parallel()
	testrepo.Program(t, "pytest")
	repo, shell := exampleSet(t)
	if out, err := shell("pytest -v"); err != nil || !strings.Contains(out, "test_case[plan] PASSED") {
		t.Fatal(out, err)
	}
	repo.Replace("adapter.py", "documents or", "'' or")
	out, err := shell("pytest -v")
	if err == nil || !strings.Contains(out, "test_case[returns] FAILED") || !strings.Contains(out, "1 failed, 2 passed") {
		t.Error(out, err)
	}
}
