package vectors

import (
	"math/bits"

	"goldset/casefile"
)

// A Sketch tells most texts apart from a text's near duplicates, in 64 bits.
// Each word flips one of 32 bits, its first letter flips one of 24, and the top
// byte counts the words.
type Sketch uint64

func (s *Sketch) add(word string, h uint64) {
	*s ^= 1 << (h % 32)
	*s ^= 1 << (32 + word[0]%24)
	*s += 1 << 56
}

// Near is false only if the two texts are not near duplicates. A typo flips two
// word bits and no first letter; an added word flips one of each.
func (s Sketch) Near(t Sketch) bool {
	added := int(int8(s>>56 - t>>56))
	added = max(added, -added)
	const wordBits, letterBits = 1<<32 - 1, 1<<56 - 1<<32
	flipped := uint64(s ^ t)
	return bits.OnesCount64(flipped&wordBits)+added <= 2*maxEdits && bits.OnesCount64(flipped&letterBits) <= added
}

// A Digest stands for a text that is not at hand.
type Digest struct {
	Key    uint64 // the same for texts with the same [Wording]
	Exact  uint64 // of what near duplicates must have in common: values, negations and the setting
	Sketch Sketch
}

// NewDigest digests text.
func NewDigest(text string) Digest {
	var d Digest
	for w := range essentials(text) {
		h := hash(w.text)
		d.Key = pair(d.Key, h)
		d.Sketch.add(w.text, h)
		if w.decisive {
			d.Exact = pair(d.Exact, h)
		}
	}
	return d
}

// Near is false only if the two are not near duplicates in the same setting.
func (d Digest) Near(other Digest) bool { return d.Exact == other.Exact && d.Sketch.Near(other.Sketch) }

// In returns the digest of the same text in a setting.
func (d Digest) In(s Setting) Digest {
	if s != 0 {
		d.Key = pair(d.Key, uint64(s))
		d.Exact = pair(d.Exact, uint64(s))
	}
	return d
}

// A Setting is a digest of what a system is given beside the input. It is 0 if there is nothing.
type Setting uint64

// After adds turns of history to the setting.
func (s Setting) After(history []casefile.Turn) Setting {
	for _, turn := range history {
		s = Setting(pair(uint64(s), hash(turn.Content)))
		for _, call := range turn.ToolCalls {
			s = Setting(pair(uint64(s), hash(call.Name)))
		}
	}
	return s
}

// With adds a case's context and vars to the setting.
func (s Setting) With(context []casefile.Document, vars []byte) Setting {
	if len(context) == 0 && len(vars) == 0 {
		return s
	}
	given := casefile.Case{Context: context, Vars: vars}
	return Setting(pair(uint64(s), hash(given.DerivedID())))
}
