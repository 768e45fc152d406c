package rows

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"goldset/casefile"
)

// column is a field of a Parquet schema, with the levels that place its values.
type column struct {
	parquet.Node
	key        []byte // its name as JSON, with the colon
	kids       []*column
	first, end int // its leaves
	definition int // the level from which it has a value
	repetition int // the level from which a value is in the same list as the last
	repeated   bool
	wrapper    bool // it only holds its one kid, as a list's or a map's outer levels do
	entry      bool // it is a map's key and value
}

// assembler makes JSON of the values of a row's leaf columns. The library's own way goes through
// Go's types, which lose the order of fields, a decimal's digits and the nulls in a map.
type assembler struct {
	leaves [][]parquet.Value // what is left of the row
	out    []byte
}

func (a *assembler) describe(n parquet.Node, definition, repetition int) *column {
	c := &column{Node: n, first: len(a.leaves), definition: definition, repetition: repetition}
	if n.Leaf() {
		a.leaves = append(a.leaves, nil)
	}
	// Not every writer marks lists and maps, but all lay them out alike.
	fields := n.Fields()
	c.wrapper = len(fields) == 1 && fields[0].Repeated()
	for _, field := range fields {
		definition, repetition := definition, repetition
		if !field.Required() {
			definition++
		}
		if field.Repeated() {
			repetition++
		}
		kid := a.describe(field, definition, repetition)
		kid.key = append(casefile.AppendString(nil, field.Name()), ':')
		kid.repeated = field.Repeated()
		kid.entry = c.wrapper && len(kid.kids) == 2 && field.Fields()[0].Name() == "key"
		kid.wrapper = kid.wrapper || c.wrapper && len(kid.kids) == 1
		c.kids = append(c.kids, kid)
	}
	c.end = len(a.leaves)
	return c
}

func (a *assembler) row(root *column, values parquet.Row) []byte {
	values.Range(func(leaf int, own []parquet.Value) bool {
		a.leaves[leaf] = own
		return true
	})
	a.out = a.out[:0]
	a.members(root)
	return a.out
}

func (a *assembler) members(c *column) {
	a.out = append(a.out, '{')
	for i, kid := range c.kids {
		if i > 0 {
			a.out = append(a.out, ',')
		}
		a.out = append(a.out, kid.key...)
		a.field(kid)
	}
	a.out = append(a.out, '}')
}

func (a *assembler) field(c *column) {
	if a.leaves[c.first][0].DefinitionLevel() < c.definition {
		for leaf := c.first; leaf < c.end; leaf++ {
			a.leaves[leaf] = a.leaves[leaf][1:]
		}
		a.out = append(a.out, "null"...)
		return
	}
	if !c.repeated {
		a.value(c)
		return
	}
	brackets := "[]"
	if c.entry {
		brackets = "{}"
	}
	a.out = append(a.out, brackets[0])
	a.value(c)
	for a.repeats(c) && len(a.out) <= maxRowBytes {
		a.out = append(a.out, ',')
		a.value(c)
	}
	a.out = append(a.out, brackets[1])
}

// repeats reports whether the next value of a repeated column is in the same list as the last.
func (a *assembler) repeats(c *column) bool {
	left := a.leaves[c.first]
	return len(left) > 0 && left[0].RepetitionLevel() >= c.repetition
}

func (a *assembler) value(c *column) {
	switch {
	case c.kids == nil:
		a.out = appendScalar(a.out, a.leaves[c.first][0], c.Type())
		a.leaves[c.first] = a.leaves[c.first][1:]
	case c.entry:
		start := len(a.out)
		a.field(c.kids[0])
		if a.out[start] != '"' { // JSON's keys are strings
			a.out = casefile.AppendString(a.out[:start], string(a.out[start:]))
		}
		a.out = append(a.out, ':')
		a.field(c.kids[1])
	case c.wrapper:
		a.field(c.kids[0])
	default:
		a.members(c)
	}
}

const (
	secondsADay     = 24 * 60 * 60
	julianDayOf1970 = 2440588
)

func appendScalar(b []byte, v parquet.Value, t parquet.Type) []byte {
	var logical format.LogicalTypeValue
	if annotation := t.LogicalType(); annotation != nil {
		logical = annotation.Value
	}
	if decimal, ok := logical.(*format.DecimalType); ok {
		return fmt.Appendf(b, "%se%d", unscaled(v), -decimal.Scale)
	}
	switch v.Kind() {
	case parquet.Boolean:
		return strconv.AppendBool(b, v.Boolean())
	case parquet.Int32:
		if _, ok := logical.(*format.DateType); ok {
			return strconv.AppendInt(b, int64(v.Int32())*secondsADay, 10)
		}
		return strconv.AppendInt(b, int64(v.Int32()), 10)
	case parquet.Int64: // a timestamp too, whose unit its size tells
		return strconv.AppendInt(b, v.Int64(), 10)
	case parquet.Int96: // Spark's timestamp: nanoseconds, and a Julian day
		words := v.Int96()
		at := time.Unix((int64(words[2])-julianDayOf1970)*secondsADay, int64(words[1])<<32|int64(words[0]))
		return casefile.AppendString(b, at.UTC().Format(time.RFC3339Nano))
	case parquet.Float:
		return appendFloat(b, float64(v.Float()), 32)
	case parquet.Double:
		return appendFloat(b, v.Double(), 64)
	}
	raw := v.ByteArray()
	if _, ok := logical.(*format.UUIDType); ok {
		return fmt.Appendf(b, `"%x-%x-%x-%x-%x"`, raw[:4], raw[4:6], raw[6:8], raw[8:10], raw[10:])
	}
	if logical == nil && !utf8.Valid(raw) {
		return fmt.Appendf(b, `"%x"`, raw)
	}
	return casefile.AppendString(b, string(raw))
}

func appendFloat(b []byte, f float64, bits int) []byte {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return append(b, "null"...)
	}
	return strconv.AppendFloat(b, f, 'f', -1, bits)
}

// unscaled returns a decimal's digits, which may be big-endian two's complement.
func unscaled(v parquet.Value) *big.Int {
	switch v.Kind() {
	case parquet.Int32:
		return big.NewInt(int64(v.Int32()))
	case parquet.Int64:
		return big.NewInt(v.Int64())
	}
	raw := v.ByteArray()
	n := new(big.Int).SetBytes(raw)
	if len(raw) > 0 && raw[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(raw))))
	}
	return n
}
