package main

import (
	"os"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

func newHooksCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "hooks", Short: "Have git and CI run the gate"}
	cmd.AddCommand(newHooksInstall(a), newHooksRun(a))
	return cmd
}

type hooksOptions struct {
	ci     bool
	source string
	exec   string
}

func newHooksInstall(a *app) *cobra.Command {
	var opts hooksOptions
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Install the git hooks, or write a GitHub Actions workflow",
		Long: `Install the pre-commit and pre-push hooks or, in a bare repository, the pre-receive hook.
Hooks that are there keep running, and so do husky, lefthook and the pre-commit framework.`,
		Example: `  goldset hooks install
  goldset hooks install --ci --source 'https://git.example.com/goldset.git#v1.0.0' --exec 'python3 bot.py'`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return runHooksInstall(a, opts) },
	}
	cmd.Flags().BoolVar(&opts.ci, "ci", false, "write a GitHub Actions workflow too")
	cmd.Flags().StringVar(&opts.source, "source", "",
		"the git `URL[#REF]` that the workflow builds goldset from (default: the repository variable GOLDSET_SOURCE)")
	cmd.Flags().StringVar(&opts.exec, "exec", "",
		"add a job that runs the suite against this `COMMAND`, as run --exec does, and compares with the base")
	return a.jsonFlag(cmd)
}

func runHooksInstall(a *app, opts hooksOptions) error {
	var result struct {
		Hooks    []goldset.InstalledHook `json:"hooks"`
		Workflow string                  `json:"workflow,omitempty"`
	}
	var err error
	result.Hooks, err = a.installHooksIn(a.dir())
	if err != nil {
		return err
	}
	if opts.ci || opts.source != "" || opts.exec != "" {
		set, err := a.open()
		if err != nil {
			return err
		}
		result.Workflow, err = set.WriteRunWorkflow(opts.source, opts.exec)
		if err != nil {
			return err
		}
		if opts.source == "" {
			defer a.note("Set the repository variable GOLDSET_SOURCE to the git URL of goldset's source.")
		}
		defer a.note("Next: commit the workflow, and make its job a required check.")
	}
	return a.report(result, func() {
		for _, hook := range result.Hooks {
			a.printf("Installed %s", display.Text(hook.Path))
		}
		if result.Workflow != "" {
			a.printf("Wrote %s", display.Text(result.Workflow))
		}
	})
}

func newHooksRun(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "run pre-commit|pre-push|pre-receive",
		Short: "Run one hook's checks, as git does",
		Long:  "Call this from a hook manager. The push hooks read git's list of references from stdin.",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			program, err := os.Executable()
			if err != nil {
				return err
			}
			hook := goldset.Hook{Name: args[0], Input: a.stdin, Program: program, Ask: a.askInHook}
			return goldset.RunHook(a.dir(), hook, a.options())
		},
	}
}

// askInHook asks on the terminal itself, since git gives a hook no stdin.
func (a *app) askInHook(files, question string) bool {
	if !isTerminal(a.stderr) {
		return false
	}
	keyboard := "/dev/tty"
	if runtime.GOOS == "windows" {
		keyboard = "CONIN$"
	}
	tty, err := os.Open(keyboard)
	if err != nil {
		return false
	}
	defer tty.Close()
	a.note("%s", files)
	return a.ask(tty, question) == nil
}

func (a *app) installHooksIn(dir string) ([]goldset.InstalledHook, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return goldset.InstallHooks(dir, program, a.options())
}

// installHooks is for commands that have another job. The gate does not depend
// on hooks, so they go on if these cannot be installed.
func (a *app) installHooks(set *goldset.Set) {
	installed, err := a.installHooksIn(set.Root())
	if err != nil {
		a.note("Warning: the git hooks are not installed: %v", err)
	} else if slices.ContainsFunc(installed, func(hook goldset.InstalledHook) bool { return hook.Changed }) {
		a.note("Installed git hooks that check cases before each commit and push.")
	}
}
