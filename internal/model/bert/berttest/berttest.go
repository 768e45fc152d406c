// Package berttest makes a tiny model with random weights, for tests that need
// a model's files and not its judgement.
package berttest

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strings"
)

// Labels for a model that tags entities, and for one that judges entailment.
const (
	Tags       = `{"0": "O", "1": "B-PER", "2": "I-PER"}`
	Inferences = `{"0": "contradiction", "1": "entailment", "2": "neutral"}`
)

// Model returns, by name, the files of a BERT whose tokens are single letters
// and digits, at most 64 to a sequence. The seed chooses its weights.
func Model(labels string, seed uint64) map[string][]byte {
	const hidden, positions = 128, 64
	vocab := []string{"[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"}
	for _, c := range "abcdefghijklmnopqrstuvwxyz0123456789" {
		vocab = append(vocab, string(c), "##"+string(c))
	}

	w := weights{random: rand.New(rand.NewPCG(seed, 0))}
	w.add("bert.embeddings.word_embeddings.weight", 0, len(vocab), hidden)
	w.add("bert.embeddings.position_embeddings.weight", 0, positions, hidden)
	w.add("bert.embeddings.token_type_embeddings.weight", 0, 2, hidden)
	const layer = "bert.encoder.layer.0."
	for _, name := range []string{"bert.embeddings", layer + "attention.output", layer + "output"} {
		w.add(name+".LayerNorm.weight", 1, hidden)
		w.add(name+".LayerNorm.bias", 0, hidden)
	}
	for _, name := range []string{
		layer + "attention.self.query", layer + "attention.self.key", layer + "attention.self.value",
		layer + "attention.output.dense", layer + "intermediate.dense", layer + "output.dense", "bert.pooler.dense",
	} {
		w.add(name+".weight", 0, hidden, hidden)
		w.add(name+".bias", 0, hidden)
	}
	w.add("classifier.weight", 0, 3, hidden)
	w.add("classifier.bias", 0, 3)

	header := "{" + strings.Join(w.entries, ",") + "}"
	return map[string][]byte{
		"config.json": fmt.Appendf(nil, `{"model_type": "bert", "hidden_act": "gelu",
"hidden_size": %d, "intermediate_size": %[1]d,
"num_hidden_layers": 1, "num_attention_heads": 4, "max_position_embeddings": %d, "type_vocab_size": 2,
"vocab_size": %d, "id2label": %s}`, hidden, positions, len(vocab), labels),
		"vocab.txt":         []byte(strings.Join(vocab, "\n") + "\n"),
		"model.safetensors": append(append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...), w.data...),
	}
}

type weights struct {
	random  *rand.Rand
	entries []string
	data    []byte
}

func (w *weights) add(name string, mean float64, shape ...int) {
	n := 1
	for _, size := range shape {
		n *= size
	}
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(mean + w.random.NormFloat64()/10)
	}
	w.entries = append(w.entries, fmt.Sprintf(`%q: {"dtype": "F32", "shape": %s, "data_offsets": [%d, %d]}`,
		name, strings.ReplaceAll(fmt.Sprint(shape), " ", ","), len(w.data), len(w.data)+4*n))
	w.data, _ = binary.Append(w.data, binary.LittleEndian, values) // fails only for a type of no fixed size
}
