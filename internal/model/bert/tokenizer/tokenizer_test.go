package tokenizer

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"
)

// The ids of real vocabularies are compared with Hugging Face's in package bert.

const wordPieceJSON = `{
"added_tokens": [{"id": 3, "content": "[MASK]"}],
"normalizer": {"type": "BertNormalizer", "lowercase": true, "strip_accents": null, "handle_chinese_chars": true},
"pre_tokenizer": {"type": "BertPreTokenizer"},
"post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
"model": {"unk_token": "[UNK]", "continuing_subword_prefix": "##",
  "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "[MASK]": 3, "cafe": 4, "##s": 5, "!": 6, "a": 7, "##a": 8}}}`

// byteVocabulary gives each byte its value as an id.
func byteVocabulary() string {
	vocab := map[string]int{"<s>": 256, "</s>": 257, "<unk>": 258, "<pad>": 259, "<mask>": 260, "aa": 261, "Ġaa": 262,
		"ab": 263}
	spare := 0x100
	for b := range 256 {
		if b > 0x20 && b < 0x7f || b > 0xa0 && b != 0xad {
			vocab[string(rune(b))] = b
		} else {
			vocab[string(rune(spare))] = b
			spare++
		}
	}
	data, _ := json.Marshal(vocab)
	return string(data)
}

func bpeJSON() string {
	return `{"added_tokens": [{"id": 260, "content": "<mask>", "lstrip": true}], "normalizer": null,
"pre_tokenizer": {"type": "ByteLevel"},
"post_processor": {"type": "RobertaProcessing", "cls": ["<s>", 256], "sep": ["</s>", 257]},
"model": {"merges": ["a b", ["a", "a"], "Ġ aa"], "vocab": ` + byteVocabulary() + "}}"
}

// unigramJSON has a normaliser with one rule, from A to a.
func unigramJSON() string {
	trie := make([]uint32, 128)
	trie['A'], trie['A'^1] = 1<<10|1<<8|'A', 1<<31
	table, _ := binary.Append(binary.LittleEndian.AppendUint32(nil, 4*128), binary.LittleEndian, trie)
	charMap := base64.StdEncoding.EncodeToString(append(table, "a\x00"...))
	return `{"normalizer": {"type": "Precompiled", "precompiled_charsmap": "` + charMap + `"},
"pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, {"type": "Metaspace"}]},
"post_processor": {"type": "TemplateProcessing",
"single": [{"SpecialToken": {"id": "<s>"}}, {}, {"SpecialToken": {"id": "</s>"}}],
  "pair": [{}, {}, {}, {}, {}, {}], "special_tokens": {"<s>": {"ids": [1]}, "</s>": {"ids": [2]}}},
"model": {"unk_id": 0, "vocab": [["<unk>", 0], ["<s>", 0], ["</s>", 0],
["▁", -1], ["▁a", -1], ["▁ab", -1], ["bc", -1], ["c", -5]]}}`
}

// load takes names and contents in turn.
func load(files ...string) (*Tokenizer, error) {
	return Load(func(name string) ([]byte, error) {
		if i := slices.Index(files, name); i >= 0 && i%2 == 0 {
			return []byte(files[i+1]), nil
		}
		return nil, fs.ErrNotExist
	})
}

func mustLoad(t *testing.T, files ...string) *Tokenizer {
	t.Helper()
	k, err := load(files...)
	if err != nil {
		t.Fatal(err)
	}
	return k
}

