package bert

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"goldset/internal/model/bert/kernel"
	"goldset/internal/model/bert/safetensors"
)

const weightsFile = "model.safetensors"

// A loader reads layers from the weights file. After a failure it returns zero
// values, so that a run of reads needs one check, of err, at its end.
type loader struct {
	*config
	file   *safetensors.File
	buffer []float32
	err    error
}

func (l *loader) fail(err error) {
	if err != nil {
		l.err = cmp.Or(l.err, fmt.Errorf("%s: %w", weightsFile, err))
	}
}

// resolve adds the family's prefix to name, if the file has it so.
func (l *loader) resolve(name string) string {
	if l.file.Has(l.family.prefix + name) {
		return l.family.prefix + name
	}
	return name
}

func (l *loader) has(name string) bool { return l.file.Has(l.resolve(name)) }

func (l *loader) tensor(name string, shape ...int) safetensors.Tensor {
	t, err := l.file.Tensor(l.resolve(name), shape...)
	l.fail(err)
	return t
}

// read appends a tensor to dst.
func (l *loader) read(dst []float32, name string, shape ...int) []float32 {
	t := l.tensor(name, shape...)
	if l.err != nil {
		return nil
	}
	n := len(dst)
	dst = slices.Grow(dst, t.Len())[:n+t.Len()]
	l.fail(t.Read(dst[n:], 0))
	return dst
}

// linear returns one layer that computes the named layers side by side.
func (l *loader) linear(precision Precision, in, out int, names ...string) *kernel.Linear {
	var bias []float32
	l.buffer = l.buffer[:0]
	for _, name := range names {
		l.buffer = l.read(l.buffer, name+".weight", out, in)
		bias = l.read(bias, name+".bias", out)
	}
	switch {
	case l.err != nil:
		return nil
	case precision == Float32:
		return kernel.NewLinear(l.buffer, bias)
	}
	return kernel.NewQuantized(l.buffer, bias)
}

func (l *loader) norm(name string) kernel.Norm {
	gain, bias := name+".weight", name+".bias"
	if l.has(name + ".gamma") { // as the first BERT checkpoints call them
		gain, bias = name+".gamma", name+".beta"
	}
	return kernel.Norm{Gain: l.read(nil, gain, l.Hidden), Bias: l.read(nil, bias, l.Hidden), Epsilon: l.Epsilon}
}

func (l *loader) layer(i int, precision Precision) layer {
	n := l.family.layer
	at := fmt.Sprintf("%s.%d.", n.prefix, i)
	return layer{
		up:       l.linear(precision, l.Hidden, l.Inner, at+n.up), // the largest first, to size the buffer once
		down:     l.linear(precision, l.Inner, l.Hidden, at+n.down),
		qkv:      l.linear(precision, l.Hidden, l.Hidden, at+n.query, at+n.key, at+n.value),
		mix:      l.linear(precision, l.Hidden, l.Hidden, at+n.mix),
		mixNorm:  l.norm(at + n.mixNorm),
		downNorm: l.norm(at + n.downNorm),
	}
}

// distanceBias spreads MPNet's buckets over every distance. Each direction has
// 16: one for each distance below 8, and the rest growing evenly up to 128.
func (l *loader) distanceBias() [][]float32 {
	buckets := l.read(nil, "encoder.relative_attention_bias.weight", 32, l.Heads)
	if l.err != nil {
		return nil
	}
	bias := make([][]float32, l.Heads)
	for distance := -l.longest(); distance <= l.longest(); distance++ {
		bucket := max(distance, -distance)
		if bucket >= 8 {
			bucket = min(15, 8+int(2*math.Log2(float64(bucket)/8)))
		}
		if distance > 0 {
			bucket += 16
		}
		for head := range bias {
			bias[head] = append(bias[head], buckets[bucket*l.Heads+head])
		}
	}
	return bias
}

// labels returns the names of a classifier's outputs.
func (l *loader) labels() ([]string, error) {
	names := make([]string, len(l.Labels))
	for i := range names {
		names[i] = l.Labels[i]
		if names[i] == "" {
			return nil, fmt.Errorf("config.json: id2label lacks %d", i)
		}
	}
	return names, nil
}
