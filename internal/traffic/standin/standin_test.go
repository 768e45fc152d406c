package standin

import (
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/internal/base/placeholder"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
	"goldset/scenarios"
)

func load(section string) (*Values, error) {
	w, err := workspace.With(workspace.Place{Dir: ".goldset"}, []byte("format: 1\nname: test\n"+section))
	if err != nil {
		return nil, err
	}
	return Load(w)
}

func mustLoad(t *testing.T, section string) *Values {
	t.Helper()
	v, err := load(section)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func sample(t *testing.T) *casefile.Case {
	t.Helper()
	c, err := casefile.Parse("case.yaml", []byte(`id: c1
input: I am [NAME_1] [NAME_2], at [EMAIL_1]. Copy [NAME_3] at [EMAIL_2].
history: [{role: assistant, content: ok, tool_calls: [{name: find, result: {first_name: "[NAME_1]"}}]}]
context: ["[EMAIL_1] is on the Pro plan"]
assertions:
  - must_mention: "[EMAIL_1]"
  - regex: 'to \[EMAIL_1\]$'
  - tool_called: {name: send, args: {to: "[EMAIL_1]", last_name: "[NAME_2]"}}
trust_tier: unconfirmed
`))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func answer(email, name string) casefile.Result {
	call := casefile.ToolCall{Name: "send", Args: []byte(`{"to":"` + email + `","last_name":"` + name + `"}`)}
	return casefile.Result{Output: "Sent to " + email, ToolCalls: []casefile.ToolCall{call}}
}

func TestAPlaceholderHasOneStandInThroughoutACase(t *testing.T) {
	c := sample(t)
	digest := c.Digest()
	filled := mustLoad(t, "stand_ins: {enabled: true, values: {email: qa+1@acme.test}}").Case(c)
	for got, want := range map[string]string{
		filled.Input: "I am Jane Roe, at qa+1@acme.test. Copy Mary Bloggs at john.roe@example.com.",
		string(filled.History[0].ToolCalls[0].Result): `{"first_name":"Jane"}`,
		filled.Context[0].Text:                        "qa+1@acme.test is on the Pro plan",
		filled.Assertions[1].Value:                    `to qa\+1@acme\.test$`,
		string(filled.Assertions[2].Call().Args):      `{"last_name":"Roe","to":"qa+1@acme.test"}`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if c.Digest() != digest {
		t.Error("the argument was changed")
	}
}

func TestAnAnswerPassesInEitherForm(t *testing.T) {
	v, c := mustLoad(t, "stand_ins: true"), sample(t)
	for email, want := range map[string]bool{"[EMAIL_1]": true, "jane.doe@example.com": true, "[EMAIL_2]": false} {
		for _, verdict := range v.Case(c).Verdicts(v.Result(c, answer(email, "Roe"))) {
			if (verdict.Reason == "") != want {
				t.Errorf("%s: %+v", email, verdict)
			}
		}
	}
}

func TestRestoreGivesTheCaseItsPlaceholdersBack(t *testing.T) {
	got := mustLoad(t, "stand_ins: true").Restore(sample(t), casefile.Result{
		Output: "Jane Roe (jane.doe@example.com), not Janet or ajane.doe@example.com",
	})
	if want := "[NAME_1] [NAME_2] ([EMAIL_1]), not Janet or ajane.doe@example.com"; got.Output != want {
		t.Errorf("got %s, want %s", got.Output, want)
	}
}

func TestStandInsDifferAndPassTheCheckOnceBlanked(t *testing.T) {
	v := mustLoad(t, "stand_ins: {enabled: true, values: {customer id: [mira@acme.test]}}")
	redactor, _ := redact.New(redact.Config{})
	seen := map[string]bool{}
	for _, kind := range append([]redact.Kind{"CUSTOMER_ID"}, redact.Kinds...) {
		for n := 1; n <= blanked; n++ {
			value := v.Text(placeholder.Format(string(kind), n))
			if seen[value] || kind == redact.Card && !redact.Luhn(value) {
				t.Errorf("%s %d: %s is repeated or invalid", kind, n, value)
			}
			seen[value] = true
			if text := v.Blank(`"my ` + kind.Words() + ` is\n` + value + `."`); len(redactor.Find(text)) > 0 {
				t.Errorf("%s is taken for personal data", text)
			}
		}
	}
	if got := v.Text("[IBAN_1]"); got != "GB82WEST12345698765432" {
		t.Errorf("%s is not the standard's example", got)
	}
	if other := "a.jane.doe@example.com.au or 202-555-01019"; len(redactor.Find(v.Blank(other))) == 0 {
		t.Errorf("a stand-in shelters %s", other)
	}
}

func TestScenariosAreFilled(t *testing.T) {
	s := scenarios.Recall(scenarios.Fact{User: "u1", Field: "email", Value: "[EMAIL_1]"})
	filled := mustLoad(t, "stand_ins: true").Scenario(s)
	if turn := filled.Turns[0]; turn.Plants["email"] != "jane.doe@example.com" || strings.Contains(turn.Say, "[") {
		t.Errorf("got %+v", turn)
	}
	if s.Turns[0].Plants["email"] != "[EMAIL_1]" {
		t.Error("the argument was changed")
	}
}

func TestASetWithoutTheSettingKeepsItsPlaceholders(t *testing.T) {
	for _, section := range []string{"", "stand_ins: false", "stand_ins: {enabled: false, values: {email: a@b.test}}"} {
		if v, c := mustLoad(t, section), sample(t); v.Case(c) != c || v.Text("[EMAIL_1]") != "[EMAIL_1]" {
			t.Errorf("%q fills placeholders", section)
		}
	}
}

func TestBadSettingsNameTheirLine(t *testing.T) {
	for _, values := range []string{`{email: ""}`, `{email: 'a"b'}`, `{email: [a, a]}`, `{"a]": x}`, `{email: {a: b}}`} {
		if _, err := load("stand_ins: {values: " + values + "}"); err == nil || !strings.Contains(err.Error(), "yaml:3") {
			t.Errorf("%s: got %v", values, err)
		}
	}
	if _, err := load("stand_ins: {enable: true}"); err == nil {
		t.Error("a misspelt key is accepted")
	}
}

func TestAPostcodeGetsAPostcode(t *testing.T) {
	got := mustLoad(t, "stand_ins: true").Case(&casefile.Case{Input: "my zip code is [ADDRESS_1]"}).Input
	if want := "my zip code is 12345"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
