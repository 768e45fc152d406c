package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/scenarios"
)

func newScenariosCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scenarios",
		Short: "Test what an assistant remembers, and what it must keep apart",
		Long: `A scenario plants facts over several conversations and then asks for them. It
catches a forgotten fact (recall), a stale one (freshness), the wrong user's
(attribution), and a leak across users or conversations (isolation).`,
		Example: `  goldset scenarios build --out suite.yaml
  goldset scenarios run suite.yaml --exec 'python3 adapter.py' --out answers.json
  goldset scenarios check suite.yaml --transcript answers.json`,
	}
	cmd.AddCommand(newScenariosBuildCommand(a), newScenariosRunCommand(a), newScenariosCheckCommand(a))
	return cmd
}

// scenarioChoice is the flags that choose among a set's scenarios.
type scenarioChoice struct {
	goldset.ScenarioOptions
	role string
}

func (c *scenarioChoice) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&c.Golden, "golden", false, "take only the golden scenarios of HEAD, and fail if the gate does")
	cmd.Flags().StringVar(&c.Base, "base", "", "the gate's base `REV`, as in verify")
	cmd.Flags().StringVar(&c.Pin, "pin", "", "the gate's policy `HASH`, as in verify")
	cmd.Flags().StringVar(&c.role, "role", "", "take only this `ROLE`: dev, regression or holdout")
	cmd.Flags().StringVar(&c.Reason, "reason", "", "open the locked holdout, and record an inspection with this `TEXT`")
}

// suite reads the file in args, or else the set's scenarios.
func (c scenarioChoice) suite(a *app, args []string) (*goldset.ScenarioSuite, error) {
	var err error
	c.Role, err = casefile.ParseRole(c.role)
	if err != nil {
		return nil, err
	}
	if len(args) == 0 {
		set, err := a.open()
		if errors.Is(err, goldset.ErrNoWorkspace) {
			return nil, hint.With(err, "name a scenario file, or run `goldset init`")
		} else if err != nil {
			return nil, err
		}
		return set.Scenarios(c.ScenarioOptions)
	}
	if c.ScenarioOptions != (goldset.ScenarioOptions{}) {
		const chooseInASet = "--golden, --base, --pin, --role and --reason choose among a set's scenarios, " +
			"and not a file's"
		return nil, hint.With(errors.New(chooseInASet), "leave out the file, or the flags")
	}
	list, err := parseFile(a, args[0], scenarios.ParseList)
	return goldset.NewScenarioSuite(list), err
}

// parseFile reads a text file, or stdin for "-".
func parseFile[T any](a *app, path string, parse func(path string, data []byte) (T, error)) (parsed T, err error) {
	var data []byte
	if path == "-" {
		path = "stdin"
		data, err = io.ReadAll(files.Text(a.stdin))
	} else {
		data, err = files.ReadText(path)
	}
	if err != nil {
		return parsed, err
	}
	return parse(path, data)
}

// writeFile writes a whole file, or stdout for "-".
func writeFile(a *app, path string, data []byte) error {
	if path == "-" {
		_, err := a.stdout.Write(data)
		return err
	}
	write := func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
	if err := files.Output(path, write); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

// refuseOverwrite keeps a command's output from replacing its input.
func refuseOverwrite(in, out string) error {
	inInfo, inErr := os.Stat(in)
	outInfo, outErr := os.Stat(out)
	if inErr == nil && outErr == nil && os.SameFile(inInfo, outInfo) {
		return hint.With(fmt.Errorf("--out would replace %s, which is the input", in), "name another file")
	}
	return nil
}
