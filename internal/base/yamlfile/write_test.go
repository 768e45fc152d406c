package yamlfile

import (
	"strings"
	"testing"
)

func TestABlockReadsBackAsTheSameJSON(t *testing.T) {
	long := strings.Repeat("k", 2*maxImplicitKey)
	for _, raw := range []string{
		`{"a":{"b":[1,"007",[],{},[["x"]],{"c":null,"no":true}]},"a: b":"line\n\u2028 #x","":"👍"}`,
		`{"` + long + `":{"a":1,"b":2},"n":9007199254740993}`,
		`"text"`,
	} {
		doc, err := Parse("block", []byte(Block(raw)))
		if err != nil {
			t.Fatalf("%v:\n%s", err, Block(raw))
		}
		if got := string(doc.JSON(doc.Root)); got != "["+raw+"]" {
			t.Errorf("got %s from:\n%s", got, Block(raw))
		}
	}
}
