package verdicts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/suite/outputs"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
	"goldset/internal/trust/signing"
	"goldset/review/deck"
)

// Batch is verdicts that are signed together.
type Batch struct {
	Review   *deck.Review
	Verdicts []Verdict
	Oracle   bool
	Logged   int // how many outputs the task log has, if any verdict is on one
}

// Sign commits the verdicts that change anything, and returns the ids of all.
func (b Batch) Sign(l *ledger.Ledger) (ledger.Outcome, error) {
	fields, err := b.Fields(l)
	if err != nil {
		return ledger.Outcome{}, err
	}
	message := fmt.Sprintf("Grade %s of %s", display.Count(len(b.Verdicts), "card"), b.Review.Name)
	outcome, err := l.RecordVerdicts(message, b.Oracle, fields)
	for _, v := range b.Verdicts {
		outcome.IDs = append(outcome.IDs, v.Card)
	}
	return outcome, err
}

// Fields returns the function that the ledger calls, under its lock, for the fields of the signed file.
func (b Batch) Fields(l *ledger.Ledger) (func(*gate.Trust) ([]signing.Field, error), error) {
	if err := outputs.CheckName(l.Workspace, "review", b.Review.Name); err != nil {
		return nil, err
	}
	redactor, err := traffic.Redactor(l.Workspace)
	if err != nil {
		return nil, err
	}
	if err := b.clean(redactor); err != nil {
		return nil, err
	}
	me, err := l.Identity()
	return func(trust *gate.Trust) ([]signing.Field, error) {
		return b.news(NewTruth(trust, b.Review, l.Notice), me.Name), nil
	}, err
}

// news returns the fields for the verdicts that differ from the signer's standing ones, or nil if none does.
func (b Batch) news(truth *Truth, signer string) []signing.Field {
	fields := []signing.Field{{Key: reviewKey, Value: b.Review.Name}}
	for _, v := range b.Verdicts {
		earlier := truth.Own(signer, v.Card, b.Oracle)
		if len(earlier) == 1 && earlier[0].repeats(v) {
			continue
		}
		v.Supersedes = nil
		for _, old := range earlier {
			v.Supersedes = append(v.Supersedes, old.Batch)
		}
		fields = append(fields, signing.Field{Key: verdictKey, Value: outputs.Line(v)})
	}
	if len(fields) == 1 {
		return nil
	}
	if b.Logged > 0 {
		fields = append(fields, signing.Field{Key: loggedKey, Value: strconv.Itoa(b.Logged)})
	}
	return fields
}

func (v Verdict) repeats(other Verdict) bool {
	return v.Equal(other.Draft) && v.Reviewer == other.Reviewer && v.Contract == other.Contract
}

// clean makes verdicts fit for history. A person's are redacted by today's rules.
// An oracle's lose their text, which nobody has read.
func (b Batch) clean(redactor *redact.Redactor) error {
	for i := range b.Verdicts {
		v := &b.Verdicts[i]
		if b.Oracle {
			v.Claim, v.Draft = nil, deck.Draft{Label: v.Label}
			continue
		}
		row := *v.Claim
		row.Reasons = nil
		outputs.Canonicalize(&row)
		if err := outputs.Redact(redactor, &row); err != nil {
			return err
		}
		v.Claim, v.Draft = &row, CleanDraft(redactor, &row, v.Draft)
	}
	return redactor.Err()
}

// CleanDraft redacts the reason, and drops any field whose name redaction has taken from the row.
func CleanDraft(redactor *redact.Redactor, row *deck.Row, d deck.Draft) deck.Draft {
	d.Fields = slices.Compact(slices.Sorted(slices.Values(d.Fields)))
	d.Fields = slices.DeleteFunc(d.Fields, func(path string) bool { return !row.HasField(path) })
	d.Reason = redactor.Text(strings.TrimSpace(d.Reason))
	return d
}
