package tokenizer

import (
	"container/heap"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// bpe is RoBERTa's scheme: split into words, start from a token a byte, and
// merge neighbours in the order that training found them.
type bpe struct {
	bytes       [256]int32
	merges      map[[2]int32]merge
	prefixSpace bool
}

type merge struct{ rank, id int32 }

func newBPE(vocab map[string]int32, merges [][2]string, prefixSpace bool) (*bpe, error) {
	b := &bpe{merges: make(map[[2]int32]merge, len(merges)), prefixSpace: prefixSpace}
	// The vocabulary spells a byte as itself if it is visible, or else as the next letter from U+0100.
	spare := rune(0x100)
	for i := range b.bytes {
		r := rune(i)
		if r <= ' ' || r >= 0x7f && r <= 0xa0 || r == 0xad {
			r = spare
			spare++
		}
		var ok bool
		b.bytes[i], ok = vocab[string(r)]
		if !ok {
			return nil, fmt.Errorf("the vocabulary has no token for byte %#02x", i)
		}
	}
	for rank, m := range merges {
		left, hasLeft := vocab[m[0]]
		right, hasRight := vocab[m[1]]
		both, hasBoth := vocab[m[0]+m[1]]
		if !hasLeft || !hasRight || !hasBoth {
			return nil, fmt.Errorf("merge %d is of tokens that the vocabulary lacks", rank+1)
		}
		b.merges[[2]int32{left, right}] = merge{int32(rank), both}
	}
	return b, nil
}

func (b *bpe) tokenize(tokens []Token, text string, from, limit int) []Token {
	rest, at := text[from:], from
	if b.prefixSpace && rest != "" && rest[0] != ' ' {
		rest = " " + rest
		at--
	}
	var m merger
	for rest != "" && len(tokens) < limit {
		word := rest[:wordLength(rest)]
		symbols := m.run(b, word)
		for i := 0; i < len(word); i = symbols[i].next {
			start, end := i, symbols[i].next
			if word[i] == ' ' {
				start++
			}
			tokens = append(tokens, Token{symbols[i].id, i == 0, at + start, at + end})
		}
		rest = rest[len(word):]
		at += len(word)
	}
	return tokens
}

// wordLength is the length of the first match in s of GPT-2's pattern:
//
//	's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
func wordLength(s string) int {
	for _, contraction := range [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"} {
		if strings.HasPrefix(s, contraction) {
			return len(contraction)
		}
	}
	body := strings.TrimPrefix(s, " ")
	if body == "" {
		return len(s)
	}
	first, _ := utf8.DecodeRuneInString(body)
	kind := class(first)
	after := strings.TrimLeftFunc(body, func(r rune) bool { return class(r) == kind })
	n := len(s) - len(after)
	if _, last := utf8.DecodeLastRuneInString(s[:n]); kind == ' ' && after != "" && last < n {
		return n - last
	}
	return n
}

func class(r rune) byte {
	switch {
	case unicode.IsLetter(r):
		return 'L'
	case unicode.IsNumber(r):
		return 'N'
	case unicode.IsSpace(r):
		return ' '
	}
	return '.'
}

// A merger keeps possible merges in a heap, so that a long word is not quadratic.
type merger struct {
	symbols []symbol // by first byte, linked in order; id -1 once merged away
	queue   []candidate
}

type symbol struct {
	id         int32
	prev, next int
}

type candidate struct {
	merge
	at int
}

func (m *merger) run(b *bpe, word string) []symbol {
	m.symbols = m.symbols[:0]
	for i := range len(word) {
		m.symbols = append(m.symbols, symbol{b.bytes[word[i]], i - 1, i + 1})
	}
	s := m.symbols
	possible := func(at int) (candidate, bool) {
		if at < 0 || s[at].next == len(s) {
			return candidate{}, false
		}
		found, ok := b.merges[[2]int32{s[at].id, s[s[at].next].id}]
		return candidate{found, at}, ok
	}
	offer := func(at int) {
		if c, ok := possible(at); ok {
			heap.Push(m, c)
		}
	}
	for i := range s {
		offer(i)
	}
	for m.Len() > 0 {
		c := heap.Pop(m).(candidate)
		if now, ok := possible(c.at); !ok || now != c {
			continue
		}
		left, right := &s[c.at], &s[s[c.at].next]
		left.id = c.id
		left.next = right.next
		right.id = -1
		if left.next < len(s) {
			s[left.next].prev = c.at
		}
		offer(left.prev)
		offer(c.at)
	}
	return s
}

func (m *merger) Len() int      { return len(m.queue) }
func (m *merger) Swap(i, j int) { m.queue[i], m.queue[j] = m.queue[j], m.queue[i] }
func (m *merger) Push(x any)    { m.queue = append(m.queue, x.(candidate)) }

func (m *merger) Less(i, j int) bool {
	a, b := m.queue[i], m.queue[j]
	return a.rank < b.rank || a.rank == b.rank && a.at < b.at
}

func (m *merger) Pop() any {
	last := m.queue[len(m.queue)-1]
	m.queue = m.queue[:len(m.queue)-1]
	return last
}
