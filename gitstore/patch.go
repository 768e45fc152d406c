package gitstore

import (
	"io"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	format "github.com/go-git/go-git/v5/plumbing/format/diff"
	"github.com/go-git/go-git/v5/utils/diff"
	"github.com/sergi/go-diff/diffmatchpatch"
)

// Sides returns the old and the new content of each change; an absent side is nil.
func (r *Repo) Sides(changes []Change) (sides [][2][]byte, err error) {
	sides = make([][2][]byte, len(changes))
	var ids []string
	var into []*[]byte
	for i, c := range changes {
		for side, blob := range []string{c.Old, c.New} {
			if blob != "" {
				ids = append(ids, blob)
				into = append(into, &sides[i][side])
			}
		}
	}
	return sides, r.objects(ids, func(i int, data []byte) { *into[i] = data })
}

// WritePatch writes changes as a unified diff that git apply accepts.
func (r *Repo) WritePatch(w io.Writer, changes []Change) error {
	sides, err := r.Sides(changes)
	if err != nil {
		return err
	}
	files := make(patch, len(changes))
	for i, c := range changes {
		files[i] = filePatch{c, sides[i]}
	}
	return format.NewUnifiedEncoder(w, format.DefaultContextLines).Encode(files)
}

// The types below present changes as go-git's encoder wants them.

type patch []format.FilePatch

func (p patch) FilePatches() []format.FilePatch { return p }
func (patch) Message() string                   { return "" }

type filePatch struct {
	change Change
	sides  [2][]byte
}

func (filePatch) IsBinary() bool { return false }

func (f filePatch) Files() (from, to format.File) {
	if f.change.Old != "" {
		from = patchFile{f.change.Path, f.change.Old}
	}
	if f.change.New != "" {
		to = patchFile{f.change.Path, f.change.New}
	}
	return from, to
}

func (f filePatch) Chunks() (chunks []format.Chunk) {
	for _, d := range diff.Do(string(f.sides[0]), string(f.sides[1])) {
		chunks = append(chunks, chunk{d})
	}
	return chunks
}

type patchFile struct{ path, blob string }

func (f patchFile) Hash() plumbing.Hash   { return plumbing.NewHash(f.blob[:sha1Length]) }
func (patchFile) Mode() filemode.FileMode { return filemode.Regular }
func (f patchFile) Path() string          { return f.path }

type chunk struct{ diff diffmatchpatch.Diff }

func (c chunk) Content() string { return c.diff.Text }

func (c chunk) Type() format.Operation {
	return map[diffmatchpatch.Operation]format.Operation{
		diffmatchpatch.DiffEqual:  format.Equal,
		diffmatchpatch.DiffInsert: format.Add,
		diffmatchpatch.DiffDelete: format.Delete,
	}[c.diff.Type]
}
