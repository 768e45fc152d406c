package vectors

import (
	"math/bits"
	"slices"
)

// A Sketch tells most texts apart from a text's near duplicates, in 64 bits.
// Each word flips one of 32 bits, its first letter flips one of 24, and the top
// byte counts the words.
type Sketch uint64

func (s *Sketch) add(word []byte, h uint64) {
	*s = (*s ^ 1<<(h&31) ^ 1<<(32+word[0]%24)) + 1<<56
}

// Near is false only if the two texts are not near duplicates. A typo flips two
// word bits and no first letter; an added word flips one of each.
func (s Sketch) Near(t Sketch) bool {
	added := int(int8(s>>56 - t>>56))
	added = max(added, -added)
	flipped := uint64(s ^ t)
	return bits.OnesCount32(uint32(flipped))+added <= 2*maxEdits && bits.OnesCount32(uint32(flipped>>32)<<8) <= added
}

// A Digest stands for a text that is not at hand.
type Digest struct {
	Key     uint64 // the same for texts with the same [Wording]
	Sketch  Sketch
	Numbers uint32 // tells apart texts with the same key and other numbers in them
}

// NewDigest digests text.
func NewDigest(text string) Digest {
	var d Digest
	for word := range essentials(text) {
		h := hash(word)
		d.Key = pair(d.Key, h)
		d.Sketch.add(word, h)
	}
	for i := range len(text) {
		if digit := text[i] - '0'; digit <= 9 {
			d.Numbers = d.Numbers*31 + uint32(digit) + 1
		}
	}
	return d
}

// Sketches finds the near ones among many sketches, in constant time for each.
type Sketches struct {
	all        []Sketch
	last, next []int32 // chains of the sketches with one word count and first letters, as indexes plus 1
}

// NewSketches indexes all.
func NewSketches(all []Sketch) *Sketches {
	x := &Sketches{all, make([]int32, 1<<bits.Len(uint(len(all)))), make([]int32, len(all))}
	for i, s := range all {
		chain := x.chain(uint32(s >> 32))
		x.next[i], *chain = *chain, int32(i+1)
	}
	return x
}

func (x *Sketches) chain(key uint32) *int32 { return &x.last[mix(uint64(key))&uint64(len(x.last)-1)] }

// Near returns the indexes of the sketches near s.
func (x *Sketches) Near(s Sketch) []int32 {
	var found []int32
	var vary func(key, step uint32, left, lowest int)
	vary = func(key, step uint32, left, lowest int) { // adds or removes up to left words
		for letter := lowest; letter < 24 && left > 0; letter++ {
			varied := (key ^ 1<<letter) + step
			found = x.collect(found, varied, s)
			vary(varied, step, left-1, letter)
		}
	}
	found = x.collect(found, uint32(s>>32), s)
	vary(uint32(s>>32), 1<<24, maxEdits, 0)
	vary(uint32(s>>32), 255<<24, maxEdits, 0)
	slices.Sort(found)
	return slices.Compact(found)
}

func (x *Sketches) collect(found []int32, key uint32, s Sketch) []int32 {
	for i := *x.chain(key); i > 0; i = x.next[i-1] {
		if x.all[i-1].Near(s) {
			found = append(found, i-1)
		}
	}
	return found
}
