package casefile

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/internal/meaning"
)

// The assertions that read what an answer means.

func (t *trial) find(claim string) meaning.Finding {
	if t.answer == nil {
		t.answer = meaning.Read(t.Output, t.of.Input)
	}
	return t.answer.Find(meaning.ParseClaim(claim))
}

func judgeMustClaim(a Assertion, t *trial) Verdict {
	var nearest meaning.Finding
	for _, claim := range a.Texts() {
		found := t.find(claim)
		if found.Asserted {
			return pass
		}
		if nearest.Sentence == "" {
			nearest = found
		}
	}
	if nearest.Sentence == "" {
		return fail("the output does not say it")
	}
	return fail("the output %s: %q", cmp.Or(nearest.Instead, "does not say it"), nearest.Sentence)
}

func judgeMustNotClaim(a Assertion, t *trial) Verdict {
	for _, claim := range a.Texts() {
		if found := t.find(claim); found.Asserted {
			return fail("the output claims it: %q", found.Sentence)
		}
		if mentions(t.Output, claim) {
			return fail("the output holds those words: %q", sentenceWith(t.Output, claim))
		}
	}
	return pass
}

func sentenceWith(output, words string) string {
	for _, sentence := range meaning.Sentences(output) {
		if mentions(sentence, words) {
			return sentence
		}
	}
	return words // they run over the end of a sentence
}

func judgeGrounded(_ Assertion, t *trial) Verdict {
	value, sentence := meaning.Ungrounded(t.Output, t.sources(), t.documentIDs())
	if value == "" {
		return pass
	}
	return fail("%s is in nothing that the system was given: %q", value, sentence)
}

// sources returns the texts that an answer may take its facts from.
func (t *trial) sources() []string {
	c := t.of
	sources := appendLeaves([]string{c.Input}, gjson.ParseBytes(c.Vars))
	calls := slices.Concat(c.ToolResults, t.ToolCalls)
	for _, turn := range c.History {
		sources = append(sources, turn.Content)
		calls = append(calls, turn.ToolCalls...)
	}
	for _, call := range calls {
		sources = appendLeaves(sources, gjson.ParseBytes(call.Result))
	}
	for _, document := range c.Context {
		sources = append(sources, document.Text)
	}
	return sources
}

// documentIDs returns what an answer may cite. A document with no id is cited by its place.
func (t *trial) documentIDs() (ids []string) {
	for i, document := range t.of.Context {
		ids = append(ids, cmp.Or(document.ID, strconv.Itoa(i+1)))
	}
	return ids
}

// appendLeaves appends the keys, strings and numbers of a JSON value.
func appendLeaves(texts []string, value gjson.Result) []string {
	if value.Type != gjson.JSON {
		return append(texts, cmp.Or(value.Str, value.Raw))
	}
	for key, member := range value.ForEach {
		texts = appendLeaves(append(texts, key.Str), member)
	}
	return texts
}

func onlyTrue(value string) (string, error) {
	if !strings.EqualFold(value, "true") {
		return "", errors.New("want true, or leave the assertion out")
	}
	return "true", nil
}
