package traffic

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"

	"goldset/internal/base/files"
	"goldset/internal/workspace"
)

const stateFile = "redaction.json"

// State is what the last job left behind.
type State struct {
	Fingerprint string              `json:"fingerprint"`
	Exposed     map[string]exposure `json:"exposed,omitempty"` // by id
}

type exposure struct {
	Path   string `json:"path"`
	Digest string `json:"digest"` // of the file
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// ReadState returns the workspace's state. One that is missing or damaged has
// no fingerprint, and so calls for a job.
func ReadState(w *workspace.Workspace) State {
	var state State
	if data, err := os.ReadFile(w.File(workspace.Cache, stateFile)); err != nil || json.Unmarshal(data, &state) != nil {
		return State{}
	}
	return state
}

// WriteState notes that the whole workspace has been through a redactor.
func WriteState(w *workspace.Workspace, fingerprint string, exposed []*workspace.Item) error {
	state := State{fingerprint, map[string]exposure{}}
	for _, item := range exposed {
		state.Exposed[item.ID] = exposure{item.Path, digest(item.Data)}
	}
	data, err := json.Marshal(state)
	if err != nil {
		return err
	}
	return files.Write(w.File(workspace.Cache, stateFile), data)
}

// StillExposed returns the ids of the exposed items that nobody has edited since.
func (s State) StillExposed(w *workspace.Workspace) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Exposed)), func(id string) bool {
		data, err := os.ReadFile(w.Repo.File(s.Exposed[id].Path))
		return err != nil || digest(data) != s.Exposed[id].Digest
	})
}

// HasPrivateText reports whether the workspace has a cache or an inbox at all.
func HasPrivateText(w *workspace.Workspace) bool {
	return slices.ContainsFunc([]string{workspace.Cache, workspace.Inbox}, func(folder string) bool {
		_, err := os.Stat(w.File(folder))
		return err == nil
	})
}
