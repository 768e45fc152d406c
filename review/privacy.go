package review

import (
	"cmp"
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
	last := lastPlaceholders(string(c.Marshal()))
	hidden = clausesOf(c.Assertions)
	for _, a := range asserted {
		personal := Personal{a.Value, a.Kind.Words()}
		if slices.Contains(found, personal) {
			continue
		}
		found = append(found, personal)
		kind := string(a.Kind)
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

// refusePersonalData refuses an assertion that holds an identifier, such as an email address. A name
// or an address may be the right answer, so that is saved, and shown as [Personal].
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

// Masked says what masking or allowing a value did.
type Masked struct {
	ID      string `json:"id"` // the card's, which follows its input while it is in the inbox
	Message string `json:"message"`
}

// Mask hides a value that redaction missed, in every case, the cache and later logs.
// It cannot be undone, and neither can anything before it, since that would bring the value back.
func (s *Session) Mask(ref Ref, value string) (Masked, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.checkValue(ref, value); err != nil {
		return Masked{}, err
	}
	result, err := s.src.Traffic.Mask(value, ref.ID)
	if err != nil {
		return Masked{}, err
	}
	masked, err := s.afterRedaction(ref, result.Renamed, "Hidden in every card and in the log.")
	if n := len(result.Unconfirmed); n > 0 {
		masked.Message += fmt.Sprintf(" %s must be confirmed again.", display.Count(n, "golden case"))
	}
	if e := s.byID[masked.ID]; e != nil && e.version == ref.Version {
		masked.Message += " This card does not hold that value as whole words, so it is unchanged."
	}
	return masked, err
}

// Allow stops hiding a value that is not personal, such as a product's name, and puts it back into the
// candidates. It commits the value to the set's allow-list, and so may ask for the key's passphrase.
func (s *Session) Allow(ref Ref, value string) (Masked, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.checkValue(ref, value); err != nil {
		return Masked{}, err
	}
	result, err := s.src.Traffic.Allow(value)
	if err != nil {
		return Masked{}, err
	}
	message := fmt.Sprintf("It is no longer hidden, and is back in %s.", display.Count(result.Candidates, "card"))
	if result.Config != "" {
		message += " It is listed in " + result.Config + ", which was committed."
	}
	return s.afterRedaction(ref, result.Renamed, message)
}

func (q *queue) checkValue(ref Ref, value string) error {
	if strings.TrimSpace(value) == "" {
		return errNoValue
	}
	_, err := q.seen(ref)
	return err
}

// afterRedaction follows the cards to their new ids, and adds to a message what became of the batch.
func (q *queue) afterRedaction(ref Ref, renamed map[string]string, message string) (Masked, error) {
	lapsedBefore := q.countLapsed()
	for i, named := range q.src.IDs {
		q.src.IDs[i] = cmp.Or(renamed[named], named)
	}
	q.entries = slices.DeleteFunc(q.entries, func(e *entry) bool { return renamed[e.item.ID] != "" })
	err := q.load()
	if lapsed := q.countLapsed() - lapsedBefore; lapsed > 0 {
		message += fmt.Sprintf(" %s changed and left the batch; decide again.", display.Count(lapsed, "decided card"))
	}
	return Masked{cmp.Or(renamed[ref.ID], ref.ID), message}, err
}

func (q *queue) countLapsed() (n int) {
	for _, e := range q.entries {
		if e.lapsed() {
			n++
		}
	}
	return n
}

// possibleNames returns the rare words of a card that might be a name.
func (q *queue) possibleNames(card *Card) []string {
	parts := flatten(card.Parts)
	for _, output := range card.Trial.Outputs {
		parts = append(append(parts, Part{Text: output.Text}), output.Actions...)
	}
	names := []string{}
	for _, part := range parts {
		for _, found := range q.redactor.Suspects(part.Text) {
			names = append(names, part.Text[found.Start:found.End])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
