package tokenizer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// ErrUnsupported reports a kind of tokenizer that this package does not implement.
var ErrUnsupported = errors.New("unsupported tokenizer")

// Load builds the tokenizer of a model, given a way to read its files by name:
// tokenizer.json, or else vocab.txt, or else vocab.json and merges.txt.
func Load(read func(name string) ([]byte, error)) (*Tokenizer, error) {
	for _, format := range []struct {
		name  string
		parse func(data []byte) (*Tokenizer, error)
	}{
		{"tokenizer.json", parse},
		{"vocab.txt", func(data []byte) (*Tokenizer, error) { return parseWordList(data, read) }},
		{"vocab.json", func(data []byte) (*Tokenizer, error) { return parseVocabAndMerges(data, read) }},
	} {
		data, err := read(format.name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		t, err := format.parse(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", format.name, err)
		}
		return t, nil
	}
	return nil, errors.New("no tokenizer.json, vocab.txt or vocab.json")
}

func parse(data []byte) (*Tokenizer, error) {
	if !json.Valid(data) {
		return nil, errors.New("not valid JSON")
	}
	file := gjson.ParseBytes(data).Map()
	model, normalizers := file["model"].Map(), steps(file["normalizer"], "normalizers")
	splitters := steps(file["pre_tokenizer"], "pretokenizers")

	t := new(Tokenizer)
	var err error
	switch {
	case only(splitters, "BertPreTokenizer") && only(normalizers, "BertNormalizer") && model["vocab"].IsObject():
		n := normalizers["BertNormalizer"]
		t.scheme, err = newWordPiece(t.vocabulary(model["vocab"]), model["unk_token"].Str,
			model["continuing_subword_prefix"].Str,
			n.Get("lowercase").Bool(), n.Get("strip_accents"), n.Get("handle_chinese_chars").Bool())
	case only(splitters, "ByteLevel") && len(normalizers) == 0 && model["merges"].IsArray():
		var merges [][2]string
		for _, m := range model["merges"].Array() {
			left, right, _ := strings.Cut(m.Str, " ")
			if m.IsArray() {
				left, right = m.Get("0").Str, m.Get("1").Str
			}
			merges = append(merges, [2]string{left, right})
		}
		t.scheme, err = newBPE(t.vocabulary(model["vocab"]), merges, splitters["ByteLevel"].Get("add_prefix_space").Bool())
	case only(splitters, "Metaspace", "WhitespaceSplit") && only(normalizers, "Precompiled", "Replace", "Strip") &&
		model["vocab"].IsArray() && !model["byte_fallback"].Bool():
		t.scheme, err = t.parseUnigram(model, normalizers["Precompiled"])
	default:
		err = fmt.Errorf("%w: it is not BERT's WordPiece, RoBERTa's byte-level BPE or XLM-R's Unigram", ErrUnsupported)
	}
	if err != nil {
		return nil, err
	}
	if added := file["added_tokens"]; added.Exists() {
		if err := json.Unmarshal([]byte(added.Raw), &t.added); err != nil {
			return nil, fmt.Errorf("added_tokens: %w", err)
		}
	}
	if err := t.parseTemplate(steps(file["post_processor"], "processors")); err != nil {
		return nil, err
	}
	return t, t.finish()
}

// steps returns, by type, the steps of a stage that is one step or a sequence under key.
func steps(stage gjson.Result, key string) map[string]gjson.Result {
	if stage.Get("type").Str == "Sequence" {
		stage = stage.Get(key)
	}
	byType := map[string]gjson.Result{}
	for _, step := range stage.Array() {
		byType[step.Get("type").Str] = step
	}
	return byType
}

// only reports whether there is the required step, and no other but the optional ones.
func only(steps map[string]gjson.Result, required string, optional ...string) bool {
	for kind := range steps {
		if kind != required && !slices.Contains(optional, kind) {
			return false
		}
	}
	return steps[required].Exists()
}

// id admits a number as an id. One out of range makes a size that no model has.
func (t *Tokenizer) id(n int64) int32 {
	if n < 0 || n >= math.MaxInt32 {
		n = math.MaxInt32 - 1
	}
	t.size = max(t.size, int(n)+1)
	return int32(n)
}

func (t *Tokenizer) vocabulary(object gjson.Result) map[string]int32 {
	vocab := make(map[string]int32, len(object.Raw)/16)
	for piece, id := range object.ForEach {
		vocab[piece.Str] = t.id(id.Int())
	}
	return vocab
}

func newWordPiece(
	vocab map[string]int32, unknown, prefix string, lower bool, strip gjson.Result, chinese bool,
) (scheme, error) {
	p := &wordPiece{
		heads: vocab, tails: map[string]int32{},
		lower: lower, stripAccents: strip.Bool() || lower && !strip.IsBool(), splitChinese: chinese,
	}
	var ok bool
	p.unknown, ok = vocab[unknown]
	if !ok {
		return nil, fmt.Errorf("the vocabulary lacks %q, the token for unknown words", unknown)
	}
	for piece, id := range vocab {
		if tail, ok := strings.CutPrefix(piece, prefix); ok {
			p.tails[tail] = id
		}
	}
	return p, nil
}

func (t *Tokenizer) parseUnigram(model map[string]gjson.Result, normalizer gjson.Result) (scheme, error) {
	var table []byte
	if err := json.Unmarshal([]byte(normalizer.Get("precompiled_charsmap").Raw), &table); err != nil {
		return nil, fmt.Errorf("precompiled_charsmap: %w", err)
	}
	rules, err := parseCharMap(table)
	if err != nil {
		return nil, err
	}
	u := &unigram{ids: make(map[string]int32, len(model["vocab"].Raw)/32), unknown: t.id(model["unk_id"].Int()),
		rules: rules}
	for _, entry := range model["vocab"].ForEach {
		piece, score := entry.Get("0").Str, entry.Get("1").Num
		u.ids[piece] = t.id(int64(len(u.scores)))
		u.scores = append(u.scores, score)
		u.longestPiece = max(u.longestPiece, len(piece))
		u.unknownScore = min(u.unknownScore, score-10) // SentencePiece's penalty
	}
	return u, nil
}

// parseTemplate reads which special tokens frame a sequence.
func (t *Tokenizer) parseTemplate(processors map[string]gjson.Result) error {
	for kind, separators := range map[string]int{"BertProcessing": 1, "RobertaProcessing": 2} {
		if p := processors[kind]; p.Exists() {
			t.frame(t.id(p.Get("cls.1").Int()), t.id(p.Get("sep.1").Int()), separators)
			return nil
		}
	}
	template := processors["TemplateProcessing"]
	special := func(path string) int32 {
		return t.id(template.Get("special_tokens").Map()[template.Get(path).Str].Get("ids.0").Int())
	}
	separators := int(template.Get("pair.#").Int()) - 4
	if template.Get("single.#").Int() != 3 || separators < 1 || separators > 2 {
		return fmt.Errorf("%w: it frames a sequence neither as BERT nor as RoBERTa does", ErrUnsupported)
	}
	t.frame(special("single.0.SpecialToken.id"), special("single.2.SpecialToken.id"), separators)
	return nil
}

// frame sets BERT's framing for one separator, and RoBERTa's for two.
func (t *Tokenizer) frame(open, sep int32, separators int) {
	t.open = open
	t.close = sep
	t.between = slices.Repeat([]int32{sep}, separators)
	t.typed = separators == 1
}

func (t *Tokenizer) finish() error {
	for i, added := range t.added {
		if added.Content == "" {
			return errors.New("an added token is empty")
		}
		t.added[i].ID = t.id(int64(added.ID))
		t.opening[added.Content[0]] = true
	}
	slices.SortStableFunc(t.added, func(a, b addedToken) int { return cmp.Compare(len(b.Content), len(a.Content)) })
	return nil
}
