package deck

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tidwall/gjson"

	"goldset/internal/base/hint"
	"goldset/internal/traffic/rows"
)

var errAlteredCard = hint.With(ErrAlteredCard,
	`hand in each "claim" exactly as the deck gave it; an editor that rounds long numbers alters it, too`)

// Entry is a verdict as a person hands it in.
type Entry struct {
	Claim  Card            `json:"claim"`  // untouched
	Labels map[string]bool `json:"labels"` // every label of the card, and exactly one true
	Reason string          `json:"reason"`
	Fields []string        `json:"fields,omitempty"` // the wrong ones of a structured output

	from *rows.Object // if it was read from a file
}

// Graded reports whether any label is true.
func (e *Entry) Graded() bool {
	for _, chosen := range e.Labels {
		if chosen {
			return true
		}
	}
	return false
}

// Fault returns err with the entry's file and line, or else with its place in a list.
func (e *Entry) Fault(index int, err error) error {
	if e.from != nil {
		return e.from.Fault(err)
	}
	return fmt.Errorf("entry %d: %w", index+1, err)
}

// Draft checks the entry against its own card, and returns what it says.
func (e *Entry) Draft() (Draft, error) {
	card := &e.Claim
	d := Draft{Reason: e.Reason, Fields: e.Fields}
	if card.Seal != card.Checksum() || card.Check() != nil {
		return d, errAlteredCard
	}
	for label := range e.Labels {
		if !slices.Contains(card.Labels, label) {
			return d, card.unknownLabel()
		}
	}
	for _, label := range card.Labels {
		chosen, given := e.Labels[label]
		switch {
		case !given:
			return d, fmt.Errorf("the label %q is missing; give every label as true or false", label)
		case chosen && d.Label != "":
			return d, fmt.Errorf("both %q and %q are true; exactly one label must be", d.Label, label)
		case chosen:
			d.Label = label
		}
	}
	if d.Label == "" {
		return d, hint.With(errors.New("no label is true; exactly one must be"),
			"to leave cards for later, delete their entries or pass --skip-blank")
	}
	return d, d.Check(card)
}

// ReadEntries reads a JSON list of entries from a file, or from stdin for "-".
func ReadEntries(path string, stdin io.Reader) (entries []Entry, err error) {
	err = rows.Objects(path, stdin, parseEntries, func(batch []Entry) error {
		entries = append(entries, batch...)
		return nil
	})
	return entries, err
}

func parseEntries(objects []rows.Object) ([]Entry, error) {
	entries := make([]Entry, len(objects))
	for i, object := range objects {
		entries[i].from = &objects[i]
		if err := entries[i].parse(gjson.ParseBytes(object.JSON)); err != nil {
			return nil, object.Fault(err)
		}
	}
	return entries, nil
}

// parse reads an entry. Its errors quote nothing, since a reason is not redacted yet.
func (e *Entry) parse(object gjson.Result) error {
	if !object.Get("claim").IsObject() || !object.Get("labels").IsObject() {
		return errors.New(`want an entry such as {"claim": the card, "labels": {every label: true or false}}`)
	}
	for key, value := range object.ForEach {
		raw := []byte(value.Raw)
		switch key.Str {
		case "claim":
			if decodeStrictly(raw, &e.Claim) != nil {
				return errAlteredCard
			}
		case "labels":
			if !e.parseLabels(value) {
				return errors.New("give each label once, as true or false without quotes")
			}
		case "reason":
			if json.Unmarshal(raw, &e.Reason) != nil {
				return errors.New(`the "reason" must be text`)
			}
		case "fields":
			if json.Unmarshal(raw, &e.Fields) != nil {
				return errors.New(`the "fields" must be a list of text`)
			}
		default:
			return errors.New("unknown key; an entry has claim, labels, reason and fields")
		}
	}
	return nil
}

func (e *Entry) parseLabels(object gjson.Result) (ok bool) {
	e.Labels = map[string]bool{}
	for key, value := range object.ForEach {
		_, repeated := e.Labels[key.Str]
		if repeated || !value.IsBool() {
			return false
		}
		e.Labels[key.Str] = value.Bool()
	}
	return true
}
