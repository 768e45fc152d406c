package main

import (
	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/hint"
)

type commandGroup struct {
	title    string
	commands []*cobra.Command
}

// commandGroups lists the commands in the order in which the help shows them.
func commandGroups(a *app) []commandGroup {
	return []commandGroup{
		{"Most people need these", []*cobra.Command{
			newDemoCommand(a), newStartCommand(a), newImportCommand(a), newLabelCommand(a), newConfirmCommand(a),
			newStatusCommand(a), newRunCommand(a), newExportCommand(a), newCoverageCommand(a), newVerifyCommand(a),
		}},
		{"From logs to candidates, step by step", []*cobra.Command{
			newInitCommand(a), newIngestCommand(a), newEntriesCommand(a), newClusterCommand(a), newIntentsCommand(a),
			newSelectCommand(a), newMineCommand(a), newDriftCommand(a),
		}},
		{"Cases and their contracts", []*cobra.Command{
			newListCommand(a), newShowCommand(a), newAddCommand(a), newSuggestCommand(a), newLintCommand(a),
			newReplaceCommand(a), newProposeCommand(a), newRejectCommand(a), newRevokeCommand(a),
		}},
		{"Personal data", []*cobra.Command{
			newRedactCommand(a), newMaskCommand(a), newAllowCommand(a), newForgetCommand(a),
		}},
		{"Results, the holdout and versions", []*cobra.Command{
			newCheckCommand(a), newJudgeCommand(a), newRolesCommand(a), newVersionCommand(a),
		}},
		{"Work as a team", []*cobra.Command{
			newDiffCommand(a), newAuditCommand(a), newReviewersCommand(a), newHooksCommand(a), newRepairCommand(a),
		}},
		{"Decks, scenarios and local models", []*cobra.Command{
			newOutputsCommand(a), newDeckCommand(a), newScenariosCommand(a), newModelsCommand(a),
		}},
	}
}

// extraCommands are those that a build tag adds.
var extraCommands []*cobra.Command

func newRootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "goldset",
		Short: "Turn an LLM product's logs into a golden regression set in git",
		Long: `goldset turns an LLM product's logs into a regression set that lives in git.
A case is golden only when a person, or a trusted oracle, has signed its contract.

Try "goldset demo", then "goldset start LOG" in your repository.

Exit codes: 0 fine; 1 could not run; 2 a gate or check failed.`,
		Version:       goldset.BuildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return hint.With(err, "see `%s --help`", cmd.CommandPath())
	})
	root.PersistentFlags().StringVar(&a.workspace, "workspace", "", "the `DIR` that holds .goldset (default: the nearest)")
	cobra.EnableCommandSorting = false
	for _, group := range commandGroups(a) {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	root.AddCommand(extraCommands...)
	explainArguments(root)
	return root
}

// explainArguments adds the usage line to errors about a command's arguments,
// and makes an unknown subcommand an error, where cobra would print help and succeed.
func explainArguments(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		if !cmd.Runnable() {
			cmd.Args, cmd.RunE = cobra.NoArgs, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
		if check := cmd.Args; check != nil {
			cmd.Args = func(cmd *cobra.Command, args []string) error {
				return hint.With(check(cmd, args), "usage: %s", cmd.UseLine())
			}
		}
		explainArguments(cmd)
	}
}

// optional returns an argument that may be left out, or "".
func optional(args []string, i int) string {
	if i < len(args) {
		return args[i]
	}
	return ""
}
