package casefile

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Assertion is one clause of a contract. Value is the text of a textual kind,
// and canonical JSON for the others, such as {"args":…,"name":…}.
type Assertion struct {
	Kind  Kind
	Value string
	// List says that Value is a JSON list of claims, any of which counts.
	List bool
}

// NewAssertion checks a value as a person types it; [Spec] has an example of
// each kind. A claim may be a JSON list of claims, and a call may be written
// refund(order=7), or {"name":…,"args":…,"times":…}.
func NewAssertion(kind Kind, value string) (Assertion, error) {
	spec := kind.Spec()
	var claims []string
	if spec.takesList && strings.HasPrefix(value, "[") && json.Unmarshal([]byte(value), &claims) == nil {
		return AnyOf(kind, claims...)
	}
	if spec.understand != nil {
		var err error
		value, err = spec.understand(value)
		if err != nil {
			return Assertion{}, fmt.Errorf("%s: %w", kind, err)
		}
	}
	return checked(kind, value)
}

// AnyOf returns a must_claim or must_not_claim for which any of the claims counts.
func AnyOf(kind Kind, claims ...string) (Assertion, error) {
	blank := func(claim string) bool { return strings.TrimSpace(claim) == "" }
	switch {
	case !kind.Spec().takesList:
		return Assertion{}, fmt.Errorf("%s takes one value, and not a list", kind)
	case len(claims) == 0 || slices.ContainsFunc(claims, blank):
		return Assertion{}, fmt.Errorf("%s is empty, or has an empty entry; "+
			"want a claim, or a list such as [5 working days, one week]", kind)
	case len(claims) == 1:
		return checked(kind, claims[0])
	}
	return Assertion{Kind: kind, Value: jsonList(claims), List: true}, nil
}

// checked makes an assertion of a value that is taken as it stands.
func checked(kind Kind, value string) (Assertion, error) {
	spec := kind.Spec()
	var err error
	switch {
	case spec.Kind == "":
		return Assertion{}, kind.unknown()
	case strings.TrimSpace(value) == "":
		return Assertion{}, fmt.Errorf("%s is empty, so it would check nothing", kind)
	case spec.toJSON != nil:
		value, err = spec.toJSON(strings.TrimSpace(value))
	case spec.checkText != nil:
		err = spec.checkText(value)
	}
	if err != nil {
		return Assertion{}, fmt.Errorf("%s: %w; an example is `%s: %s`", kind, err, kind, spec.Example)
	}
	return Assertion{Kind: kind, Value: value}, nil
}

func (a Assertion) isText() bool { return a.Kind.Textual() && !a.List }

// Texts returns the text of a textual assertion, or each entry of a list of
// claims or of tools. It returns nil for any other value.
func (a Assertion) Texts() (texts []string) {
	if a.isText() {
		return []string{a.Value}
	}
	if list := gjson.Parse(a.Value); list.IsArray() {
		texts = each(list.Array(), gjson.Result.String)
	}
	return texts
}

// Call returns the call that a tool_called or tool_not_called assertion names.
func (a Assertion) Call() ToolCall {
	call := ToolCall{Name: gjson.Get(a.Value, "name").Str}
	if args := gjson.Get(a.Value, "args"); args.Exists() {
		call.Args = json.RawMessage(args.Raw)
	}
	return call
}

// Times returns how often a tool_called assertion expects its call, or 0 for at least once.
func (a Assertion) Times() int { return int(gjson.Get(a.Value, "times").Int()) }

// Typed returns the value as a person would type it for [NewAssertion].
func (a Assertion) Typed() string {
	switch {
	case a.Kind.Textual():
		return a.Value
	case a.Kind.Spec().namesCall && a.Times() == 0 && !strings.ContainsAny(a.Call().Name, "{("):
		return a.Call().String()
	case a.Value == allTools:
		return "all"
	case a.Texts() != nil && !strings.ContainsAny(strings.Join(a.Texts(), ""), `,[]"`):
		return strings.Join(a.Texts(), ", ")
	}
	return a.Value
}

// String returns the assertion as "kind: value".
func (a Assertion) String() string { return string(a.Kind) + ": " + a.Typed() }

// AppendJSON appends what [Assertion.MarshalJSON] returns.
func (a Assertion) AppendJSON(b []byte) []byte {
	b = append(AppendString(append(b, '{'), string(a.Kind)), ':')
	if a.isText() {
		return append(AppendString(b, a.Value), '}')
	}
	return append(append(b, a.Value...), '}')
}

// MarshalJSON writes the assertion as in a case file: an object with one key.
func (a Assertion) MarshalJSON() ([]byte, error) { return a.AppendJSON(nil), nil }

// UnmarshalJSON reads what [Assertion.MarshalJSON] writes, and checks it.
func (a *Assertion) UnmarshalJSON(data []byte) (err error) {
	*a, err = fromJSON(data, readAssertion)
	return err
}

func jsonList(texts []string) string {
	return string(appendList(nil, "", texts, func(text string, b []byte) []byte { return AppendString(b, text) }))
}

// Reworded returns the assertion with its text, or each string and number of its JSON value, put through reword.
func (a Assertion) Reworded(reword func(string) string) (Assertion, error) {
	switch {
	case a.List:
		return AnyOf(a.Kind, each(a.Texts(), reword)...)
	case a.isText():
		return checked(a.Kind, reword(a.Value))
	}
	return checked(a.Kind, rewordJSON(gjson.Parse(a.Value), reword))
}

func rewordJSON(value gjson.Result, reword func(string) string) string {
	if value.Type == gjson.String {
		return string(AppendString(nil, reword(value.Str)))
	}
	if value.Type != gjson.JSON {
		return reword(value.Raw)
	}
	var parts []string
	for key, member := range value.ForEach {
		part := rewordJSON(member, reword)
		if value.IsObject() {
			part = key.Raw + ":" + part
		}
		parts = append(parts, part)
	}
	return value.Raw[:1] + strings.Join(parts, ",") + value.Raw[len(value.Raw)-1:]
}
