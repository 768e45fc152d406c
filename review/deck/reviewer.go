package deck

import "goldset/internal/base/stats"

// ReviewerReport compares the review's model with people. A positive is an
// output that people found right. A figure is nil if no card bears on it.
type ReviewerReport struct {
	Model    string `json:"model,omitempty"`
	Trusted  bool   `json:"trusted"`
	Answered int    `json:"answered"` // cards that the model has judged
	Examples int    `json:"examples"` // cards that it was shown, which are left out
	Compared int    `json:"compared"` // cards that both it and people have judged

	Agreement                *float64        `json:"agreement"`
	AgreementInterval        *stats.Interval `json:"agreement_interval"`
	TruePositiveRate         *float64        `json:"true_positive_rate"`
	TruePositiveRateInterval *stats.Interval `json:"true_positive_rate_interval"`
	TrueNegativeRate         *float64        `json:"true_negative_rate"`
	TrueNegativeRateInterval *stats.Interval `json:"true_negative_rate_interval"`
	Kappa                    *float64        `json:"kappa"`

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

func (c *Curation) measureReviewer(truth *truth) (ReviewerReport, error) {
	r := ReviewerReport{Model: c.Review.Model, Trusted: c.Review.TrustReviewer, Disagreements: []Miss{}}
	if c.Review.Model == "" {
		return r, nil
	}
	answers, err := c.answers(truth)
	if err != nil {
		return r, err
	}
	shown := examplesIn(answers)
	var pairs [][2]string
	for _, id := range truth.settled() {
		answer, answered := answers[id]
		if !answered || shown[id] {
			continue
		}
		graded := truth.describe(id)
		pairs = append(pairs, [2]string{graded.Label, answer.Label})
		r.count(graded.Label == graded.Claim.Claimed(), answer.Label == graded.Claim.Claimed())
		if answer.Label != graded.Label {
			r.Disagreements = append(r.Disagreements, Miss{graded, answer.Label, answer.Reason})
		}
	}
	r.Answered, r.Examples, r.Compared = len(answers), len(shown), len(pairs)
	positives, negatives := r.TruePositives+r.FalseNegatives, r.TrueNegatives+r.FalsePositives
	r.Agreement, r.AgreementInterval = proportion(r.Compared-len(r.Disagreements), r.Compared, r.Compared)
	r.TruePositiveRate, r.TruePositiveRateInterval = proportion(r.TruePositives, positives, positives)
	r.TrueNegativeRate, r.TrueNegativeRateInterval = proportion(r.TrueNegatives, negatives, negatives)
	if kappa, defined := stats.Kappa(pairs); defined {
		r.Kappa = new(round(kappa))
	}
	return r, nil
}

func (r *ReviewerReport) count(right, passed bool) {
	switch {
	case right && passed:
		r.TruePositives++
	case right:
		r.FalseNegatives++
	case passed:
		r.FalsePositives++
	default:
		r.TrueNegatives++
	}
}
