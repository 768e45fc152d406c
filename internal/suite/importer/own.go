package importer

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/suite/export"
)

// isOwnExport reports whether goldset exported the test, and notes the id that it had then.
func (t *Test) isOwnExport(f, metadata *fields) bool {
	if f.has("goldsetdigest") {
		t.ID = f.take("id").Str
		unescapeCells(f)
	}
	if metadata.has("goldsetdigest") {
		t.ID = metadata.take("goldsetid").Str
		return true
	}
	return false
}

// preferOwn puts the case as goldset wrote it in the metadata in place of the runner's forms of it.
func (f *fields) preferOwn(metadata *fields) {
	*metadata = append(*metadata, *fieldsOf(structured(metadata.take("goldsetcase")))...)
	if !metadata.has("assertions") { // an early export for promptfoo, whose own checks are all that there is
		return
	}
	question := metadata.take("input")
	if !question.Exists() {
		asked := &Test{Case: casefile.Case{ID: "own"}}
		asked.readInput(f, "")
		question = gjson.ParseBytes(casefile.AppendString(nil, asked.Input))
		// With context or vars, the messages hold those too, and the metadata has any history.
		if !metadata.has("history", "context", "vars") && len(asked.History) > 0 {
			history, _ := json.Marshal(asked.History) // it was read from JSON
			*metadata = append(*metadata, field{"history", "history", gjson.ParseBytes(history)})
		}
	}
	*f = append(*metadata, field{"input", "input", question})
	*metadata = nil
}

// unescapeCells takes off the apostrophe that keeps a spreadsheet from running a cell of goldset's table.
func unescapeCells(f *fields) {
	for i, x := range *f {
		if cell := export.UnescapeCell(x.value.Str); f.has("set") && cell != x.value.Str {
			(*f)[i].value = gjson.ParseBytes(casefile.AppendString(nil, cell))
		}
	}
}

// isScenario reports whether a row is a scenario, or a step of one, in goldset's own export.
func isScenario(row gjson.Result) bool {
	return row.Get("turns.0.say").Exists() || row.Get("metadata.goldset_step").Exists()
}
