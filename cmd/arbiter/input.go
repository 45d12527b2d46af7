package main

import (
	"io"
	"os"

	"arbiter/internal/castfile"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/game"
	"arbiter/internal/textfile"
	"arbiter/storage"
)

// standardStream stands for standard input or output where a file is named.
const standardStream = "-"

// input returns the bytes of a file or of standard input, and what to call it in an error.
func (a *app) input(path string) (name string, data []byte, err error) {
	if path == standardStream {
		name = "stdin"
		data, err = io.ReadAll(io.LimitReader(a.in, textfile.MaxSize+1))
	} else {
		name = path
		data, err = textfile.Read(path)
	}
	a.notice(textfile.Notice(name, data))
	return name, data, err
}

func (a *app) readCast(path string) (game.Cast, error) {
	name, data, err := a.input(path)
	if err != nil {
		return game.Cast{}, err
	}
	return castfile.Parse(name, data)
}

func (a *app) loadRules(nameOrFile string) (storage.Rules, error) {
	rules, notice, err := campaign.LoadRules(nameOrFile)
	a.notice(notice)
	return rules, err
}

func isTerminal(in io.Reader) bool {
	file, ok := in.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
