package traffic

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/yamlfile"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
	"goldset/scenarios"
)

// itemTexts is every text in an item's file, as a copy that can be edited.
type itemTexts struct {
	redact.Texts
	content  marshaler
	comments map[string]string // the edited lines, by what they were
}

// marshaler is a case or a scenario.
type marshaler interface{ Marshal() []byte }

func textsOf(item *workspace.Item) *itemTexts {
	t := &itemTexts{comments: map[string]string{}}
	if item.Case != nil {
		c := *item.Case
		t.AddCase(&c)
		t.content = &c
	} else {
		s := *item.Scenario
		t.addScenario(&s)
		t.content = &s
	}
	if bytes.IndexByte(item.Data, '#') >= 0 {
		t.addComments(item)
	}
	return t
}

func (t *itemTexts) addScenario(s *scenarios.Scenario) {
	s.Turns, s.Assertions = slices.Clone(s.Turns), slices.Clone(s.Assertions)
	texts := []*string{&s.Intent}
	for i := range s.Turns {
		turn := &s.Turns[i]
		texts = append(texts, &turn.SessionID, &turn.UserID, &turn.Say)
	}
	for i := range s.Assertions {
		texts = append(texts, &s.Assertions[i].SessionID, &s.Assertions[i].UserID, &s.Assertions[i].Field)
	}
	for _, text := range texts {
		t.Add(text, redact.Invented)
	}
	for i := range s.Turns {
		t.addPlants(&s.Turns[i])
	}
}

func (t *itemTexts) addPlants(turn *scenarios.Turn) {
	plants := maps.Clone(turn.Plants)
	turn.Plants = plants
	for _, field := range slices.Sorted(maps.Keys(plants)) {
		t.AddCopy(plants[field], redact.Invented, func(edited string) { plants[field] = edited })
		t.AddCopy(field, redact.Invented, func(edited string) {
			plants[edited] = plants[field]
			delete(plants, field)
		})
	}
}

func (t *itemTexts) addComments(item *workspace.Item) {
	doc, err := yamlfile.Parse(item.Path, item.Data)
	if err != nil {
		return // an Item has been parsed once already
	}
	comments := []string{doc.Comments}
	for _, n := range nodesOf(doc.Root) {
		comments = append(comments, n.HeadComment, n.LineComment, n.FootComment)
	}
	form := redact.Typed
	if item.Scenario != nil {
		form = redact.Invented
	}
	for line := range strings.Lines(strings.Join(comments, "\n")) {
		line = strings.TrimSpace(line)
		if line != "" {
			t.AddCopy(line, form, func(edited string) { t.comments[line] = edited })
		}
	}
}

// nodesOf returns a node and all below it, in the order of the file.
func nodesOf(root *yamlfile.Node) []*yamlfile.Node {
	nodes := []*yamlfile.Node{root}
	for _, child := range root.Content {
		nodes = append(nodes, nodesOf(child)...)
	}
	return nodes
}

func (t *itemTexts) values() []string {
	values := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		values[i] = *field.Text
	}
	return values
}

// holds reports whether any text of an item passes a test.
func holds(item *workspace.Item, test func(text string) bool) bool {
	return slices.ContainsFunc(textsOf(item).values(), test)
}

// Redacted returns the item with all that [PersonalData] would find hidden,
// or the item itself if there is nothing. Its id, tier and comments stay, and
// nothing is written.
func Redacted(p workspace.Place, item *workspace.Item, redactor *redact.Redactor) (*workspace.Item, error) {
	return redacted(p, item, redactor, nil)
}

// redacted first passes each text through restore, if there is one.
func redacted(
	p workspace.Place, item *workspace.Item, redactor *redact.Redactor, restore func(string) string,
) (*workspace.Item, error) {
	texts := textsOf(item)
	before := texts.values()
	if restore != nil {
		for _, field := range texts.Fields {
			*field.Text = restore(*field.Text)
		}
	}
	redactor.Together(texts.Fields...)
	if err := redactor.Err(); err != nil {
		return nil, err
	}
	if slices.Equal(before, texts.values()) {
		return item, nil
	}
	texts.Store()
	data, err := texts.file(item)
	if err != nil {
		return nil, err
	}
	return p.ParseItem(item.Path, data)
}

// file returns an item's file with the edited texts in it.
func (t *itemTexts) file(item *workspace.Item) (data []byte, err error) {
	if c, ok := t.content.(*casefile.Case); ok {
		data, err = casefile.Rewrite(item.Path, item.Data, c)
	} else {
		data, err = rewriteScenario(item, t.content)
	}
	longestFirst := func(a, b string) int { return len(b) - len(a) } // one comment may be the start of another
	for _, line := range slices.SortedFunc(maps.Keys(t.comments), longestFirst) {
		data = bytes.ReplaceAll(data, []byte(line), []byte(t.comments[line]))
	}
	return data, err
}

// rewriteScenario sets the top-level keys of a scenario's file that have changed.
func rewriteScenario(item *workspace.Item, edited marshaler) ([]byte, error) {
	old, err := yamlfile.Parse(item.Path, item.Marshal())
	if err != nil {
		return nil, err
	}
	doc, err := yamlfile.Parse(item.Path, edited.Marshal())
	if err != nil {
		return nil, err
	}
	was := maps.Collect(old.Fields(old.Root))
	data := item.Data
	for key, node := range doc.Fields(doc.Root) {
		if bytes.Equal(old.JSON(was[key]), doc.JSON(node)) {
			continue
		}
		value := yamlfile.FlowJSON(string(doc.JSON(node)))
		if yamlfile.IsList(node) {
			var entries []string
			for _, entry := range node.Content {
				entries = append(entries, yamlfile.FlowJSON(string(doc.JSON(entry))))
			}
			value = yamlfile.BlockList(entries)
		}
		data, err = yamlfile.Set(item.Path, data, key, value)
		if err != nil {
			return nil, err
		}
	}
	return data, nil
}
