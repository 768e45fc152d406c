package importer

import (
	"encoding/json"

	"goldset/casefile"
	"goldset/internal/suite/export"
	"goldset/internal/traffic/tree"
)

// readOwnExport notes the id that a test had, if goldset exported it, and undoes what the export's format needed.
func (t *Test) readOwnExport(f, metadata *fields) {
	if f.has("goldsetdigest") {
		t.ID = f.take("id").String()
	}
	if f.has("goldsetdigest") && f.has("set") { // a table, whose cells are kept from running as formulas
		for i, x := range *f {
			if x.Is(tree.Text) {
				(*f)[i].Node = tree.NewText(export.UnescapeCell(x.String())).Named(x.Key)
			}
		}
	}
	if metadata.has("goldsetdigest") {
		t.ID = metadata.take("goldsetid").String()
		metadata.add(structured(metadata.take("goldsetcase")).Members()...)
		preferMetadata(f, metadata)
	}
}

// preferMetadata puts the case as goldset wrote it in the metadata in place of the runner's forms of it.
func preferMetadata(f, metadata *fields) {
	if !metadata.has("assertions") { // an early export for promptfoo, whose own checks are all that there is
		return
	}
	if !metadata.has("input") {
		asked := Test{Case: casefile.Case{ID: "own"}}
		asked.readInput(f, inputNames)
		metadata.add(tree.NewText(asked.Input).Named("input"))
		// With context or vars, the messages hold those too, and the metadata has any history.
		if !metadata.has("history", "context", "vars") && len(asked.History) > 0 {
			history, _ := json.Marshal(asked.History) // it was read from JSON
			metadata.add(tree.NewText(string(history)).Named("history"))
		}
	}
	*f, *metadata = *metadata, nil
}

// isScenario reports whether a row is a scenario, or a step of one, in goldset's own export.
func isScenario(row *tree.Node) bool { return row.First("turns.0.say", "metadata.goldsetstep") != nil }
