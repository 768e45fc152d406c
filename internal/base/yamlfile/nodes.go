package yamlfile

import (
	"sync"

	"gopkg.in/yaml.v3"
)

// nodeBlock holds the nodes of a typical case. Nodes are large, so reusing them saves half of the time.
type nodeBlock [64]Node

var nodeBlocks = sync.Pool{New: func() any { return new(nodeBlock) }}

func (d *Doc) newNode(kind yaml.Kind, style yaml.Style, tag, value string, line int) *Node {
	if len(d.spare) == 0 {
		block := nodeBlocks.Get().(*nodeBlock)
		d.spare, d.blocks = block[:], append(d.blocks, block)
	}
	n := &d.spare[0]
	n.Kind, n.Style, n.Tag, n.Value, n.Line, n.Column, n.Content = kind, style, tag, value, line, 0, nil
	d.spare = d.spare[1:]
	return n
}

// Release lets the next file reuse this one's nodes, none of which may be used
// afterwards. Calling it is optional, and pays when reading many files.
func (d *Doc) Release() {
	for _, block := range d.blocks {
		nodeBlocks.Put(block)
	}
	d.Root, d.blocks, d.spare = nil, nil, nil
}
