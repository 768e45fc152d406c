package deck

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tidwall/gjson"

	"goldset/internal/base/hint"
	"goldset/internal/traffic/logs"
)

// ErrAlteredCard means that a card is not as it was dealt.
var ErrAlteredCard = errors.New("the card was altered")

// Entry is a verdict as a person hands it in.
type Entry struct {
	Claim  Card            `json:"claim"`  // untouched
	Labels map[string]bool `json:"labels"` // every label of the card, and exactly one true
	Reason string          `json:"reason"`
	Fields []string        `json:"fields,omitempty"` // the wrong ones of a structured output

	from *logs.Object // if it was read from a file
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

// fault says which entry is wrong, counting from 1.
func (e *Entry) fault(index int, err error) error {
	if e.from != nil {
		return e.from.Fault(err)
	}
	return fmt.Errorf("entry %d: %w", index+1, err)
}

// draft checks the entry against its own card, and returns what it says.
func (e *Entry) draft() (Draft, error) {
	card, d := &e.Claim, Draft{Reason: e.Reason, Fields: e.Fields}
	if !isID(card.ID) || card.Seal != card.seal() || card.check() != nil {
		return d, alteredCard()
	}
	for label := range e.Labels {
		if !slices.Contains(card.Labels, label) {
			return d, card.unknownLabel()
		}
	}
	for _, label := range card.Labels {
		switch chosen, given := e.Labels[label]; {
		case !given:
			return d, fmt.Errorf("the label %q is missing; give every label as true or false", label)
		case chosen && d.Label != "":
			return d, fmt.Errorf("both %q and %q are true; exactly one label must be", d.Label, label)
		case chosen:
			d.Label = label
		}
	}
	if d.Label == "" {
		return d, hint.With(errors.New("no label is true; exactly one must be"), "to leave cards for later, delete their entries or pass --skip-blank")
	}
	return d, d.check(card)
}

func alteredCard() error {
	return hint.With(ErrAlteredCard, `hand in each "claim" exactly as the deck gave it; an editor that rounds long numbers alters it, too`)
}

// ReadEntries reads a JSON list of entries from a file, or from stdin for "-".
func ReadEntries(path string, stdin io.Reader) (entries []Entry, err error) {
	err = logs.Objects(path, stdin, func(objects []logs.Object) ([]Entry, error) {
		batch := make([]Entry, len(objects))
		for i, object := range objects {
			if err := batch[i].parse(object.JSON); err != nil {
				return nil, object.Fault(err)
			}
			batch[i].from = &objects[i]
		}
		return batch, nil
	}, func(batch []Entry) error {
		entries = append(entries, batch...)
		return nil
	})
	return entries, err
}

// parse reads a valid JSON object. Its errors quote nothing, since a reason is not redacted yet.
func (e *Entry) parse(object []byte) (err error) {
	if !gjson.GetBytes(object, "claim").IsObject() || !gjson.GetBytes(object, "labels").IsObject() {
		return errors.New(`want an entry such as {"claim": the card, "labels": {every label: true or false}}`)
	}
	gjson.ParseBytes(object).ForEach(func(key, value gjson.Result) bool {
		switch raw := []byte(value.Raw); key.Str {
		case "claim":
			if decodeStrictly(raw, &e.Claim) != nil {
				err = alteredCard()
			}
		case "labels":
			e.Labels, err = parseLabels(value)
		case "reason":
			if json.Unmarshal(raw, &e.Reason) != nil {
				err = errors.New(`the "reason" must be text`)
			}
		case "fields":
			if json.Unmarshal(raw, &e.Fields) != nil {
				err = errors.New(`the "fields" must be a list of text`)
			}
		default:
			err = errors.New("unknown key; an entry has claim, labels, reason and fields")
		}
		return err == nil
	})
	return err
}

func parseLabels(object gjson.Result) (labels map[string]bool, err error) {
	labels = map[string]bool{}
	object.ForEach(func(key, value gjson.Result) bool {
		if _, repeated := labels[key.Str]; repeated || !value.IsBool() {
			err = errors.New("give each label once, as true or false without quotes")
		}
		labels[key.Str] = value.Bool()
		return err == nil
	})
	return labels, err
}

// Export writes the deck as a list of blank entries, which [ReadEntries] reads once they are filled in.
func (d *Deck) Export(w io.Writer) error {
	entries := make([]Entry, len(d.Claims))
	for i, card := range d.Claims {
		entries[i] = card.Blank()
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(entries)
}
