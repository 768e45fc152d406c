// Package importer turns a team's existing tests into unconfirmed cases.
//
// Tools name the same few things differently, so a test is read field by field
// and not tool by tool. What has no place in a case is kept in its note.
package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/traffic/tree"
)

// Test is one test as a case. It is not redacted, and its ID is the one that goldset gave it before, or "".
type Test struct {
	casefile.Case
	// Noted names each field or check that only the note holds.
	Noted []string

	// These serve only while the test is being read.
	references []string // answers that the test calls right
	vars       fields
	config     *tree.Node // of promptfoo
}

// The names that tools and people give to each part of a test, in lower case and
// without punctuation. Where a test has two of a list, the earlier one counts.
var (
	inputNames = []string{
		"input", "inputs", "question", "query", "userinput", "usermessage", "userquery", "userquestion", "prompt",
		"message", "inquiry", "utterance", "request", "instruction", "text", "messages", "turns", "conversation",
	}
	referenceNames = []string{
		"expectedoutput", "expectedanswer", "expectedresponse", "expectedresult", "expected", "ideal", "idealanswer",
		"target", "reference", "referenceanswer", "referenceoutput", "referenceoutputs", "groundtruth", "correctanswer",
		"goldanswer", "goldenanswer", "outputs", "answer", "output", "response", "completion", "label",
	}
	actualNames  = []string{"suggestion", "suggestedoutput", "actualoutput", "output", "response", "answer"}
	contextNames = []string{"context", "contexts", "retrievalcontext", "retrievedcontexts", "documents"}
	noteNames    = []string{"note", "notes", "comments", "comment", "description"}
	// bookkeeping says nothing about the test, or claims a standing that only a signature here can give.
	bookkeeping = []string{
		"createdat", "updatedat", "modifiedat", "datasetid", "datasetname", "datasetsplit", "split", "set", "source",
		"trusttier", "setrole", "golden", "goldsetdigest", "notenforced", "confirmedby", "confirmedat",
		"lastreviewedat", "labels", "sourcetrace", "path", "inbox",
	}
)

// readTest reads one test, with the defaults of any promptfoo config around it.
// names are those that the field with the question may have.
func readTest(row, config *tree.Node, names []string) (*Test, error) {
	t := &Test{Case: casefile.Case{Tier: casefile.Unconfirmed, Assertions: []casefile.Assertion{}}}
	f := fieldsOf(row)
	if row.Member("item").Is(tree.Object) { // OpenAI's Evals API
		f.add(f.take("item").Members()...)
	}
	f.gatherColumns("input")
	f.gatherColumns("output")
	written := f.take("metadata", "additionalmetadata")
	metadata := fieldsOf(structured(written))
	if written != nil && !structured(written).Is(tree.Object) {
		metadata.add(written)
	}
	t.readOwnExport(f, metadata)
	t.readInput(f, names)
	if strings.TrimSpace(t.Input) == "" {
		return nil, noInput(row)
	}
	t.readSetting(f)
	t.config = config
	t.readDefaults()
	t.readContract(f)
	t.readDescription(f)
	t.readDescription(metadata)
	t.Vars = t.vars.json()
	return t, nil
}

func noInput(row *tree.Node) error {
	var keys []string
	for _, member := range row.Members() {
		if slices.Contains(inputNames, nameOf(member.Key)) {
			return hint.With(errors.New("the question is empty"), "fill it in, or delete the test")
		}
		keys = append(keys, member.Key)
	}
	slices.Sort(keys)
	err := fmt.Errorf("no field holds the question; the fields are %s", display.Line(strings.Join(keys, ", "), 200))
	return hint.With(err, "name it with --input FIELD")
}

// gatherColumns makes one field "inputs" of LangSmith's columns input_question and input_plan, and so for outputs.
func (f *fields) gatherColumns(group string) {
	if f.has(group, group+"s") {
		return
	}
	gathered := tree.NewObject().Named(group + "s")
	inGroup := func(x field) bool {
		at := strings.IndexAny(x.Key, "_.")
		return at > 0 && strings.TrimSuffix(x.Key[:at], "s") == group
	}
	for _, x := range f.takeAll(inGroup) {
		gathered.Kids = append(gathered.Kids, x.Named(x.Key[strings.IndexAny(x.Key, "_.")+1:]))
	}
	f.add(gathered)
}

// decode reads a field that has the form which it has in a case file.
func (t *Test) decode(f *fields, key string, into any) {
	value := structured(f.take(key))
	if value != nil && json.Unmarshal(value.JSON(), into) != nil {
		t.note(key, value.String())
	}
}

func (t *Test) readDescription(f *fields) {
	t.Source.Entry = cmp.Or(f.take("id", "testid").String(), t.Source.Entry)
	t.Intent = cmp.Or(t.Intent, f.take("intent").Scalar())
	for _, tag := range listOf(structured(f.take("tags", "tag"))) {
		for name := range strings.SplitSeq(tag.String(), ",") {
			t.Tags = append(t.Tags, strings.TrimSpace(name))
		}
	}
	for f.has(noteNames...) {
		t.addToNote(f.take(noteNames...).String())
	}
	for _, x := range *f {
		isActive := x.name == "status" && x.Scalar() == "ACTIVE"
		if !isActive && !slices.Contains(bookkeeping, x.name) {
			t.note(x.Key, x.String())
		}
	}
}

// note keeps something that has no place in a case.
func (t *Test) note(name, value string) {
	t.Noted = append(t.Noted, name)
	t.addToNote(name + ": " + strings.TrimSpace(strings.TrimPrefix(value, name+":")))
}

func (t *Test) addToNote(line string) { t.Note = strings.TrimSpace(t.Note + "\n" + line) }
