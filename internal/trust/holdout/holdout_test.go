package holdout_test

import (
	"errors"
	"testing"

	"goldset"
	"goldset/casefile"
	"goldset/internal/testkit/testrepo"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
)

const opening = "my kettle started smoking and scorched the worktop"

func exchange(user, assistant string) []casefile.Turn {
	return []casefile.Turn{{Role: "user", Content: user}, {Role: "assistant", Content: assistant}}
}

// lockedView has two cases in the holdout: an opening request, and a later turn of another conversation.
func lockedView(t *testing.T) *holdout.View {
	t.Helper()
	repo := testrepo.New(t)
	set, _, err := goldset.Init(repo.Dir, "test", goldset.Options{Key: repo.Key, Env: repo.Env})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []casefile.Case{
		casefile.New(opening, nil),
		casefile.New("yes, cancel it", exchange("where is my blender?", "It has not shipped.")),
	} {
		c.Role = casefile.Holdout
		repo.Write(".goldset/cases/"+c.ID+".yaml", string(c.Marshal()))
	}
	repo.CommitAll()
	_, errLock := set.AssignRoles(true)
	ws, errOpen := workspace.Open(repo.Dir, false, repo.Env...)
	if err := errors.Join(errLock, errOpen); err != nil {
		t.Fatal(err)
	}
	view, err := holdout.Open(ws.Place)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func TestViewHidesWhatGivesACaseAway(t *testing.T) {
	view := lockedView(t)
	for _, test := range []struct {
		name, input string
		history     []casefile.Turn
		hidden      bool
	}{
		{"the same text", opening, nil, true},
		{"a near duplicate", "Hi, my kettle started smokng and scorched the worktop, please!", nil, true},
		{"a later turn", "what now?", exchange(opening, "Unplug it."), true},
		{"the same turn", "Yes, cancel it!", exchange("where is my blender?", "It has not shipped."), true},
		{"the same words elsewhere", "yes, cancel it", exchange("I booked the wrong day", "Shall I?"), false},
		{"another request", "my toaster arrived without a plug", nil, false},
	} {
		c := casefile.New(test.input, test.history)
		candidate := &workspace.Item{ID: "candidate", Case: &c}
		if view.HidesInput(test.input, test.history) != test.hidden || view.Hides(candidate) != test.hidden {
			t.Errorf("%s: want hidden to be %v", test.name, test.hidden)
		}
	}
	if !view.HidesInput("yes, cancel it", nil) {
		t.Error("a pipeline's input, which has no history, is shown")
	}
}
