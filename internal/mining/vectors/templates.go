package vectors

import (
	"strings"

	"goldset/internal/base/parallel"
)

// Templates are the passages that many prompts share, such as the instructions
// that an application wraps around each question. The zero value has none. Its
// fields are exported to be stored.
type Templates struct {
	Runs  map[uint64]int32 // for a run of runLength words, how many of the prompts hold it
	Texts int32            // how many prompts there were
}

const (
	runLength = 6
	// A shorter shared passage is a way of speaking, or one popular request.
	templateWords = 30
	// If most prompts share a passage, it says nothing about any of them, so it may be shorter.
	commonWords    = 12
	leastGist      = 3        // words that a passage must leave, unless most prompts share it
	templateReach  = 16 << 10 // how many bytes of a text are searched, half from each end
	gistLength     = 2 << 10
	templateHolder = 0.7 // a run is boilerplate if nearly as many prompts hold it as hold the text's commonest
)

// TemplateSample bounds how many prompts are searched for templates.
const TemplateSample = 1000

// LearnTemplates finds the passages that at least one in fifty of the first texts share.
func LearnTemplates(texts []string) Templates {
	texts = texts[:min(len(texts), TemplateSample)]
	type sighting struct{ texts, last int32 }
	seen := map[uint64]sighting{}
	for i, text := range texts {
		hashes, _ := runs(Searched(text))
		for _, h := range hashes {
			if s := seen[h]; s.last != int32(i+1) {
				seen[h] = sighting{s.texts + 1, int32(i + 1)}
			}
		}
	}
	t := Templates{map[uint64]int32{}, int32(len(texts))}
	for h, s := range seen {
		if int(s.texts) >= max(4, len(texts)/50) {
			t.Runs[h] = s.texts
		}
	}
	for _, text := range texts {
		if t.gist(text) != Clip(text, gistLength) {
			return t
		}
	}
	return Templates{} // so that nothing is searched for in vain
}

// Searched returns the part of a prompt that is searched for templates.
func Searched(text string) string { return Clip(text, templateReach) }

// Gists returns what sets each text apart from the other prompts with its
// template, cut to a length that is cheap to keep.
func (t Templates) Gists(texts []string) []string {
	return parallel.Map(texts, t.gist)
}

func (t Templates) gist(text string) string {
	if len(t.Runs) == 0 {
		return Clip(text, gistLength)
	}
	whole := Clip(text, gistLength)
	text = Searched(text)
	hashes, spans := runs(text)
	shared, count, holders := t.sharedWords(hashes)
	left := len(spans) - count
	nearlyAlways := 2*holders > t.Texts && count >= commonWords && left > 0
	long := count >= templateWords && left >= leastGist
	if !nearlyAlways && !long {
		return whole
	}
	var gist strings.Builder
	for i, span := range spans {
		switch {
		case shared[i]:
		case i > 0 && !shared[i-1]:
			gist.WriteString(text[min(spans[i-1][1], span[0]):span[1]])
		default:
			gist.WriteString(" " + text[span[0]:span[1]])
		}
	}
	return Clip(gist.String()[1:], gistLength)
}

// sharedWords marks and counts the words of a text's template, and says how many prompts have that.
func (t Templates) sharedWords(runs []uint64) (shared []bool, count int, holders int32) {
	for _, h := range runs {
		holders = max(holders, t.Runs[h])
	}
	shared = make([]bool, len(runs)+runLength)
	for i, h := range runs {
		if n := t.Runs[h]; n > 0 && float64(n) >= templateHolder*float64(holders) {
			for j := range runLength {
				if !shared[i+j] {
					shared[i+j] = true
					count++
				}
			}
		}
	}
	return shared, count, holders
}

// runs hashes each run of words in a text that is long enough to have a
// template, and says where each word stands.
func runs(text string) (hashes []uint64, spans [][2]int) {
	if len(text) < 3*commonWords {
		return nil, nil
	}
	for t := range Tokens(text) {
		word := t.Text
		if serial(t) {
			word = "#"
		}
		hashes = append(hashes, hash(word))
		spans = append(spans, [2]int{t.Start, t.End})
	}
	if len(hashes) <= commonWords {
		return nil, nil
	}
	for i := range len(hashes) - runLength + 1 {
		for _, h := range hashes[i+1 : i+runLength] {
			hashes[i] = pair(hashes[i], h)
		}
	}
	return hashes[:len(hashes)-runLength+1], spans
}

// Clip keeps the two ends of a text that is longer than size bytes.
func Clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size/2-1]+" "+text[len(text)-size/2:], "")
}
