package gate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/base/yamlfile"
	"goldset/internal/workspace"
)

// Errors of the gate. Both mean that a check failed, and not that it could not run.
var (
	ErrFailed        = errors.New("the gate failed")
	ErrNothingGolden = errors.New("nothing is golden")
)

const repairFix = "run `goldset repair`"

// Problem is one reason for which a set fails the gate.
type Problem struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	ID     string `json:"id,omitempty"`
	Reason string `json:"reason"`
	Fix    string `json:"fix"`

	Damaged bool   `json:"-"` // the signed file, or the line of the lock, counts for nothing
	Lost    []byte `json:"-"` // the signed file, or the line of the lock, that belongs at Path
}

func (p Problem) String() string { return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, p.Reason) }

// Located makes a problem of an error, at the line that the error names if it names one.
func Located(path string, err error, fix string) Problem {
	if at, ok := errors.AsType[*yamlfile.Error](err); ok {
		return Problem{Path: path, Line: at.Line, Reason: at.Cause, Fix: fix}
	}
	return Problem{Path: path, Line: 1, Reason: err.Error(), Fix: fix}
}

func damaged(path string, err error) Problem {
	problem := Located(path, err, repairFix)
	problem.Damaged = true
	return problem
}

// ConfirmCommand returns the command that confirms an item at the tier that it claims.
func ConfirmCommand(item *workspace.Item) string {
	command := "goldset confirm " + item.ID
	if item.Tier == casefile.OracleConfirmed {
		command += " --oracle"
	}
	if !item.HasContract && item.Case != nil {
		command += " --must-mention TEXT"
	}
	return command
}

// Failure is the error for a list of problems. It wraps [ErrFailed].
type Failure struct{ Problems []Problem }

// Fail returns a [Failure] with the fixes as its hint, or nil if there are no problems.
func Fail(problems []Problem) error {
	if len(problems) == 0 {
		return nil
	}
	var fixes []string
	for _, p := range problems[:min(len(problems), shownProblems)] {
		if !slices.Contains(fixes, p.Fix) {
			fixes = append(fixes, p.Fix)
		}
	}
	return hint.With(&Failure{problems}, "%s", strings.Join(fixes, "\n"))
}

const shownProblems = 20

func (f *Failure) Unwrap() error { return ErrFailed }

func (f *Failure) Error() string {
	lines := []string{fmt.Sprintf("%v with %s", ErrFailed, display.Count(len(f.Problems), "problem"))}
	for _, p := range f.Problems[:min(len(f.Problems), shownProblems)] {
		lines = append(lines, "  "+p.String())
	}
	if more := len(f.Problems) - shownProblems; more > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more; `goldset verify --json` lists all", more))
	}
	return strings.Join(lines, "\n")
}
