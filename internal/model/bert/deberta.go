package bert

import (
	"fmt"
	"math"
	"slices"

	"goldset/internal/model/bert/kernel"
)

// debertaConfig is what DeBERTa adds to a config. Its tokens carry no position:
// attention learns of the distance between them, sorted into buckets.
type debertaConfig struct {
	Buckets       int    `json:"position_buckets"`
	Relative      bool   `json:"relative_attention"`
	SharedKeys    bool   `json:"share_att_key"`
	AbsoluteToo   bool   `json:"position_biased_input"`
	DistanceNorm  string `json:"norm_rel_ebd"`
	DistanceTerms any    `json:"pos_att_type"`
	MaxDistance   int    `json:"max_relative_positions"`
	Convolution   int    `json:"conv_kernel_size"`
}

func (c debertaConfig) check() error {
	terms := []string{"[p2c c2p]", "[c2p p2c]", "p2c|c2p", "c2p|p2c"}
	if c.Buckets < 4 || c.Buckets > 1<<12 || !c.Relative || !c.SharedKeys || c.AbsoluteToo || c.Convolution > 0 ||
		c.MaxDistance > 0 || c.DistanceNorm != "layer_norm" || !slices.Contains(terms, fmt.Sprint(c.DistanceTerms)) {
		return fmt.Errorf("%w: its attention is not that of DeBERTa-v3", ErrUnsupported)
	}
	return nil
}

// distanceEmbeddings returns a row for each bucket.
func (l *loader) distanceEmbeddings() *kernel.Matrix {
	table := l.read(nil, "encoder.rel_embeddings.weight", 2*l.Buckets, l.Hidden)
	norm := l.norm("encoder.LayerNorm")
	if l.err != nil {
		return nil
	}
	var rows, zeros kernel.Matrix
	rows.Resize(2*l.Buckets, l.Hidden)
	zeros.Resize(2*l.Buckets, l.Hidden)
	for i := range 2 * l.Buckets {
		copy(rows.Row(i), table[i*l.Hidden:])
	}
	norm.Add(&rows, &zeros)
	return &rows
}

// distances passes the embeddings through a layer's own projection, once for all texts.
func (c *config) distances(embeddings *kernel.Matrix, projection *kernel.Linear) *kernel.Distances {
	var qkv kernel.Matrix
	projection.Apply(&qkv, embeddings, new(kernel.Scratch))
	return kernel.NewDistances(&qkv, c.longest(), c.bucket)
}

// bucket gives each near distance a bucket of its own, and spreads the rest logarithmically.
func (c *config) bucket(distance int) int {
	near, steps := c.Buckets/2, max(distance, -distance)
	if steps > near {
		share := math.Log(float64(steps)/float64(near)) / math.Log(float64(c.Positions-1)/float64(near))
		steps = near + int(math.Ceil(share*float64(near-1)))
	}
	if distance > 0 {
		steps = -steps
	}
	return min(max(c.Buckets+steps, 0), 2*c.Buckets-1)
}
