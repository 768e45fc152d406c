package tokenizer

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/tidwall/gjson"
)

// Models older than tokenizer.json keep a bare vocabulary, and leave the special
// tokens to convention.

func parseWordList(data []byte, read func(string) ([]byte, error)) (*Tokenizer, error) {
	settings, err := readSettings(read)
	if err != nil {
		return nil, err
	}
	t, vocab, n := new(Tokenizer), make(map[string]int32, len(data)/7), int64(0)
	for line := range strings.Lines(strings.TrimRight(string(data), "\r\n")) {
		vocab[strings.TrimRight(line, "\r\n")] = t.id(n)
		n++
	}
	t.scheme, err = newWordPiece(vocab, "[UNK]", "##", settings["do_lower_case"].Type != gjson.False,
		settings["strip_accents"], settings["tokenize_chinese_chars"].Type != gjson.False)
	if err != nil {
		return nil, err
	}
	return t, t.conventional(vocab, 1, "[CLS]", "[SEP]", "[UNK]", "[PAD]", "[MASK]")
}

func parseVocabAndMerges(data []byte, read func(string) ([]byte, error)) (*Tokenizer, error) {
	if !json.Valid(data) {
		return nil, errors.New("not valid JSON")
	}
	settings, err := readSettings(read)
	if err != nil {
		return nil, err
	}
	list, err := read("merges.txt")
	if err != nil {
		return nil, err
	}
	var merges [][2]string
	for line := range strings.Lines(string(list)) {
		if pair := strings.Fields(line); len(pair) == 2 && pair[0] != "#version:" {
			merges = append(merges, [2]string(pair))
		}
	}
	t := new(Tokenizer)
	vocab := t.vocabulary(gjson.ParseBytes(data))
	t.scheme, err = newBPE(vocab, merges, settings["add_prefix_space"].Bool())
	if err != nil {
		return nil, err
	}
	return t, t.conventional(vocab, 2, "<s>", "</s>", "<unk>", "<pad>", "<mask>")
}

func readSettings(read func(string) ([]byte, error)) (map[string]gjson.Result, error) {
	data, err := read("tokenizer_config.json")
	if err == nil && !json.Valid(data) {
		return nil, errors.New("its tokenizer_config.json is not valid JSON")
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return gjson.ParseBytes(data).Map(), nil
}

// conventional adds the special tokens, of which the first two frame a sequence.
func (t *Tokenizer) conventional(vocab map[string]int32, separators int, specials ...string) error {
	for _, content := range specials {
		id, ok := vocab[content]
		if !ok {
			return fmt.Errorf("the vocabulary lacks %s", content)
		}
		t.added = append(t.added, addedToken{ID: id, Content: content, StripLeft: content == "<mask>"})
	}
	t.frame(t.added[0].ID, t.added[1].ID, separators)
	return t.finish()
}
