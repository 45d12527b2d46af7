// Package config reads config.toml, the machine's settings.
package config

import "arbiter/internal/msg"

// Config is the machine's settings, defaults filled in.
type Config struct {
	Database string
	Listen   string
	Language msg.Lang
	Schedule string
}

// Load returns the settings.
func Load(string) (Config, error) {
	return Config{Database: "arbiter.db", Listen: "127.0.0.1:8765", Language: msg.RU, Schedule: "*/5 * * * *"}, nil
}
