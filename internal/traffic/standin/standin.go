// Package standin fills placeholders with realistic values that belong to nobody.
// A bot that is sent [EMAIL_1] asks for a valid address, and so a replay would test nothing.
//
// A placeholder's stand-in depends only on the set's config and on the case, so
// it is the same in every part of a case and in every clone.
package standin

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"goldset/casefile"
	"goldset/internal/base/placeholder"
	"goldset/internal/base/yamlfile"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
	"goldset/scenarios"
)

// Config is the stand_ins section of a set's settings.
type Config struct {
	Enabled bool `yaml:"enabled"`
	// Values gives a team's own for each kind, in the order of the placeholders' numbers.
	Values map[string]list `yaml:"values"`
}

// list is a list of values, or just one.
type list []string

func (l *list) UnmarshalYAML(n *yamlfile.Node) error {
	if yamlfile.IsText(n) {
		*l = list{n.Value}
		return nil
	}
	return n.Decode((*[]string)(l))
}

// UnmarshalYAML also takes "stand_ins: true".
func (c *Config) UnmarshalYAML(unmarshal func(any) error) error {
	if unmarshal(&c.Enabled) == nil {
		return nil
	}
	type fields Config
	return unmarshal((*fields)(c))
}

// Values are a set's stand-ins. A nil one stands for a set that has them off, and changes nothing.
type Values struct {
	own map[redact.Kind][]string

	listed sync.Once
	all    *replacer
}

// Load returns a set's stand-ins, or nil if they are off.
func Load(w *workspace.Workspace) (*Values, error) {
	config, err := workspace.Section[Config](w, "stand_ins")
	if err != nil {
		return nil, err
	}
	v, err := New(config)
	if err != nil {
		line := w.Config.StandIns.Line
		return nil, &yamlfile.Error{Path: w.Path(workspace.ConfigFile), Line: line, Cause: err.Error()}
	}
	return v, nil
}

// New checks a config and returns its stand-ins, or nil if they are off.
func New(config Config) (*Values, error) {
	v := &Values{own: map[redact.Kind][]string{}}
	for _, name := range slices.Sorted(maps.Keys(config.Values)) {
		kind, err := redact.KindNamed(name)
		if err == nil {
			err = check(config.Values[name])
		}
		if err != nil {
			return nil, fmt.Errorf("stand_ins: %s: %w", name, err)
		}
		v.own[kind] = config.Values[name]
	}
	if !config.Enabled {
		return nil, nil
	}
	return v, nil
}

const shortestValue = 3

// check refuses what would need escaping, since a value goes into JSON of any depth as it is.
func check(values []string) error {
	for i, value := range values {
		switch {
		case strings.TrimSpace(value) == "":
			return errors.New("a value is empty")
		case len(value) < shortestValue:
			return fmt.Errorf("a value of under %d characters would let nearly any answer mention it", shortestValue)
		case !redact.NeedsNoEscapes(value):
			return errors.New("a value cannot hold a double quote, a backslash or a line break")
		case slices.Contains(values[:i], value):
			return errors.New("a value is given twice, so two placeholders would become one")
		}
	}
	return nil
}

// value returns the stand-in for the nth value of a kind.
func (v *Values) value(kind redact.Kind, n int, part namePart) string {
	if own := v.own[kind]; n >= 1 && n <= len(own) {
		return own[n-1]
	}
	return reserved(kind, n, part)
}

// filler fills the texts of one case.
type filler struct {
	*Values
	parts     map[int]namePart // of the names that are no whole one
	postcodes map[int]bool     // the numbers of the addresses that are only that
}

func (f filler) standIn(kind string, n int) string {
	if redact.Kind(kind) == redact.Name {
		return f.value(redact.Name, n, f.parts[n])
	}
	if redact.Kind(kind) == redact.Address && f.postcodes[n] && n > len(f.own[redact.Address]) {
		return strconv.Itoa(12344 + n)
	}
	return f.value(redact.Kind(kind), n, wholeName)
}

func (f filler) fill(text string) string { return placeholder.Replace(text, f.standIn) }

// Text fills a text that is no part of a case, such as the answer to a scenario's turn.
func (v *Values) Text(text string) string {
	if v == nil {
		return text
	}
	return filler{Values: v}.fill(text)
}

// Case returns a copy of a case with its placeholders filled. Its digest is
// therefore not the one that was signed.
func (v *Values) Case(c *casefile.Case) *casefile.Case {
	if v == nil {
		return c
	}
	f, filled := v.fillerOf(c), *c
	var texts redact.Texts
	texts.AddCase(&filled)
	texts.Edit(f.fill)
	for i, a := range c.Assertions {
		if redact.IsPattern(a) {
			literal := func(kind string, n int) string { return regexp.QuoteMeta(f.standIn(kind, n)) }
			filled.Assertions[i].Value = placeholder.Replace(redact.UnquotePlaceholders(a.Value), literal)
		}
	}
	return &filled
}

// Result fills the placeholders in an answer to a case, which is given unfilled.
// Judged by [Values.Case], an answer may then have either form.
func (v *Values) Result(c *casefile.Case, r casefile.Result) casefile.Result {
	if v == nil {
		return r
	}
	return edited(r, v.fillerOf(c).fill)
}

// Restore puts a case's placeholders back in place of their stand-ins, so that an answer can be stored with it.
func (v *Values) Restore(c *casefile.Case, r casefile.Result) casefile.Result {
	if v == nil {
		return r
	}
	f, placeholders := v.fillerOf(c), map[string]string{}
	for _, text := range textsOf(c) {
		placeholder.Replace(text, func(kind string, n int) string {
			placeholders[f.standIn(kind, n)] = placeholder.Format(kind, n)
			return ""
		})
	}
	if len(placeholders) == 0 {
		return r
	}
	return edited(r, newReplacer(placeholders).replace)
}

func edited(r casefile.Result, edit func(string) string) casefile.Result {
	var texts redact.Texts
	texts.AddResult(&r)
	texts.Edit(edit)
	return r
}

func textsOf(c *casefile.Case) (all []string) {
	var texts redact.Texts
	texts.AddCase(new(*c))
	for _, field := range texts.Fields {
		all = append(all, *field.Text)
	}
	return all
}

// Scenario returns a copy of a scenario with its placeholders filled.
func (v *Values) Scenario(s *scenarios.Scenario) *scenarios.Scenario {
	if v == nil {
		return s
	}
	filled := *s
	filled.Turns, filled.Assertions = slices.Clone(s.Turns), slices.Clone(s.Assertions)
	for i := range filled.Turns {
		t := &filled.Turns[i]
		t.Say, t.UserID, t.SessionID, t.Plants = v.Text(t.Say), v.Text(t.UserID), v.Text(t.SessionID), maps.Clone(t.Plants)
		for field, value := range t.Plants {
			t.Plants[field] = v.Text(value)
		}
	}
	for i := range filled.Assertions {
		a := &filled.Assertions[i]
		a.UserID, a.SessionID = v.Text(a.UserID), v.Text(a.SessionID)
	}
	return &filled
}
