// Package hubtest serves models as the Hugging Face hub does, for tests.
package hubtest

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"
)

// A Hub is an [http.Handler] for the hub and for the storage that it redirects
// to. The zero value has no models.
type Hub struct {
	// Storage is the address that large files are redirected to; by default, the hub's own.
	Storage string

	commits sync.Map // name@revision to commit
	files   sync.Map // name@commit/file, and a large file's hash, to contents
}

// Publish makes files the model's main branch, and returns the new commit.
func (h *Hub) Publish(name string, files map[string][]byte) string {
	commit := fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "%s", files)))
	h.commits.Store(name+"@main", commit)
	h.commits.Store(name+"@"+commit, commit)
	for file, data := range files {
		h.files.Store(name+"@"+commit+"/"+file, data)
		h.files.Store(fmt.Sprintf("%x", sha256.Sum256(data)), data)
	}
	return commit
}

func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	key, stored := strings.CutPrefix(r.URL.Path, "/storage/")
	if !stored {
		name, rest, _ := strings.Cut(r.URL.Path[1:], "/resolve/")
		revision, file, _ := strings.Cut(rest, "/")
		commit, _ := h.commits.Load(name + "@" + revision)
		key = fmt.Sprintf("%s@%s/%s", name, commit, file)
		w.Header().Set("X-Repo-Commit", fmt.Sprint(commit))
	}
	found, _ := h.files.Load(key)
	data, ok := found.([]byte)
	switch {
	case !ok:
		http.NotFound(w, r)
	case strings.HasSuffix(key, ".safetensors"):
		sum := fmt.Sprintf("%x", sha256.Sum256(data))
		w.Header().Set("X-Linked-Etag", `"`+sum+`"`)
		w.Header().Set("X-Linked-Size", fmt.Sprint(len(data)))
		http.Redirect(w, r, h.Storage+"/storage/"+sum, http.StatusFound)
	default:
		w.Header().Set("Etag", fmt.Sprintf(`"%x"`, sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data))))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
}
