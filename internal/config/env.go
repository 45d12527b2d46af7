package config

import (
	"os"
	"regexp"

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

var envName = regexp.MustCompile(`^([\pL_][\pL\d_]*)?$`)

// check does not quote the value: it is likely the secret itself.
func (e Env) check() error {
	if !envName.MatchString(string(e)) {
		return msg.Err("config.env-name")
	}
	return nil
}
