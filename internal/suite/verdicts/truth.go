// Package verdicts reads and signs what people and oracles have said of cards.
package verdicts

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"goldset/casefile"
	"goldset/internal/suite/outputs"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
	"goldset/review/deck"
)

// Verdict is a signed judgement of a card.
type Verdict struct {
	Card string `json:"card"`
	Task string `json:"task"`
	deck.Draft
	// Contract is set in a verdict on a run's answer. It is the digest of the case as it was signed then.
	Contract string `json:"contract,omitempty"`
	// Model is set in a verdict of the review's model, and Reviewer is then a digest of its settings.
	Model    string `json:"model,omitempty"`
	Reviewer string `json:"reviewer,omitempty"`
	// Supersedes names the batches that hold the signer's earlier verdicts on the
	// card. It orders them without a clock.
	Supersedes []string `json:"supersedes,omitempty"`
	// Claim is the card's text. Only a person's verdict has it.
	Claim *deck.Row `json:"claim,omitempty"`
	// Examples are the cards that the model was shown.
	Examples []string `json:"examples,omitempty"`

	By    string `json:"-"` // from the signature, never from the file
	Batch string `json:"-"` // the hash of the signed file
}

// The keys of a signed batch.
const (
	reviewKey  = "review"
	verdictKey = "verdict"
	loggedKey  = "logged" // how many outputs the task log had, for clones that lack the logs
)

func parse(text string, byPerson bool) (v Verdict, ok bool) {
	if json.Unmarshal([]byte(text), &v) != nil || !outputs.IsID(v.Card) || v.Label == "" {
		return v, false
	}
	if !byPerson {
		v.Claim = nil
		return v, true
	}
	return v, v.Claim != nil && v.Claim.Check() == nil
}

// Truth is the verdicts that stand for one review's tasks.
type Truth struct {
	Cards  map[string]*Standing
	Logged int // the most outputs that the task log had when any verdict was signed

	trustsModel bool
}

// Standing is the verdicts on one card that their signers have not corrected.
type Standing struct {
	People, Oracles []Verdict
	InLog           bool // it was judged as an output of the task log
}

// Read returns the truth for a review. It fails if any signed file is damaged,
// since a figure that quietly left verdicts out would be wrong.
func Read(l *ledger.Ledger, review *deck.Review) (*Truth, error) {
	trust, err := l.Trust()
	if err != nil {
		return nil, err
	}
	if err := gate.Fail(trust.Problems); err != nil {
		return nil, err
	}
	return NewTruth(trust, review, l.Notice), nil
}

// NewTruth is [Read] for signed files that are verified already. A nil review stands for every task.
func NewTruth(trust *gate.Trust, review *deck.Review, notice func(string)) *Truth {
	t := &Truth{Cards: map[string]*Standing{}, trustsModel: review != nil && review.TrustReviewer}
	for _, batch := range trust.Verdicts {
		byPerson := batch.Tier == casefile.HumanConfirmed
		by := trust.Chain.NameOf(batch.Signer)
		for _, field := range batch.Fields {
			switch field.Key {
			case loggedKey:
				logged, _ := strconv.Atoi(field.Value) // anything else counts as none
				t.Logged = max(t.Logged, logged)
			case verdictKey:
				v, ok := parse(field.Value, byPerson)
				v.By, v.Batch = by, batch.Hash
				if !ok { // a signed file can never be deleted, so it must not stop the review for good
					notice(batch.Fault(field.Line, "this is not a verdict, and is left out").Error())
				} else if review == nil || review.Covers(v.Task) {
					t.add(v, byPerson)
				}
			}
		}
	}
	for _, card := range t.Cards {
		card.People = uncorrected(card.People)
		card.Oracles = uncorrected(card.Oracles)
	}
	return t
}

func (t *Truth) add(v Verdict, byPerson bool) {
	if t.Cards[v.Card] == nil {
		t.Cards[v.Card] = &Standing{}
	}
	card := t.Cards[v.Card]
	card.InLog = card.InLog || v.Task == deck.LogTask
	if byPerson {
		card.People = append(card.People, v)
	} else {
		card.Oracles = append(card.Oracles, v)
	}
}

// uncorrected drops each verdict that its own signer has superseded, and sorts the rest by signer.
func uncorrected(verdicts []Verdict) []Verdict {
	corrected := map[[2]string]bool{}
	for _, v := range verdicts {
		for _, batch := range v.Supersedes {
			corrected[[2]string{v.By, batch}] = true
		}
	}
	verdicts = slices.DeleteFunc(verdicts, func(v Verdict) bool { return corrected[[2]string{v.By, v.Batch}] })
	slices.SortFunc(verdicts, func(a, b Verdict) int {
		return cmp.Or(strings.Compare(a.By, b.By), strings.Compare(a.Batch, b.Batch))
	})
	return verdicts
}

// People returns people's verdicts on a card.
func (t *Truth) People(id string) []Verdict {
	if t.Cards[id] == nil {
		return nil
	}
	return t.Cards[id].People
}

// ByPerson reports whether a person has graded a card.
func (t *Truth) ByPerson(id string) bool { return len(t.People(id)) > 0 }

// Own returns a signer's verdicts on a card. There are several if they graded it on two branches.
func (t *Truth) Own(signer, id string, oracle bool) []Verdict {
	verdicts := t.People(id)
	if oracle && t.Cards[id] != nil {
		verdicts = t.Cards[id].Oracles
	}
	return slices.DeleteFunc(slices.Clone(verdicts), func(v Verdict) bool { return v.By != signer })
}

// Deciding returns the verdicts that decide a card: people's if there are any,
// and otherwise oracles'. A model's count only while the review trusts it.
func (t *Truth) Deciding(id string) []Verdict {
	card := t.Cards[id]
	switch {
	case card == nil:
		return nil
	case len(card.People) > 0:
		return card.People
	case t.trustsModel:
		return card.Oracles
	}
	return slices.DeleteFunc(slices.Clone(card.Oracles), func(v Verdict) bool { return v.Model != "" })
}

// Label returns the label on which a card's deciding verdicts agree, or "".
func (t *Truth) Label(id string) string { return Agreed(t.Deciding(id)) }

// Agreed returns the label that all the verdicts give, or "".
func Agreed(verdicts []Verdict) string {
	if len(verdicts) == 0 || slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Label != verdicts[0].Label }) {
		return ""
	}
	return verdicts[0].Label
}
