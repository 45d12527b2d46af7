// Package dice reads dice notation, rolls dice that players can check, and
// works out exact odds.
package dice

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strconv"
)

// Key decides every roll of a round. It is 32 lowercase hex digits, used as
// text, so that a player can check it with any SHA-256 tool.
type Key string

// RoundKey derives the key of a round, counted from 1, from an episode's seed.
func RoundKey(seed []byte, round int) Key { return derive(seed, "round "+strconv.Itoa(round)) }

// PrivateKey derives the key of an episode's private rolls.
func PrivateKey(seed []byte) Key { return derive(seed, "private") }

func derive(seed []byte, name string) Key {
	return Key(hex.EncodeToString(sign(seed, name)[:16]))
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

func sign(key []byte, text string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return mac.Sum(nil)
}

// stream reads HMAC-SHA256(key, "label#0"), "label#1", ... as big-endian
// 32-bit numbers.
type stream struct {
	key   Key
	label string
	block int
	left  []byte
}

func (s *stream) roll(sides int) int {
	// Numbers past the last whole multiple of sides would favour low faces.
	fair := 1 << 32 / uint64(sides) * uint64(sides)
	for {
		if len(s.left) == 0 {
			s.left = sign([]byte(s.key), s.label+"#"+strconv.Itoa(s.block))
			s.block++
		}
		n := uint64(binary.BigEndian.Uint32(s.left))
		s.left = s.left[4:]
		if n < fair {
			return int(n%uint64(sides)) + 1
		}
	}
}
