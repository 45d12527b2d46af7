package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"arbiter/internal/config"
	"arbiter/internal/msg"
)

// app is what every command's Run receives.
type app struct {
	ctx         context.Context
	in          io.Reader
	out, errOut io.Writer
	lang        msg.Lang
	json        bool
	config      config.Config
}

func (a *app) configure(flags globals) (err error) {
	a.json = flags.JSON
	if a.config, err = config.Load(flags.Config); err != nil {
		return err
	}
	if flags.Lang != "" {
		a.config.Language = msg.Lang(flags.Lang)
	}
	a.lang = a.config.Language
	return nil
}

func (a *app) close() error { return nil }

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
