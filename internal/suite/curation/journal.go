package curation

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic/redact"
)

// answersFolder is the cache's folder with a journal of answers for each model reviewer.
const answersFolder = "answers"

// reviewerID changes with whatever would change the model's answers, except the
// examples: more verdicts are no reason to pay for the same card again.
func (c *curator) reviewerID() string {
	r := c.review
	return outputs.ShortDigest(r.Model, r.ReasoningEffort, r.Instructions, strings.Join(r.Labels, "\n"))
}

func (c *curator) journalFile() string { return outputs.CacheFile(c.ws, answersFolder, c.reviewerID()) }

// answers returns what the review's model has said, by card: here, or in a clone that signed it.
func (s *snapshot) answers() (map[string]verdicts.Verdict, error) {
	answers := map[string]verdicts.Verdict{}
	reviewer := s.reviewerID()
	for id, card := range s.Cards {
		for _, v := range card.Oracles {
			if v.Reviewer == reviewer {
				answers[id] = v
			}
		}
	}
	journal, err := readJournal(s.journalFile())
	for _, v := range journal {
		signed, known := answers[v.Card]
		if s.review.Covers(v.Task) && (!known || signed.Label == v.Label) {
			v.Batch = signed.Batch
			answers[v.Card] = v // the journal alone has the reason
		}
	}
	return answers, err
}

// readJournal passes over a line that a killed process left unfinished. Its card is asked again.
func readJournal(file string) (answers []verdicts.Verdict, err error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for line := range bytes.Lines(data) {
		var v verdicts.Verdict
		if json.Unmarshal(line, &v) == nil {
			answers = append(answers, v)
		}
	}
	return answers, err
}

// journalLine starts with a line end, so that it stands clear of an unfinished line.
func journalLine(redactor *redact.Redactor, answer verdicts.Verdict) string {
	const longest = 1000
	answer.Reason = display.Line(redactor.Text(answer.Reason), longest)
	return "\n" + outputs.Line(answer)
}

func (s *snapshot) keepAnswer(answer verdicts.Verdict) error {
	line := journalLine(s.redactor, answer)
	if err := s.redactor.Err(); err != nil {
		return err
	}
	unlock, err := s.Traffic.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	if err := os.MkdirAll(filepath.Dir(s.journalFile()), 0o755); err != nil {
		return err
	}
	journal, err := os.OpenFile(s.journalFile(), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = journal.WriteString(line)
	return errors.Join(err, journal.Close())
}
