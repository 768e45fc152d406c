package gitstore

import (
	"bytes"
	"fmt"
	"io"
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

// Tag is a tag that names a commit. A lightweight one has only Name and Commit.
type Tag struct {
	Signed
	Name, Commit    string
	Author, Message string
	Time            time.Time
}

const sha1Length = 40

// decode hands a raw object to go-git. That reads SHA-1 ids alone, so the header
// lines that name other objects are cut to size, and the payload is then left to git.
func decode(kind plumbing.ObjectType, id string, data []byte, into interface {
	Decode(plumbing.EncodedObject) error
	EncodeWithoutSignature(plumbing.EncodedObject) error
}) (payload []byte, err error) {
	if len(id) != sha1Length {
		header, message, _ := bytes.Cut(data, []byte("\n\n"))
		data = nil
		for line := range bytes.Lines(append(header, '\n')) {
			if key, _, _ := strings.Cut(string(line), " "); key == "tree" || key == "parent" || key == "object" {
				line = fmt.Appendf(nil, "%s %s\n", key, plumbing.ZeroHash)
			}
			data = append(data, bytes.Replace(line, []byte("gpgsig-sha256 "), []byte("gpgsig "), 1)...)
		}
		data = append(append(data, '\n'), message...)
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

// Commits reads commits by id.
func (r *Repo) Commits(ids []string) (map[string]Commit, error) {
	commits := make(map[string]Commit, len(ids))
	var failed error
	err := r.objects(ids, func(i int, data []byte) {
		var c object.Commit
		payload, err := decode(plumbing.CommitObject, ids[i], data, &c)
		if err != nil {
			failed = err
		}
		signed := Signed{ID: ids[i], Signature: c.PGPSignature, Payload: payload}
		commits[ids[i]] = Commit{signed, c.Author.Name, c.Author.When}
	})
	if err != nil {
		return nil, err
	}
	return commits, failed
}

// Tags lists the tags whose names start with prefix, in which **/ stands for any folders.
func (r *Repo) Tags(prefix string) (tags []Tag, err error) {
	const format = "--format=%(refname:strip=2) %(objectname) %(*objectname)"
	out, err := r.git("for-each-ref", format, "refs/tags/"+prefix+"*")
	if err != nil {
		return nil, err
	}
	var ids []string
	for line := range strings.Lines(out) {
		fields := strings.Fields(line)
		signed := Signed{ID: fields[1], isTag: true}
		tags = append(tags, Tag{Signed: signed, Name: fields[0], Commit: fields[len(fields)-1]})
		ids = append(ids, fields[1])
	}
	return tags, r.objects(ids, func(i int, data []byte) {
		var t object.Tag
		payload, err := decode(plumbing.TagObject, ids[i], data, &t)
		if err == nil && tags[i].ID != tags[i].Commit {
			tags[i].Signature, tags[i].Payload = t.PGPSignature, payload
			tags[i].Author, tags[i].Time, tags[i].Message = t.Tagger.Name, t.Tagger.When, t.Message
		}
	})
}

// Tag makes a signed, annotated tag, signed as [Repo.Commit] signs.
func (r *Repo) Tag(name, commit, message, keyFile string) error {
	return r.signTag(message, keyFile, name, commit)
}

func (r *Repo) signTag(message, keyFile string, more ...string) error {
	args := append(r.signingSettings(keyFile), "tag", "--sign", "--cleanup=whitespace", "--file=-")
	_, err := r.gitWith(message, append(args, more...)...)
	return err
}
