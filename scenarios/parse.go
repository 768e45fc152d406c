package scenarios

import (
	"strings"

	"goldset/casefile"
	"goldset/internal/base/yamlfile"
	"goldset/internal/meaning"
)

// The user and the session of a turn that names none.
const (
	defaultUser    = "u1"
	defaultSession = "s1"
)

// Parse reads a file that holds one scenario. Its error names path, the line and the cause.
func Parse(path string, data []byte) (*Scenario, error) {
	doc, err := yamlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	if yamlfile.IsList(doc.Root) {
		doc.Fail(doc.Root, "this is a list, and a file under scenarios/ holds one scenario")
	}
	s := readScenario(doc, doc.Root)
	if err := doc.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

func readScenario(doc *yamlfile.Doc, n *yamlfile.Node) *Scenario {
	s := &Scenario{Tier: casefile.Unconfirmed, Assertions: []Assertion{}}
	var assertions []*yamlfile.Node
	for key, value := range doc.Fields(n, "id", "turns", "assertions", "trust_tier", "set_role", "intent") {
		switch key {
		case "id":
			s.ID = yamlfile.Checked(doc, value, casefile.ParseID)
		case "turns":
			items := doc.List(value)
			s.Turns = make([]Turn, len(items))
			for i, item := range items {
				s.Turns[i] = readTurn(doc, item)
			}
		case "assertions":
			assertions = doc.List(value)
		case "trust_tier":
			s.Tier = yamlfile.Checked(doc, value, casefile.ParseTier)
		case "set_role":
			s.Role = yamlfile.Checked(doc, value, casefile.ParseRole)
		case "intent":
			s.Intent = doc.String(value)
		}
	}
	if s.ID == "" {
		doc.Fail(n, "id is missing")
	}
	if len(s.Turns) == 0 {
		doc.Fail(n, "scenario %s has no turns", s.ID)
	}
	for _, item := range assertions {
		a := readAssertion(doc, item)
		if _, err := s.resolve(a); err != nil {
			doc.Fail(item, "scenario %s: %v", s.ID, err)
		}
		s.Assertions = append(s.Assertions, a)
	}
	return s
}

func readTurn(doc *yamlfile.Doc, n *yamlfile.Node) Turn {
	t := Turn{SessionID: defaultSession, UserID: defaultUser}
	if keys := n.Content; !yamlfile.IsList(n) && len(keys) > 2 {
		// In {say: Hi, there} YAML takes "there" for a key.
		for i := 2; i < len(keys); i += 2 {
			if keys[i-2].Value == "say" && keys[i].Line == keys[i-1].Line && yamlfile.IsText(keys[i+1]) &&
				keys[i+1].Value == "" && keys[i].Value != "plants" {
				doc.Fail(keys[i], "inside {…} a comma ends the text of say; put the text in quotes")
			}
		}
	}
	for key, value := range doc.Fields(n, "session_id", "user_id", "say", "plants") {
		switch key {
		case "session_id":
			t.SessionID = readText(doc, value, key)
		case "user_id":
			t.UserID = readText(doc, value, key)
		case "say":
			t.Say = readText(doc, value, key)
		case "plants":
			for field, planted := range doc.Fields(value) {
				if t.Plants == nil {
					t.Plants = map[string]string{}
				}
				t.Plants[field] = readValue(doc, planted, field)
			}
		}
	}
	if t.Say == "" {
		doc.Fail(n, "a turn needs say: what the user says")
	}
	return t
}

func readText(doc *yamlfile.Doc, n *yamlfile.Node, name string) string {
	text := doc.String(n)
	if strings.TrimSpace(text) == "" {
		doc.Fail(n, "%s is empty", name)
	}
	return text
}

func readValue(doc *yamlfile.Doc, n *yamlfile.Node, field string) string {
	value := doc.String(n)
	if meaning.Key(value) == "" {
		doc.Fail(n, "the value of %s has no letter or digit, so no answer could state it", field)
	}
	return value
}

func readAssertion(doc *yamlfile.Doc, n *yamlfile.Node) (a Assertion) {
	if len(n.Content) != 2 || yamlfile.IsList(n) {
		doc.Fail(n, "%v", errOneKey)
	}
	for class, body := range doc.Fields(n, "recall", "freshness", "attribution", "isolation") {
		a.Class = Class(class)
		for key, value := range doc.Fields(body, "step", "field", "user_id", "session_id") {
			switch key {
			case "step":
				a.Step = doc.Int(value)
			case "field":
				a.Field = doc.String(value)
			case "user_id":
				a.UserID = doc.String(value)
			case "session_id":
				a.SessionID = doc.String(value)
			}
		}
	}
	return a
}
