package bert

import "math"

// A family is how one model_type names its tensors.
type family struct {
	prefix        string // of the encoder's tensors, when a head sits on it
	layer         layerNames
	head          headNames
	activation    func(float64) float64 // the pooler's
	firstPosition int
	relative      bool // attention has a bias for distance
	deberta       bool
}

type layerNames struct{ prefix, query, key, value, mix, mixNorm, up, down, downNorm string }

// A sequence's classifier reads its first token through the pooler, a dense layer.
type headNames struct{ pooler, classifier string }

var (
	bertLayer = layerNames{
		"encoder.layer", "attention.self.query", "attention.self.key", "attention.self.value",
		"attention.output.dense", "attention.output.LayerNorm", "intermediate.dense", "output.dense", "output.LayerNorm",
	}
	mpnetLayer = layerNames{
		"encoder.layer", "attention.attn.q", "attention.attn.k", "attention.attn.v",
		"attention.attn.o", "attention.LayerNorm", "intermediate.dense", "output.dense", "output.LayerNorm",
	}
	distilLayer = layerNames{
		"transformer.layer", "attention.q_lin", "attention.k_lin", "attention.v_lin",
		"attention.out_lin", "sa_layer_norm", "ffn.lin1", "ffn.lin2", "output_layer_norm",
	}
	debertaLayer = layerNames{
		"encoder.layer", "attention.self.query_proj", "attention.self.key_proj", "attention.self.value_proj",
		"attention.output.dense", "attention.output.LayerNorm", "intermediate.dense", "output.dense", "output.LayerNorm",
	}

	bertHead    = headNames{"pooler.dense", "classifier"}
	distilHead  = headNames{"pre_classifier", "classifier"}
	robertaHead = headNames{"classifier.dense", "classifier.out_proj"}

	roberta = family{prefix: "roberta.", layer: bertLayer, head: robertaHead, activation: math.Tanh, firstPosition: 2}
)

// families has the family of each model_type.
var families = map[string]family{
	"bert":       {prefix: "bert.", layer: bertLayer, head: bertHead, activation: math.Tanh},
	"distilbert": {prefix: "distilbert.", layer: distilLayer, head: distilHead, activation: relu},
	"deberta-v2": {prefix: "deberta.", layer: debertaLayer, head: bertHead, activation: gelu, deberta: true},
	"mpnet": {
		prefix: "mpnet.", layer: mpnetLayer, head: robertaHead, activation: math.Tanh, firstPosition: 2, relative: true,
	},
	"roberta": roberta, "xlm-roberta": roberta, "camembert": roberta,
}

func relu(x float64) float64 { return max(x, 0) }

func gelu(x float64) float64 { return x * (1 + math.Erf(x/math.Sqrt2)) / 2 }
