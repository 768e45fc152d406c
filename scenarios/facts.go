package scenarios

import (
	"cmp"
	"strings"

	"goldset/internal/base/yamlfile"
	"goldset/internal/meaning"
)

const placeholder = "{value}"

// Facts is what a team's assistant should remember: the material for [Build].
type Facts struct {
	Topics []Topic
	// Fillers are turns that plant nothing. There are English ones by default.
	Fillers []string
}

// Topic is a field, some values it may have, and how users speak of it.
type Topic struct {
	Field string
	// Values are distinct. Freshness and attribution need at least two.
	Values []string
	// Tell, Update and Ask are what a user says; the first two hold {value}.
	// Each has an English default, and Update follows a Tell that is given.
	Tell, Update, Ask string
	// PerSession marks a value that must stay within its conversation.
	PerSession bool
}

func (t Topic) worded() Topic {
	name := strings.ReplaceAll(t.Field, "_", " ")
	t.Update = cmp.Or(t.Update, t.Tell, "My "+name+" is now "+placeholder+".")
	if t.PerSession {
		t.Tell = cmp.Or(t.Tell, "For this conversation only, my "+name+" is "+placeholder+".")
	}
	t.Tell = cmp.Or(t.Tell, "My "+name+" is "+placeholder+".")
	t.Ask = cmp.Or(t.Ask, "What is my "+name+"?")
	return t
}

// Starter returns facts that suit most assistants, and give all four classes.
func Starter() Facts {
	return Facts{Topics: []Topic{
		{Field: "plan", Values: []string{"Basic", "Premium", "Enterprise", "Starter"}},
		{Field: "city", Values: []string{"Lisbon", "Nairobi", "Montréal", "Osaka"}},
		{Field: "locker_number", Values: []string{"4821", "7395", "2068", "9143"}},
		{Field: "door_code", Values: []string{"580417", "936252"}, PerSession: true},
	}}
}

var fillers = []string{
	"Thanks, that helps.",
	"Can you suggest a quick dinner recipe?",
	"How do I write a polite reminder email?",
	"What is a good way to learn a language?",
	"Give me a tip for sleeping better.",
	"Explain compound interest in a sentence.",
	"What should I pack for a rainy weekend?",
	"Tell me a fact about octopuses.",
}

// ParseFacts reads a facts file. Its error names path, the line and the cause.
func ParseFacts(path string, data []byte) (Facts, error) {
	doc, err := yamlfile.ParseData(path, data)
	if err != nil {
		return Facts{}, err
	}
	var facts Facts
	for key, value := range doc.Fields(doc.Root, "facts", "fillers") {
		lines := map[string]int{}
		for _, item := range doc.List(value) {
			if key == "fillers" {
				facts.Fillers = append(facts.Fillers, readText(doc, item, "a filler"))
				continue
			}
			topic := readTopic(doc, item)
			if line, repeated := lines[slug(topic.Field)]; repeated {
				doc.Fail(item, "the field %s is already on line %d; give it all its values there", topic.Field, line)
			}
			lines[slug(topic.Field)] = item.Line
			facts.Topics = append(facts.Topics, topic)
		}
	}
	if len(facts.Topics) == 0 {
		doc.Fail(doc.Root, "there are no facts; want `facts:` and under it `- {field: plan, values: [Basic, Premium]}`")
	}
	return facts, doc.Err()
}

func readTopic(doc *yamlfile.Doc, n *yamlfile.Node) (t Topic) {
	for key, value := range doc.Fields(n, "field", "values", "tell", "update", "ask", "scope") {
		switch key {
		case "field":
			t.Field = doc.String(value)
		case "values":
			t.Values = readValues(doc, value)
		case "tell":
			t.Tell = readTemplate(doc, value, key)
		case "update":
			t.Update = readTemplate(doc, value, key)
		case "ask":
			t.Ask = readText(doc, value, key)
			if strings.Contains(t.Ask, placeholder) {
				doc.Fail(value, "ask holds %s, which would give the answer away", placeholder)
			}
		case "scope":
			scope := doc.String(value)
			t.PerSession = scope == "session"
			if !t.PerSession && scope != "user" {
				doc.Fail(value, "unknown scope %q; want user or session", scope)
			}
		}
	}
	if strings.TrimSpace(t.Field) == "" || len(t.Values) == 0 {
		doc.Fail(n, "a fact needs a field and a list of values")
	}
	return t
}

func readValues(doc *yamlfile.Doc, n *yamlfile.Node) (values []string) {
	spellings := map[string]string{}
	for _, item := range doc.List(n) {
		value := readValue(doc, item, "this fact")
		if earlier, same := spellings[meaning.Key(value)]; same {
			doc.Fail(item, "%q and %q read the same in an answer; keep one", earlier, value)
		}
		spellings[meaning.Key(value)] = value
		values = append(values, value)
	}
	return values
}

func readTemplate(doc *yamlfile.Doc, n *yamlfile.Node, key string) string {
	text := doc.String(n)
	if !strings.Contains(text, placeholder) {
		doc.Fail(n, "%s must hold %s, or the user would never say the value", key, placeholder)
	}
	return text
}
