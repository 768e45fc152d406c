package curation

import (
	"maps"
	"slices"

	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/review/deck"
)

func (c *curator) Report() (*deck.Report, error) {
	s, err := c.snapshot()
	if err != nil {
		return nil, err
	}
	versions, err := c.versions()
	if err != nil {
		return nil, err
	}
	histories := map[string]*history{}
	for _, task := range c.review.Tasks {
		histories[task] = &history{task: task, snapshot: s, last: results{}}
	}
	var runs []outputs.Version
	for _, v := range versions {
		if v.Run {
			runs = append(runs, v)
		} else if err := s.measure(&v, histories); err != nil {
			return nil, err
		}
	}
	report := &deck.Report{Review: c.review.Name, Tasks: []deck.TaskReport{}, Regressions: []deck.Regression{}}
	for _, task := range c.review.Tasks {
		report.Tasks = append(report.Tasks, histories[task].reports...)
		report.Regressions = append(report.Regressions, histories[task].regressions...)
	}
	passRates, err := s.measureRuns(runs)
	if err != nil {
		return nil, err
	}
	report.Tasks = append(report.Tasks, passRates...)
	report.Disagreements = slices.DeleteFunc(s.all(), func(g deck.Graded) bool { return g.Label != "" })
	report.Reviewer, err = s.measureReviewer()
	return report, err
}

// measure adds a version to the history of each of the review's tasks that it has outputs of.
func (s *snapshot) measure(v *outputs.Version, histories map[string]*history) error {
	if isLog(v) {
		logged, total, err := s.logOutputs(s.Truth)
		if total > 0 {
			histories[deck.LogTask].add(v.Name, logged, total)
		}
		return err
	}
	produced, err := v.Read(s.ws)
	byTask := map[string][]outputs.Output{}
	for _, o := range produced {
		if histories[o.Task] != nil {
			byTask[o.Task] = append(byTask[o.Task], o)
		}
	}
	for task, own := range byTask {
		histories[task].add(v.Name, own, len(own))
	}
	return err
}

// result is how a version did on one subject: an input, or a set of items.
// If it gave several outputs, a wrong one decides.
type result struct {
	outputs.Output
	correct bool
	version string
	all     map[string]bool // the ids of the version's outputs for the subject
}

// results holds the subjects that are judged.
type results map[string]*result

func resultsOf(truth *verdicts.Truth, version string, produced []outputs.Output) results {
	judged := results{}
	for _, o := range produced {
		label := truth.Label(o.ID)
		other := judged.of(o.ID)
		if label != "" && (other == nil || other.correct) {
			judged[outputs.SubjectOf(o.ID)] = &result{o, label == o.Claimed, version, map[string]bool{}}
		}
	}
	for _, o := range produced {
		if r := judged.of(o.ID); r != nil {
			r.all[o.ID] = true
		}
	}
	return judged
}

// of returns the result for a card's subject, or nil.
func (r results) of(id string) *result { return r[outputs.SubjectOf(id)] }

// changed reports whether a card's subject was judged with another output.
func (r results) changed(id string) bool { return r.of(id) != nil && !r.of(id).all[id] }

// history follows one task through its versions.
type history struct {
	*snapshot
	task        string
	reports     []deck.TaskReport
	regressions []deck.Regression
	last        results          // each subject as it was last judged
	previous    []outputs.Output // in order of id
}

func (h *history) add(version string, produced []outputs.Output, total int) {
	r := deck.TaskReport{Task: h.task, Version: version, Outputs: total, By: map[string]int{}}
	r.WrongFields = map[string]int{}
	var sample stratifiedSample
	for _, o := range produced {
		deciding := h.Deciding(o.ID)
		label := verdicts.Agreed(deciding)
		sample[h.stratumOf(o.ID)].add(o.ID, label != "", label == o.Claimed)
		if label != "" {
			h.count(&r, o, deciding)
		} else if len(deciding) > 0 {
			r.Disputed++
		}
	}
	r.Accuracy, r.Interval = sample.estimate()
	now := resultsOf(h.Truth, version, produced)
	if len(h.reports) > 0 {
		r.Previous = h.reports[len(h.reports)-1].Version
		h.countUnjudged(&r, produced)
		h.compare(&r, now)
	}
	maps.Copy(h.last, now)
	h.reports = append(h.reports, r)
	h.previous = produced
}

func (h *history) count(r *deck.TaskReport, o outputs.Output, deciding []verdicts.Verdict) {
	r.Judged++
	if deciding[0].Label == o.Claimed {
		r.Correct++
	}
	if h.ByPerson(o.ID) {
		r.ByPeople++
	} else {
		r.ByOracles++
	}
	judges, fields := map[string]bool{}, map[string]bool{}
	for _, v := range deciding {
		judges[v.By] = true
		for _, field := range v.Fields {
			fields[field] = true
		}
	}
	for judge := range judges {
		r.By[judge]++
	}
	if _, shown := h.graded[o.ID]; shown {
		for field := range fields {
			r.WrongFields[field]++
		}
	}
}

// countUnjudged counts the subjects whose judged output has given way to one with no verdict.
func (h *history) countUnjudged(r *deck.TaskReport, produced []outputs.Output) {
	counted := map[*result]bool{}
	for _, o := range produced {
		before := h.last.of(o.ID)
		if !h.last.changed(o.ID) || counted[before] || h.Label(o.ID) != "" {
			continue
		}
		counted[before] = true
		r.Unjudged++
		_, shown := h.graded[before.ID]
		hidden := h.ByPerson(before.ID) && !shown // as in the holdout, where nobody could grade the new output
		if before.correct && !hidden {
			r.AtRisk++
		}
	}
}

func (h *history) compare(r *deck.TaskReport, now results) {
	for _, subject := range slices.Sorted(maps.Keys(now)) {
		before, after := h.last[subject], now[subject]
		switch {
		case before == nil || before.correct == after.correct:
		case after.correct:
			r.Fixed++
		default:
			r.Regressed++
			if g, shown := h.graded[after.ID]; shown {
				h.regressions = append(h.regressions,
					deck.Regression{Task: h.task, From: before.version, To: r.Version, Claimed: after.Claimed, Graded: g})
			}
		}
	}
}
