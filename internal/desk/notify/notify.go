// Package notify tells the GM's webhook, once, that a draft is ready or a forum is failing.
// A message names the topic or the board, and quotes no post, ruling or error.
package notify

import (
	"context"
	"errors"
	"strconv"

	"arbiter/internal/config"
	"arbiter/internal/desk/proxy"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Notifier speaks to one webhook. What could not be sent is sent by the next call.
type Notifier struct {
	Store   *storage.Store
	Webhook config.Webhook
	Proxy   proxy.Setting
	Lang    msg.Lang
	// Desk is the address of the GM's desk, if a phone can reach it.
	Desk string
}

// Try sends a greeting.
func (n Notifier) Try(ctx context.Context) error {
	return n.send(ctx, event{Event: "test", Text: msg.T("notify.test").In(n.Lang)})
}

// Board tells of a board that has begun to fail.
func (n Notifier) Board(ctx context.Context, host string, failing bool) error {
	subject := "board " + host
	told, err := storage.Get(ctx, n.Store, func(tx *storage.Tx) (storage.Told, error) { return tx.Told(subject) })
	if err != nil || told.Failing == failing {
		return err
	}
	if failing {
		e := event{Event: "forum-failing", Board: host, Text: msg.T("notify.failing", "host", host).In(n.Lang), URL: n.link("/")}
		if err := n.send(ctx, e); err != nil {
			return err
		}
	}
	return n.record(ctx, subject, storage.Told{Failing: failing})
}

// Draft tells of an episode's open draft, if it answers a player's post that no draft told of had.
// One that comes back after a reject or an undo is no news, nor is one that the GM opened.
func (n Notifier) Draft(ctx context.Context, episode int64, title string) error {
	id := strconv.FormatInt(episode, 10)
	var told storage.Told
	var e storage.Episode
	open, err := storage.Get(ctx, n.Store, func(tx *storage.Tx) (d storage.Draft, err error) {
		if e, err = tx.Episode(episode); err != nil {
			return d, err
		}
		if told, err = tx.Told("episode " + id); err != nil {
			return d, err
		}
		return tx.OpenDraft(episode)
	})
	if errors.Is(err, storage.ErrNotFound) {
		return nil
	}
	now := told
	for _, p := range open.Work.Posts {
		if !p.Author.GM && (now.Mark == "" || p.Position > now.Position) {
			now = storage.Told{Mark: open.Mark, Position: p.Position}
		}
	}
	if err != nil || now == told {
		return err
	}
	if now.Mark != told.Mark {
		if err := n.send(ctx, n.ready(e, title, open.ID)); err != nil {
			return err
		}
	}
	return n.record(ctx, "episode "+id, now)
}

// ready names no episode in which a GM plays. She may read the message, and a draft can tell of a post that she cannot see.
func (n Notifier) ready(e storage.Episode, title string, draft int64) event {
	if len(e.Settings.Playing) > 0 {
		return event{Event: "draft-ready", Text: msg.T("notify.ready-somewhere").In(n.Lang), URL: n.link("/")}
	}
	id := strconv.FormatInt(draft, 10)
	return event{
		Event: "draft-ready", Episode: strconv.FormatInt(e.ID, 10), Draft: id,
		Text: msg.T("notify.ready", "title", inert(title)).In(n.Lang), URL: n.link("/drafts/" + id),
	}
}

// record is not given up at shutdown, since the message has gone.
func (n Notifier) record(ctx context.Context, subject string, told storage.Told) error {
	return n.Store.Write(context.WithoutCancel(ctx), func(tx *storage.Tx) error { return tx.SaveTold(subject, told) })
}

func (n Notifier) link(path string) string {
	if n.Desk == "" {
		return ""
	}
	return n.Desk + path
}
