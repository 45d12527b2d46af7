package config

import (
	"os"
	"unicode"

	"arbiter/internal/msg"
)

// Env names the environment variable that holds a secret, which so stays out of the file.
type Env string

// Value returns the secret, or "" if no variable is named. A named variable
// that is empty is an error here and not in Load, as most commands need no secret.
func (e Env) Value() (string, error) {
	if e == "" {
		return "", nil
	}
	value := os.Getenv(string(e))
	if value == "" {
		return "", msg.Err("config.env-empty", "name", string(e))
	}
	return value, nil
}

// check does not quote the value: it is likely the secret itself.
func (e Env) check() error {
	for i, r := range e {
		if fits := unicode.IsLetter(r) || r == '_' || i > 0 && unicode.IsDigit(r); !fits {
			return msg.Err("config.env-name")
		}
	}
	return nil
}
