package review

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/base/placeholder"
	"goldset/internal/workspace"
)

// Personal is a value in an assertion that may identify someone.
type Personal struct {
	Value string `json:"value"`
	Kind  string `json:"kind"` // in words, such as "name"
}

// personalIn returns the personal values in a case's assertions, and the contract with placeholders for them.
func (q *queue) personalIn(c *casefile.Case) (found []Personal, hidden []Clause) {
	found = []Personal{}
	asserted := q.redactor.InAssertions(c)
	if len(asserted) == 0 {
		return found, nil
	}
	last, hidden := lastPlaceholders(string(c.Marshal())), clausesOf(c.Assertions)
	for _, a := range asserted {
		personal, kind := Personal{a.Value, a.Kind.Words()}, string(a.Kind)
		if slices.Contains(found, personal) {
			continue
		}
		found = append(found, personal)
		last[kind]++
		for i := range hidden {
			hidden[i].Value = strings.ReplaceAll(hidden[i].Value, a.Value, placeholder.Format(kind, last[kind]))
		}
	}
	return found, hidden
}

// lastPlaceholders returns the highest number that each kind of placeholder has in a text.
func lastPlaceholders(text string) map[string]int {
	last := map[string]int{}
	placeholder.Replace(text, func(kind string, n int) string {
		last[kind] = max(last[kind], n)
		return ""
	})
	return last
}

// refusePersonalData keeps off the disk what no commit would take. A name or an address may be
// the right answer, so it is saved, and shown as [Personal].
func (q *queue) refusePersonalData(a casefile.Assertion) error {
	for _, found := range q.redactor.InAssertions(&casefile.Case{Assertions: []casefile.Assertion{a}}) {
		if found.Kind.Hard() {
			err := fmt.Errorf("the assertion holds %w (%s), so it was not saved", ErrPersonalData, found.Kind.Words())
			return hint.With(err, "hide the value, or allow it if it is not personal")
		}
	}
	return q.redactor.Err()
}

var errNoValue = errors.New("say which value")

// PreviewMask says, in a sentence or two, how much [Session.Mask] would change. It changes nothing.
func (s *Session) PreviewMask(value string) (string, error) {
	if strings.TrimSpace(value) == "" {
		return "", errNoValue
	}
	preview, err := s.src.Traffic.PreviewMask(value)
	if err != nil {
		return "", err
	}
	items, err := s.ws.Lookup(preview.Cases...)
	effect := fmt.Sprintf("That changes %s and %s, and hides it in later logs too. It cannot be undone.",
		display.Count(len(items), "card"), display.Count(preview.Records, "logged request"))
	confirmed := slices.DeleteFunc(items, func(item *workspace.Item) bool { return !item.Tier.Confirmed() })
	if len(confirmed) > 0 {
		effect += fmt.Sprintf(" Among them: %s, which may have to be confirmed again.",
			display.Count(len(confirmed), "golden case"))
	}
	return effect, err
}

// Masked says what masking did.
type Masked struct {
	ID      string `json:"id"` // the card's, which follows its input while it is in the inbox
	Message string `json:"message"`
}

// Mask hides a value that redaction missed, in a card, the inbox, the cache and later logs.
// It cannot be undone, and neither can anything before it, since that would bring the value back.
func (s *Session) Mask(ref Ref, value string) (Masked, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := s.seen(ref); err != nil {
		return Masked{}, err
	}
	if strings.TrimSpace(value) == "" {
		return Masked{}, errNoValue
	}
	result, err := s.src.Traffic.Mask(value, ref.ID)
	if err != nil {
		return Masked{}, err
	}
	lapsedBefore := s.countLapsed()
	for i, named := range s.src.IDs {
		s.src.IDs[i] = cmp.Or(result.Renamed[named], named)
	}
	s.entries = slices.DeleteFunc(s.entries, func(e *entry) bool { return result.Renamed[e.item.ID] != "" })
	if err := s.load(); err != nil {
		return Masked{}, err
	}
	masked := Masked{cmp.Or(result.Renamed[ref.ID], ref.ID), "Hidden in every card and in the log."}
	if e := s.byID[masked.ID]; e != nil && e.version == ref.Version {
		masked.Message = "This card does not hold that value as whole words, so it is unchanged."
	}
	if lapsed := s.countLapsed() - lapsedBefore; lapsed > 0 {
		masked.Message += fmt.Sprintf(" %s changed and left the batch; decide again.", display.Count(lapsed, "decided card"))
	}
	if n := len(result.Unconfirmed); n > 0 {
		masked.Message += fmt.Sprintf(" %s must be confirmed again.", display.Count(n, "golden case"))
	}
	return masked, nil
}

func (q *queue) countLapsed() (n int) {
	for _, e := range q.entries {
		if e.lapsed() {
			n++
		}
	}
	return n
}

// Allow stops redaction from hiding a value that is not personal, such as a product's name.
// It says in a sentence what it did.
func (s *Session) Allow(value string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if strings.TrimSpace(value) == "" {
		return "", errNoValue
	}
	allowed, err := s.src.Traffic.Allow(value)
	if err != nil {
		return "", err
	}
	message := "It is no longer hidden, here or in logs that you ingest from now on."
	if allowed.Config != "" {
		message += " Commit " + allowed.Config + " to share that with your team."
	}
	return message, s.load()
}

// Restore puts an allowed value back into a card, in place of the placeholder that hid it.
// Redaction keeps no copy of what it hides, so the person has to say what stood there.
func (s *Session) Restore(ref Ref, hidden, value string) (*Card, error) {
	return s.editOne(ref, func(_ *entry, c *casefile.Case) error {
		text, err := json.Marshal(c)
		if err != nil {
			return err
		}
		if _, size := placeholder.At(hidden); size == 0 || size < len(hidden) || !bytes.Contains(text, []byte(hidden)) {
			return fmt.Errorf("the card has no placeholder %q", hidden)
		}
		if len(s.redactor.Find(value)) > 0 {
			return hint.With(fmt.Errorf("the value is %w", ErrPersonalData), "allow it first, if it is not")
		}
		quoted := casefile.AppendString(nil, value)
		*c = casefile.Case{}
		return json.Unmarshal(bytes.ReplaceAll(text, []byte(hidden), quoted[1:len(quoted)-1]), c)
	})
}
