package workspace

import (
	"path"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/yamlfile"
	"goldset/scenarios"
)

// Item is a file that can be confirmed: a case or a scenario. The gate, roles,
// diffs and audits treat both alike.
type Item struct {
	Path    string // from the top of the repository
	Data    []byte
	InInbox bool // mined, and not yet read by anyone

	ID          string
	Digest      string
	Tier        casefile.Tier // as the file claims
	Role        casefile.Role
	Intent      string
	HasContract bool

	Content
	// Case and Scenario are the Content again, for work that concerns only one of them. The other is nil.
	Case     *casefile.Case
	Scenario *scenarios.Scenario
}

// IsCase tells a case from a scenario, for the rules that concern cases alone.
func (i *Item) IsCase() bool { return i.Case != nil }

// IDs returns the ids of some items.
func IDs(items []*Item) []string {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = item.ID
	}
	return ids
}

// Digests returns the digest of each of some items, by id.
func Digests(items []*Item) map[string]string {
	digests := make(map[string]string, len(items))
	for _, item := range items {
		digests[item.ID] = item.Digest
	}
	return digests
}

// CasesOf returns the cases among some items.
func CasesOf(items []*Item) (cases []*casefile.Case) {
	for _, item := range items {
		if item.IsCase() {
			cases = append(cases, item.Case)
		}
	}
	return cases
}

// IsItem reports whether a path is that of a case or scenario file.
func (p Place) IsItem(file string) bool {
	section, ext := p.Section(file), strings.ToLower(path.Ext(file))
	inFolder := section == Cases || section == Scenarios || section == Inbox
	return inFolder && (ext == ".yaml" || ext == ".yml") && !strings.HasPrefix(path.Base(file), ".")
}

// ParseItem reads the case or scenario that belongs at a path.
func (p Place) ParseItem(path string, data []byte) (*Item, error) {
	var item *Item
	if p.Section(path) == Scenarios {
		s, err := scenarios.Parse(path, data)
		if err != nil {
			return nil, err
		}
		item = ScenarioItem(path, s)
	} else {
		c, err := casefile.Parse(path, data)
		if err != nil {
			return nil, err
		}
		item = CaseItem(path, c)
	}
	item.Data = data
	item.InInbox = p.Section(path) == Inbox
	return item, nil
}

// CaseItem makes an item, with no Data, of a case.
func CaseItem(path string, c *casefile.Case) *Item {
	return &Item{
		Path: path, ID: c.ID, Digest: c.Digest(), Tier: c.Tier, Role: c.Role, Intent: c.Intent,
		HasContract: len(c.Assertions) > 0, Content: caseContent{c}, Case: c,
	}
}

// ScenarioItem makes an item, with no Data, of a scenario.
func ScenarioItem(path string, s *scenarios.Scenario) *Item {
	return &Item{
		Path: path, ID: s.ID, Digest: s.Digest(), Tier: s.Tier, Role: s.Role, Intent: s.Intent,
		HasContract: len(s.Assertions) > 0, Content: scenarioContent{s}, Scenario: s,
	}
}

// CasePath returns where a case belongs. Folders named after the start of the
// id keep git's trees small, and so its history fast to walk.
func (p Place) CasePath(id string) string { return p.Path(Cases, shard(id), id+".yaml") }

// ScenarioPath returns where a scenario belongs.
func (p Place) ScenarioPath(id string) string { return p.Path(Scenarios, id+".yaml") }

// ItemFolders returns the paths of the folders that hold committed items.
func (p Place) ItemFolders() []string { return []string{p.Path(Cases), p.Path(Scenarios)} }

// IDInName returns the id that a file is named after. Only its content can say for sure.
func IDInName(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func shard(id string) string { return strings.ToLower(strings.TrimRight(id[:min(2, len(id))], ".")) }

// Count returns, for example, "1 case" or "2 cases and 1 scenario".
func Count(items []*Item) string {
	cases := len(CasesOf(items))
	others := len(items) - cases
	switch {
	case others == 0:
		return display.Count(cases, "case")
	case cases == 0:
		return display.Count(others, "scenario")
	}
	return display.Count(cases, "case") + " and " + display.Count(others, "scenario")
}

// Line returns the line of a top-level key in the file.
func (i *Item) Line(key string) int {
	doc, err := yamlfile.Parse(i.Path, i.Data)
	if err != nil {
		return 1
	}
	return doc.Line(key)
}
