package curation

import (
	"bytes"
	"encoding/json"
	"slices"

	"goldset/casefile"
	"goldset/internal/suite/contract"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/trust/ledger"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

// Answer is how one repeat of a case or a scenario went.
type Answer = outputs.Answer

// CheckName says why a run could not be recorded under a version's name.
func (s Store) CheckName(version string) error {
	return outputs.CheckName(s.Ledger.Workspace, "version", version)
}

// RecordRun keeps a run's failures for review. With a version, it also commits a digest of each answer
// and whether it passed. Of the locked holdout it keeps only how many answers passed.
func (s Store) RecordRun(version string, answers []Answer) (deck.Recorded, error) {
	if len(answers) == 0 {
		return deck.Recorded{}, outputs.ClearLatestRun(s.Ledger.Workspace)
	}
	view, err := holdout.Open(s.Ledger.Workspace.Place)
	if err != nil {
		return deck.Recorded{}, err
	}
	unlock, err := s.Traffic.Lock()
	if err != nil {
		return deck.Recorded{}, err
	}
	defer unlock()
	return outputs.RecordRun(s.Ledger, version, answers, func(a Answer) bool {
		return view.Hides(&workspace.Item{ID: a.ID, Case: a.Case})
	})
}

// Failures returns the distinct answers that failed in a recorded run, or with no version in the
// latest one, and that no person has judged under their case's present contract.
func (s Store) Failures(version string) ([]deck.Failure, error) {
	c := s.curator(new(runReview()))
	truth, err := c.truth()
	if err != nil {
		return nil, err
	}
	unlock, err := s.Traffic.Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	rows, err := c.openRun(version)
	if err != nil || rows == nil {
		return nil, err
	}
	defer rows.Close()
	var failures []deck.Failure
	place := map[string]int{}
	for _, at := range rows.Index {
		row, err := rows.Read(at)
		if err != nil {
			return nil, err
		}
		i, repeated := place[at.ID]
		switch {
		case row.Reasons == nil || truth.hides(row) || c.isJudged(truth, at.ID, row.Case):
		case repeated:
			failures[i].Count++
		default:
			f := deck.Failure{Card: at.ID, Case: row.Case, Result: outputs.ResultOf(row), Count: 1}
			_ = json.Unmarshal(row.Reasons, &f.Reasons) // a failure can be judged without them
			place[at.ID] = len(failures)
			failures = append(failures, f)
		}
	}
	return failures, nil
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
	at, err := c.find(runs, version)
	if err != nil {
		return nil, err
	}
	return runs[at].OpenRows(c.ws)
}

// isJudged reports whether a failed answer needs no verdict: it was found wrong, or fine under today's contract.
func (c *curator) isJudged(truth *truth, id, caseID string) bool {
	people := truth.People(id)
	if verdicts.Agreed(people) != deck.Good {
		return len(people) > 0
	}
	items, err := c.ws.Lookup(caseID)
	return err != nil || underContract(people, items[0].Digest)
}

func underContract(people []verdicts.Verdict, digest string) bool {
	return slices.ContainsFunc(people, func(v verdicts.Verdict) bool { return v.Contract == digest })
}

// Judgement is a person's word on an answer that failed.
type Judgement struct {
	Case   *casefile.Case // as it is signed along with the verdict
	Result casefile.Result
	Good   bool
	Reason string
}

func batchOf(judgements []Judgement) verdicts.Batch {
	batch := verdicts.Batch{Review: new(runReview())}
	for _, j := range judgements {
		row := outputs.AnswerRow(j.Case, j.Result)
		v := verdicts.Verdict{Card: row.ID(), Task: deck.RunTask, Claim: row, Contract: j.Case.Digest()}
		v.Label, v.Reason = deck.Bad, j.Reason
		if j.Good {
			v.Label = deck.Good
		}
		batch.Verdicts = append(batch.Verdicts, v)
	}
	return batch
}

// Judge returns the function by which the ledger signs judgements into the commit of a review's batch.
func (s Store) Judge(judgements []Judgement) (func(*gate.Trust) ([]signing.Field, error), error) {
	return batchOf(judgements).Fields(s.Ledger)
}

// SignJudgements signs judgements in a commit of their own.
func (s Store) SignJudgements(judgements []Judgement) (ledger.Outcome, error) {
	return batchOf(judgements).Sign(s.Ledger)
}

// Opinions returns the lookup of people's signed verdicts on an exact answer. It is safe for concurrent use.
func (s Store) Opinions() (func(contract.Trial) contract.Opinion, error) {
	truth, err := verdicts.Read(s.Ledger, new(runReview()))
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
		redactor, err = traffic.Redactor(s.Ledger.Workspace)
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
