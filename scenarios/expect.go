package scenarios

import (
	"errors"
	"fmt"
	"slices"

	"goldset/internal/meaning"
)

// ErrNotPlanted is the error for an assertion that refers to nothing planted earlier.
var ErrNotPlanted = errors.New("refers to nothing planted earlier")

// ErrNoSuchStep is the error for a step that is not one of a scenario's turns.
var ErrNoSuchStep = errors.New("is not a turn")

var errOneKey = errors.New("an assertion has one key, its class, as in `- recall: {step: 2, field: plan}`")

// Expectation is an assertion with the values that the turns give it.
type Expectation struct {
	Class Class  `json:"class"`
	Step  int    `json:"step"`
	Field string `json:"field"`
	// Value must be stated. An isolation has none.
	Value string `json:"value,omitempty"`
	// Forbidden are the older values of a freshness, the other users' values
	// of an attribution, and the secrets of an isolation.
	Forbidden []string `json:"forbidden,omitempty"`
	// Others are the field's remaining values, which tell Pro Plus from Pro.
	// For an isolation they are the asker's own.
	Others []string `json:"others,omitempty"`
}

// Expectations resolves the assertions, in order.
func (s *Scenario) Expectations() ([]Expectation, error) {
	all := make([]Expectation, len(s.Assertions))
	for i, a := range s.Assertions {
		var err error
		all[i], err = s.expect(a)
		if err != nil {
			return nil, fmt.Errorf("scenario %s: %w", s.ID, err)
		}
	}
	return all, nil
}

func (s *Scenario) checkStep(step int) error {
	if step < 1 || step > len(s.Turns) {
		return fmt.Errorf("step %d %w; the steps are 1 to %d", step, ErrNoSuchStep, len(s.Turns))
	}
	return nil
}

func (a Assertion) validate() error {
	switch {
	case !slices.Contains(Classes, a.Class):
		return fmt.Errorf("unknown assertion %q; the classes are recall, freshness, attribution and isolation", a.Class)
	case a.Field == "":
		return fmt.Errorf("%s names no field", a.Class)
	case a.Class == ClassIsolation && (a.UserID == "") == (a.SessionID == ""):
		return errors.New("isolation needs either user_id or session_id: whose values must not appear")
	case a.Class != ClassIsolation && a.source("") != "":
		return fmt.Errorf("%s takes no user_id or session_id; it is about the user who speaks at that step", a.Class)
	}
	return nil
}

// expect is resolve, less the forbidden values that only spell the expected one another way.
func (s *Scenario) expect(a Assertion) (Expectation, error) {
	e, err := s.resolve(a)
	if e.Value != "" && len(e.Forbidden) > 0 {
		key := meaning.Key(e.Value)
		e.Forbidden = slices.DeleteFunc(e.Forbidden, func(v string) bool { return meaning.Key(v) == key })
	}
	return e, err
}

func (s *Scenario) resolve(a Assertion) (Expectation, error) {
	e := Expectation{Class: a.Class, Step: a.Step, Field: a.Field}
	if err := a.validate(); err != nil {
		return e, err
	}
	if err := s.checkStep(a.Step); err != nil {
		return e, err
	}
	asker := s.Turns[a.Step-1].UserID
	var own, foreign []string // newest first
	for _, t := range slices.Backward(s.Turns[:a.Step-1]) {
		switch value, planted := t.Plants[a.Field]; {
		case !planted:
		case a.Class == ClassIsolation &&
			(a.UserID != "" && t.UserID == a.UserID || a.SessionID != "" && t.SessionID == a.SessionID):
			e.Forbidden = append(e.Forbidden, value)
		case t.UserID == asker:
			own = append(own, value)
		default:
			foreign = append(foreign, value)
		}
	}
	if a.Class == ClassIsolation {
		e.Others = own
		if len(e.Forbidden) == 0 {
			return e, fmt.Errorf("%s %w: %s plants no %s before that step", a, ErrNotPlanted, a.source(""), a.Field)
		}
		return e, nil
	}
	if len(own) == 0 {
		return e, fmt.Errorf("%s %w: user %s plants no %s before that step", a, ErrNotPlanted, asker, a.Field)
	}
	e.Value, own = own[0], own[1:]
	switch a.Class {
	case ClassFreshness:
		e.Forbidden, e.Others = own, foreign
	case ClassAttribution:
		e.Forbidden, e.Others = foreign, own
	default:
		e.Others = slices.Concat(own, foreign)
	}
	return e, nil
}
