package main

import (
	"errors"

	"arbiter/internal/desk"
)

// atDesk opens the database for the length of one command.
func (a *app) atDesk(work func(*desk.Desk) error) error {
	d, err := desk.Open(a.ctx, a.config)
	if err != nil {
		return err
	}
	return errors.Join(work(d), d.Close())
}
