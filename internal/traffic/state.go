package traffic

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"goldset/internal/base/files"
	"goldset/internal/workspace"
)

const stateFile = "redaction.json"

// state is what the last pass left behind.
type state struct {
	// Fingerprint is that of the redactor which everything has been through, or "" while a pass is under way.
	Fingerprint string              `json:"fingerprint"`
	Exposed     map[string]exposure `json:"exposed,omitempty"` // by id

	FormerID string `json:"former_id,omitempty"` // of the records, while a pass is under way

	// A forgotten record is noted here before it is deleted, since nothing else then says what was made from it.
	Erased      map[string]bool `json:"erased,omitempty"`       // the ids of such cases, until they are gone
	ErasedTexts map[string]bool `json:"erased_texts,omitempty"` // digests of their texts, until the pass ends
}

// exposure is a file outside the inbox that holds something which is now hidden.
type exposure struct {
	Path   string `json:"path"`
	Digest string `json:"digest"` // of the file
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func textDigest(text string) string { return digest([]byte(strings.TrimSpace(text))) }

// readState takes a missing or damaged state for one with no fingerprint, which calls for a pass.
func readState(w *workspace.Workspace) state {
	st := state{Erased: map[string]bool{}, ErasedTexts: map[string]bool{}}
	data, err := os.ReadFile(w.File(workspace.Cache, stateFile))
	if err != nil || json.Unmarshal(data, &st) != nil || st.Erased == nil || st.ErasedTexts == nil {
		return state{Erased: map[string]bool{}, ErasedTexts: map[string]bool{}}
	}
	return st
}

func (st *state) write(w *workspace.Workspace) error {
	data, err := json.Marshal(st)
	if err != nil {
		return err
	}
	return files.Write(w.File(workspace.Cache, stateFile), data)
}

// stillExposed returns the ids of the exposed items that nobody has edited since.
func (st *state) stillExposed(w *workspace.Workspace) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(st.Exposed)), func(id string) bool {
		data, err := os.ReadFile(w.Repo.File(st.Exposed[id].Path))
		return err != nil || digest(data) != st.Exposed[id].Digest
	})
}

// hasPrivateText reports whether the workspace has a cache or an inbox at all.
func hasPrivateText(w *workspace.Workspace) bool {
	return slices.ContainsFunc([]string{workspace.Cache, workspace.Inbox}, func(folder string) bool {
		_, err := os.Stat(w.File(folder))
		return err == nil
	})
}
