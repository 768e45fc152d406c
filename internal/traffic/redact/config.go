package redact

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// rules identifies the built-in detectors, so that a release which changes them
// has every workspace redact its cache and inbox again. It is a digest of the
// word lists and the examples, and a test says when it must change.
const rules = "438c22eafaa1"

// ErrConfig marks a redaction setting that cannot be used.
var ErrConfig = errors.New("bad redaction setting")

// Pattern is a team's own kind of sensitive value. If the regular expression
// has a group named "value", only that group is hidden.
type Pattern struct {
	Name  string `yaml:"name"`
	Regex string `yaml:"regex"`
}

// Config is the redaction section of a workspace's settings.
type Config struct {
	Patterns []Pattern `yaml:"patterns,omitempty"`
	// Allow lists values that are never hidden. "@example.com" stands for every address at that domain.
	Allow []string `yaml:"allow,omitempty"`
}

// Redactor hides sensitive values. It is safe for concurrent use.
type Redactor struct {
	config   Config
	patterns []pattern
	allowed  valueSet
	model    *model
	private  Private
	openings *[1 << 16]bool // of the masks; nil if there are none
	known    []Value
}

type pattern struct {
	kind  Kind
	re    *regexp.Regexp
	group int
}

// New checks the configuration and returns its redactor.
func New(config Config) (*Redactor, error) {
	r := &Redactor{config: config}
	for _, p := range config.Patterns {
		compiled, err := p.compile()
		if err != nil {
			return nil, fmt.Errorf("%w: pattern %q: %w", ErrConfig, p.Name, err)
		}
		r.patterns = append(r.patterns, compiled)
	}
	for i, value := range config.Allow {
		value = fold(strings.TrimSpace(value))
		if value == "" {
			return nil, fmt.Errorf("%w: entry %d of allow is empty", ErrConfig, i+1)
		}
		r.allowed.add(known{value: value, loose: !strings.Contains(value, "@")})
	}
	return r, nil
}

func (p Pattern) compile() (pattern, error) {
	kind, err := KindNamed(p.Name)
	if err != nil {
		return pattern{}, err
	}
	re, err := regexp.Compile(p.Regex)
	if err != nil {
		return pattern{}, err
	}
	if re.MatchString("") {
		return pattern{}, errors.New("its regex matches empty text")
	}
	return pattern{kind: kind, re: re, group: max(0, re.SubexpIndex("value"))}, nil
}

// Fingerprint changes whenever the same text might be redacted differently.
func (r *Redactor) Fingerprint() string {
	state := fmt.Appendf(nil, "%s %q %q", rules, r.config.Patterns, r.config.Allow)
	state = fmt.Append(state, r.private.Masks, r.private.Forgotten)
	if r.model != nil {
		state = append(state, r.model.id...)
	}
	sum := sha256.Sum256(state)
	return hex.EncodeToString(sum[:8])
}

// findPatterns appends what the team's patterns match in a piece, both folded and as it was written.
func (r *Redactor) findPatterns(p *piece, spans []span) []span {
	for _, pattern := range r.patterns {
		for _, m := range pattern.find(p.text) {
			spans = append(spans, span{Finding: m})
		}
		if p.respelled {
			for _, m := range pattern.find(p.outer.text) {
				spans = append(spans, span{Finding: Finding{m.Kind, p.target(m.Start), p.target(m.End)}})
			}
		}
	}
	return spans
}

func (p pattern) find(text string) (found []Finding) {
	for _, m := range p.re.FindAllStringSubmatchIndex(text, -1) {
		start, end := m[2*p.group], m[2*p.group+1]
		if start < end {
			found = append(found, Finding{p.kind, start, end})
		}
	}
	return found
}

// dropAllowed drops the spans that lie within an allowed value.
func (r *Redactor) dropAllowed(text string, spans []span) []span {
	if len(r.config.Allow) == 0 {
		return spans
	}
	var safe []Finding
	r.allowed.search(text, func(_ known, start, end int) { safe = append(safe, Finding{Start: start, End: end}) })
	for _, sp := range spans {
		if sp.Kind == Email || sp.Kind == Phone {
			value := text[sp.Start:sp.End]
			if slices.ContainsFunc(r.config.Allow, func(entry string) bool { return covers(entry, sp.Kind, value) }) {
				safe = append(safe, sp.Finding)
			}
		}
	}
	slices.SortFunc(safe, func(a, b Finding) int { return a.Start - b.Start })
	for i := 1; i < len(safe); i++ {
		safe[i].End = max(safe[i].End, safe[i-1].End)
	}
	return slices.DeleteFunc(spans, func(sp span) bool {
		i, _ := slices.BinarySearchFunc(safe, sp.Start+1, func(f Finding, pos int) int { return f.Start - pos })
		return i > 0 && safe[i-1].End >= sp.End && sp.Kind != Masked
	})
}

// covers reports whether an allowed entry is a value's domain, or the same phone
// number with or without its country code.
func covers(entry string, kind Kind, value string) bool {
	if kind == Phone {
		return count(entry).letters() == 0 && identity(Phone, entry) == identity(Phone, value)
	}
	domain := value[max(0, len(value)-len(entry)):]
	return strings.HasPrefix(entry, "@") && domain != value && strings.EqualFold(domain, entry)
}
