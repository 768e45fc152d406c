package gate

import (
	"fmt"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/trust/signing"
	"goldset/report"
)

// Verdicts is a signed batch of judgements on a deck's cards. The gate vouches
// for who signed it, and the decks decide what follows from it.
type Verdicts struct {
	*signing.Document
	Tier casefile.Tier // whether a person or an oracle judged
}

// Stamp implements [Statement].
func (v *Verdicts) Stamp() Stamp { return stampOf("a batch of verdicts", v.Document) }

// Acts implements [Statement]: it says what was said of each card.
func (v *Verdicts) Acts(*Trust) (acts []Act) {
	for _, field := range v.Fields {
		if field.Key != "verdict" {
			continue
		}
		verdict := gjson.Parse(field.Value)
		detail := fmt.Sprintf("%s is %s, %s", verdict.Get("task"), verdict.Get("label"), v.Tier)
		if reason := verdict.Get("reason").Str; reason != "" {
			detail += " (" + reason + ")"
		}
		acts = append(acts, Act{Kind: report.Judged, ID: verdict.Get("card").Str, Detail: detail})
	}
	return acts
}

// Outlives implements [Record].
func (v *Verdicts) Outlives(_ *Trust, distrust bool) bool { return !distrust }

func (v *Verdicts) misfit(t *Trust) string {
	if reason := t.foreign(v.Document); reason != "" {
		return "this batch of verdicts " + reason
	}
	if !t.Chain.everLet(v.Signer, v.Tier) {
		return "this batch of verdicts claims to be a person's, but " + t.Chain.NameOf(v.Signer) + " is an oracle"
	}
	return ""
}

func (v *Verdicts) enter(t *Trust) bool {
	counts := t.Counts(v.Signer, v.Hash, v.Tier)
	if counts {
		t.Verdicts = append(t.Verdicts, v)
	}
	return counts
}

func (v *Verdicts) expendable() bool { return false }

// SignVerdicts makes a batch for the set that chain governs.
func SignVerdicts(key *signing.Key, chain Chain, tier casefile.Tier, body []signing.Field) (*Verdicts, error) {
	fields := header(key, chain)
	fields.add("tier", string(tier))
	doc, err := key.SignDocument("verdicts", append(fields, body...))
	return &Verdicts{doc, tier}, err
}

// ParseVerdicts reads a batch. It checks the signature, but not the signer's rights.
func ParseVerdicts(path string, data []byte) (*Verdicts, error) {
	doc, err := signing.ParseDocument("verdicts", path, data)
	if err != nil {
		return nil, err
	}
	tier := casefile.Tier(doc.Get("tier"))
	if !tier.Confirmed() {
		return nil, doc.Fault(1, "want a tier of %s or %s", casefile.HumanConfirmed, casefile.OracleConfirmed)
	}
	return &Verdicts{doc, tier}, nil
}
