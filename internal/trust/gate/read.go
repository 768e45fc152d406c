package gate

import (
	"runtime"
	"slices"
	"sync"

	"goldset/gitstore"
	"goldset/internal/workspace"
)

// SignedAt returns a commit's signed files.
func SignedAt(place workspace.Place, commit string) ([]File, error) {
	return signedIn(place, commit, SignedPaths(place)...)
}

func signedIn(place workspace.Place, commit string, paths ...string) ([]File, error) {
	entries, err := place.Repo.Tree(commit, paths...)
	if err != nil {
		return nil, err
	}
	return ReadSigned(place, entries)
}

// ReadSigned returns the signed files among entries.
func ReadSigned(place workspace.Place, entries []gitstore.Entry) ([]File, error) {
	unsigned := func(e gitstore.Entry) bool { return !IsSigned(place, e.Path) }
	return readEntries(place, slices.DeleteFunc(slices.Clone(entries), unsigned))
}

func readEntries(place workspace.Place, entries []gitstore.Entry) ([]File, error) {
	files := make([]File, len(entries))
	err := place.Repo.Stream(entries, func(i int, data []byte) { files[i] = File{Path: entries[i].Path, Data: data} })
	return files, err
}

// ChainAt returns a commit's policies, up to the first that does not belong.
func ChainAt(place workspace.Place, commit string) (Chain, error) {
	files, err := signedIn(place, commit, place.Path(workspace.Policies))
	chain, _ := ReadChain(place, files)
	return chain, err
}

// TrustAt verifies a commit's signed files, without looking at its past.
func TrustAt(place workspace.Place, commit string) (*Trust, error) {
	files, err := SignedAt(place, commit)
	if err != nil {
		return nil, err
	}
	return NewTrust(place, files), nil
}

// ItemsAt returns a commit's cases and scenarios, as [ReadItems] does.
func ItemsAt(place workspace.Place, commit string) ([]*workspace.Item, []Problem, error) {
	return itemsAt(place, commit, nil)
}

func itemsAt(place workspace.Place, commit string, skip func(File) bool) ([]*workspace.Item, []Problem, error) {
	entries, err := place.Repo.Tree(commit, place.ItemFolders()...)
	if err != nil {
		return nil, nil, err
	}
	return readItems(place, entries, skip)
}

// ReadItems returns the cases and scenarios among entries. A file that cannot be parsed is a problem, and not an error.
func ReadItems(place workspace.Place, entries []gitstore.Entry) ([]*workspace.Item, []Problem, error) {
	return readItems(place, entries, nil)
}

func readItems(
	place workspace.Place, entries []gitstore.Entry, skip func(File) bool,
) ([]*workspace.Item, []Problem, error) {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e gitstore.Entry) bool {
		return !place.IsItem(e.Path) || place.IsPrivate(e.Path)
	})
	items, errs := make([]*workspace.Item, len(entries)), make([]error, len(entries))
	err := InParallel(place.Repo, entries, func(i int, file File) {
		if skip == nil || !skip(file) {
			items[i], errs[i] = place.ParseItem(file.Path, file.Data)
		}
	})
	var problems []Problem
	for i, parseErr := range errs {
		if parseErr != nil {
			problems = append(problems, Located(entries[i].Path, parseErr, "correct the file and commit it"))
		}
	}
	return slices.DeleteFunc(items, func(item *workspace.Item) bool { return item == nil }), problems, err
}

// InParallel calls do with the file of each entry, on every core, while git is still sending the later ones.
func InParallel(repo *gitstore.Repo, entries []gitstore.Entry, do func(i int, file File)) error {
	arrived := make(chan func(), len(entries))
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for job := range arrived {
				job()
			}
		})
	}
	defer workers.Wait()
	defer close(arrived)
	return repo.Stream(entries, func(i int, data []byte) {
		arrived <- func() { do(i, File{Path: entries[i].Path, Data: data}) }
	})
}
