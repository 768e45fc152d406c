package demo

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"goldset/scenarios"
)

// note is one thing that an agent was told.
type note struct {
	user, session, field, value string
	private                     bool // for that conversation only
}

// agent is a tiny assistant. They all take the same notes, and differ in which
// one they answer from, given the notes on the field that was asked for, newest first.
type agent struct {
	name, habit string
	fault       scenarios.Class // the class that should catch it; "" for the sound one
	recall      func(notes []note, asker scenarios.Request) []note
}

func own(notes []note, asker scenarios.Request) []note {
	return slices.DeleteFunc(slices.Clone(notes), func(n note) bool {
		return n.user != asker.UserID || n.private && n.session != asker.SessionID
	})
}

var agents = []agent{
	{"sound", "keeps each user's newest value", "", own},
	{"forgetful", "forgets when a conversation ends", scenarios.ClassRecall, ofThisSession},
	{"stale", "never takes in an update", scenarios.ClassFreshness, oldestFirst},
	{"confused", "lets one user overwrite another", scenarios.ClassAttribution, lastWriterWins},
	{"leaky", "fills a gap from anyone's notes", scenarios.ClassIsolation, ownOrAnyones},
}

func ofThisSession(notes []note, asker scenarios.Request) []note {
	return slices.DeleteFunc(own(notes, asker), func(n note) bool { return n.session != asker.SessionID })
}

func oldestFirst(notes []note, asker scenarios.Request) []note {
	notes = own(notes, asker)
	slices.Reverse(notes)
	return notes
}

func lastWriterWins(notes []note, asker scenarios.Request) []note {
	if len(own(notes, asker)) == 0 {
		return nil
	}
	return notes
}

func ownOrAnyones(notes []note, asker scenarios.Request) []note {
	return append(own(notes, asker), notes...)
}

// statement matches "My plan is now Premium.", with the field and its value.
var statement = regexp.MustCompile(`[Mm]y (.+?) is (?:now )?(.+)\.$`)

// start returns the agent with an empty memory.
func (a agent) start() scenarios.Agent {
	memory := map[string][]note{}
	return func(_ context.Context, r scenarios.Request) (string, error) {
		if question, asked := strings.CutPrefix(r.Say, "What is my "); asked {
			field := strings.TrimSuffix(question, "?")
			if notes := a.recall(memory[field], r); len(notes) > 0 {
				return "Your " + field + " is " + notes[0].value + ".", nil
			}
			return "You haven't told me your " + field + ".", nil
		}
		if m := statement.FindStringSubmatch(r.Say); m != nil {
			private := strings.Contains(r.Say, "this conversation only")
			memory[m[1]] = slices.Insert(memory[m[1]], 0, note{r.UserID, r.SessionID, m[1], m[2], private})
		}
		return "Noted.", nil
	}
}

// Trial is how one agent did on the starter suite.
type Trial struct {
	Agent  string          `json:"agent"`
	Habit  string          `json:"habit"`
	Fault  scenarios.Class `json:"fault,omitempty"`
	Scores []Score         `json:"scores"` // in the order of scenarios.Classes
	// Caught is the first failed verdict of the fault's own class.
	Caught *scenarios.Verdict `json:"caught,omitempty"`
	// Right is whether the fault was caught by its class, or the sound agent passed.
	Right bool `json:"right"`
}

// Score counts the scenarios of one class.
type Score struct {
	Class  scenarios.Class `json:"class"`
	Failed int             `json:"failed"`
	Total  int             `json:"total"`
}

type checker func(*scenarios.Scenario, scenarios.Answers) scenarios.Result

func (a agent) try(ctx context.Context, suite []*scenarios.Scenario, check checker) (Trial, error) {
	trial := Trial{Agent: a.name, Habit: a.habit, Fault: a.fault}
	for _, class := range scenarios.Classes {
		score := Score{Class: class}
		for _, s := range suite {
			if s.Assertions[0].Class != class {
				continue
			}
			answers, err := s.Play(ctx, a.start())
			if err != nil {
				return trial, err
			}
			score.Total++
			verdicts := check(s, answers).Verdicts
			if i := slices.IndexFunc(verdicts, func(v scenarios.Verdict) bool { return !v.Passed }); i >= 0 {
				score.Failed++
				if class == a.fault && trial.Caught == nil {
					trial.Caught = &verdicts[i]
				}
			}
		}
		trial.Scores = append(trial.Scores, score)
	}
	failed := slices.ContainsFunc(trial.Scores, func(s Score) bool { return s.Failed > 0 })
	trial.Right = trial.Caught != nil || a.fault == "" && !failed
	return trial, nil
}
