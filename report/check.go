package report

import (
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
)

// Answer is what a system did with one case, or with one turn of a scenario.
// As JSON, it is a line of a results file.
type Answer struct {
	ID     string `json:"id"`                       // empty for a test in a promptfoo run that is not goldset's
	Digest string `json:"goldset_digest,omitempty"` // of the case that was put to the system, if that is known
	Repeat int    `json:"repeat,omitempty"`         // counting from 1, if that is known
	Step   int    `json:"step,omitempty"`           // the turn, for a scenario
	Target string `json:"-"`                        // which of a run's providers and prompts answered
	Error  string `json:"error,omitempty"`          // why there is no answer
	casefile.Result
	// BeforeRedaction has, by assertion, the verdicts that the answer got as
	// it was given, where redacting it for a file would have changed them.
	BeforeRedaction map[string]casefile.Status `json:"before_redaction,omitempty"`
	// Holdout is set, with the id [HoldoutID], in place of a locked holdout's answers.
	Holdout *HoldoutTotal `json:"holdout,omitempty"`
}

// HoldoutID is the id of the [Answer] that stands for a locked holdout. No case can have it.
const HoldoutID = "(holdout)"

// HoldoutTotal is all that is kept of a locked holdout's answers.
type HoldoutTotal struct {
	Tally
	Runs   int `json:"runs"`
	Passes int `json:"passes"`
	// MinPassRate is the share of its runs that a case had to pass. 0 means all.
	MinPassRate float64 `json:"min_pass_rate,omitempty"`
}

// Check is the verdict on a run. Scenarios count as cases.
type Check struct {
	OK     bool   `json:"ok"`
	Golden bool   `json:"golden"` // false if candidates were judged too
	Commit string `json:"commit"`
	Tally
	ByIntent map[string]Tally `json:"by_intent"`
	ByRole   map[string]Tally `json:"by_role"`
	Cases    []CheckedCase    `json:"cases"`
	// Holdout is all that is told of a locked holdout that nobody has inspected.
	// It counts in the totals and in ByRole, and appears nowhere else.
	Holdout *Tally `json:"holdout,omitempty"`
	// HoldoutInPart says that the run answers some of the holdout and not all, so none of it was judged.
	HoldoutInPart bool            `json:"holdout_in_part,omitempty"`
	Repeats       *Repeats        `json:"repeats,omitempty"`
	Baseline      *Comparison     `json:"baseline,omitempty"`
	Rubric        *JudgeAgreement `json:"rubric_judge,omitempty"`
	Unknown       []string        `json:"unknown_ids,omitempty"` // results for nothing in the set
	Ignored       int             `json:"ignored"`               // results for tests outside this suite
	// RecordedIn is the commit that recorded the run as a version, if it was given one.
	RecordedIn string `json:"recorded_in,omitempty"`
	// Answers are those that were judged, unredacted, with a locked holdout as its total.
	// They can be a later run's baseline.
	Answers []Answer `json:"-"`
}

// Tally counts the verdicts on a group of cases.
type Tally struct {
	Total  int `json:"total"`
	Passed int `json:"passed"`
	Failed int `json:"failed"` // missing results included
}

// A case can have these statuses besides [casefile.Passed], [casefile.Failed] and [casefile.Error].
const (
	ResultMissing  casefile.Status = "missing" // the run has no result for it
	ResultOutdated casefile.Status = "changed" // the result is for another version of the case
)

// CheckedCase is the verdict on one case or scenario.
type CheckedCase struct {
	ID     string          `json:"id"`
	Intent string          `json:"intent,omitempty"`
	Role   casefile.Role   `json:"set_role,omitempty"`
	Status casefile.Status `json:"status"`
	Runs   int             `json:"runs"`
	Passes int             `json:"passes"`
	Flaky  bool            `json:"flaky,omitempty"` // one system both passed and failed it

	BaselineRuns   int `json:"baseline_runs,omitempty"`
	BaselinePasses int `json:"baseline_passes,omitempty"`

	File     string         `json:"file"`               // from the top of the repository
	Input    string         `json:"input,omitempty"`    // the start of the question, if a run failed
	Verdicts []CheckVerdict `json:"verdicts,omitempty"` // each distinct one, over all runs
	Failures []CheckFailure `json:"failures,omitempty"`
}

// CheckVerdict says how an assertion fared, and what decided it.
type CheckVerdict struct {
	Assertion string           `json:"assertion"`
	Status    casefile.Status  `json:"status"`
	Tier      casefile.Grading `json:"tier"`
}

// CheckFailure is one reason why a run of a case did not pass. Its texts are shortened and redacted.
type CheckFailure struct {
	Assertion string           `json:"assertion,omitempty"`
	Reason    string           `json:"reason"`
	Tier      casefile.Grading `json:"tier,omitempty"`
	Target    string           `json:"target,omitempty"` // set when the run had several providers or prompts
	Output    string           `json:"output,omitempty"`
	Calls     string           `json:"calls,omitempty"` // the calls that were made, if the assertion is about them
}

// Repeats describes a run in which cases were played more than once.
type Repeats struct {
	WithoutHoldout bool `json:"without_holdout,omitempty"` // a locked holdout ran too, and is left out of these

	Rate     float64    `json:"pass_rate"` // the mean of the cases' own rates
	Interval [2]float64 `json:"interval"`  // of 95%
	// PassK has pass^1, pass^2 and so on: the chance that a case passes k times out of k.
	PassK []float64 `json:"pass_k"`
	Flaky []string  `json:"flaky"`
}

