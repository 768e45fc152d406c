package corpus

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io/fs"
	"math"
	"os"
	"time"

	"github.com/cespare/xxhash/v2"

	"goldset/internal/base/files"
	"goldset/internal/traffic/logs"
)

// Secret keys the digests by which a record is known when it comes again. They
// cover unredacted text, so that two customers stay two records. Keep the secret
// apart from the corpus: without it, no guess at a redacted value can be tested.
type Secret struct{ block cipher.Block }

// LoadSecret reads the secret at path, making it first if there is none.
func LoadSecret(path string) (*Secret, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		data = []byte(rand.Text() + "\n")
		if err = files.Write(path, data); err == nil {
			err = os.Chmod(path, 0o600)
		}
	}
	if err != nil {
		return nil, err
	}
	return newSecret(data)
}

func newSecret(data []byte) (*Secret, error) {
	key := sha256.Sum256(data)
	block, err := aes.NewCipher(key[:16])
	return &Secret{block}, err
}

// Key says which exchange a record is, and reveals nothing of it.
type Key struct {
	digests
	log int
}

// digests are the stored part of a key.
type digests struct {
	record uint64 // odd if the record has an id or a time
	id     uint64 // 0 if it has none
}

// anonymous reports whether only its neighbours tell the record from its like.
func (d digests) anonymous() bool { return d.record&1 == 0 }

func storedDigests(keys []byte, n int) digests {
	return digests{record: le.Uint64(keys[n*keySize:]), id: le.Uint64(keys[n*keySize+8:])}
}

// Keys digests entries before their redaction. It leaves out what a later export
// of the same exchange may add or spell differently, as far as the rest is
// enough to identify it.
func (s *Secret) Keys(entries []logs.Entry) []Key {
	keys, b := make([]Key, len(entries)), make([]byte, 0, 1024)
	for i := range entries {
		e, key := &entries[i], &keys[i]
		if key.log, b = e.Log, appendText(b[:0], e.ID); e.ID != "" {
			key.id = s.digest(b)
		}
		if b = appendText(b, e.Input); !e.Traced {
			b = binary.AppendVarint(appendHistory(b, e.History), e.Time.Unix())
		}
		if e.ID == "" {
			b = binary.AppendVarint(appendText(appendText(b, e.Output), e.Party), e.Time.UnixMilli())
		}
		if e.ID != "" || !e.Time.Truncate(24*time.Hour).Equal(e.Time) { // a date alone is no identity
			key.record = s.digest(b)
			continue
		}
		b = le.AppendUint64(append(b, byte(factsOf(&e.Record))), math.Float64bits(e.Signals.Cost))
		key.record = s.digest(le.AppendUint64(b, uint64(e.Count))) &^ 1
	}
	return keys
}

// digest hashes b and enciphers the hash, which is a keyed hash at a fraction of
// an HMAC's cost. It is odd. It uses the room behind b.
func (s *Secret) digest(b []byte) uint64 {
	block := le.AppendUint64(le.AppendUint64(b[len(b):], xxhash.Sum64(b)), uint64(len(b)))
	s.block.Encrypt(block, block)
	return le.Uint64(block) | 1
}
