package signing

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"

	"github.com/hiddeco/sshsig"

	"goldset/internal/base/yamlfile"
)

const (
	formatVersion = "1"
	armorStart    = "-----BEGIN SSH SIGNATURE-----\n"
	armorEnd      = "-----END SSH SIGNATURE-----"
)

// Field is one "key: value" line of a document. A value holds no line end.
type Field struct {
	Key, Value string
	Line       int
}

// Document is a signed text file: a line that names its kind, fields, and an
// armored SSH signature over all that comes before it.
type Document struct {
	Path   string
	Hash   string // of the signed part
	Signer string // the key's fingerprint
	Time   string // the signer's claim: information, never evidence
	Fields []Field
	Data   []byte // the file
}

// Hash names a signed payload: the first 128 bits of its SHA-256, in hex.
func Hash(payload []byte) string {
	sum := sha256.Sum256(payload)
	return hex.EncodeToString(sum[:16])
}

// Now returns the time as documents record it.
func Now() string { return time.Now().UTC().Format(time.RFC3339) }

// SignDocument makes a document of the given kind.
func (k *Key) SignDocument(kind string, fields []Field) (*Document, error) {
	payload := fmt.Appendf(nil, "goldset %s %s\nsigner: %s\ntime: %s\n", kind, formatVersion, k.Fingerprint(), Now())
	for _, field := range fields {
		if strings.ContainsAny(field.Key+field.Value, "\r\n") {
			return nil, fmt.Errorf("a %s's %s cannot hold a line end", kind, field.Key)
		}
		payload = append(payload, field.Key+": "+field.Value+"\n"...)
	}
	signature, err := k.Sign(payload)
	if err != nil {
		return nil, err
	}
	return ParseDocument(kind, kind, append(payload, sshsig.Armor(signature)...))
}

// ParseDocument reads a document of the given kind and verifies its signature.
func ParseDocument(kind, path string, data []byte) (*Document, error) {
	doc := &Document{Path: path, Data: data}
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	end := bytes.Index(data, []byte("\n"+armorStart)) + 1
	lines := strings.Split(string(data[:max(end-1, 0)]), "\n")
	version, isKind := strings.CutPrefix(lines[0], "goldset "+kind+" ")
	switch {
	case bytes.HasPrefix(data, []byte("<<<<<<< ")) || bytes.Contains(data, []byte("\n<<<<<<< ")):
		return nil, doc.Fault(1, "unresolved merge conflict")
	case end == 0:
		return nil, doc.Fault(max(1, bytes.Count(data, []byte("\n"))), "the %s has no signature", kind)
	case !isKind:
		return nil, doc.Fault(1, "not a goldset %s", kind)
	case version != formatVersion:
		return nil, doc.Fault(1, "this %s has format %q; it needs a newer goldset", kind, version)
	}
	doc.Fields = make([]Field, 0, len(lines))
	for i, line := range lines[1:] {
		key, value, ok := strings.Cut(line, ": ")
		switch {
		case !ok:
			return nil, doc.Fault(i+2, `want "key: value"`)
		case key == "signer":
			doc.Signer = value
		case key == "time":
			doc.Time = value
		default:
			doc.Fields = append(doc.Fields, Field{key, value, i + 2})
		}
	}
	signature, err := sshsig.Unarmor(data[end:])
	_, rest, _ := bytes.Cut(data[end:], []byte(armorEnd))
	if err != nil || len(bytes.TrimSpace(rest)) > 0 {
		return nil, doc.Fault(len(lines)+1, "the signature is damaged, or text follows it")
	}
	signer, err := Verify(data[:end], signature, Namespace)
	if err != nil {
		return nil, doc.Fault(len(lines)+1, "%v", err)
	}
	if signer != doc.Signer {
		return nil, doc.Fault(len(lines)+1, "signed by a key other than the one that it names")
	}
	doc.Hash = Hash(data[:end])
	return doc, nil
}

// Get returns the first value of a field, or "".
func (d *Document) Get(key string) string {
	for _, field := range d.Fields {
		if field.Key == key {
			return field.Value
		}
	}
	return ""
}

// Fault returns an error at a line of the document.
func (d *Document) Fault(line int, format string, args ...any) error {
	return &yamlfile.Error{Path: d.Path, Line: line, Cause: fmt.Sprintf(format, args...)}
}
