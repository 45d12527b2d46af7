package main

import "arbiter/internal/desk"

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
