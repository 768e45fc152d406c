package gate

import (
	"errors"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/base/yamlfile"
	"goldset/internal/workspace"
	"goldset/report"
)

// Errors that mean a check failed, and not that it could not run.
var (
	ErrNothingGolden = errors.New("nothing is golden")
	ErrCheckFailed   = errors.New("the check failed")
)

// RepairFix is the fix of the problems that need no one's judgement.
const RepairFix = "run `goldset repair`"

// Problem is one reason for which a set fails the gate.
type Problem = report.Problem

// Located makes a problem of an error, at the line that the error names if it names one.
func Located(path string, err error, fix string) Problem {
	if at, ok := errors.AsType[*yamlfile.Error](err); ok {
		return Problem{Path: path, Line: at.Line, Reason: at.Cause, Fix: fix}
	}
	return Problem{Path: path, Line: 1, Reason: err.Error(), Fix: fix}
}

// confirmCommand returns the command that confirms an item at the tier that it claims.
func confirmCommand(item *workspace.Item) string {
	command := "goldset confirm " + item.ID
	if item.Tier == casefile.OracleConfirmed {
		command += " --oracle"
	}
	if !item.HasContract && item.IsCase() {
		command += " --must-claim TEXT"
	}
	return command
}

// Fail returns a [report.GateFailure] with the fixes as its hint, or nil if there are no problems.
func Fail(problems []Problem) error {
	if len(problems) == 0 {
		return nil
	}
	failure := &report.GateFailure{Problems: problems}
	var fixes []string
	for _, p := range failure.Listed() {
		if !slices.Contains(fixes, p.Fix) {
			fixes = append(fixes, p.Fix)
		}
	}
	return hint.With(failure, "%s", strings.Join(fixes, "\n"))
}
