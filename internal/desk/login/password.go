package login

import (
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"arbiter/internal/msg"
)

const (
	minPassword = 8
	maxPassword = 256
	rounds      = 600_000
	hashFormat  = "pbkdf2-sha256 %d %s %s"
)

// decoy is checked for a name that has no password, which then takes as long as one that has.
var decoy = fmt.Sprintf(hashFormat, rounds, "salt", "none")

func hashPassword(password string) (string, error) {
	if n := utf8.RuneCountInString(password); n < minPassword || n > maxPassword {
		return "", msg.Err("login.password-length", "min", minPassword, "max", maxPassword)
	}
	salt := rand.Text()
	key, err := derive(password, salt, rounds)
	return fmt.Sprintf(hashFormat, rounds, salt, key), err
}

func passwordFits(hash, password string) bool {
	var (
		cost       int
		salt, want string
	)
	if _, err := fmt.Sscanf(hash, hashFormat, &cost, &salt, &want); err != nil {
		return false
	}
	key, err := derive(password, salt, cost)
	return err == nil && subtle.ConstantTimeCompare([]byte(key), []byte(want)) == 1
}

func derive(password, salt string, cost int) (string, error) {
	// Keyboards differ in how they spell й and ё.
	key, err := pbkdf2.Key(sha256.New, norm.NFC.String(password), []byte(salt), cost, sha256.Size)
	return hex.EncodeToString(key), err
}

func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
