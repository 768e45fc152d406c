package yamlfile

import (
	"fmt"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

var written = []string{
	"id: 3f9a1c0be2d4\ninput: how do I cancel, please?\nassertions: []\nsource: {entry: \"1042\", count: 37, reasons: [medoid, escalated]}\n",
	"input: |-\n  one\n\n    # two\n  我想\nhistory:\n  - role: user\n    content: |\n      a\n      b\n  - role: assistant\n    content: \"\\u00e9\\n\\\"\"\n",
	"turns:\n  - {user_id: u1, say: \"What?\", plants: {plan: Basic, \"n\": 1.5, ok: true, none: null}}\nassertions:\n  - freshness: {step: 3}\n",
	"- id: a\n  turns:\n    - {say: hi}\n\n- id: b\n  note: |\n    x\n    y\n- {id: c}\n\n",
}

// outline spells out all that readers and the editor use of a node.
func outline(n *Node) string {
	text := fmt.Sprintf("(%d %d %s %q line %d %s", n.Kind, n.Style, n.ShortTag(), n.Value, n.Line, n.HeadComment+n.LineComment+n.FootComment)
	if n.Kind != yaml.ScalarNode && n.Style != yaml.FlowStyle {
		text += fmt.Sprint(" column ", n.Column)
	}
	for _, child := range n.Content {
		text += outline(child)
	}
	return text + ")"
}

func TestWrittenLayoutIsReadQuickly(t *testing.T) {
	for _, text := range written {
		if parseQuick([]byte(text), new(Doc)) == nil {
			t.Errorf("gave up on:\n%s", text)
		}
	}
}

func agrees(t *testing.T, data []byte) {
	t.Helper()
	quick := parseQuick(data, new(Doc))
	if quick == nil {
		return
	}
	var doc Node
	if err := Decode("file", data, &doc); err != nil || outline(quick) != outline(doc.Content[0]) {
		t.Fatalf("%q\nquick:   %s\nlibrary: %v", data, outline(quick), err)
	}
}

func TestQuickAgreesWithTheLibraryAfterAnyOneEdit(t *testing.T) {
	inserts := append(strings.Split("\n ,:#-|\"\\{}[]&*!?'.0a\t", ""), "", "  ", "\n\n", ": ", " #", "- ", "\n  ", "---\n", "\u00a0", "\u2028")
	for _, text := range written {
		for at := range len(text) {
			for _, insert := range inserts {
				agrees(t, []byte(text[:at]+insert+text[at:]))
				agrees(t, []byte(text[:at]+insert+text[at+1:]))
			}
		}
	}
}

func FuzzQuickAgreesWithTheLibrary(f *testing.F) {
	for _, text := range written {
		f.Add([]byte(text))
	}
	f.Fuzz(agrees)
}
