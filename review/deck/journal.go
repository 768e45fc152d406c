package deck

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/traffic/redact"
)

// reviewerID changes with whatever would change the model's answers, except the
// examples: more verdicts are no reason to pay for the same card again.
func (r *Review) reviewerID() string {
	return digestOf(r.Model, r.ReasoningEffort, r.Instructions, strings.Join(r.Labels, "\n"))[:halfID]
}

func (c *Curation) journalFile() string {
	return c.cache.file(answersFolder, c.Review.reviewerID())
}

// answers returns what the review's model has said, by card: here, or in a clone that signed it.
func (c *Curation) answers(truth *truth) (map[string]Verdict, error) {
	answers, reviewer := map[string]Verdict{}, c.Review.reviewerID()
	for id, card := range truth.cards {
		for _, v := range card.oracles {
			if v.Reviewer == reviewer {
				answers[id] = v
			}
		}
	}
	journal, err := readJournal(c.journalFile())
	for _, v := range journal {
		if signed, known := answers[v.Card]; c.Review.covers(v.Task) && (!known || signed.Label == v.Label) {
			v.batch = signed.batch
			answers[v.Card] = v // the journal alone has the reason
		}
	}
	return answers, err
}

func examplesIn(answers map[string]Verdict) map[string]bool {
	shown := map[string]bool{}
	for _, answer := range answers {
		for _, id := range answer.Examples {
			shown[id] = true
		}
	}
	return shown
}

// readJournal passes over a line that a killed process left unfinished. Its card is asked again.
func readJournal(file string) (answers []Verdict, err error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for line := range bytes.Lines(data) {
		var v Verdict
		if json.Unmarshal(line, &v) == nil {
			answers = append(answers, v)
		}
	}
	return answers, err
}

// journalLine starts with a line end, so that it stands clear of an unfinished line.
func journalLine(redactor *redact.Redactor, answer Verdict) ([]byte, error) {
	const longest = 1000
	answer.Reason = display.Line(redactor.Text(answer.Reason), longest)
	return []byte("\n" + jsonText(answer)), redactor.Err()
}

func appendAnswer(redactor *redact.Redactor, file string, answer Verdict) error {
	line, err := journalLine(redactor, answer)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(file), 0o755)
	}
	if err != nil {
		return err
	}
	journal, err := os.OpenFile(file, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = journal.Write(line)
	return errors.Join(err, journal.Close())
}

func redactJournal(redactor *redact.Redactor, file string) error {
	answers, err := readJournal(file)
	if err != nil {
		return err
	}
	var data []byte
	for _, answer := range answers {
		line, err := journalLine(redactor, answer)
		if err != nil {
			return err
		}
		data = append(data, line...)
	}
	return files.Write(file, data)
}
