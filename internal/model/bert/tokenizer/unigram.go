package tokenizer

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// unigram is SentencePiece's scheme, used by XLM-R: normalise, split at spaces,
// and cover each word with the likeliest pieces.
type unigram struct {
	ids          map[string]int32
	scores       []float64
	longestPiece int // in bytes
	unknown      int32
	unknownScore float64
	rules        charMap
}

// wordMark starts each word, in place of the space before it.
const wordMark = "▁"

func (u *unigram) tokenize(tokens []Token, text string, from, limit int) []Token {
	var w word
	flush := func() {
		tokens = u.cover(tokens, &w)
		w.reset()
	}
	put := func(s string, start, end int) {
		for _, r := range s {
			if unicode.IsSpace(r) || string(r) == wordMark {
				flush()
			}
			if unicode.IsSpace(r) {
				continue
			}
			if len(w.text) == 0 && string(r) != wordMark {
				w.add(wordMark, start, end)
			}
			w.add(string(r), start, end)
		}
	}
	for at, state := from, -1; at < len(text) && len(tokens) < limit; {
		var cluster string
		cluster, _, _, state = uniseg.FirstGraphemeClusterInString(text[at:], state)
		// Hugging Face rewrites a short cluster whole, and any other by characters.
		if s, ok := u.rules.rewrite(cluster); ok && len(cluster) < 6 {
			put(s, at, at+len(cluster))
			at += len(cluster)
			continue
		}
		for end := at + len(cluster); at < end; {
			_, size := utf8.DecodeRuneInString(text[at:end])
			s, _ := u.rules.rewrite(text[at : at+size])
			put(s, at, at+size)
			at += size
		}
	}
	flush()
	return tokens
}

// cover finds the best pieces by Viterbi's algorithm. Unknown neighbours are one token.
func (u *unigram) cover(tokens []Token, w *word) []Token {
	type path struct {
		score   float64
		from    int
		id      int32
		reached bool
	}
	best := make([]path, len(w.text)+1)
	for i := 0; i < len(w.text); {
		_, size := utf8.DecodeRune(w.text[i:])
		for j := i + size; j <= min(len(w.text), i+max(size, u.longestPiece)); j++ {
			next := path{best[i].score + u.unknownScore, i, u.unknown, true}
			if id, ok := u.ids[string(w.text[i:j])]; ok {
				next.score, next.id = best[i].score+u.scores[id], id
			} else if j > i+size {
				continue
			}
			if !best[j].reached || next.score > best[j].score {
				best[j] = next
			}
		}
		i += size
	}
	before := len(tokens)
	for j := len(w.text); j > 0; {
		id, i := best[j].id, best[j].from
		for id == u.unknown && i > 0 && best[i].id == id {
			i = best[i].from
		}
		tokens = append(tokens, w.token(id, i, j))
		j = i
	}
	slices.Reverse(tokens[before:])
	return tokens
}

// A charMap is SentencePiece's table of normalisations: a double-array trie
// whose values are offsets into a run of NUL-terminated replacements.
type charMap struct {
	trie         []byte
	replacements string
}

func parseCharMap(data []byte) (charMap, error) {
	if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
		return charMap{}, errors.New("the normaliser's table is cut short")
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	return charMap{data[4:end], string(data[end:])}, nil
}

// rewrite returns the replacement for the shortest prefix of s that has one, or else s.
func (m charMap) rewrite(s string) (string, bool) {
	unit := func(at uint32) uint32 {
		if uint64(at) >= uint64(len(m.trie)/4) {
			return 0
		}
		return binary.LittleEndian.Uint32(m.trie[4*at:])
	}
	offset := func(u uint32) uint32 { return u >> 10 << (u & (1 << 9) >> 6) }
	const value, leaf = 1 << 31, 1 << 8

	at := offset(unit(0))
	for i := 0; i < len(s) && s[i] != 0; i++ {
		at ^= uint32(s[i])
		u := unit(at)
		if u&(value|0xff) != uint32(s[i]) {
			break
		}
		at ^= offset(u)
		if start := int(unit(at) &^ value); u&leaf != 0 && start <= len(m.replacements) {
			replacement, _, _ := strings.Cut(m.replacements[start:], "\x00")
			return replacement, true
		}
	}
	return s, false
}
