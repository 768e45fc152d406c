package deck

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"goldset/internal/base/display"
	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
	"goldset/internal/trust/signing"
)

// Verdict is a signed judgement of a card.
type Verdict struct {
	Card string `json:"card"`
	Task string `json:"task"`
	Draft
	// Model is set in a verdict of the review's model, and Reviewer is then a digest of its settings.
	Model    string `json:"model,omitempty"`
	Reviewer string `json:"reviewer,omitempty"`
	// Supersedes names the batches that hold the signer's earlier verdicts on the
	// card. It orders them without a clock.
	Supersedes []string `json:"supersedes,omitempty"`
	// Claim is the card's text. Only a person's verdict has it.
	Claim *Row `json:"claim,omitempty"`
	// Examples are the cards that the model was shown.
	Examples []string `json:"examples,omitempty"`

	By    string `json:"-"` // from the signature, never from the file
	batch string
}

// The keys of a signed batch.
const (
	verdictKey = "verdict"
	loggedKey  = "logged" // how many outputs the task log had, for clones that lack the logs
)

func parseVerdict(text string, byPerson bool) (v Verdict, ok bool) {
	if json.Unmarshal([]byte(text), &v) != nil || !isID(v.Card) || v.Label == "" {
		return v, false
	}
	if !byPerson {
		v.Claim = nil
		return v, true
	}
	return v, v.Claim != nil && v.Claim.check() == nil
}

// sign commits the verdicts that change anything, and returns the ids of all.
func (c *Curation) sign(verdicts []Verdict, oracle bool) (ledger.Outcome, error) {
	if err := c.clean(verdicts, oracle); err != nil {
		return ledger.Outcome{}, err
	}
	me, err := c.ledger.Identity()
	if err != nil {
		return ledger.Outcome{}, err
	}
	message := fmt.Sprintf("Grade %s of %s", display.Count(len(verdicts), "card"), c.Review.Name)
	outcome, err := c.ledger.RecordVerdicts(message, oracle, func(trust *gate.Trust) ([]signing.Field, error) {
		truth := newTruth(trust, &c.Review, c.ledger.Notice)
		fields := []signing.Field{{Key: "review", Value: c.Review.Name}}
		for _, v := range verdicts {
			v.Supersedes = nil
			earlier := truth.own(me.Name, v.Card, oracle)
			if len(earlier) == 1 && earlier[0].Equal(v.Draft) && earlier[0].Reviewer == v.Reviewer {
				continue
			}
			for _, old := range earlier {
				v.Supersedes = append(v.Supersedes, old.batch)
			}
			fields = append(fields, signing.Field{Key: verdictKey, Value: jsonText(v)})
		}
		if len(fields) == 1 {
			return nil, nil
		}
		if !slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Task == LogTask }) {
			return fields, nil
		}
		_, logged, err := c.logOutputs(truth)
		return append(fields, signing.Field{Key: loggedKey, Value: strconv.Itoa(logged)}), err
	})
	for _, v := range verdicts {
		outcome.IDs = append(outcome.IDs, v.Card)
	}
	return outcome, err
}

// clean makes verdicts fit for history: a person's are redacted by today's rules, and an oracle's lose their text.
func (c *Curation) clean(verdicts []Verdict, oracle bool) error {
	redactor, err := traffic.Redactor(c.ws)
	if err != nil {
		return err
	}
	var rows []*Row
	for i := range verdicts {
		if v := &verdicts[i]; oracle {
			v.Claim, v.Draft = nil, Draft{Label: v.Label}
		} else {
			rows = append(rows, v.Claim)
		}
	}
	for _, row := range rows {
		row.Items = slices.Clone(row.Items)
		for _, value := range row.values() {
			*value = canonical(string(*value))
		}
	}
	err = redactRows(redactor, rows)
	for i := 0; i < len(rows) && err == nil; i++ {
		verdicts[i].Draft, err = cleanDraft(redactor, rows[i], verdicts[i].Draft)
	}
	return err
}
