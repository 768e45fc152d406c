package curation

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"

	"goldset/internal/base/placeholder"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/outputs/cardid"
	"goldset/review/deck"
)

// pool is the rows of a version, whose text is read only as they are drawn.
type pool struct {
	ids   []string // "" for a row that is not the review's
	load  func(at int) (*deck.Row, error)
	close func()
}

// pool opens a version's rows. The caller closes it.
func (c *curator) pool(v *outputs.Version) (*pool, error) {
	if isLog(v) {
		p, err := c.logPool()
		if err == nil && !slices.ContainsFunc(p.ids, outputs.IsID) {
			return nil, errNoAnswers
		}
		return p, err
	}
	rows, err := v.OpenRows(c.ws)
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(rows.Index))
	for i, row := range rows.Index {
		if c.review.Covers(row.Task) {
			ids[i] = row.ID
		}
	}
	return &pool{ids, func(at int) (*deck.Row, error) { return rows.Read(rows.Index[at]) }, rows.Close}, nil
}

// rank orders ids at random, the same way for one seed on every machine.
func rank(seed, id string) uint64 {
	sum := sha256.Sum256([]byte(seed + id))
	return binary.BigEndian.Uint64(sum[:])
}

// draw returns up to n distinct cards at random, of those that are wanted by their id and then admitted by their text.
func (p *pool) draw(seed string, n int, wanted func(id string) bool, admit func(*deck.Row) bool) ([]deck.Card, error) {
	type candidate struct {
		at   int
		rank uint64
	}
	var candidates []candidate
	for at, id := range p.ids {
		if id != "" && wanted(id) {
			candidates = append(candidates, candidate{at, rank(seed, id)})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.rank, b.rank), a.at-b.at) })
	candidates = slices.CompactFunc(candidates, func(a, b candidate) bool { return p.ids[a.at] == p.ids[b.at] })
	var cards []deck.Card
	for _, next := range candidates {
		if len(cards) == n {
			break
		}
		row, err := p.load(next.at)
		if err != nil {
			return nil, err
		}
		if admit(row) {
			cards = append(cards, deck.Card{ID: p.ids[next.at], Row: *row})
		}
	}
	return cards, nil
}

// disjoint returns a test that admits no two rows that share an item. One wrong
// item would otherwise decide several cards.
func disjoint() func(*deck.Row) bool {
	used := map[string]bool{}
	return func(row *deck.Row) bool {
		var keys []string
		for _, item := range row.Items {
			// The numbers of placeholders depend on the rest of the row.
			bare := placeholder.Replace(string(item), func(kind string, _ int) string { return strings.ToLower(kind) })
			key := string(cardid.AppendValue(nil, []byte(bare)))
			if used[key] {
				return false
			}
			keys = append(keys, key)
		}
		for _, key := range keys {
			used[key] = true
		}
		return true
	}
}
