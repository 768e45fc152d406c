package review

import (
	"errors"
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/reviewing"
	"goldset/internal/suite/curation"
	"goldset/internal/suite/verdicts"
	"goldset/internal/trust/ledger"
	"goldset/report"
)

// Signer is what a front end tells the person about their key.
type Signer struct {
	About   string `json:"about"`
	MaySign bool   `json:"may_sign"` // if not, accepted cards can only be proposed
}

// Result says what became of a batch. After an error it holds the part that was done.
type Result struct {
	Confirmed report.Outcome `json:"confirmed,omitzero"`
	Proposed  report.Outcome `json:"proposed,omitzero"`
	Rejected  report.Outcome `json:"rejected,omitzero"`
}

// Sign confirms the batch's accepted cards with one signature, drops its rejected
// ones, and commits. The grades of a run's failures are signed as verdicts, which later
// runs reuse. An oracle's key confirms as an oracle. It may ask for the key's
// passphrase on the terminal. If it fails, the decisions are kept.
func (s *Session) Sign(token string) (r Result, err error) {
	r.Confirmed, r.Rejected, err = s.finish(token, confirm)
	return r, err
}

// Propose is [Session.Sign] for a person whose key may not confirm: the
// accepted cards are committed unconfirmed, for a pull request.
func (s *Session) Propose(token string) (r Result, err error) {
	r.Proposed, r.Rejected, err = s.finish(token, propose)
	return r, err
}

// A commit carries out the decisions on some cards.
type commit func(*ledger.Ledger, []*entry) (report.Outcome, error)

func (q *queue) finish(token string, accept commit) (accepted, rejected report.Outcome, err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	b, err := q.batch()
	if err != nil {
		return accepted, rejected, err
	}
	if b.Token != token {
		const advice = "nothing was signed; look at the summary again"
		return accepted, rejected, hint.With(fmt.Errorf("the batch has %w", ErrChanged), advice)
	}
	accepted, err = q.commitAll(Accepted, accept)
	if err != nil {
		return accepted, rejected, err
	}
	rejected, err = q.commitAll(Rejected, reject)
	q.gone = nil
	return accepted, rejected, errors.Join(err, q.load())
}

// commitAll commits the cards that are in a state. Their drafts are deleted only once the commit stands.
func (q *queue) commitAll(state State, do commit) (report.Outcome, error) {
	cards := slices.DeleteFunc(slices.Clone(q.entries), func(e *entry) bool { return e.state != state })
	if len(cards) == 0 {
		return report.Outcome{}, nil
	}
	var spent []string
	for _, e := range cards {
		spent = append(spent, reviewing.Decisions(q.ws).File(e.item.ID), reviewing.Typings(q.ws).File(e.item.ID))
		if state == Accepted && e.item.IsCase() {
			q.ws.MarkShown(e.item.Case) // a card is accepted only in the version that was shown
		}
	}
	outcome, err := do(q.src.Ledger.Spending(spent...), cards)
	if err != nil {
		return report.Outcome{}, err
	}
	clear(q.steps)
	q.entries = slices.DeleteFunc(q.entries, func(e *entry) bool { return e.state == state })
	settled := idsOf(cards)
	q.src.IDs = slices.DeleteFunc(q.src.IDs, func(id string) bool { return slices.Contains(settled, id) })
	return outcome, nil
}

func propose(l *ledger.Ledger, cards []*entry) (report.Outcome, error) {
	return l.Propose(idsOf(cards))
}

func reject(l *ledger.Ledger, cards []*entry) (report.Outcome, error) { return l.Reject(idsOf(cards)) }

func confirm(l *ledger.Ledger, accepted []*entry) (report.Outcome, error) {
	me, err := l.Identity()
	if err != nil {
		return report.Outcome{}, err
	}
	c := ledger.Confirmation{IDs: idsOf(accepted), Seen: map[string]string{}, Oracle: me.Role == report.Oracle}
	var given []verdicts.Verdict
	for _, e := range accepted {
		c.Seen[e.item.ID] = e.item.Digest
		given = append(given, e.runVerdicts()...)
	}
	if len(given) > 0 {
		c.Verdicts, err = curation.RunBatch(given).Fields(l)
		if err != nil {
			return report.Outcome{}, err
		}
	}
	return l.Confirm(c)
}

// runVerdicts returns the grades that a card's failures have among its examples.
func (e *entry) runVerdicts() (given []verdicts.Verdict) {
	c := e.item.Case
	for _, failure := range e.failures {
		same := func(x casefile.Example) bool { return keyOf(x.Result) == keyOf(failure) }
		if at := slices.IndexFunc(c.Examples, same); at >= 0 {
			given = append(given, curation.RunVerdict(c, failure, c.Examples[at].Good))
		}
	}
	return given
}

func idsOf(entries []*entry) []string {
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = e.item.ID
	}
	return ids
}
