package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"goldset/internal/testkit/testrepo"
)

var (
	projectRoot = filepath.Join("..", "..")
	shellBlock  = regexp.MustCompile("(?s)```sh\n(.*?)```")
	speaker     = regexp.MustCompile(`^# (Alice|Bob)\n`)
	link        = regexp.MustCompile(`\]\(([^):#]+)[^):]*\)`)
	// needsMore matches the commands that need a person, the network or another program.
	needsMore = regexp.MustCompile(`^goldset (label|models pull|models remove|deck grade)|--web`)
)

func pages(t *testing.T) map[string]string {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(projectRoot, "docs", "*.md"))
	texts := map[string]string{}
	for _, name := range append(names, filepath.Join(projectRoot, "README.md")) {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	return texts
}

func TestLinksInTheDocsLead(t *testing.T) {
	for name, text := range pages(t) {
		prose := regexp.MustCompile("(?s)```.*?```|`.*?`").ReplaceAllString(text, "")
		for _, m := range link.FindAllStringSubmatch(prose, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(name), m[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

// TestCommandsInTheDocsRun runs each page's goldset and git commands, in order,
// in a folder that testdata/docs/prepare.sh fills with what the page mentions.
// A command that cannot run here must at least parse.
func TestCommandsInTheDocsRun(t *testing.T) {
	t.Parallel()
	testrepo.Program(t, "sh")
	root, _ := filepath.Abs(projectRoot)
	for name, text := range pages(t) {
		blocks := shellBlock.FindAllStringSubmatch(text, -1)
		if len(blocks) == 0 {
			continue
		}
		t.Run(filepath.Base(name), func(t *testing.T) {
			top := newUser(t)
			top.Env = append(top.Env, "PROJECT="+root)
			top.As("bob")
			top.run("sh", "-e", filepath.Join(root, "cmd", "goldset", "testdata", "docs", "prepare.sh"), filepath.Base(name))
			for _, block := range blocks {
				u := top.in("alice")
				if m := speaker.FindStringSubmatch(block[1]); m != nil {
					u = user{top.As(strings.ToLower(m[1]))}.in(strings.ToLower(m[1]))
				}
				for line := range strings.Lines(strings.ReplaceAll(block[1], "\\\n", "")) {
					u.runDocumented(strings.TrimSpace(line))
				}
			}
		})
	}
}

func (u user) runDocumented(line string) {
	u.T.Helper()
	switch {
	case !strings.HasPrefix(line, "goldset ") && !strings.HasPrefix(line, "git "):
	case needsMore.MatchString(line):
		command := regexp.MustCompile(` [#>|&].*`).ReplaceAllString(line, "")
		words := strings.Fields(regexp.MustCompile(`'[^']*'|"[^"]*"`).ReplaceAllString(command, "TEXT"))
		cmd, args, err := newRootCommand(newApp(nil, io.Discard, io.Discard)).Find(words[1:])
		if err != nil || cmd.ParseFlags(args) != nil || cmd.ValidateArgs(cmd.Flags().Args()) != nil {
			u.T.Errorf("does not parse: %s", line)
		}
	default:
		if strings.Contains(line, "python3") {
			testrepo.Program(u.T, "python3")
		}
		u.run("sh", "-c", line)
	}
}
