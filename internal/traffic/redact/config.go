package redact

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// rules identifies the built-in detectors, so that a release which changes them
// has every workspace redact its cache and inbox again. It is a digest of the
// word lists and the examples, and a test says when it must change.
const rules = "a013a28db11d"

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
	allowed  dictionary
	model    *model
}

type pattern struct {
	kind  Kind
	re    *regexp.Regexp
	group int
	whole bool // a match must not be a part of a longer word or number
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
		if value = fold(strings.TrimSpace(value)).text; value == "" {
			return nil, fmt.Errorf("%w: entry %d of allow is empty", ErrConfig, i+1)
		}
		r.allowed.add(known{value: value, loose: !strings.Contains(value, "@")})
	}
	return r, nil
}

func (p Pattern) compile() (pattern, error) {
	kind := Kind(strings.NewReplacer(" ", "_", "-", "_", ".", "_").Replace(strings.ToUpper(strings.TrimSpace(p.Name))))
	if _, size := placeholderAt(kind.placeholder(1)); size == 0 {
		return pattern{}, fmt.Errorf("its name goes into placeholders, so it must be 1 to %d ASCII letters, digits and underscores, a letter first", maxKind)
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

// Masking returns a redactor that also hides one literal value, in any case, as
// [Masked]. The value stays in memory, and is no part of the fingerprint.
func (r *Redactor) Masking(value string) (*Redactor, error) {
	value = strings.TrimSpace(value)
	if utf8.RuneCountInString(value) < 2 || !utf8.ValidString(value) {
		return nil, errors.New("a value to mask must be text of at least two characters")
	}
	words := strings.Fields(regexp.QuoteMeta(fold(value).text))
	re, err := regexp.Compile(`(?i)` + strings.Join(words, `\s+`))
	if err != nil || re.MatchString("") {
		return nil, errors.New("that value cannot be masked") // the cause would quote it
	}
	masking := *r
	masking.patterns = append(slices.Clip(r.patterns), pattern{kind: Masked, re: re, whole: len(value) < 8})
	return &masking, nil
}

// Fingerprint changes whenever the same text might be redacted differently.
func (r *Redactor) Fingerprint() string {
	state := fmt.Appendf(nil, "%s %q %q", rules, r.config.Patterns, r.config.Allow)
	if r.model != nil {
		state = append(state, r.model.id...)
	}
	sum := sha256.Sum256(state)
	return hex.EncodeToString(sum[:8])
}

// match finds the team's patterns in a piece, both folded and as it was written.
func (r *Redactor) match(p *piece, spans []span) []span {
	for _, pat := range r.patterns {
		for _, m := range pat.find(p.folded.text) {
			spans = append(spans, span{Finding: m})
		}
		if len(p.folded.shifts) > 0 {
			for _, m := range pat.find(p.text) {
				spans = append(spans, span{Finding: Finding{m.Kind, p.folded.target(m.Start), p.folded.target(m.End)}})
			}
		}
	}
	return spans
}

func (p pattern) find(text string) (found []Finding) {
	for _, m := range p.re.FindAllStringSubmatchIndex(text, -1) {
		start, end := m[2*p.group], m[2*p.group+1]
		if start < end && (!p.whole || !splitsWord(text, start) && !splitsWord(text, end)) {
			found = append(found, Finding{p.kind, start, end})
		}
	}
	return found
}

// splitsWord reports whether pos lies between two letters or two digits.
func splitsWord(text string, pos int) bool {
	left, _ := utf8.DecodeLastRuneInString(text[:pos])
	right, _ := utf8.DecodeRuneInString(text[pos:])
	a, b := shapeOf(left), shapeOf(right)
	return a != 0 && b != 0 && (a|b)&wide == 0 && a&digit == b&digit
}

// allow drops the spans that lie within an allowed value.
func (r *Redactor) allow(text string, spans []span) []span {
	if len(r.config.Allow) == 0 || len(spans) == 0 {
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
	return strings.HasPrefix(entry, "@") && len(value) > len(entry) && strings.EqualFold(value[len(value)-len(entry):], entry)
}
