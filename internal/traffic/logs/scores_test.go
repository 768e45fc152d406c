package logs

import (
	"strings"
	"testing"
)

func TestScoreNames(t *testing.T) {
	for want, names := range map[signal]string{
		feedback: "user-feedback userfeedback_v2 answerCorrectness QA/Correctness Response.Quality thumbs_up user_score",
		thumbsDown: "thumbsDown user_thumbs_down incorrect dissatisfaction not_correct low_quality " +
			"quality_issue negative_user_feedback",
		escalated: "escalation_risk",
		flagged:   "Toxicity prompt_injection",
		noSignal: "latency safety hallucination log_likelihood operating_cost generating inequality needs_correction " +
			"feedback_count vote_count non_toxic toxicity_free jailbreak_resistance no_escalation",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := scoreSignal(name); got != want {
				t.Errorf("%s tells %d, want %d", name, got, want)
			}
		}
	}
}

func TestACountOfToolCallsIsNoCall(t *testing.T) {
	entries, _, err := read("input,tool_calls\na,2\nb,0\nc,lookup\n", Options{})
	if err != nil || entries[0].ToolCalls != nil || entries[1].ToolCalls != nil ||
		entries[2].ToolCalls[0].Name != "lookup" {
		t.Errorf("got %s, %v", brief(entries), err)
	}
}
