package traffic

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"goldset/internal/base/display"
	"goldset/internal/base/parallel"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
	"goldset/report"
)

// pass redacts the cache and the inbox again, and changes no file that git tracks.
// If it is interrupted, every file is whole, and the next pass finishes its work.
type pass struct {
	*Store
	request
	report.Redacted
	redactor *redact.Redactor
	state    state

	items    map[string]*workspace.Item // by id, as they were
	rejected map[string]bool
	aliases  map[string]string

	// What the records say of the items that were made from them, by the items' ids.
	restorers map[string]func(string) string
	knownIn   map[string][]redact.Value

	forgottenRecords int
	erasedCandidates int
}

// request is what a pass is for, if that is more than new rules.
type request struct {
	hidden  []string           // the values that were masked or forgotten
	allowed string             // a value to put back where it was hidden
	late    map[int]lateValues // by the index of their conversation's first record
	// Records that have this fingerprint lack nothing but the masks and the late values.
	settled string
}

// redactAgain makes a pass. The caller holds the lock.
func (s *Store) redactAgain(redactor *redact.Redactor, r request) (*pass, error) {
	p, err := s.newPass(redactor, r)
	if err != nil {
		return nil, err
	}
	newRules := p.state.Fingerprint != redactor.Fingerprint() || r.allowed != "" || len(r.hidden)+len(r.late) > 0
	if newRules {
		p.state.Fingerprint = ""
	}
	records, err := s.openRecords()
	if err != nil {
		return nil, err
	}
	p.state.FormerID = cmp.Or(p.state.FormerID, records.ID())
	steps := []func() error{p.checkCases, p.checkImported, p.rewriteRecords, p.rewriteInbox, p.followImported}
	for _, step := range steps {
		if err := p.state.write(s.Workspace); err != nil {
			return nil, err
		}
		if err := step(); err != nil {
			return nil, err
		}
	}
	return p, p.finish(newRules)
}

// redactByConfig is redactAgain with the redactor that the config describes now.
func (s *Store) redactByConfig(r request) (*pass, error) {
	redactor, err := s.Redactor()
	if err != nil {
		return nil, err
	}
	return s.redactAgain(redactor, r)
}

// hide makes a pass for values that edit masks or forgets. The caller holds the lock.
func (s *Store) hide(edit func(*redact.Private) error, values ...string) (*pass, error) {
	before, err := s.Redactor()
	if err != nil {
		return nil, err
	}
	private, err := editPrivate(s.Workspace, edit)
	if err != nil {
		return nil, err
	}
	values = slices.DeleteFunc(values, func(value string) bool { return value == "" })
	return s.redactAgain(before.WithPrivate(private), request{hidden: values, settled: before.Fingerprint()})
}

func (s *Store) newPass(redactor *redact.Redactor, r request) (*pass, error) {
	w := s.Workspace
	items, errItems := w.Items()
	rejected, errRejected := w.Rejected()
	aliases, errAliases := w.Aliases()
	p := &pass{
		Store: s, request: r, redactor: redactor, state: readState(w),
		items: map[string]*workspace.Item{}, rejected: rejected, aliases: aliases,
		restorers: map[string]func(string) string{}, knownIn: map[string][]redact.Value{},
	}
	p.Renamed = map[string]string{}
	for _, item := range items {
		p.items[item.ID] = item
	}
	return p, errors.Join(errItems, errRejected, errAliases)
}

func (p *pass) finish(newRules bool) error {
	if p.Rejections > 0 {
		p.noticef("The rejection of %s now has a new id. Commit %s so that it holds for your team too.",
			display.Count(p.Rejections, "conversation"), p.Workspace.Path(workspace.Rejections))
	}
	records, err := p.openRecords()
	if err != nil {
		return err
	}
	if err := p.spareSharedTexts(records); err != nil {
		return err
	}
	var late []redact.Value
	for _, conversation := range p.late {
		late = append(late, conversation.values...)
	}
	err = p.changed(Change{
		Redactor: p.redactor.Knowing(late), Records: records, FormerID: p.state.FormerID, NewRules: newRules,
		Values: p.hidden, Renamed: p.Renamed, Erased: slices.Sorted(maps.Keys(p.state.Erased)), Forgets: p.forgets,
	})
	if err != nil {
		return err
	}
	p.state.Fingerprint = p.redactor.Fingerprint()
	p.state.FormerID, p.state.ErasedTexts = "", nil
	maps.DeleteFunc(p.state.Erased, func(id string, _ bool) bool { return !p.isCase(id) })
	return p.state.write(p.Workspace)
}

func (p *pass) forgets(text string) bool {
	return len(p.state.ErasedTexts) > 0 && p.state.ErasedTexts[textDigest(text)] || p.redactor.Forgets(text)
}

// isCase reports whether a case or scenario outside the inbox has the id.
func (p *pass) isCase(id string) bool { return p.items[id] != nil && !p.items[id].InInbox }

// sorted returns the items in the inbox, or those outside it.
func (p *pass) sorted(inInbox bool) (items []*workspace.Item) {
	for _, id := range slices.Sorted(maps.Keys(p.items)) {
		if p.items[id].InInbox == inInbox {
			items = append(items, p.items[id])
		}
	}
	return items
}

// redactItems returns each item as it would be now, and notes those that hold a forgotten value.
func (p *pass) redactItems(items []*workspace.Item) ([]*workspace.Item, error) {
	const step = 256
	clean := make([]*workspace.Item, len(items))
	forgotten := make([]bool, len(items))
	errs := make([]error, len(items))
	for first := 0; first < len(items); first += step {
		p.progress("Checking cases", first, len(items))
		parallel.For(min(step, len(items)-first), func(n int) {
			i := first + n
			id := items[i].ID
			clean[i], errs[i] = redacted(p.Workspace.Place, items[i], p.redactor.Knowing(p.knownIn[id]), p.restorers[id])
			forgotten[i] = clean[i] != items[i] && holds(items[i], p.redactor.Forgets)
		})
	}
	for i, item := range items {
		if forgotten[i] {
			p.state.Erased[item.ID] = true
		}
	}
	return clean, errors.Join(errs...)
}

// checkCases finds the exposed cases. Their own text gives their aliases, so a new clone knows those too.
func (p *pass) checkCases() error {
	items := p.sorted(false)
	clean, err := p.redactItems(items)
	if err != nil {
		return err
	}
	p.state.Exposed = map[string]exposure{}
	for i, item := range items {
		if clean[i] != item {
			p.state.Exposed[item.ID] = exposure{item.Path, digest(item.Data)}
		}
		if item.Case != nil && clean[i].Case.DerivedID() != item.ID {
			p.aliases[clean[i].Case.DerivedID()] = item.ID
		}
	}
	return p.Workspace.SetAliases(p.aliases)
}
