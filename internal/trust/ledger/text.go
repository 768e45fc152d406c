package ledger

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/mining/catalog"
	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
)

// History is permanent, so all text passes one of these checks on its way there.

// Reasons for which text may not be committed.
var (
	ErrNotShown = errors.New("holds logged text that nobody has been shown")
	ErrNoReason = errors.New("a reason is required")
)

// refuseText refuses personal data, and keeps a mined candidate in the inbox until its text has been shown.
func (t *transaction) refuseText(items []*workspace.Item) error {
	if err := t.refusePersonalData(items); err != nil {
		return err
	}
	for _, item := range items {
		if item.InInbox && t.trust.Revocation(item.ID) != nil {
			return hint.With(fmt.Errorf("%s is a copy of a case that was revoked and removed, perhaps at a customer's request",
				item.Path), "delete it with `goldset reject %s`", item.ID)
		}
		if t.Workspace.Unread(item) {
			return hint.With(fmt.Errorf("%s %w", item.Path, ErrNotShown), "read it first: `goldset show %s`", item.ID)
		}
	}
	return nil
}

// writeIntents commits what other clones need to know of the intents of the
// candidates that leave the inbox. Their names were shown with them.
func (t *transaction) writeIntents(items []*workspace.Item) error {
	var names []string
	for _, item := range items {
		if item.InInbox {
			names = append(names, item.Intent)
		}
	}
	if len(names) == 0 {
		return nil
	}
	files, err := catalog.ToCommit(t.Workspace, names)
	for _, file := range files {
		t.write(file.Path, file.Data)
	}
	return err
}

func (t *transaction) refusePersonalData(items []*workspace.Item) error {
	if len(items) == 0 {
		return nil
	}
	redactor, err := traffic.Redactor(t.Workspace)
	if err != nil {
		return err
	}
	return gate.Fail(gate.PersonalData(redactor, items))
}

// editedSinceHead returns the items whose files differ from HEAD's in more than their tier and role.
func (t *transaction) editedSinceHead(items []*workspace.Item) []*workspace.Item {
	if len(items) == 0 {
		return nil
	}
	w := t.Workspace
	paths := map[string]bool{}
	for _, item := range items {
		paths[item.Path] = true
	}
	// What cannot be read counts as edited.
	entries, _ := w.Repo.Tree("HEAD", w.ItemFolders()...)
	entries = slices.DeleteFunc(entries, func(e gitstore.Entry) bool { return !paths[e.Path] })
	atHead := map[string][]byte{}
	_ = w.Repo.Stream(entries, func(i int, data []byte) { atHead[entries[i].Path] = data })
	return slices.DeleteFunc(slices.Clone(items), func(item *workspace.Item) bool {
		return workspace.SameText(atHead[item.Path], item.Data)
	})
}

// reason prepares an explanation that must be given.
func (l *Ledger) reason(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", hint.With(ErrNoReason, "pass --reason TEXT")
	}
	return l.remark(text)
}

// remark prepares a user's explanation for history: redacted, and on one line.
func (l *Ledger) remark(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	redactor, err := traffic.Redactor(l.Workspace)
	if err != nil {
		return "", err
	}
	text = display.Line(redactor.Text(text), 0)
	return text, traffic.CheckText(l.Workspace, "reason", text)
}

// versionNumber matches what may have four parts, and is still no IP address.
var versionNumber = regexp.MustCompile(`version v?[\d.]+\b`)

// checkMessage refuses a commit message, made of names that the user chose, that holds personal data.
func (l *Ledger) checkMessage(message string) error {
	return traffic.CheckText(l.Workspace, "commit message", versionNumber.ReplaceAllString(message, ""))
}

// askAboutNames has the user see the names and addresses in assertions before
// signing. One may be the right answer, so nothing refuses it.
func (t *transaction) askAboutNames(items []*workspace.Item, ask func(warnings []string) error) error {
	if ask == nil {
		return nil
	}
	redactor, err := traffic.Redactor(t.Workspace)
	if err != nil {
		return err
	}
	var warnings []string
	for _, item := range items {
		if !item.IsCase() {
			continue
		}
		for _, found := range redactor.InAssertions(item.Case) {
			if !t.hides(item) {
				warnings = append(warnings, fmt.Sprintf(
					"Warning: case %s asserts what may be a customer's %s. `goldset mask --value %s` hides it.",
					item.ID, found.Kind.Words(), display.Shell(found.Value)))
			}
		}
	}
	if len(warnings) == 0 {
		return nil
	}
	return ask(warnings)
}

// hides reports whether a message must not quote an item.
func (t *transaction) hides(item *workspace.Item) bool {
	if t.view == nil {
		t.view, _ = holdout.Open(t.Workspace.Place)
	}
	return t.view == nil || t.view.Hides(item)
}
