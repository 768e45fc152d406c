package workspace

import (
	"crypto/sha256"
	"encoding/hex"
	"os"

	"goldset/casefile"
	"goldset/internal/base/files"
)

// shownFolder, in the cache, has an empty file for each text that `goldset show` has printed.
const shownFolder = "shown"

// loggedText identifies every field of a case but those that a reviewer decides.
func loggedText(c casefile.Case) string {
	c.Assertions, c.Tier, c.Role = nil, "", ""
	sum := sha256.Sum256(casefile.Marshal(&c))
	return hex.EncodeToString(sum[:16])
}

// MarkShown notes, for the life of this process, that the whole text of these
// cases has been shown. The ledger commits no inbox candidate without that.
func (w *Workspace) MarkShown(cases ...*casefile.Case) {
	for _, c := range cases {
		w.shown.Store(loggedText(*c), true)
	}
}

// KeepShown is [Workspace.MarkShown] for later commands too.
func (w *Workspace) KeepShown(c *casefile.Case) error {
	if _, err := w.Private(Cache); err != nil {
		return err
	}
	return files.Write(w.File(Cache, shownFolder, loggedText(*c)), nil)
}

// Unread reports whether an item is an inbox candidate whose text, as it now is, has not been shown.
func (w *Workspace) Unread(item *Item) bool {
	if !item.InInbox {
		return false
	}
	text := loggedText(*item.Case)
	if _, shown := w.shown.Load(text); shown {
		return false
	}
	_, err := os.Stat(w.File(Cache, shownFolder, text))
	return err != nil
}
