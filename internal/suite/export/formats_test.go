package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/scenarios"
)

// label is the metadata of a data set's row.
type label struct {
	ID          string               `json:"goldset_id"`
	Digest      string               `json:"goldset_digest"`
	Golden      bool                 `json:"golden"`
	Tier        casefile.Tier        `json:"trust_tier"`
	Role        casefile.Role        `json:"set_role"`
	Assertions  []casefile.Assertion `json:"assertions"`
	NotEnforced []casefile.Kind      `json:"not_enforced"`
}

func (l label) names(it *item, golden bool) bool {
	return l.ID == it.ID && l.Digest == DigestPrefix+it.Digest && l.Golden == golden && l.Tier == it.Tier &&
		l.Role == it.Role && slices.Equal(l.Assertions, it.Case.Assertions)
}

func TestQuotedTextReadsBackAsJSONAndYAML(t *testing.T) {
	texts := slices.Clone(awkward)
	for seed := range 500 {
		texts = append(texts, rapid.String().Example(seed))
	}
	for _, text := range texts {
		quoted := appendString(nil, text)
		var fromJSON, fromYAML, fromInert string
		err := errors.Join(json.Unmarshal(quoted, &fromJSON), yaml.Unmarshal(quoted, &fromYAML), json.Unmarshal([]byte(inert(quoted)), &fromInert))
		if err != nil || fromJSON != text || fromYAML != text || fromInert != text || display.Text(string(quoted)) != string(quoted) {
			t.Errorf("%q was written as %s: %v", text, quoted, err)
		}
	}
}

func TestJSONLHoldsEveryFieldOfTheFile(t *testing.T) {
	full := everyKind(t, "cancel <now>")
	full.Case.Suggestion = "Go to settings."
	full.Case.Source = casefile.Source{Entry: "1042", Count: 3, Reasons: []string{"medoid"}, ToolCalls: []casefile.ToolCall{{Name: "lookup", Args: []byte(`{"n":1}`)}}}
	counted := everyKind(t, "cancel")
	counted.Case.Source.Count = 2
	memory := scenarioItem(scenarios.Recall(scenarios.Fact{User: "u1", Field: "plan", Value: "Pro"}))
	for it, fields := range map[*item]any{full: full.Case, counted: counted.Case, memory: memory.Scenario} {
		object, _ := json.Marshal(fields)
		want, _ := casefile.Canonical(fmt.Appendf(object[:len(object)-1], `,"golden":true,"goldset_digest":"sha256:%s"}`, it.Digest))
		if got, err := casefile.Canonical(written(t, JSONL, sample, it)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("got  %s (%v)\nwant %s", got, err, want)
		}
	}
}

func TestDataSetsCarryAndDiscloseTheWholeContract(t *testing.T) {
	for format, want := range map[Format]struct {
		input    string
		enforced int
	}{
		DeepEval: {"input", 0}, Inspect: {"input.2.content", 1}, OpenAI: {"input.2.content", 1},
		Langfuse: {"input.input", 0}, LangSmith: {"inputs.input", 0},
	} {
		c, _ := codecOf(format)
		for i, text := range awkward {
			it, from := everyKind(t, text), origin{name: "support", golden: i%2 == 0}
			it.Case.Suggestion = "a logged answer"
			row := written(t, format, from, it)
			var got label
			err := json.Unmarshal([]byte(gjson.GetBytes(row, c.label).Raw), &got)
			if err != nil || !json.Valid(row) || !got.names(it, from.golden) || gjson.GetBytes(row, want.input).Str != text ||
				!slices.Equal(got.NotEnforced, casefile.Kinds[want.enforced:]) ||
				!bytes.Contains(row, []byte("How can I help?")) || bytes.Contains(row, []byte(it.Case.Suggestion)) {
				t.Errorf("%s of %q: %s (%v)", format, text, row, err)
			}
		}
	}
}

func TestCSVShowsTextAndComputesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"007": "007", "N/A": "N/A", "null": "null", "no": "no", "a\r\nb": "a\nb", `say "hi", 我 👍`: `say "hi", 我 👍`, "'tis": "'tis",
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@sum(1)": "'@sum(1)", "\tx": "'\tx", " =1": "' =1", "＝1": "'＝1", "'=1": "''=1",
		"\x1b[31mred": `\x1b[31mred`,
	} {
		it := everyKind(t, text)
		it.Case.Intent = text
		rows, err := csv.NewReader(bytes.NewReader(written(t, CSV, sample, it))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		contract, _ := json.Marshal(it.Case.Assertions)
		history, _ := json.Marshal(it.Case.History)
		cells := []string{"support", it.ID, want, string(history), string(contract), "human_confirmed", "dev", want, "true", DigestPrefix + it.Digest}
		if strings.Join(rows[0], ",") != "\ufeff"+csvColumns || !slices.Equal(rows[1], cells) {
			t.Errorf("%q became %q", text, rows)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		items := make([]*item, n)
		for i := range items {
			items[i] = caseItem(fmt.Sprintf("I was charged twice for order %d and would like one payment back", i), nil,
				assertion(b, casefile.MustMention, "refund policy"), assertion(b, casefile.MustNotClaim, "refund completed"))
			items[i].Case.Suggestion = "I am sorry to hear that. You can ask for a refund under Billing, and it takes up to five days."
			items[i].Case.Source = casefile.Source{Entry: "1042", Count: 37, Reasons: []string{"medoid"}}
		}
		for _, c := range codecs() {
			b.Run(fmt.Sprintf("%s/%d", c.format, n), func(b *testing.B) {
				for b.Loop() {
					if err := encode(io.Discard, c, sample, items); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
