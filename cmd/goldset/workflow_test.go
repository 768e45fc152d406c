package main

import (
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"goldset/internal/testkit/testrepo"
)

const workflowFile = ".github/workflows/goldset.yml"

// runWorkflow runs the workflow's shell steps, but for the install, as GitHub
// would in a shallow checkout, and returns their output and the job summary.
func (u user) runWorkflow(job, base string) (output, summary string, passed bool) {
	u.T.Helper()
	var workflow struct {
		Env  map[string]string
		Jobs map[string]struct {
			Env   map[string]string
			Steps []struct{ Name, Run, If string }
		}
	}
	if err := yaml.Unmarshal([]byte(u.Read(workflowFile)), &workflow); err != nil {
		u.T.Fatal(err)
	}
	runner := user{u.Clone("--depth=1")}
	runner.Write(".git/env", "")
	runner.Write(".git/summary", "")
	temp := filepath.Join(runner.Dir, ".git")
	passed = true
	for _, step := range workflow.Jobs[job].Steps {
		exported := strings.Fields(runner.Read(".git/env"))
		if step.Run == "" || step.Name == "Install goldset" || step.If == "env.GOLDSET_BASE" && len(exported) == 0 {
			continue
		}
		cmd := runner.command("bash", "-e", "-c", step.Run)
		cmd.Env = append(append(cmd.Env, exported...), "BASE="+base, "DEFAULT_BRANCH=main",
			"GOLDSET_WORKSPACE="+workflow.Env["GOLDSET_WORKSPACE"], "PROGRAM="+workflow.Jobs[job].Env["PROGRAM"],
			"RUNNER_TEMP="+temp, "GITHUB_ENV="+filepath.Join(temp, "env"), "GITHUB_STEP_SUMMARY="+filepath.Join(temp, "summary"))
		out, err := cmd.CombinedOutput()
		output, passed = output+string(out), passed && err == nil
	}
	return output, runner.Read(".git/summary"), passed
}

func TestWorkflowChecksPullRequestsAndPushes(t *testing.T) {
	u := newUser(t)
	testrepo.Program(t, "bash")
	u.Git("init", "-q")
	u.Git("config", "uploadpack.allowFilter", "true")
	u.CommitAll()
	withoutSet := u.Git("rev-parse", "HEAD")
	u.goldset("init")
	u.goldset("hooks", "install", "--ci", "--source", "https://git.example.com/goldset.git#v1")
	u.CommitAll()
	base := u.Git("rev-parse", "HEAD")
	u.Git("switch", "-qc", "topic")
	id, path := u.add("how do I cancel?")
	u.goldset("confirm", id)
	u.Git("switch", "-q", "main")
	u.Git("merge", "-q", "--no-ff", "topic")

	summaries := map[string]string{base: "**confirmed**", withoutSet: "**confirmed**", strings.Repeat("0", 40): ""}
	for base, want := range summaries {
		output, summary, passed := u.runWorkflow("verify", base)
		if !passed || !strings.Contains(output, "1 golden") || !strings.Contains(summary, want) {
			t.Errorf("base %s:\n%s\n%s", base, output, summary)
		}
	}
	u.Replace(path, "cancel", "stay")
	u.CommitAll()
	output, summary, passed := u.runWorkflow("verify", base)
	if passed || !strings.Contains(output, "::error file="+path+",line=5") || !strings.Contains(summary, "Weakens") {
		t.Errorf("a forged case:\n%s\n%s", output, summary)
	}
	u.run(testrepo.Program(t, "actionlint"), workflowFile)
}

// withWorkflow returns a user whose main branch has a set, a bot and the workflow for both.
func withWorkflow(t *testing.T) user {
	u := newUser(t)
	testrepo.Program(t, "bash")
	u.goldset("init")
	u.Git("config", "uploadpack.allowFilter", "true")
	u.goldset("hooks", "install", "--exec", "sh bot.sh")
	u.Write("bot.sh", `while read -r _; do echo '"You have 30 days."'; done`)
	u.CommitAll()
	return u
}

func TestWorkflowRefusesPersonalDataAndDoesNotPrintIt(t *testing.T) {
	u := withWorkflow(t)
	main := u.Git("rev-parse", "HEAD")
	u.Git("switch", "-qc", "topic")
	u.Write(".goldset/cases/leak.yaml", leakingCase)
	u.CommitAll()
	u.CommitAll()
	for _, base := range []string{main, strings.Repeat("0", 40)} {
		output, summary, passed := u.runWorkflow("verify", base)
		if passed || !strings.Contains(output, "personal data") || strings.Contains(output+summary, "mira") {
			t.Errorf("base %s:\n%s\n%s", base, output, summary)
		}
	}
}

func TestWorkflowCatchesARegressionOfTheProgram(t *testing.T) {
	u := withWorkflow(t)
	ids := []string{"confirm"}
	for _, thing := range []string{"kettle", "mug", "grinder"} {
		u.Write(".goldset/cases/"+thing+".yaml", "id: "+thing+"\ninput: can I return a "+thing+"?\nintent: returns\n")
		ids = append(ids, thing)
	}
	u.goldset(append(ids, "--must-claim", "30 days")...)
	base := u.Git("rev-parse", "HEAD")
	for _, step := range []struct {
		old, reworded string
		passes        bool
	}{{"30", "thirty", true}, {"thirty", "three", false}} {
		u.Replace("bot.sh", step.old, step.reworded)
		u.CommitAll()
		output, summary, passed := u.runWorkflow("run", base)
		if passed != step.passes || !passed && !strings.Contains(summary, "returns") {
			t.Errorf("%s days:\n%s\n%s", step.reworded, output, summary)
		}
	}
	u.run(testrepo.Program(t, "actionlint"), workflowFile)
}
