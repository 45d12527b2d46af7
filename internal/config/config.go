// Package config reads config.toml, the machine's settings.
package config

import (
	"errors"
	"io/fs"
	"path/filepath"

	"arbiter/internal/msg"
	"arbiter/internal/textfile"
)

// defaultFile is looked for in the working folder when no file is named.
const defaultFile = "config.toml"

// Config is the machine's settings, defaults filled in. Its paths are ready
// to open: the file's relative ones are counted from the file's own folder.
type Config struct {
	// Notice says if the file had to be read as windows-1251.
	Notice msg.Text `toml:"-"`
	// Path is the file that was read, or "" if there is none.
	Path string `toml:"-"`

	Database string   `toml:"database"`
	Listen   string   `toml:"listen"`
	Language msg.Lang `toml:"language"`
	// Schedule is a cron expression that cron.ParseStandard accepts, and that fires.
	Schedule string `toml:"schedule"`
	// Hosts are further names that the web desk answers to, in lower case.
	Hosts      []string `toml:"hosts"`
	ArchiveDir string   `toml:"archive_dir"`
	Backup     Backup   `toml:"backup"`
	Webhook    Webhook  `toml:"webhook"`
	Proxy      Proxy    `toml:"proxy"`
	Forums     []Forum  `toml:"forum"`
}

// Backup says how the daemon copies the database.
type Backup struct {
	// Schedule is a cron expression, or "" if scheduled copies are off.
	Schedule string `toml:"schedule"`
	Dir      string `toml:"dir"`
	// Keep is how many scheduled copies are kept, at least 1.
	Keep int `toml:"keep"`
}

func unplaced() Config {
	return Config{
		Database: "arbiter.db", Listen: "127.0.0.1:8765", Language: msg.RU, Schedule: "*/5 * * * *",
		Backup: Backup{Schedule: "0 4 * * *", Keep: 14},
	}
}

// Default returns the settings of a machine with no config file.
func Default() Config {
	c := unplaced()
	c.place(".")
	return c
}

// Load reads the named file. Given "", it reads config.toml in the working
// folder if there is one. With an error come the defaults, in the file's
// language if that much could be read.
func Load(path string) (Config, error) {
	optional := path == ""
	if optional {
		path = defaultFile
	}
	data, err := textfile.Read(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return Default(), nil
	}
	if err != nil {
		return Default(), err
	}
	c := unplaced()
	doc, err := textfile.TOML(path, data, &c)
	if err == nil {
		c.check(doc)
		err = doc.Err()
	}
	if err != nil {
		fallback := Default()
		fallback.Language, fallback.Notice = statedLanguage(path, data), textfile.Notice(path, data)
		return fallback, err
	}
	c.Path, c.Notice = path, textfile.Notice(path, data)
	c.place(filepath.Dir(path))
	return c, nil
}

// place counts paths from dir. Archives and backups go beside the database
// unless the file says otherwise.
func (c *Config) place(dir string) {
	c.Database = resolve(dir, c.Database)
	folder := func(path, usual string) string {
		if path == "" {
			return filepath.Join(filepath.Dir(c.Database), usual)
		}
		return resolve(dir, path)
	}
	c.ArchiveDir, c.Backup.Dir = folder(c.ArchiveDir, "archive"), folder(c.Backup.Dir, "backups")
}
