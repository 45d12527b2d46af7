// Package demo stages games in progress on a local forum, for Arbiter to read
// over HTTP as it would any other.
package demo

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"arbiter/internal/config"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Demo is a running forum, and a desk on a temporary database that watches it.
type Demo struct {
	Desk  *desk.Desk
	Forum *localforum.Forum
	// URL is the forum's root, with no slash at its end.
	URL string

	// undo lists what Close must do, in the order it came to be needed.
	undo []func() error
}

// settings are written to a file so that other commands can be run on the demo.
const settings = `language = %q
listen = %q
schedule = "@every 5s"

[backup]
schedule = "off"
`

// Start stages the story in the config's language, and syncs once. Of the
// config it uses only that and the address to listen on.
func Start(ctx context.Context, cfg config.Config) (*Demo, error) {
	d := &Demo{Forum: localforum.New()}
	d.Forum.Lang = cfg.Language
	err := d.serveForum(ctx)
	if err == nil {
		err = d.openDesk(ctx, cfg)
	}
	if err == nil {
		err = d.stage(ctx, cfg.Language)
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Demo) serveForum(ctx context.Context) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return msg.Err("demo.no-port", "cause", err)
	}
	server := &http.Server{Handler: d.Forum, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // a poll reports a forum that is down
	d.URL, d.undo = "http://"+listener.Addr().String(), append(d.undo, server.Close)
	return nil
}

func (d *Demo) openDesk(ctx context.Context, cfg config.Config) error {
	dir, err := os.MkdirTemp("", "arbiter-demo-")
	if err != nil {
		return err
	}
	d.undo = append(d.undo, func() error { return os.RemoveAll(dir) })
	file := filepath.Join(dir, "config.toml")
	if err := os.WriteFile(file, fmt.Appendf(nil, settings, cfg.Language, cfg.Listen), 0o600); err != nil {
		return err
	}
	if cfg, err = config.Load(file); err != nil {
		return err
	}
	store, err := storage.Open(ctx, cfg.Database)
	if err != nil {
		return err
	}
	d.undo = append(d.undo, store.Close)
	d.Desk, err = desk.New(store, cfg)
	return err
}

// Close stops the forum and deletes the database.
func (d *Demo) Close() (err error) {
	for i := len(d.undo) - 1; i >= 0; i-- {
		err = errors.Join(err, d.undo[i]())
	}
	return err
}
