// Package textfile reads the files that a GM edits by hand, however their
// editor saved them, and points at the line of whatever is wrong.
package textfile

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"arbiter/internal/msg"
)

// MaxSize is the largest file accepted, in bytes.
const MaxSize = 4 << 20

// Read returns a file's bytes, without reading far past MaxSize. A missing
// file's error matches fs.ErrNotExist.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, msg.Err("file.folder", "file", path)
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, unreadable(path, err)
	}
	if len(data) > MaxSize {
		return nil, tooLarge(path)
	}
	return data, nil
}

func unreadable(path string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return msg.Err("file.unreadable", "file", path, "cause", err)
	}
	if _, statErr := os.Stat(path + ".txt"); statErr == nil {
		return msg.Err("file.hidden-extension", "file", path)
	}
	return msg.Err("file.missing", "file", path, "cause", err)
}

func tooLarge(filename string) error {
	return msg.Err("file.too-large", "file", filename, "limit", MaxSize>>20)
}

// at puts the file, and the line if it is known, before the cause.
func at(filename string, line int, cause error) error {
	if line == 0 {
		return msg.Err("file.in", "file", filename, "cause", cause)
	}
	return msg.Err("file.at", "file", filename, "line", line, "cause", cause)
}
