package contract_test

import (
	"slices"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/internal/suite/contract"
	"goldset/internal/workspace"
)

func parsed(t *testing.T, keys string) *casefile.Case {
	t.Helper()
	c, err := casefile.Parse("c.yaml", []byte("id: c\n"+keys))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func logged(text string, complaint bool) contract.Logged {
	return contract.Logged{Result: casefile.Result{Output: text}, Complaint: complaint}
}

func lines(assertions []casefile.Assertion) []string {
	return (&casefile.Case{Assertions: assertions}).Clauses()
}

func TestLintFindsWeakAndBrittleContracts(t *testing.T) {
	const denied = "weak a good answer with its facts denied"
	evidence := contract.Evidence{
		Logged: []contract.Logged{
			logged("Returns are accepted for 30 days.", false),
			logged("Returns are accepted for thirty days.", false),
			logged("Returns are handled by the shop.", true),
		},
		Strangers: []casefile.Result{{Output: "Your parcel is accepted at the depot."}},
	}
	for assertion, want := range map[string][]string{
		"must_not_mention: sorry": {"weak an empty answer"},
		"must_mention: returns":   {"weak an answer that drew a complaint", denied, "weak a good answer with its numbers"},
		"must_mention: accepted":  {"weak another intent's", denied, "weak a good answer with its numbers"},
		"must_mention: 30 days":   {denied, "brittle it fails 1 of 2"},

		"must_claim: returns are accepted for 30 days": nil,
	} {
		findings := contract.Lint(parsed(t, "input: how long do I have?\nassertions:\n  - "+assertion), evidence)
		if !slices.EqualFunc(findings, want, func(f casefile.Finding, start string) bool {
			return strings.HasPrefix(string(f.Kind)+" "+f.Detail, start)
		}) {
			t.Errorf("%s: %q", assertion, findings)
		}
	}
}

func TestSuggestionsTellGoodFromBad(t *testing.T) {
	for keys, want := range map[string][]string{
		`input: how long does a refund take?
examples:
  - good: Refunds reach your card within 5 days.
  - good: You will have the money back in five days.
  - bad: Refunds reach your card within 9 days.`: {"must_claim: 5 days"},
		`input: I lost my card. Freeze it, please.
examples:
  - good: Done, I've frozen your card ending in 4417. It takes 2 minutes.`: {"must_claim: I've frozen your card"},
		`input: Is my flight early?
examples:
  - good: Your flight leaves at 9 am, I'm afraid.
  - good: Hello! The flight will leave at 9 am.`: {"must_claim: The flight will leave at 9 am"},
		`input: Which ticket is mine?
examples:
  - good: It is INC-20418.`: {"must_claim: INC-20418"},
		`input: I need a dentist.
examples:
  - good: Do you have a preferred city?`: {"must_mention: preferred city"},
		`input: classify this
examples:
  - good: '{"category": "billing", "why": "the customer speaks of an invoice", "score": 0.9}'
  - good: '{"category": "billing", "why": "it is about an invoice", "score": 0.8}'
  - bad: '{"category": "shipping"}'`: {`json: {"category":"billing"}`},
		`input: yes please
examples:
  - good: {tool_calls: [{name: get_order}, {name: cancel, args: {order: 7, why: the user asked for it}}]}
  - bad: {tool_calls: [{name: cancel, args: {order: 8}}, {name: refund}]}`: {
			`tool_called: cancel {"order":7}`, "tool_called: get_order", "tool_not_called: refund", "no_other_calls: cancel",
		},
	} {
		got := lines(contract.Suggest(parsed(t, keys), contract.Evidence{}))
		if len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
			t.Errorf("%s\ngot %q", keys, got)
		}
	}
}

func TestNothingIsRequiredOfAnAnswerThatDrewAComplaint(t *testing.T) {
	evidence := contract.Evidence{Logged: []contract.Logged{logged("It costs $40.", true)}}
	got := lines(contract.Suggest(parsed(t, "input: what does it cost?"), evidence))
	if len(got) == 0 || got[0] != "must_not_claim: $40" || strings.Contains(strings.Join(got, "\n"), "must_claim") {
		t.Errorf("got %q", got)
	}
}

func TestEvidenceComesFromTheIntentAndFromOthers(t *testing.T) {
	own := parsed(t, "input: cancel it\nintent: cancel\nsuggestion: It is cancelled.")
	peer := parsed(t, "input: stop it\nintent: cancel\nassertions: [{must_not_claim: refund paid}]")
	other := parsed(t, "input: where is it\nintent: track\nsuggestion: It ships today.")
	peer.ID, other.ID = "peer", "other"
	library, err := contract.NewLibrary([]*casefile.Case{own, peer, other}, nil)
	evidence := library.Evidence(own)
	if err != nil || len(evidence.Logged) != 1 || len(evidence.Strangers) != 1 ||
		!slices.Contains(lines(contract.Suggest(own, evidence)), "must_not_claim: refund paid") {
		t.Errorf("%+v, %v", evidence, err)
	}
}

func TestMendMakesTheSmallestChange(t *testing.T) {
	for keys, want := range map[string][]string{
		"assertions: [{must_claim: 7 days}]\nexamples: [{good: 7 days.}, {good: Allow a fortnight.}, {bad: Allow 9 days.}]": {
			`must_claim: ["7 days","a fortnight"]`,
		},
		"assertions: [{must_mention: 7 days}]\nexamples: [{good: It takes seven days.}]": {"must_claim: 7 days"},
		"assertions: [{must_mention: days}]\nexamples: [{good: It takes 7 days.}, {bad: It takes 9 days.}]": {
			"must_mention: days", "must_claim: 7 days",
		},
		"assertions: [{must_mention: days}, {must_not_mention: sorry}]\nexamples: [{good: 'Sorry, 7 days.'}]": {
			"must_mention: days",
		},
		"assertions: [{tool_called: {name: a, args: {x: 1, y: 2}}}]\n" +
			"examples: [{good: {tool_calls: [{name: a, args: {x: 1, y: 3}}]}}]": {
			`tool_called: a {"x":1}`,
		},
		"assertions: [{must_mention: days}]\nexamples: [{good: 7 days}, {bad: 7 days}]": {},
	} {
		mended, ok := contract.Mend(parsed(t, "input: how long does it take?\n"+keys))
		if ok != (len(want) > 0) || !slices.Equal(lines(mended), want) {
			t.Errorf("%s\ngot %q, %v", keys, lines(mended), ok)
		}
	}
}

func TestReplaceChangesWholeWordsInAssertionsAlone(t *testing.T) {
	const file = `id: c
input: is it 30 days?
assertions:
  - must_claim: [30 Days, 130 days] # the policy
  # Keep this comment.
  - must_not_mention: 1.30 days
  - regex: \b30 days\b
  - json: {window: 30 days}
`
	place := workspace.Place{Dir: workspace.Folder}
	item, err := place.ParseItem(place.CasePath("c"), []byte(file))
	if err != nil {
		t.Fatal(err)
	}
	edits, err := contract.Replace([]*workspace.Item{item}, "30 days", "14 days")
	if err != nil || len(edits) != 1 {
		t.Fatal(edits, err)
	}
	got := string(edits[0].Data)
	if strings.Count(got, "14 days") != 3 || strings.Count(got, "30 days") != 3 || !strings.Contains(got, "# Keep this") {
		t.Error(got)
	}
}
