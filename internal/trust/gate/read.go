package gate

import (
	"runtime"
	"slices"
	"sync"

	"goldset/gitstore"
	"goldset/internal/workspace"
)

// ReadFiles returns a commit's signed files at or below the given paths.
func ReadFiles(place workspace.Place, commit string, paths ...string) ([]File, error) {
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
func ChainAt(place workspace.Place, commit, pin string) (Chain, error) {
	files, err := ReadFiles(place, commit, place.Path(workspace.Policies))
	chain, _ := ReadChain(files, Vouched(place, pin))
	return chain, err
}

// TrustAt verifies a commit's signed files, without looking at its past.
func TrustAt(place workspace.Place, commit, pin string) (*Trust, error) {
	files, err := ReadFiles(place, commit, SignedPaths(place)...)
	if err != nil {
		return nil, err
	}
	return NewTrust(place, files, pin), nil
}

// ItemsAt returns a commit's cases and scenarios, as [ReadItems] does.
func ItemsAt(place workspace.Place, commit string) ([]*workspace.Item, []Problem, error) {
	entries, err := place.Repo.Tree(commit, place.Path(workspace.Cases), place.Path(workspace.Scenarios))
	if err != nil {
		return nil, nil, err
	}
	return ReadItems(place, entries)
}

// ReadItems parses the cases and scenarios among entries while git is still
// sending them. A file that cannot be parsed is a problem, and not an error.
func ReadItems(place workspace.Place, entries []gitstore.Entry) ([]*workspace.Item, []Problem, error) {
	const batch = 64
	entries = slices.DeleteFunc(slices.Clone(entries), func(e gitstore.Entry) bool {
		return !place.IsItem(e.Path) || place.Section(e.Path) == workspace.Inbox
	})
	contents, errs := make([][]byte, len(entries)), make([]error, len(entries))
	items := make([]*workspace.Item, len(entries))
	arrived := make(chan int, len(entries)/batch+1)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for last := range arrived {
				for i := last - last%batch; i <= last; i++ {
					items[i], errs[i] = place.ParseItem(entries[i].Path, contents[i])
				}
			}
		})
	}
	err := place.Repo.Stream(entries, func(i int, data []byte) {
		contents[i] = data
		if i%batch == batch-1 || i == len(entries)-1 {
			arrived <- i
		}
	})
	close(arrived)
	workers.Wait()
	var problems []Problem
	for i, parseErr := range errs {
		if parseErr != nil {
			problems = append(problems, Located(entries[i].Path, parseErr, "correct the file and commit it"))
		}
	}
	return slices.DeleteFunc(items, func(item *workspace.Item) bool { return item == nil }), problems, err
}