// Comparison sets a run against an earlier one, both judged by today's contracts.
type Comparison struct {
	Regressed        []string `json:"regressed"` // passed then, and not now
	Fixed            []string `json:"fixed"`
	StillFailing     int      `json:"still_failing"`
	HoldoutRegressed int      `json:"holdout_regressed,omitempty"`
	// PValue says how likely one unchanged system is to lose this many passes; docs/run.md has the method.
	PValue       float64 `json:"p_value"`
	Significant  bool    `json:"significant"` // chance does not explain the drop
	NoiseAllowed bool    `json:"noise_allowed,omitempty"`
	// Unexcused lists the failing cases that the baseline could not excuse, if it was asked to.
	Unexcused []string `json:"unexcused,omitempty"`
}

// JudgeAgreement counts the cases' graded examples on which a rubric's judge agrees with the person.
type JudgeAgreement struct {
	Model    string `json:"model"`
	Agreed   int    `json:"agreed"`
	Examples int    `json:"examples"`
}

// Absent reports whether the run has nothing at all for the case.
func (c CheckedCase) Absent() bool { return c.Status == ResultMissing && c.Runs == 0 }

// GradedBy reports whether any of the case's verdicts is of that tier.
func (c CheckedCase) GradedBy(tier casefile.Grading) bool {
	return slices.ContainsFunc(c.Verdicts, func(v CheckVerdict) bool {
		return v.Tier == tier && v.Status != casefile.Error
	})
}

// Lines describes the failures for a person: the question, each reason, each answer once, and the file.
func (c CheckedCase) Lines() []string {
	var lines []string
	if c.Input != "" {
		lines = append(lines, "input: "+c.Input)
	}
	for i, f := range c.Failures {
		lines = append(lines, f.String())
		if f.Calls != "" {
			lines = append(lines, "calls: "+f.Calls)
		}
		lastOfAnswer := i == len(c.Failures)-1 || c.Failures[i+1].Output != f.Output
		if f.Output != "" && lastOfAnswer {
			lines = append(lines, "output: "+f.Output)
		}
	}
	return append(lines, "file: "+display.Line(c.File, 0))
}

// String gives the assertion and the reason on one line.
func (f CheckFailure) String() string {
	line := f.Reason
	if f.Assertion != "" {
		line = display.Line(f.Assertion, 0) + " (" + f.Reason + ")"
	}
	if f.Tier != "" && f.Tier != casefile.Deterministic {
		line += " [" + string(f.Tier) + "]"
	}
	if f.Target != "" {
		line = f.Target + ": " + line
	}
	return line
}

// Why says in one line what is wrong with the run.
func (r *Check) Why() string {
	var causes []string
	if r.Failed > 0 {
		causes = append(causes, fmt.Sprintf("%d of %s did not pass", r.Failed, display.Count(r.Total, "case")))
	}
	if b := r.Baseline; b != nil && b.NoiseAllowed {
		if b.Significant {
			causes = append(causes, "chance does not explain the drop from the baseline")
		}
		if len(b.Unexcused) > 0 {
			causes = append(causes, "the baseline cannot excuse "+firstFew(b.Unexcused))
		}
	}
	if len(r.Unknown) > 0 {
		causes = append(causes, "the set has no case or scenario "+firstFew(r.Unknown))
	}
	return strings.Join(causes, "; ")
}

func firstFew(ids []string) string {
	const most = 5
	if len(ids) <= most {
		return strings.Join(ids, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(ids[:most], ", "), len(ids)-most)
}

// String gives the rate, its interval and pass^k in a sentence.
func (r *Repeats) String() string {
	k, scope := len(r.PassK), ""
	if r.WithoutHoldout {
		scope = " outside the holdout"
	}
	return fmt.Sprintf("Pass rate%s %.1f%% (95%% interval %.1f%% to %.1f%%), pass^%d %.1f%%, %s.", scope,
		100*r.Rate, 100*r.Interval[0], 100*r.Interval[1], k, 100*r.PassK[k-1], display.Count(len(r.Flaky), "flaky case"))
}

// String counts what changed, and says whether it is noise, if that was asked.
func (c *Comparison) String() string {
	text := fmt.Sprintf("Against the baseline: %d regressed, %d fixed, %d still failing.",
		len(c.Regressed)+c.HoldoutRegressed, len(c.Fixed), c.StillFailing)
	switch {
	case !c.NoiseAllowed:
		return text
	case c.Significant:
		return fmt.Sprintf("%s Chance does not explain the drop (p = %.2g).", text, c.PValue)
	}
	return fmt.Sprintf("%s There is no drop beyond chance (p = %.2g).", text, c.PValue)
}

// String says how far the judge can be trusted.
func (a *JudgeAgreement) String() string {
	judge := "The rubrics' judge, " + display.Line(a.Model, 0) + ","
	if a.Examples == 0 {
		return judge + " is unchecked: no case with a rubric has examples."
	}
	return fmt.Sprintf("%s agrees with %d of %s.", judge, a.Agreed, display.Count(a.Examples, "graded example"))
}

// AnswerVerdict is the verdict on one answer, in the form that promptfoo takes from a script.
type AnswerVerdict struct {
	Pass   bool   `json:"pass"`
	Score  int    `json:"score"` // 1 or 0
	Reason string `json:"reason"`
}
