package main

import (
	"io"
	"os"

	"arbiter/internal/textfile"
)

// standardStream stands for standard input or output where a file is named.
const standardStream = "-"

// input returns the bytes of a file or of standard input, and what to call it in an error.
func (a *app) input(path string) (name string, data []byte, err error) {
	if path != standardStream {
		data, err = textfile.Read(path)
		return path, data, err
	}
	data, err = io.ReadAll(io.LimitReader(a.in, textfile.MaxSize+1))
	return "stdin", data, err
}

func isTerminal(in io.Reader) bool {
	file, ok := in.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
