// Package dice reads dice notation, rolls dice that players can check, and
// works out exact odds.
package dice

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"strconv"
	"sync"
)

// Key decides every roll of a round. It is 32 lowercase hex digits, used as
// text, so that a player can check it with any SHA-256 tool.
type Key string

// RoundKey derives the key of a round, counted from 1, from an episode's seed.
func RoundKey(seed []byte, round int) Key { return derive(seed, "round "+strconv.Itoa(round)) }

// PrivateKey derives the key of an episode's private rolls.
func PrivateKey(seed []byte) Key { return derive(seed, "private") }

func derive(seed []byte, name string) Key {
	mac := hmac.New(sha256.New, seed)
	mac.Write([]byte(name))
	return Key(hex.EncodeToString(mac.Sum(nil)[:16]))
}

// Hash commits to the key: the first 32 hex digits of its SHA-256.
func (k Key) Hash() string {
	sum := sha256.Sum256([]byte(k))
	return hex.EncodeToString(sum[:16])
}

// Faces returns the first count dice of the stream that label names.
func (k Key) Faces(label string, count, sides int) []int {
	s := stream{key: k, label: label}
	faces := make([]int, count)
	for i := range faces {
		faces[i] = s.roll(sides)
	}
	return faces
}

// signer is an HMAC kept for reuse: keying one costs more than a roll, and a
// round's rolls share their key.
type signer struct {
	key    Key
	mac    hash.Hash
	buffer []byte
}

var signers = sync.Pool{New: func() any { return new(signer) }}

func (k Key) block(label string, number int) [sha256.Size]byte {
	s := signers.Get().(*signer)
	defer signers.Put(s)
	if s.mac == nil || s.key != k {
		s.key, s.mac = k, hmac.New(sha256.New, []byte(k))
	} else {
		s.mac.Reset()
	}
	s.buffer = strconv.AppendInt(append(append(s.buffer[:0], label...), '#'), int64(number), 10)
	s.mac.Write(s.buffer)
	s.buffer = s.mac.Sum(s.buffer[:0])
	return [sha256.Size]byte(s.buffer)
}

// stream reads HMAC-SHA256(key, "label#0"), "label#1", ... as big-endian
// 32-bit numbers.
type stream struct {
	key   Key
	label string
	read  int // bytes
	block [sha256.Size]byte
}

func (s *stream) roll(sides int) int {
	// Numbers past the last whole multiple of sides would favour low faces.
	fair := 1 << 32 / uint64(sides) * uint64(sides)
	for {
		at := s.read % sha256.Size
		if at == 0 {
			s.block = s.key.block(s.label, s.read/sha256.Size)
		}
		n := uint64(binary.BigEndian.Uint32(s.block[at:]))
		s.read += 4
		if n < fair {
			return int(n%uint64(sides)) + 1
		}
	}
}
