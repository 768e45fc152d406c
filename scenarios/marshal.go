package scenarios

import (
	"cmp"
	"fmt"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/yamlfile"
)

// Marshal writes a scenario as a file of its own.
func Marshal(s *Scenario) []byte { return []byte(strings.Join(s.lines(), "\n") + "\n") }

// MarshalList writes scenarios as one file that holds a list of them.
func MarshalList(list []*Scenario) []byte {
	var b []byte
	for i, s := range list {
		if i > 0 {
			b = append(b, '\n')
		}
		b = append(b, "- "+strings.Join(s.lines(), "\n  ")+"\n"...)
	}
	return b
}

func (s *Scenario) lines() []string {
	lines := []string{"id: " + yamlfile.Flow(s.ID), "turns:"}
	for _, t := range s.Turns {
		lines = append(lines, "  - "+t.written())
	}
	lines = append(lines, "assertions:")
	for _, a := range s.Assertions {
		lines = append(lines, "  - "+a.written())
	}
	lines = append(lines, "trust_tier: "+string(cmp.Or(s.Tier, casefile.Unconfirmed)))
	if s.Role != "" {
		lines = append(lines, "set_role: "+string(s.Role))
	}
	if s.Intent != "" {
		lines = append(lines, "intent: "+yamlfile.Flow(s.Intent))
	}
	return lines
}

func (t Turn) written() string {
	text := "{session_id: " + yamlfile.Flow(t.SessionID) + ", user_id: " + yamlfile.Flow(t.UserID) + ", say: " +
		yamlfile.Flow(t.Say)
	var plants []string
	for _, field := range t.fields() {
		plants = append(plants, yamlfile.Flow(field)+": "+yamlfile.Flow(t.Plants[field]))
	}
	if len(plants) > 0 {
		text += ", plants: {" + strings.Join(plants, ", ") + "}"
	}
	return text + "}"
}

func (a Assertion) written() string {
	text := fmt.Sprintf("%s: {step: %d, field: %s", a.Class, a.Step, yamlfile.Flow(a.Field))
	if a.UserID != "" {
		text += ", user_id: " + yamlfile.Flow(a.UserID)
	}
	if a.SessionID != "" {
		text += ", session_id: " + yamlfile.Flow(a.SessionID)
	}
	return text + "}"
}
