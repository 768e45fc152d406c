package traffic

import (
	"cmp"
	"encoding/json"
	"maps"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// An imported candidate has no record, so the traces of the values that were hidden in it are kept by its id.

const importedFile = "imported-traces.json"

func readImported(w *workspace.Workspace) (traces map[string][]byte, err error) {
	traces = map[string][]byte{}
	data, err := readIfThere(w.File(workspace.Cache, importedFile))
	if data == nil {
		return traces, err
	}
	return traces, json.Unmarshal(data, &traces)
}

// AddImported keeps the traces of imported candidates, by id. The caller holds the lock.
func AddImported(w *workspace.Workspace, more map[string][]byte) error {
	traces, err := readImported(w)
	if err != nil || len(more) == 0 {
		return err
	}
	maps.Copy(traces, more)
	data, _ := json.Marshal(traces) // bytes always encode
	return files.Write(w.File(workspace.Cache, importedFile), data)
}

// TraceCase returns the traces of what redaction hides in a case, and whether it is a forgotten customer's.
func TraceCase(redactor *redact.Redactor, c casefile.Case) (traces []byte, forgotten bool) {
	var texts redact.Texts
	texts.AddCase(&c)
	hidden := make([][]byte, 1)
	forgotten = redactor.Traced([][]redact.Field{texts.Fields}, hidden)[0]
	return hidden[0], forgotten
}

// checkImported notes the imported cases that are a forgotten customer's.
func (p *pass) checkImported() error {
	traces, err := readImported(p.Workspace)
	for id, hidden := range traces {
		if p.items[id] != nil && p.redactor.Forgotten(hidden) {
			p.state.Erased[id] = true
		}
	}
	return err
}

// followImported gives the traces of the candidates that were renamed their new ids too.
func (p *pass) followImported() error {
	traces, err := readImported(p.Workspace)
	renamed := map[string][]byte{}
	for old, id := range p.Renamed {
		if traces[old] != nil {
			renamed[id] = traces[old]
		}
	}
	return cmp.Or(err, AddImported(p.Workspace, renamed))
}
