// Package tokenizer turns text into the ids that Hugging Face's tokenizers give:
// WordPiece for BERT, byte-level BPE for RoBERTa and Unigram for XLM-R.
package tokenizer

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// A Token is an id and the bytes of the text that it stands for.
type Token struct {
	ID         int32
	First      bool // of its word
	Start, End int
}

// A Tokenizer is safe for concurrent use.
type Tokenizer struct {
	scheme  scheme
	size    int // one more than the greatest id
	added   []addedToken
	opening [256]bool // the bytes that start an added token

	// A sequence is open A close, and a pair is open A between B close.
	open, close int32
	between     []int32
	typed       bool // B and its close are of token type 1
}

// A scheme tokenizes text that holds no added token.
type scheme interface {
	// tokenize appends the tokens of text[from:], word by word, until there are limit or more.
	tokenize(tokens []Token, text string, from, limit int) []Token
}

// An addedToken, such as [MASK], is matched in the raw text.
type addedToken struct {
	ID         int32  `json:"id"`
	Content    string `json:"content"`
	StripLeft  bool   `json:"lstrip"`
	StripRight bool   `json:"rstrip"`
}

// Size returns one more than the greatest id.
func (t *Tokenizer) Size() int { return t.size }

// Tokens returns the first limit tokens of text, and reads little beyond them.
func (t *Tokenizer) Tokens(text string, limit int) []Token {
	tokens := make([]Token, 0, min(limit, len(text)/3+2))
	for from := 0; from < len(text) && len(tokens) < limit; {
		at, added := t.nextAdded(text, from)
		end := at
		if added.StripLeft {
			end = from + len(strings.TrimRightFunc(text[from:at], unicode.IsSpace))
		}
		tokens = t.scheme.tokenize(tokens, text[:end], from, limit)
		from = at + len(added.Content)
		if from > at {
			tokens = append(tokens, Token{added.ID, true, at, from})
		}
		if added.StripRight {
			from = len(text) - len(strings.TrimLeftFunc(text[from:], unicode.IsSpace))
		}
	}
	return tokens[:min(limit, len(tokens))]
}

// nextAdded returns the leftmost added token, or the end of the text and none.
func (t *Tokenizer) nextAdded(text string, from int) (int, addedToken) {
	for i := from; i < len(text); i++ {
		if !t.opening[text[i]] {
			continue
		}
		for _, added := range t.added { // longest first
			if strings.HasPrefix(text[i:], added.Content) {
				return i, added
			}
		}
	}
	return len(text), addedToken{}
}

// A Sequence is a model's input.
type Sequence struct {
	IDs []int32
	// Second is the index from which tokens are of type 1, not 0.
	Second int
}

// Frame puts tokens between the two special tokens that open and close a sequence.
func (t *Tokenizer) Frame(tokens []Token) Sequence {
	ids := append(make([]int32, 0, len(tokens)+2), t.open)
	ids = append(appendIDs(ids, tokens), t.close)
	return Sequence{ids, len(ids)}
}

// Encode returns the sequence for text, cut to at most length ids.
func (t *Tokenizer) Encode(text string, length int) Sequence {
	return t.Frame(t.Tokens(text, length-2))
}

// EncodePair returns the sequence for two texts. If it would be more than
// length ids, the longer text is cut first.
func (t *Tokenizer) EncodePair(a, b string, length int) Sequence {
	room := length - 2 - len(t.between)
	first, second := t.Tokens(a, math.MaxInt), t.Tokens(b, math.MaxInt)
	short, long := &first, &second
	if len(first) > len(second) {
		short, long = long, short
	}
	*short = (*short)[:min(len(*short), room/2)]
	*long = (*long)[:min(len(*long), room-len(*short))]

	s := Sequence{IDs: slices.Concat(appendIDs([]int32{t.open}, first), t.between)}
	s.Second = len(s.IDs)
	s.IDs = append(appendIDs(s.IDs, second), t.close)
	if !t.typed {
		s.Second = len(s.IDs)
	}
	return s
}

func appendIDs(ids []int32, tokens []Token) []int32 {
	for _, t := range tokens {
		ids = append(ids, t.ID)
	}
	return ids
}

// A word is normalised text that remembers where each byte came from.
type word struct {
	text    []byte
	sources [][2]int
}

func (w *word) reset() { w.text, w.sources = w.text[:0], w.sources[:0] }

func (w *word) add(s string, start, end int) {
	w.text = append(w.text, s...)
	for range len(s) {
		w.sources = append(w.sources, [2]int{start, end})
	}
}

// token returns the token for the bytes from i up to j.
func (w *word) token(id int32, i, j int) Token {
	return Token{id, i == 0, w.sources[i][0], w.sources[j-1][1]}
}
