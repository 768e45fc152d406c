package gitstore

import (
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// Tag is a tag that names a commit. A lightweight one has only Name and Commit.
type Tag struct {
	Signed
	Name, Commit    string
	Author, Message string
	Time            time.Time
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

// ReplaceTag is [Repo.Tag] for a name that is in use.
func (r *Repo) ReplaceTag(name, commit, message, keyFile string) error {
	return r.signTag(message, keyFile, "--force", name, commit)
}

// TagText returns an annotated tag as git stores it, or "" if id is not one.
func (r *Repo) TagText(id string) string {
	text, _ := r.git("cat-file", "tag", id) // it fails for any other object
	return text
}
