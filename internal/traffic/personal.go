package traffic

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/base/yamlfile"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// ErrPersonalData marks free text that must not enter history.
var ErrPersonalData = errors.New("holds personal data")

// PersonalData returns where an item's file holds something that redaction
// would hide, or nil. The error names the kind and never the value.
func PersonalData(i *workspace.Item, redactor *redact.Redactor) *yamlfile.Error {
	texts := textsOf(i)
	if !isDerivedID(i.ID) {
		texts.Add(new(i.ID), redact.Identifier)
	}
	all := redactor.FindAll(texts.Fields)
	if err := redactor.Err(); err != nil {
		return &yamlfile.Error{Path: i.Path, Line: 1, Cause: err.Error()}
	}
	for n, found := range all {
		if len(found) > 0 {
			value := (*texts.Fields[n].Text)[found[0].Start:found[0].End]
			cause := fmt.Sprintf("the %s holds personal data (%s)", i.Noun(), found[0].Kind.Words())
			return &yamlfile.Error{Path: i.Path, Line: lineOf(i, value), Cause: cause}
		}
	}
	return nil
}

// isDerivedID reports whether id has the form of a hash, which may be all digits by chance.
func isDerivedID(id string) bool {
	return len(id) == len(casefile.NewID("", nil)) && strings.Trim(id, "0123456789abcdef") == ""
}

// lineOf returns the line on which a value begins.
func lineOf(i *workspace.Item, value string) int {
	start, _, _ := strings.Cut(value, "\n")
	if at := bytes.Index(i.Data, []byte(start)); at >= 0 {
		return 1 + bytes.Count(i.Data[:at], []byte("\n"))
	}
	// The file escapes or folds it.
	if doc, err := yamlfile.Parse(i.Path, i.Data); err == nil {
		for _, n := range nodesOf(doc.Root) {
			if strings.Contains(n.Value, value) {
				return n.Line
			}
		}
	}
	return 1
}

var slugSeparators = strings.NewReplacer("-", " ", "_", " ", "/", " ")

// CheckText refuses free text that holds personal data, such as a reason or the
// name of a version. what says which text it is. The error never quotes it.
func CheckText(w *workspace.Workspace, what, text string) error {
	redactor, err := AvailableRedactor(w)
	if err != nil {
		return err
	}
	// v1.2.3.4 and 2026.10.2.1 are versions, whatever else they could be.
	found := slices.DeleteFunc(redactor.Find(text), func(f redact.Finding) bool {
		return f.Kind == redact.IP && f.End-f.Start >= len(text)-1 && strings.Contains(what, "version")
	})
	if !strings.Contains(text, " ") { // refund-for-maria-garcia
		asWords := slugSeparators.Replace(text)
		found = append(found, slices.DeleteFunc(redactor.Find(asWords), func(f redact.Finding) bool {
			return f.Kind != redact.Name && f.Kind != redact.Address
		})...)
	}
	return refusal(redactor, what, found)
}

// CheckReviewer is [CheckText] for the name of a reviewer, which may be a person's name, handle or address.
func CheckReviewer(w *workspace.Workspace, name string) error {
	redactor, err := AvailableRedactor(w)
	if err != nil {
		return err
	}
	found := slices.DeleteFunc(redactor.Find(name), func(f redact.Finding) bool {
		return slices.Contains([]redact.Kind{redact.Name, redact.Email, redact.User, redact.Place}, f.Kind)
	})
	return refusal(redactor, "the reviewer's name", found)
}

func refusal(redactor *redact.Redactor, what string, found []redact.Finding) error {
	if len(found) == 0 {
		return redactor.Err()
	}
	return hint.With(fmt.Errorf("%s %w (%s)", what, ErrPersonalData, found[0].Kind.Words()),
		"git's history would keep it, so use other words; if it is not personal, run `goldset allow VALUE`")
}
