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
	return readEntries(place, slices.DeleteFunc(slices.Clone(entries), func(e gitstore.Entry) bool { return !IsSigned(place, e.Path) }))
}

func readEntries(place workspace.Place, entries []gitstore.Entry) ([]File, error) {
	files := make([]File, len(entries))
	return files, place.Repo.Stream(entries, func(i int, data []byte) { files[i] = File{entries[i].Path, data} })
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

// ReadItems parses the cases and scenarios among entries while git is still
// sending them. A file that cannot be parsed is a problem, and not an error.
func ReadItems(place workspace.Place, entries []gitstore.Entry) (items []*workspace.Item, problems []Problem, err error) {
	const batch = 64
	entries = slices.DeleteFunc(slices.Clone(entries), func(e gitstore.Entry) bool {
		return !place.IsItem(e.Path) || place.Section(e.Path) == workspace.Inbox
	})
	contents, errs := make([][]byte, len(entries)), make([]error, len(entries))
	items = make([]*workspace.Item, len(entries))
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
	err = place.Repo.Stream(entries, func(i int, data []byte) {
		if contents[i] = data; i%batch == batch-1 || i == len(entries)-1 {
			arrived <- i
		}
	})
	close(arrived)
	workers.Wait()
	for i, parseErr := range errs {
		if parseErr != nil {
			problems = append(problems, Located(entries[i].Path, parseErr, "correct the file and commit it"))
		}
	}
	return slices.DeleteFunc(items, func(item *workspace.Item) bool { return item == nil }), problems, err
}
