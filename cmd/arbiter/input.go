package main

import (
	"fmt"
	"io"
	"os"

	"arbiter/internal/castfile"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/game"
	"arbiter/internal/textfile"
	"arbiter/internal/words"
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

// figure is a flag's number, which may be typed as at the desk: "+10%", "−2".
type figure int

func (f *figure) UnmarshalText(typed []byte) error {
	n, ok := words.Number(string(typed))
	if !ok {
		return fmt.Errorf("expected a valid 32 bit int but got %q", typed) // as kong says it, which explainUsage rewords
	}
	*f = figure(n)
	return nil
}
