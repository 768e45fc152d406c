package hooks

import (
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/workspace"
)

// setOf returns the set that a path lies in, if any.
func setOf(repo *gitstore.Repo, path string) (place workspace.Place, inside bool) {
	at := strings.Index("/"+path, "/"+workspace.Folder+"/")
	if at < 0 {
		return place, false
	}
	return workspace.Place{Repo: repo, Dir: path[:at] + workspace.Folder}, true
}

// setsOf returns the sets that some files lie in.
func setsOf[F any](repo *gitstore.Repo, files []F, pathOf func(F) string) (places []workspace.Place) {
	for _, file := range files {
		if place, inside := setOf(repo, pathOf(file)); inside && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}

func setsAt(repo *gitstore.Repo, commit string) ([]workspace.Place, error) {
	entries, err := repo.Tree(commit)
	return setsOf(repo, entries, func(e gitstore.Entry) string { return e.Path }), err
}

func setsChangedBy(repo *gitstore.Repo, changes []gitstore.Change) []workspace.Place {
	return setsOf(repo, changes, func(c gitstore.Change) string { return c.Path })
}
