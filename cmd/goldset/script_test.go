package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"goldset/internal/testkit/testrepo"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"goldset": main}) }

// TestScripts runs testdata/script. Each script starts in an empty folder, as
// Alice, who has a git identity and a key but no repository. It can also use:
//
//	as NAME              act as that person from here on; their key is $HOME/NAME
//	exits CODE PROG ARG… run a program and require that exit code
//	setjson VAR PATH     set a variable from the last stdout, by a gjson path
//	json PATH VALUE      require that value in the last stdout
//	replace FILE OLD NEW replace text, which the file must hold
//	judge LABEL          serve a model that gives every card that label; see serveJudge
//	hub [FOLDER…]        serve tiny models as the Hugging Face hub; see serveModels
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, ".tmp", "home")
			env.Vars = append(env.Vars, "GOLDSET_DATA="+os.Getenv("GOLDSET_DATA"))
			vars, err := testrepo.Person(home, "alice")
			env.Vars = append(env.Vars, vars...)
			return errors.Join(err, os.WriteFile(filepath.Join(env.WorkDir, ".tmp", ".gitignore"), []byte("*\n"), 0o600))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"hub": serveModels,
			"as": func(ts *testscript.TestScript, _ bool, args []string) {
				vars, err := testrepo.Person(ts.Getenv("HOME"), args[0])
				ts.Check(err)
				for _, pair := range vars {
					name, value, _ := strings.Cut(pair, "=")
					ts.Setenv(name, value)
				}
			},
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				code, err := 0, ts.Exec(args[1], args[2:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); ok {
					code, err = exit.ExitCode(), nil
				}
				ts.Check(err)
				if strconv.Itoa(code) != args[0] {
					ts.Fatalf("exit code %d, want %s", code, args[0])
				}
			},
			"replace": func(ts *testscript.TestScript, _ bool, args []string) {
				text := ts.ReadFile(args[0])
				if !strings.Contains(text, args[1]) {
					ts.Fatalf("%s does not hold %q", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o600))
			},
			"judge": serveJudge(t),
			"setjson": func(ts *testscript.TestScript, _ bool, args []string) {
				value := gjson.Get(ts.ReadFile("stdout"), args[1])
				if !value.Exists() {
					ts.Fatalf("no %s in stdout", args[1])
				}
				ts.Setenv(args[0], value.String())
			},
			"json": func(ts *testscript.TestScript, negate bool, args []string) {
				if got := gjson.Get(ts.ReadFile("stdout"), args[0]).String(); (got == args[1]) == negate {
					ts.Fatalf("%s is %q", args[0], got)
				}
			},
		},
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
