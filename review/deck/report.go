package deck

import (
	"maps"
	"math"
	"slices"

	"goldset/internal/base/stats"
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

// TaskReport measures one version's outputs of one task.
type TaskReport struct {
	Task    string `json:"task"`
	Version string `json:"version"`
	Outputs int    `json:"outputs"`
	Judged  int    `json:"judged"`
	Correct int    `json:"correct"`

	Accuracy *float64        `json:"accuracy"`          // nil if nothing is judged
	Interval *stats.Interval `json:"accuracy_interval"` // repeats of a card count as one trial

	ByPeople    int            `json:"judged_by_people"`
	ByOracles   int            `json:"judged_by_oracles"`
	By          map[string]int `json:"judged_by"` // by reviewer; an output may have several
	Disputed    int            `json:"disputed"`  // not among the judged
	WrongFields map[string]int `json:"wrong_fields,omitempty"`

	// These count inputs, or sets of items, against the task's previous version.
	Previous  string `json:"previous,omitempty"`
	Regressed int    `json:"regressed"` // right then, and wrong now
	Fixed     int    `json:"fixed"`     // the reverse
	Unjudged  int    `json:"unjudged"`  // judged then, and now with an output that nobody has judged
}

// Regression is an output that a person's verdict shows to be wrong, where the previous version's was right.
type Regression struct {
	Task    string `json:"task"`
	From    string `json:"from"`
	To      string `json:"to"`
	Claimed string `json:"claimed"` // by the later version
	Graded
}

// Report measures every version with the verdicts so far.
func (c *Curation) Report() (*Report, error) {
	truth, err := c.truth()
	if err != nil {
		return nil, err
	}
	versions, err := c.versions()
	if err != nil {
		return nil, err
	}
	report := &Report{Review: c.Review.Name, Tasks: []TaskReport{}, Regressions: []Regression{}}
	histories := map[string]*history{}
	for _, task := range c.Review.Tasks {
		histories[task] = &history{task: task, truth: truth}
	}
	for _, v := range versions {
		if err := c.measure(v, truth, histories); err != nil {
			return nil, err
		}
	}
	for _, task := range c.Review.Tasks {
		report.Tasks = append(report.Tasks, histories[task].reports...)
		report.Regressions = append(report.Regressions, histories[task].regressions...)
	}
	report.Disagreements = slices.DeleteFunc(truth.allGraded(), func(g Graded) bool { return g.Label != "" })
	report.Reviewer, err = c.measureReviewer(truth)
	return report, err
}

// measure adds a version to the history of each of the review's tasks that it has outputs of.
func (c *Curation) measure(v Version, truth *truth, histories map[string]*history) error {
	if v.isLog() {
		outputs, total, err := c.logOutputs(truth)
		if total > 0 {
			histories[LogTask].add(v.Name, outputs, total)
		}
		return err
	}
	outputs, err := v.outputs(c.ws)
	byTask := map[string][]output{}
	for _, o := range outputs {
		if histories[o.task] != nil {
			byTask[o.task] = append(byTask[o.task], o)
		}
	}
	for task, outputs := range byTask {
		histories[task].add(v.Name, outputs, len(outputs))
	}
	return err
}

// history follows one task through its versions.
type history struct {
	task        string
	truth       *truth
	reports     []TaskReport
	regressions []Regression
	last        map[string]result // by subject
}

// result is how a version did on one subject. If it gave several outputs, a wrong one decides.
type result struct {
	output
	correct bool
}

func (h *history) add(version string, outputs []output, total int) {
	r := TaskReport{Task: h.task, Version: version, Outputs: total, By: map[string]int{}, WrongFields: map[string]int{}}
	results, cards := map[string]result{}, map[string]bool{}
	for _, o := range outputs {
		verdicts := h.truth.deciding(o.id)
		label := agreed(verdicts)
		if label == "" {
			r.Disputed += min(len(verdicts), 1)
			continue
		}
		cards[o.id] = true
		r.count(verdicts, h.truth.cards[o.id], label == o.claimed)
		if earlier, repeated := results[subjectOf(o.id)]; !repeated || earlier.correct {
			results[subjectOf(o.id)] = result{o, label == o.claimed}
		}
	}
	r.Accuracy, r.Interval = proportion(r.Correct, r.Judged, len(cards))
	if len(h.reports) > 0 {
		r.Previous = h.reports[len(h.reports)-1].Version
		h.compare(&r, outputs, results)
	}
	h.reports, h.last = append(h.reports, r), results
}

func (r *TaskReport) count(verdicts []Verdict, card *standing, correct bool) {
	if r.Judged++; correct {
		r.Correct++
	}
	if len(card.people) > 0 {
		r.ByPeople++
	} else {
		r.ByOracles++
	}
	for i, v := range verdicts {
		if i == 0 || v.By != verdicts[i-1].By {
			r.By[v.By]++
		}
	}
	for _, field := range card.wrongFields() {
		r.WrongFields[field]++
	}
}

func (h *history) compare(r *TaskReport, outputs []output, results map[string]result) {
	unjudged := map[string]bool{}
	for _, o := range outputs {
		if subject := subjectOf(o.id); h.last[subject].id != "" && results[subject].id == "" {
			unjudged[subject] = true
		}
	}
	r.Unjudged = len(unjudged)
	for _, subject := range slices.Sorted(maps.Keys(results)) {
		now := results[subject]
		switch before, known := h.last[subject]; {
		case !known || before.correct == now.correct:
		case now.correct:
			r.Fixed++
		default:
			if r.Regressed++; h.truth.byPerson(now.id) {
				h.regressions = append(h.regressions, Regression{h.task, r.Previous, r.Version, now.claimed, h.truth.describe(now.id)})
			}
		}
	}
}

// proportion returns count/of and its interval from so many independent trials, or nils if there are none.
func proportion(count, of, trials int) (*float64, *stats.Interval) {
	if of == 0 {
		return nil, nil
	}
	share := float64(count) / float64(of)
	interval := stats.Wilson(share, trials)
	return new(round(share)), &stats.Interval{round(interval[0]), round(interval[1])}
}

// round keeps a report the same on every processor.
func round(x float64) float64 { return math.Round(x*1e6) / 1e6 }
