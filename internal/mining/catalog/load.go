package catalog

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/workspace"
)

// Where intents are kept, within the set.
const (
	// Folder holds a file for each intent that a person decided on.
	Folder          = "intents"
	snapshotsFolder = "intents/traffic"
	localFile       = workspace.Cache + "/intents.yaml"
	shownFile       = workspace.Cache + "/intents-shown.txt"
	// A set may have one file that is both a snapshot and its decisions. It stays where it is: if two
	// branches each replaced it, git would take that for two renames, and report a conflict.
	singleFile = "intents.yaml"
)

// A File is a path from the top of the repository, and what to write there. Nil data deletes it.
type File struct {
	Path  string
	Data  []byte
	Local bool // it is written, but not committed
}

type snapshot struct {
	*Catalog
	path string
}

func (s snapshot) id() string { return strings.TrimSuffix(path.Base(s.path), ".yaml") }

type decision struct {
	Intent
	file File // zero if it stands in a snapshot
}

// shared is what a set's tracked files say about intents.
type shared struct {
	snapshots []snapshot
	decisions []decision
}

// Load returns the intents of the working tree: those of the last clustering
// here, or else of the committed snapshots, with people's decisions applied.
func Load(ws *workspace.Workspace) (*Catalog, error) {
	s, err := readShared(ws.Place)
	if err != nil {
		return nil, err
	}
	local, err := readLocal(ws.Place)
	if err != nil {
		return nil, err
	}
	if local == nil {
		local = s.traffic()
	}
	return s.decide(local), nil
}

// At returns the intents that a commit has, or nil if it has none.
func At(place workspace.Place, commit string) (*Catalog, error) {
	found, err := Committed(place, commit, singleFile, Folder)
	if err != nil {
		return nil, err
	}
	s, err := parseShared(place, found)
	if err != nil || len(s.snapshots) == 0 {
		return nil, err
	}
	return s.decide(s.traffic()), nil
}

// Save keeps a clustering's intents in the cache. Decisions have their own files, and are left out.
func Save(ws *workspace.Workspace, c *Catalog) error {
	if _, err := ws.Private(workspace.Cache); err != nil {
		return err
	}
	return files.Write(ws.File(localFile), c.observed().Marshal())
}

// observed returns the part of c that the traffic gave.
func (c *Catalog) observed() *Catalog {
	found := &Catalog{Settings: c.Settings, Corpus: c.Corpus, Records: c.Records, Tools: c.Tools}
	for _, i := range c.Intents {
		if i.Share > 0 || !i.Decided() {
			i = Intent{Name: i.Name, Share: i.Share, Keywords: i.Keywords, Formerly: i.Formerly}
			found.Intents = append(found.Intents, i)
		}
	}
	return found
}

func readLocal(place workspace.Place) (*Catalog, error) {
	data, err := os.ReadFile(place.File(localFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	c, err := Parse(place.Path(localFile), data)
	return c, hint.With(err, "delete the file, and run `goldset cluster`")
}

// Committed returns the files that a commit has in parts of the set.
func Committed(place workspace.Place, commit string, sections ...string) ([]File, error) {
	paths := make([]string, len(sections))
	for i, section := range sections {
		paths[i] = place.Path(section)
	}
	entries, err := place.Repo.Tree(commit, paths...)
	if err != nil || len(entries) == 0 {
		return nil, err
	}
	contents, err := place.Repo.Read(entries)
	found := make([]File, len(contents))
	for i, data := range contents {
		found[i] = File{Path: entries[i].Path, Data: data}
	}
	return found, err
}

func readShared(place workspace.Place) (*shared, error) {
	paths, err := place.List(singleFile, Folder)
	if err != nil {
		return nil, err
	}
	found := make([]File, len(paths))
	for i, name := range paths {
		data, err := files.ReadText(place.Repo.File(name))
		if err != nil {
			return nil, err
		}
		found[i] = File{Path: name, Data: data}
	}
	return parseShared(place, found)
}

func parseShared(place workspace.Place, found []File) (*shared, error) {
	s := &shared{}
	var own []decision
	for _, file := range found {
		if path.Ext(file.Path) != ".yaml" {
			continue
		}
		if path.Dir(file.Path) == place.Path(Folder) {
			intent, err := parseDecision(file.Path, file.Data)
			if err != nil {
				return nil, err
			}
			own = append(own, decision{intent, file})
			continue
		}
		c, err := Parse(file.Path, file.Data)
		if err != nil {
			return nil, hint.With(err, "correct the file, or delete it")
		}
		s.snapshots = append(s.snapshots, snapshot{c, file.Path})
		for _, intent := range c.Intents {
			if intent.Decided() {
				s.decisions = append(s.decisions, decision{Intent: intent})
			}
		}
	}
	s.decisions = append(s.decisions, own...) // a later decision wins
	return s, nil
}

// latest returns the snapshots that no other replaces. A merge leaves one from each side.
func (s *shared) latest() []snapshot {
	replaced := map[string]bool{}
	for _, snap := range s.snapshots {
		for _, id := range snap.replaces {
			replaced[id] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(s.snapshots), func(snap snapshot) bool { return replaced[snap.id()] })
}

// traffic adds up the latest snapshots.
func (s *shared) traffic() *Catalog {
	sum, latest := New(), s.latest()
	for _, snap := range latest {
		sum.Records += snap.Records
	}
	for _, snap := range latest {
		sum.Settings = snap.Settings
		for tool, calls := range snap.Tools {
			sum.Tools[tool] += calls
		}
		for _, intent := range snap.Intents {
			intent.Share *= float64(cmp.Or(snap.Records, 1)) / float64(cmp.Or(sum.Records, 1))
			sum.add(intent)
		}
	}
	return sum
}

func (s *shared) decide(c *Catalog) *Catalog {
	for _, d := range s.decisions {
		c.apply(d.Intent)
	}
	return c
}
