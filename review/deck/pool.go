package deck

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
)

// ErrNotCached means that a version was recorded in another clone, so its text is not here.
var ErrNotCached = errors.New("the outputs' text is not in this clone")

// pool is the rows of a version, whose text is read only as they are drawn.
type pool struct {
	candidates []candidate
	load       func(candidate) (*Row, error) // nil for a row that must not be shown
	close      func()
}

type candidate struct {
	id     string
	offset int64
	size   int
	rank   uint64
}

// pool opens a version's rows of the review's tasks. The caller closes it.
func (c *Curation) pool(v Version, trust *gate.Trust) (*pool, error) {
	if v.isLog() {
		p, err := c.logPool(trust)
		if err == nil && len(p.candidates) == 0 {
			return nil, errNoAnswers
		}
		return p, err
	}
	file, err := os.Open(c.cache.file(rowsFolder, v.content))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, hint.With(fmt.Errorf("version %s: %w", v.Name, ErrNotCached),
			"git holds only digests; run `goldset outputs add FILE --version %s` with the same rows,\nor ask whoever has them for the file that `goldset deck export` writes", display.Shell(v.Name))
	} else if err != nil {
		return nil, err
	}
	p := &pool{close: func() { _ = file.Close() }, load: func(at candidate) (*Row, error) {
		data := make([]byte, at.size)
		if _, err := file.ReadAt(data, at.offset); err != nil {
			return nil, err
		}
		row, err := parseCached(file.Name(), data)
		return &row, err
	}}
	if err := scanCached(file, func(id, task, row []byte, offset int64) error {
		if c.Review.covers(string(task)) {
			p.candidates = append(p.candidates, candidate{id: string(id), offset: offset, size: len(row)})
		}
		return nil
	}); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// rank orders ids at random, the same way for one seed on every machine.
func rank(seed, id string) uint64 {
	sum := sha256.Sum256([]byte(seed + id))
	return binary.BigEndian.Uint64(sum[:])
}

// draw returns up to n distinct cards at random, of those that skip lets
// through by their id and then admit by their text.
func (p *pool) draw(seed string, n int, skip func(id string) bool, admit func(*Row) bool) ([]Card, error) {
	for i, at := range p.candidates {
		p.candidates[i].rank = rank(seed, at.id)
	}
	slices.SortFunc(p.candidates, func(a, b candidate) int {
		if a.rank != b.rank {
			return cmp.Compare(a.rank, b.rank)
		}
		return cmp.Or(strings.Compare(a.id, b.id), cmp.Compare(a.offset, b.offset))
	})
	cards := []Card{}
	for i := 0; i < len(p.candidates) && len(cards) < n; i++ {
		at := p.candidates[i]
		if i > 0 && at.id == p.candidates[i-1].id || skip(at.id) {
			continue
		}
		row, err := p.load(at)
		if err != nil {
			return nil, err
		}
		if row != nil && admit(row) {
			cards = append(cards, Card{ID: at.id, Row: *row})
		}
	}
	return cards, nil
}

// disjoint returns a test that admits no two rows that share an item. One wrong
// item would otherwise decide several cards.
func disjoint() func(*Row) bool {
	used := map[string]bool{}
	return func(row *Row) bool {
		keys := make([]string, len(row.Items))
		for i, item := range row.Items {
			if keys[i] = withoutNumbering(string(appendValue(nil, item))); used[keys[i]] {
				return false
			}
		}
		for _, key := range keys {
			used[key] = true
		}
		return true
	}
}

// withoutNumbering drops the numbers of placeholders, which depend on the rest of the row.
func withoutNumbering(text string) string {
	parts := strings.Split(text, "]")
	for i, part := range parts[:len(parts)-1] {
		if bare := strings.TrimRight(part, "0123456789"); strings.HasSuffix(bare, "_") {
			parts[i] = bare
		}
	}
	return strings.Join(parts, "]")
}
