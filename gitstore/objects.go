package gitstore

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// Signed is a commit or a tag, as far as its signature goes.
type Signed struct {
	ID        string
	Signature string // armored; "" if there is none
	Payload   []byte // what the signature covers; nil if only git can tell
	isTag     bool
}

// Commit is what a commit says about itself.
type Commit struct {
	Signed
	Author string
	Time   time.Time
}

const sha1Length = 40

// signable is go-git's form of a commit or a tag.
type signable interface {
	Decode(plumbing.EncodedObject) error
	EncodeWithoutSignature(plumbing.EncodedObject) error
}

// decode hands a raw object to go-git, and returns what its signature covers. For a SHA-256 object only git can tell.
func decode(kind plumbing.ObjectType, id string, data []byte, into signable) (payload []byte, err error) {
	if len(id) != sha1Length {
		data = withSHA1Header(data)
	}
	var raw, unsigned plumbing.MemoryObject
	raw.SetType(kind)
	_, _ = raw.Write(data) // memory cannot fail
	if err := into.Decode(&raw); err != nil {
		return nil, fmt.Errorf("reading %s %s: %w", kind, id, err)
	}
	if len(id) != sha1Length {
		return nil, nil
	}
	if err := into.EncodeWithoutSignature(&unsigned); err != nil {
		return nil, err
	}
	reader, _ := unsigned.Reader()
	return io.ReadAll(reader)
}

// withSHA1Header makes a SHA-256 object readable for go-git, which takes SHA-1 ids alone.
func withSHA1Header(data []byte) (converted []byte) {
	header, message, _ := bytes.Cut(data, []byte("\n\n"))
	for line := range strings.SplitSeq(string(header), "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree", "parent", "object":
			line = key + " " + plumbing.ZeroHash.String()
		case "gpgsig-sha256":
			line = "gpgsig " + value
		}
		converted = append(converted, line+"\n"...)
	}
	return slices.Concat(converted, []byte("\n"), message)
}

// Commits reads commits by id.
func (r *Repo) Commits(ids []string) (map[string]Commit, error) {
	commits := make(map[string]Commit, len(ids))
	var failed error
	err := r.objects(ids, func(i int, data []byte) {
		var c object.Commit
		payload, err := decode(plumbing.CommitObject, ids[i], data, &c)
		failed = cmp.Or(failed, err)
		signed := Signed{ID: ids[i], Signature: c.PGPSignature, Payload: payload}
		commits[ids[i]] = Commit{signed, c.Author.Name, c.Author.When}
	})
	return commits, cmp.Or(err, failed)
}
