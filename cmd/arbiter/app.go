package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"arbiter/internal/config"
	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// app is what every command's Run receives.
type app struct {
	ctx         context.Context
	in          io.Reader
	out, errOut io.Writer
	lang        msg.Lang
	json        bool
	config      config.Config
	opened      *storage.Store
}

func (a *app) configure(flags globals) (err error) {
	a.json = flags.JSON
	// With an error come the file's language and the defaults.
	a.config, err = config.Load(flags.Config)
	if flags.Lang != "" {
		a.config.Language = msg.Lang(flags.Lang)
	}
	a.lang = a.config.Language
	return err
}

// store opens the database when a command first needs it.
func (a *app) store() (_ *storage.Store, err error) {
	if a.opened == nil {
		a.opened, err = storage.Open(a.ctx, a.config.Database)
	}
	return a.opened, err
}

func (a *app) drafts() (*draft.Service, error) {
	store, err := a.store()
	return draft.New(store), err
}

// stored reads one thing from the database.
func stored[T any](a *app, get func(*storage.Tx) (T, error)) (value T, err error) {
	store, err := a.store()
	if err != nil {
		return value, err
	}
	return storage.Get(a.ctx, store, get)
}

func (a *app) close() error {
	if a.opened == nil {
		return nil
	}
	return a.opened.Close()
}

// note prints for the GM alone, where it stays out of text that is piped on.
func (a *app) note(text msg.Text) { fmt.Fprintln(a.errOut, text.In(a.lang)) }

// report prints value under --json, and otherwise the line.
func (a *app) report(value any, line msg.Text) error {
	if a.json {
		return a.printJSON(value)
	}
	a.say(line)
	return nil
}

func idText(id int64) string { return strconv.FormatInt(id, 10) }

// say prints a line for a person. Under --json it goes to standard error.
func (a *app) say(text msg.Text) {
	out := a.out
	if a.json {
		out = a.errOut
	}
	fmt.Fprintln(out, text.In(a.lang))
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
