package catalog

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"goldset/internal/base/files"
	"goldset/internal/workspace"
)

// shown is the names, keywords and tools that a person has been shown. No other logged word is committed.
type shown map[string]bool

func (s shown) add(names ...string) {
	for _, name := range names {
		s[name] = true
		for word := range strings.SplitSeq(name, "-") {
			s[word] = true
		}
	}
}

func (s shown) among(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !s[word] })
}

func readShown(place workspace.Place) (shown, error) {
	data, err := os.ReadFile(place.File(shownFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	s := shown{}
	for line := range strings.Lines(string(data)) {
		s[strings.TrimSuffix(line, "\n")] = true
	}
	return s, nil
}

func (s shown) write(place workspace.Place) error {
	return files.Write(place.File(shownFile), []byte(strings.Join(slices.Sorted(maps.Keys(s)), "\n")))
}

// MarkShown notes that a person was shown these names, keywords or tools, so that they may be committed.
func MarkShown(ws *workspace.Workspace, words []string) error {
	s, err := readShown(ws.Place)
	if err != nil || len(s.among(words)) == len(words) {
		return err
	}
	if _, err := ws.Private(workspace.Cache); err != nil {
		return err
	}
	s.add(words...)
	return s.write(ws.Place)
}

// shown returns what was shown here, and what the shared files hold already.
func (s *shared) shown(place workspace.Place) (shown, error) {
	seen, err := readShown(place)
	if err != nil {
		return nil, err
	}
	for _, snap := range s.snapshots {
		seen.add(slices.Collect(maps.Keys(snap.Tools))...)
		for _, intent := range snap.Intents {
			seen.add(slices.Concat(intent.Names(), intent.Keywords)...)
		}
	}
	for _, d := range s.decisions {
		seen.add(slices.Concat(d.Names(), d.Keywords)...)
	}
	return seen, nil
}

// ToCommit returns the files that let a clone measure coverage and drift: the
// decisions, and a snapshot of the traffic here if it has changed. names are
// intents that were shown with the cases of the same commit.
func ToCommit(ws *workspace.Workspace, names []string) ([]File, error) {
	if err := errors.Join(Migrate(ws), MarkShown(ws, names)); err != nil {
		return nil, err
	}
	s, err := readShared(ws.Place)
	if err != nil {
		return nil, err
	}
	var changes []File
	for _, d := range s.decisions {
		if d.file.Path != "" {
			changes = append(changes, d.file)
		}
	}
	local, err := readLocal(ws.Place)
	if err != nil || local == nil {
		return changes, err
	}
	seen, err := s.shown(ws.Place)
	if err != nil {
		return nil, err
	}
	return append(changes, s.snapshotFile(ws.Place, seen.only(local))), nil
}

// only returns c without the words that were not shown. An intent whose name was not keeps its share alone.
func (s shown) only(c *Catalog) *Catalog {
	kept := &Catalog{Settings: c.Settings, Records: c.Records, Tools: maps.Clone(c.Tools)}
	maps.DeleteFunc(kept.Tools, func(tool string, _ int) bool { return !s[tool] })
	unused := c.Namer()
	for _, intent := range c.Intents {
		intent.Keywords = s.among(intent.Keywords)
		intent.Formerly = s.among(intent.Formerly)
		if !s[intent.Name] {
			intent.Name, intent.Keywords = unused(Intent{}), nil
		}
		kept.Intents = append(kept.Intents, intent)
	}
	return kept
}

// snapshotFile returns the snapshot that says what c does. Snapshots are only
// ever added, under a name that their content gives, so two branches never conflict.
func (s *shared) snapshotFile(place workspace.Place, c *Catalog) File {
	for _, snap := range s.snapshots {
		c.replaces = snap.replaces
		if data := c.Marshal(); snap.path == snapshotPath(place, data) {
			return File{Path: snap.path, Data: data}
		}
	}
	c.replaces = nil
	for _, snap := range s.latest() {
		c.replaces = append(c.replaces, snap.id())
	}
	data := c.Marshal()
	return File{Path: snapshotPath(place, data), Data: data}
}

func snapshotPath(place workspace.Place, data []byte) string {
	return place.Path(snapshotsFolder, shortDigest(data)+".yaml")
}

func shortDigest(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:6])
}

// Decide returns the files that record a person's decision on an intent, in the place of earlier ones.
func Decide(ws *workspace.Workspace, intent Intent) ([]File, error) {
	s, err := readShared(ws.Place)
	if err != nil {
		return nil, err
	}
	seen, err := s.shown(ws.Place)
	if err != nil {
		return nil, err
	}
	path := decisionPath(ws.Place, intent.Name)
	var changes []File
	for _, d := range s.decisions {
		if d.file.Path != "" && d.file.Path != path && slices.Contains(intent.Names(), d.Name) {
			changes = append(changes, File{Path: d.file.Path})
		}
	}
	intent.Keywords = seen.among(intent.Keywords)
	intent.Formerly = seen.among(intent.Formerly)
	return append(changes, intent.file(ws.Place)), nil
}

func (i Intent) file(place workspace.Place) File {
	return File{Path: decisionPath(place, i.Name), Data: i.marshal()}
}

// portableName matches what can name a file on any system. Windows reserves some names of three and four letters.
var portableName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{4,60}$`)

func decisionPath(place workspace.Place, name string) string {
	if !portableName.MatchString(name) {
		name = shortDigest([]byte(name))
	}
	return place.Path(Folder, name+".yaml")
}

// Migrate moves a clustering that lies uncommitted in intents.yaml to the cache.
// Nobody has read it, and it would stop a `git pull`. Decisions in it get their own files.
func Migrate(ws *workspace.Workspace) error {
	data, err := os.ReadFile(ws.File(singleFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	before := File{Path: ws.Path(singleFile)}
	found, _ := Committed(ws.Place, "HEAD", singleFile) // fails when there is no commit yet
	if len(found) > 0 {
		before = found[0]
	}
	if workspace.SameLines(before.Data, data) {
		return nil
	}
	c, err := Parse(before.Path, data)
	if err != nil {
		return err
	}
	if old, err := Parse(before.Path, before.Data); c.Records == 0 || err == nil && old.Records == c.Records {
		return nil // a person edited it
	}
	if err := Save(ws, c); err != nil {
		return err
	}
	for _, intent := range c.Intents {
		if intent.Decided() {
			intent.Keywords = nil
			err = errors.Join(err, put(ws.Place, intent.file(ws.Place)))
		}
	}
	if err != nil {
		return err
	}
	return put(ws.Place, before)
}

// put writes a file, if it differs.
func put(place workspace.Place, file File) error {
	path := place.Repo.File(file.Path)
	if file.Data == nil {
		return files.Remove(path)
	}
	if old, _ := os.ReadFile(path); bytes.Equal(old, file.Data) {
		return nil
	}
	return files.Write(path, file.Data)
}
