package workspace_test

import (
	"testing"

	"goldset/internal/workspace"
)

func TestOnlyATierARoleOrLineEndsAddNoText(t *testing.T) {
	const before = "id: a\ninput: cancel\ntrust_tier: unconfirmed\n"
	for after, want := range map[string]bool{
		"id: a\nset_role: dev\ninput: cancel\ntrust_tier: 'human_confirmed'\n":        true,
		"id: a\r\ninput: cancel\r\ntrust_tier: unconfirmed\r\n":                       true,
		"id: a\ninput: cancel it\ntrust_tier: unconfirmed\n":                          false,
		"id: a\ninput: cancel\ntrust_tier: unconfirmed # ask mira@example.org\n":      false,
		"id: a\ninput: cancel\ntrust_tier: mira@example.org\n":                        false,
		"id: a\ninput: cancel\ntrust_tier: unconfirmed\nset_role: mira@example.org\n": false,
	} {
		if got := workspace.SameText([]byte(before), []byte(after)); got != want {
			t.Errorf("%q: got %v", after, got)
		}
	}
}
