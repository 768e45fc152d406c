package curation

import (
	"bytes"
	"slices"

	"goldset/casefile"
	"goldset/internal/suite/contract"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic/redact"
	"goldset/review/deck"
)

// Failures returns, by case, the distinct answers that failed in a recorded run, or with no version in the
// latest one, and that no person has judged under their case's present contract.
func (s Store) Failures(version string) (map[string][]casefile.Result, error) {
	unlock, err := s.Traffic.Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	c := s.curator(runReview())
	rows, err := c.openRun(version)
	if err != nil || rows == nil {
		return nil, err
	}
	defer rows.Close()
	now, err := c.snapshot()
	if err != nil {
		return nil, err
	}
	return now.unjudgedFailures(rows)
}

func (s *snapshot) unjudgedFailures(rows *outputs.Rows) (map[string][]casefile.Result, error) {
	byCase := map[string][]casefile.Result{}
	seen := map[string]bool{}
	for _, at := range rows.Index {
		row, err := rows.Read(at)
		if err != nil {
			return nil, err
		}
		failed := row.Reasons != nil
		if failed && !seen[at.ID] && !s.hides(row) && !s.isJudged(at.ID, row.Case) {
			seen[at.ID] = true
			byCase[row.Case] = append(byCase[row.Case], outputs.ResultOf(row))
		}
	}
	return byCase, nil
}

func (c *curator) openRun(version string) (*outputs.Rows, error) {
	if version == "" {
		return outputs.LatestRun(c.ws)
	}
	runs, err := c.versions()
	if err != nil {
		return nil, err
	}
	runs = slices.DeleteFunc(runs, func(v outputs.Version) bool { return !v.Run })
	at, err := c.findVersion(runs, version)
	if err != nil {
		return nil, err
	}
	return runs[at].OpenRows(c.ws)
}

// isJudged reports whether a failed answer needs no verdict: it was found wrong, or fine under today's contract.
func (s *snapshot) isJudged(id, caseID string) bool {
	people := s.People(id)
	if verdicts.Agreed(people) != deck.Good {
		return len(people) > 0
	}
	items, err := s.ws.Lookup(caseID)
	return err != nil || underContract(people, items[0].Digest)
}

func underContract(people []verdicts.Verdict, digest string) bool {
	return slices.ContainsFunc(people, func(v verdicts.Verdict) bool { return v.Contract == digest })
}

// RunVerdict returns a person's verdict on an answer that failed. The case is as it is signed along with it.
func RunVerdict(c *casefile.Case, result casefile.Result, good bool) verdicts.Verdict {
	row := outputs.AnswerRow(c, result)
	v := verdicts.Verdict{Card: row.ID(), Task: deck.RunTask, Claim: row, Contract: c.Digest()}
	v.Label = deck.Bad
	if good {
		v.Label = deck.Good
	}
	return v
}

// RunBatch returns verdicts on a run's answers as a batch to sign.
func RunBatch(given []verdicts.Verdict) verdicts.Batch {
	return verdicts.Batch{Review: runReview(), Verdicts: given}
}

// Opinions returns the lookup of people's signed verdicts on an exact answer. It is safe for concurrent use.
func (s Store) Opinions() (func(contract.Trial) contract.Opinion, error) {
	truth, err := verdicts.Read(s.Ledger, runReview())
	if err != nil {
		return nil, err
	}
	judgedCases := map[string]bool{}
	for _, card := range truth.Cards {
		for _, v := range card.People {
			judgedCases[v.Claim.Case] = true
		}
	}
	var redactor *redact.Redactor
	if len(judgedCases) > 0 {
		redactor, err = s.Traffic.Redactor()
	}
	return func(trial contract.Trial) contract.Opinion {
		if !judgedCases[trial.Case.ID] {
			return contract.Opinion{}
		}
		return opinionOn(trial, truth, redactor)
	}, err
}

func opinionOn(trial contract.Trial, truth *verdicts.Truth, redactor *redact.Redactor) contract.Opinion {
	row := outputs.AnswerRow(trial.Case, trial.Result)
	given := row.Output
	if outputs.RedactAnswers(redactor, []*deck.Row{row}, []*casefile.Case{trial.Case}) != nil {
		return contract.Opinion{}
	}
	people := truth.People(row.ID())
	label := verdicts.Agreed(people)
	// A verdict cannot speak for a hidden value, so it then leaves the contract's exact checks in force.
	whole := bytes.Equal(given, row.Output)
	return contract.Opinion{
		Known: label != "", Good: label == deck.Good, SameContract: whole && underContract(people, trial.Case.Digest()),
	}
}
