package main

import (
	"context"
	"io"

	"arbiter/internal/config"
	"arbiter/internal/desk"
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
	// commandName is the command's last word, for a type that serves several.
	commandName string
}

func (a *app) configure(flags globals) (err error) {
	a.json = flags.JSON
	// With an error come the file's language and the defaults.
	a.config, err = config.Load(flags.Config)
	if flags.Lang != "" {
		a.config.Language = msg.Lang(flags.Lang)
	}
	a.lang = a.config.Language
	a.notice(a.config.Notice)
	return err
}

// store opens the database when a command first needs it.
func (a *app) store() (_ *storage.Store, err error) {
	if a.opened == nil {
		a.opened, err = storage.Open(a.ctx, a.config.Database)
	}
	return a.opened, err
}

// desk opens the desk for a command that reads no forum.
func (a *app) desk() (*desk.Desk, error) {
	store, err := a.store()
	return desk.Offline(store, a.config), err
}

func (a *app) drafts() (*draft.Service, error) {
	d, err := a.desk()
	return d.Drafts, err
}

func (a *app) close() error {
	if a.opened == nil {
		return nil
	}
	return a.opened.Close()
}

// atDesk runs a command that needs the forums as well as the database.
func (a *app) atDesk(work func(*desk.Desk) error) error {
	store, err := a.store()
	if err != nil {
		return err
	}
	d, err := desk.New(store, a.config)
	if err != nil {
		return err
	}
	return work(d)
}
