package deck

import (
	"fmt"
	"strings"

	"goldset/internal/base/display"
)

// Report says how good each version is, and how far the model can be trusted.
// It tells what a model said only of cards that a person has graded.
type Report struct {
	Review        string         `json:"review"`
	Tasks         []TaskReport   `json:"tasks"` // by task, then oldest version first
	Regressions   []Regression   `json:"regressions"`
	Disagreements []Graded       `json:"disagreements"` // between people
	Reviewer      ReviewerReport `json:"reviewer"`
}

// Setback says what the newest version of each task gets wrong that was right before, or may get wrong
// since it has changed and has no verdict. It is "" if there is nothing of either kind.
func (r *Report) Setback() string {
	var causes []string
	for i, t := range r.Tasks {
		if i+1 < len(r.Tasks) && r.Tasks[i+1].Task == t.Task {
			continue
		}
		if t.Regressed > 0 {
			outputs := display.Count(t.Regressed, "output")
			causes = append(causes, fmt.Sprintf("%s of %s regressed in version %s", outputs, t.Task, t.Version))
		}
		if t.AtRisk > 0 {
			outputs := display.Count(t.AtRisk, "right output")
			causes = append(causes, fmt.Sprintf("%s of %s changed in version %s, with no verdict", outputs, t.Task, t.Version))
		}
	}
	return strings.Join(causes, "; ")
}

// Interval is the low and the high end of a 95% confidence interval.
type Interval [2]float64

// TaskReport measures one version's outputs of one task.
// In a run, each answer is judged by its case's contract, and is correct if it passed.
type TaskReport struct {
	Task    string `json:"task"`
	Version string `json:"version"`
	Outputs int    `json:"outputs"`
	Judged  int    `json:"judged"`
	Correct int    `json:"correct"`

	// Accuracy estimates the share of all outputs that are right, from the cards that were drawn at random.
	// Changed cards count for themselves alone. It is nil if nothing is judged, or none of the changed cards is.
	Accuracy *float64  `json:"accuracy"`
	Interval *Interval `json:"accuracy_interval"` // repeats of a card count as one trial

	ByPeople    int            `json:"judged_by_people"`
	ByOracles   int            `json:"judged_by_oracles"`
	By          map[string]int `json:"judged_by"` // by reviewer; an output may have several
	Disputed    int            `json:"disputed"`  // not among the judged
	WrongFields map[string]int `json:"wrong_fields,omitempty"`

	// These count inputs, or sets of items, against the last version in which each was judged.
	Previous  string `json:"previous,omitempty"`
	Regressed int    `json:"regressed"` // right then, and wrong now
	Fixed     int    `json:"fixed"`     // the reverse
	Unjudged  int    `json:"unjudged"`  // judged then, and changed to an output that has no verdict
	AtRisk    int    `json:"at_risk"`   // those of the unjudged that were right

	// A run has these. The locked holdout counts in the totals above, and in no intent.
	ByIntent     map[string]Tally `json:"by_intent,omitempty"`
	Holdout      *Tally           `json:"holdout,omitempty"`
	ActuallyFine int              `json:"actually_fine,omitempty"` // failed answers that people found right
}

// Tally counts a run's answers.
type Tally struct {
	Total  int `json:"total"`
	Passed int `json:"passed"`
}

// Regression is an output that a person's verdict shows to be wrong, where an earlier version's was right.
type Regression struct {
	Task    string `json:"task"`
	From    string `json:"from"`
	To      string `json:"to"`
	Claimed string `json:"claimed"` // by the later version
	Graded
}

// ReviewerReport compares the review's model with people. A positive is an
// output that people found right. A figure is nil if no card bears on it.
type ReviewerReport struct {
	Model    string `json:"model,omitempty"`
	Trusted  bool   `json:"trusted"`
	Answered int    `json:"answered"` // cards that the model has judged
	Examples int    `json:"examples"` // cards that it was shown, which are left out
	Compared int    `json:"compared"` // cards that both it and people have judged

	Agreement                *float64  `json:"agreement"`
	AgreementInterval        *Interval `json:"agreement_interval"`
	TruePositiveRate         *float64  `json:"true_positive_rate"`
	TruePositiveRateInterval *Interval `json:"true_positive_rate_interval"`
	TrueNegativeRate         *float64  `json:"true_negative_rate"`
	TrueNegativeRateInterval *Interval `json:"true_negative_rate_interval"`

	// Kappa is the mean of KappaByKind, weighted by cards. Each kind has labels of its own,
	// so one kappa over all of them would credit a model for telling the kinds apart.
	Kappa       *float64         `json:"kappa"`
	KappaByKind map[Kind]float64 `json:"kappa_by_kind,omitempty"`

	TruePositives  int `json:"true_positives"`
	FalseNegatives int `json:"false_negatives"`
	TrueNegatives  int `json:"true_negatives"`
	FalsePositives int `json:"false_positives"`

	Disagreements []Miss `json:"disagreements"`
}

// Miss is a card on which the model differs from people.
type Miss struct {
	Graded
	ModelLabel  string `json:"model_label"`
	ModelReason string `json:"model_reason,omitempty"` // known only in the clone that asked
}
