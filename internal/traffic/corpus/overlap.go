package corpus

import (
	"crypto/rand"
	"os"

	"goldset/internal/base/files"
)

// multiplier is odd, with well-mixed bits: 2⁶⁴ over the golden ratio.
const multiplier = 0x9e3779b97f4a7c15

// trail is the sequence of a log's anonymous records. One such record says
// nothing, since "cancel my order" comes every day. But where two logs agree
// from the start of one to the end of either, they are the same traffic.
type trail struct {
	file    string
	hashes  []byte // the rolling hash of every prefix, the empty one first
	staged  []int  // where its records are in the batch; nil for a stored trail
	covered bool   // another trail holds all of it
}

func (t *trail) len() int { return len(t.hashes)/8 - 1 }

func (t *trail) prefix(n int) uint64 { return le.Uint64(t.hashes[8*n:]) }

// hash returns the rolling hash of n records, from the one at start.
func (t *trail) hash(start, n int) uint64 {
	return t.prefix(start+n) - t.prefix(start)*powerOfMultiplier(n)
}

func powerOfMultiplier(n int) uint64 {
	power, square := uint64(1), uint64(multiplier)
	for ; n > 0; n /= 2 {
		if n%2 == 1 {
			power *= square
		}
		square *= square
	}
	return power
}

// markOverlaps marks the anonymous records that an earlier log has brought, and
// keeps the trails that later logs must be compared with.
func (b *Batch) markOverlaps(order []int) error {
	fresh := b.stagedTrails(order)
	if len(fresh) == 0 {
		return nil
	}
	var trails []*trail
	for _, name := range b.draft.m.Trails {
		hashes, err := os.ReadFile(b.draft.path(name))
		if err != nil || len(hashes) < 16 {
			return b.draft.damaged(name)
		}
		trails = append(trails, &trail{file: name, hashes: hashes})
	}
	trails = append(trails, fresh...)
	b.align(trails)
	b.draft.m.Trails = nil
	for _, t := range trails {
		if t.covered {
			continue
		}
		if t.staged != nil {
			if err := files.Write(b.draft.path(t.file), t.hashes); err != nil {
				return err
			}
		}
		b.draft.m.Trails = append(b.draft.m.Trails, t.file)
	}
	return nil
}

func (b *Batch) stagedTrails(order []int) (trails []*trail) {
	var t *trail
	for _, n := range order {
		s := &b.staged[n]
		if !s.anonymous() {
			continue
		}
		if t == nil || b.staged[t.staged[0]].log != s.log {
			t = &trail{file: rand.Text() + ".trail", hashes: make([]byte, 8)}
			trails = append(trails, t)
		}
		t.hashes = le.AppendUint64(t.hashes, t.prefix(t.len())*multiplier+s.record>>1)
		t.staged = append(t.staged, n)
	}
	return trails
}

// align looks in each trail for the start of each other one. A single shared
// record is taken for chance, unless both logs begin with it.
func (b *Batch) align(trails []*trail) {
	starts := map[uint64][]int{}
	for i, t := range trails {
		starts[t.hash(0, 1)] = append(starts[t.hash(0, 1)], i)
	}
	for i, outer := range trails {
		aligned := map[int]bool{i: true}
		for at := 0; len(aligned) < len(trails) && at < max(outer.len()-1, 1); at++ {
			for _, j := range starts[outer.hash(at, 1)] {
				inner := trails[j]
				n := min(outer.len()-at, inner.len())
				bothStored := trails[max(i, j)].staged == nil
				byChance := n == 1 && at > 0
				if bothStored || byChance || aligned[j] || outer.hash(at, n) != inner.hash(0, n) {
					continue
				}
				aligned[j] = true
				if n == inner.len() && (n < outer.len() || j > i) {
					inner.covered = true
				}
				if j > i {
					b.markRepeats(inner.staged[:n])
				} else {
					b.markRepeats(outer.staged[at:][:n])
				}
			}
		}
	}
}

func (b *Batch) markRepeats(staged []int) {
	for _, n := range staged {
		b.staged[n].repeat = true
	}
}