func TestTokens(t *testing.T) {
	wordPiece, bpe := mustLoad(t, "tokenizer.json", wordPieceJSON), mustLoad(t, "tokenizer.json", bpeJSON())
	cased := mustLoad(t, "vocab.txt", "[UNK]\n[CLS]\n[SEP]\n[MASK]\n[PAD]\nA\na\n", "tokenizer_config.json",
		`{"do_lower_case": false}`)
	oldBPE := mustLoad(t, "vocab.json", byteVocabulary(), "merges.txt", "#version: 0.2\na b\na a\nĠ aa\n")
	for _, c := range []struct {
		tokenizer  *Tokenizer
		text, want string // each token's id and source; + continues a word
	}{
		{wordPiece, " CAFÉS! cafe\u0301", "4:CAFÉ +5:S 6:! 4:cafe\u0301"},
		{wordPiece, "ca\u200bfe cafex 中文[MASK]a", "4:ca\u200bfe 0:cafex 0:中 0:文 3:[MASK] 7:a"},
		{wordPiece, strings.Repeat("a", 101), "0:" + strings.Repeat("a", 101)},
		{cased, "A a á", "5:A 6:a 0:á"},
		{bpe, "aab aaa's", "97:a +263:ab 262:aa +97:a 39:' +115:s"},
		{bpe, "a  aa <mask>", "97:a 32: 262:aa 260:<mask>"},
		{oldBPE, "aab  aa <mask>", "97:a +263:ab 32: 262:aa 260:<mask>"},
		{mustLoad(t, "tokenizer.json", unigramJSON()), "Abc  ab😀😀", "4:A +6:bc 5:ab +0:😀😀"},
	} {
		var got []string
		for _, token := range c.tokenizer.Tokens(c.text, math.MaxInt) {
			got = append(got, fmt.Sprintf("%s%d:%s", map[bool]string{false: "+"}[token.First], token.ID,
				c.text[token.Start:token.End]))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestPairs(t *testing.T) {
	wordPiece, bpe := mustLoad(t, "tokenizer.json", wordPieceJSON), mustLoad(t, "tokenizer.json", bpeJSON())
	for want, got := range map[string]Sequence{
		"{[1 7 2 6 2] 3}":             wordPiece.EncodePair("a", "!", 8),
		"{[1 7 7 7 7 2 6 2] 6}":       wordPiece.EncodePair("a a a a a a", "!", 8),
		"{[1 7 7 2 6 6 6 2] 4}":       wordPiece.EncodePair("a a a", "!!!!", 8),
		"{[1 7 7 7 2 6 6 2] 5}":       wordPiece.EncodePair("a a a a a a a", "!!!!!!", 8),
		"{[256 97 257 257 98 257] 6}": bpe.EncodePair("a", "b", 8),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestUnsupported(t *testing.T) {
	for _, change := range [][2]string{{"BertPreTokenizer", "Digits"}, {"BertNormalizer", "NFKC"},
		{"BertProcessing", "Other"}} {
		if _, err := load("tokenizer.json", strings.Replace(wordPieceJSON, change[0], change[1], 1)); !errors.Is(err,
			ErrUnsupported) {
			t.Errorf("%s: %v", change[1], err)
		}
	}
}

func FuzzTokens(f *testing.F) {
	const text = "Abc CAFÉS!\xff 中 aa's  <mask>[MASK]👍🏽\n"
	f.Add("tokenizer.json", wordPieceJSON, text)
	f.Add("tokenizer.json", bpeJSON(), text)
	f.Add("tokenizer.json", unigramJSON(), text)
	f.Add("vocab.txt", "[UNK]\n[CLS]\n[SEP]\n[MASK]\n[PAD]\na\n##a", text)
	f.Add("vocab.json", byteVocabulary(), text)
	f.Fuzz(func(t *testing.T, name, file, text string) {
		k, err := load(name, file, "merges.txt", "a a")
		if err != nil {
			return
		}
		tokens, start := k.Tokens(text, math.MaxInt), 0
		for _, token := range tokens {
			if token.ID < 0 || int(token.ID) >= k.Size() || token.Start < start || token.End < token.Start ||
				token.End > len(text) {
				t.Fatalf("token %+v of %d bytes, after one at %d", token, len(text), start)
			}
			start = token.Start
		}
		if half := len(tokens) / 2; !slices.Equal(k.Tokens(text, half), tokens[:half]) {
			t.Fatal("a limit changes the tokens before it")
		}
	})
}
