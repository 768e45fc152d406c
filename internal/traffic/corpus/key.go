package corpus

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"time"

	"github.com/cespare/xxhash/v2"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
)

// Secret keys the digests by which a record is known when it comes again. They
// cover unredacted text, so that two customers stay two records. Keep the secret
// apart from the corpus: without it, no guess at a redacted value can be tested.
type Secret struct{ block cipher.Block }

// NewSecret returns the secret that some random bytes make.
func NewSecret(random []byte) *Secret {
	key := sha256.Sum256(random)
	block, _ := aes.NewCipher(key[:16]) // it refuses only a key of another length
	return &Secret{block}
}

// Key says which exchange a record is, and reveals nothing of it.
type Key struct {
	digests
	log, row int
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
	var history spoken
	for i := range entries {
		e, key := &entries[i], &keys[i]
		if i == 0 || !e.Continues {
			history = spoken{text: history.text[:0]}
		}
		history.extend(e.History)
		key.log, key.row = e.Log, e.Row
		if e.ID != "" {
			key.id = s.digest(appendText(b[:0], e.ID))
		}
		b = appendText(appendText(b[:0], cmp.Or(e.FirstID, e.ID)), e.Input)
		if !e.Traced {
			b = append(appendNumber(b, history.messages), history.text...)
			b = binary.AppendVarint(b, e.Time.Unix())
		}
		if e.ID == "" {
			b = appendAnswer(b, e)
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

// appendAnswer adds what tells two exchanges with the same question and no id apart.
func appendAnswer(b []byte, e *logs.Entry) []byte {
	b = binary.AppendVarint(appendText(appendText(b, e.Output), e.Party), e.Time.UnixMilli())
	if e.Turn > 1 {
		return b // its history tells it apart, and a long context may be that of every turn
	}
	for _, document := range e.Context {
		b = le.AppendUint64(b, xxhash.Sum64String(document.Text))
	}
	return append(b, e.Vars...)
}

// spoken is the messages of a history that have text. A long one has a hash in
// place of its start, so that a turn's key takes no longer the later it comes.
type spoken struct {
	text            []byte
	messages, turns int
}

func (s *spoken) extend(history []casefile.Turn) {
	const long = 32 << 10
	for _, turn := range history[s.turns:] {
		if turn.Content == "" {
			continue
		}
		s.text = appendText(appendText(s.text, turn.Role), turn.Content)
		s.messages++
		if len(s.text) > long {
			s.text = le.AppendUint64(s.text[:0], xxhash.Sum64(s.text))
		}
	}
	s.turns = len(history)
}

// digest hashes b and enciphers the hash, which is a keyed hash at a fraction of
// an HMAC's cost. It is odd. It uses the room behind b.
func (s *Secret) digest(b []byte) uint64 {
	block := le.AppendUint64(le.AppendUint64(b[len(b):], xxhash.Sum64(b)), uint64(len(b)))
	s.block.Encrypt(block, block)
	return le.Uint64(block) | 1
}
