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
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/base/yamlfile"
)

// Test is one test as a case. It is not redacted, and its ID is the one that goldset gave it before, or "".
type Test struct {
	casefile.Case
	// Noted names each field or check that only the note holds.
	Noted []string

	references []string // answers that the test calls right
	config     gjson.Result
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

// fields are the members of an object that no part of the case has taken yet.
type fields []field

type field struct {
	name, key string // as written, and as in the lists above
	value     gjson.Result
}

// fieldsOf leaves out the members that are empty.
func fieldsOf(object gjson.Result) *fields {
	var f fields
	for name, value := range object.ForEach {
		text := strings.TrimSpace(value.String())
		if text != "" && text != "[]" && text != "{}" {
			f = append(f, field{name.Str, keyOf(name.Str), value})
		}
	}
	return &f
}

func keyOf(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// take removes and returns the value of the first of the keys that is there.
func (f *fields) take(keys ...string) gjson.Result {
	for _, key := range keys {
		if i := slices.IndexFunc(*f, func(x field) bool { return x.key == key }); i >= 0 {
			value := (*f)[i].value
			*f = slices.Delete(*f, i, i+1)
			return value
		}
	}
	return gjson.Result{}
}

func (f *fields) has(keys ...string) bool {
	return slices.ContainsFunc(*f, func(x field) bool { return slices.Contains(keys, x.key) })
}

// object returns the fields as JSON, or nil if there are none.
func (f *fields) object() json.RawMessage {
	if len(*f) == 0 {
		return nil
	}
	members := map[string]json.RawMessage{}
	for _, x := range *f {
		members[x.name] = json.RawMessage(x.value.Raw)
	}
	object, _ := json.Marshal(members) // each member is valid JSON
	return object
}

// structured returns the object or list that a table's cell holds as text, or else the value itself.
func structured(value gjson.Result) gjson.Result {
	if inner := gjson.Parse(value.Str); inner.Type == gjson.JSON && gjson.Valid(value.Str) {
		return inner
	}
	if strings.HasPrefix(value.Str, "['") { // as pandas writes a list, which is also YAML
		if doc, err := yamlfile.Parse("", []byte(value.Str)); err == nil {
			return gjson.ParseBytes(doc.JSON(doc.Root))
		}
	}
	return value
}

// text returns a value as it was written.
func text(value gjson.Result) string { return cmp.Or(value.Str, value.Raw) }

// readTest reads one test, with the defaults of any promptfoo config around it.
// inputName, if not "", names the field that holds the question.
func readTest(row, config gjson.Result, inputName string) (*Test, error) {
	t := &Test{Case: casefile.Case{Tier: casefile.Unconfirmed, Assertions: []casefile.Assertion{}}}
	f := fieldsOf(row)
	if item := f.take("item"); item.IsObject() { // OpenAI's Evals API
		*f = append(*f, *fieldsOf(item)...)
	}
	f.gatherColumns()
	metadata := fieldsOf(structured(f.take("metadata", "additionalmetadata")))
	if t.isOwnExport(f, metadata) {
		f.preferOwn(metadata)
	}
	if !t.readInput(f, inputName) {
		return nil, noInput(row)
	}
	t.readSetting(f)
	t.config = config
	t.readDefaults()
	t.readContract(f)
	t.readDescription(f)
	t.readDescription(metadata)
	return t, nil
}

func noInput(row gjson.Result) error {
	names := slices.Sorted(maps.Keys(row.Map()))
	if slices.ContainsFunc(names, func(name string) bool { return slices.Contains(inputNames, keyOf(name)) }) {
		return hint.With(errors.New("the question is empty"), "fill it in, or delete the test")
	}
	err := fmt.Errorf("no field holds the question; the fields are %s", display.Line(strings.Join(names, ", "), 200))
	return hint.With(err, "name it with --input FIELD")
}

// gatherColumns makes one field of LangSmith's columns input_question and input_plan, and so for its outputs.
func (f *fields) gatherColumns() {
	for _, group := range []string{"input", "output"} {
		if f.has(group, group+"s") {
			continue
		}
		var members fields
		*f = slices.DeleteFunc(*f, func(x field) bool {
			at := strings.IndexAny(x.name, "_.")
			inGroup := at > 0 && strings.TrimSuffix(x.name[:at], "s") == group
			if inGroup {
				members = append(members, field{name: x.name[at+1:], value: x.value})
			}
			return inGroup
		})
		if len(members) > 0 {
			*f = append(*f, field{group + "s", group + "s", gjson.ParseBytes(members.object())})
		}
	}
}

// readSetting reads what the system is given beside the question.
func (t *Test) readSetting(f *fields) {
	t.decode(f, "history", &t.History)
	t.decode(f, "toolresults", &t.ToolResults)
	if vars := structured(f.take("vars")); vars.IsObject() {
		t.Vars = json.RawMessage(vars.Raw)
	}
	t.readContext(f)
}

func (t *Test) readContext(f *fields) {
	joined := f.has("sourcefile", "retrievalcontext") // DeepEval's flat files put | between documents
	for f.has(contextNames...) {
		value := structured(f.take(contextNames...))
		if joined && value.Type == gjson.String {
			list, _ := json.Marshal(strings.Split(value.Str, "|")) // strings always encode
			value = gjson.ParseBytes(list)
		}
		for _, item := range value.Array() {
			document := casefile.Document{Text: text(item)}
			if body := fieldsOf(item).take("text", "pagecontent", "content"); item.IsObject() && body.Exists() {
				document = casefile.Document{ID: item.Get("id").String(), Text: text(body)}
			}
			t.Context = append(t.Context, document)
		}
	}
}

// decode reads a field that has the form which it has in a case file.
func (t *Test) decode(f *fields, key string, into any) {
	value := structured(f.take(key))
	if value.Exists() && json.Unmarshal([]byte(value.Raw), into) != nil {
		t.note(key, value.Raw)
	}
}

func (t *Test) readDescription(f *fields) {
	if id := f.take("id", "testid"); id.Exists() {
		t.Source.Entry = text(id)
	}
	t.Intent = cmp.Or(t.Intent, f.take("intent").Str)
	tags := structured(f.take("tags", "tag"))
	for _, tag := range tags.Array() {
		for name := range strings.SplitSeq(text(tag), ",") {
			t.Tags = append(t.Tags, strings.TrimSpace(name))
		}
	}
	for f.has(noteNames...) {
		t.addToNote(text(f.take(noteNames...)))
	}
	for _, x := range *f {
		isActive := x.key == "status" && x.value.Str == "ACTIVE"
		if !isActive && !slices.Contains(bookkeeping, x.key) {
			t.note(x.name, text(x.value))
		}
	}
}

// note keeps something that has no place in a case.
func (t *Test) note(name, value string) {
	t.Noted = append(t.Noted, name)
	t.addToNote(name + ": " + strings.TrimSpace(strings.TrimPrefix(value, name+":")))
}

func (t *Test) addToNote(line string) { t.Note = strings.TrimSpace(t.Note + "\n" + line) }
