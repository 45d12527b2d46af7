package main

import (
	"cmp"
	"errors"
	"strings"

	"arbiter/ingest/forum"
	"arbiter/internal/desk"
	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/render"
	"arbiter/storage"
)

type watchCommand struct {
	URL      string   `arg:"" name:"url" help:"watch.help-url"`
	Campaign string   `required:"" placeholder:"NAME" help:"watch.help-campaign"`
	Rules    string   `placeholder:"R" help:"watch.help-rules"`
	Cast     string   `placeholder:"FILE" help:"watch.help-cast"`
	GM       []string `name:"gm" sep:"none" placeholder:"ACCOUNT" help:"watch.help-gm"`
	Since    string   `enum:"gm,start,now" default:"gm" placeholder:"gm|start|now" help:"watch.help-since"`
	Language string   `enum:",ru,en" default:"" placeholder:"ru|en" help:"watch.help-language"`
	Pick     bool     `help:"watch.help-pick"`
}

func (c *watchCommand) Run(a *app) error {
	request, err := c.request(a)
	if err != nil {
		return err
	}
	return a.atDesk(func(d *desk.Desk) error {
		w, err := d.Watch.Add(a.ctx, request)
		if err != nil {
			return err
		}
		if err := a.doubtCast(d, w.Campaign, request.Cast); err != nil {
			return err
		}
		out := publicjson.Watched{
			Campaign: w.Campaign.Name, URL: cmp.Or(w.Episode.URL, w.Section.URL), Title: cmp.Or(w.Episode.Title, w.Section.Title),
		}
		if w.Section.ID != 0 {
			out.Section = publicjson.ID(w.Section.ID)
		} else {
			commitment := draft.Commitment(w.Episode)
			out.Episode, out.Hash, out.PrivateHash = publicjson.ID(w.Episode.ID), commitment.Hash, commitment.PrivateHash
			out.Commitment = render.Commitment(commitment, w.Campaign.Settings.Language)
		}
		sayWatched(a, w, out)
		if errors.Is(w.Unread, forum.ErrUnreachable) {
			a.notice(boards.SchemeAdvice(c.URL))
		}
		if a.json {
			return a.printJSON(out)
		}
		return nil
	})
}

// request reads the files first, so that a mistake in one leaves no trace.
func (c *watchCommand) request(a *app) (r watch.Request, err error) {
	r = watch.Request{URL: c.URL, Campaign: c.Campaign, GMs: c.GM, Language: msg.Lang(c.Language), Pick: c.Pick}
	r.Since = sinceOf(c.Since)
	if c.Rules != "" {
		if r.Rules, err = a.loadRules(c.Rules); err != nil {
			return r, err
		}
	}
	if c.Cast != "" {
		r.Cast, err = a.readCast(c.Cast)
	}
	return r, err
}

func sayWatched(a *app, w watch.Watched, out publicjson.Watched) {
	args := []any{
		"id", out.Episode + out.Section, "title", cmp.Or(out.Title, out.URL), "campaign", out.Campaign, "rules", w.Campaign.Rules.Name,
	}
	switch {
	case w.Already:
		a.say(msg.T("watch.already", args...))
	case w.Section.ID == 0:
		a.say(msg.T("watch.episode", args...))
	case w.Section.Settings.Pick:
		a.say(msg.T("watch.section-pick", args...))
	default:
		a.say(msg.T("watch.section", args...))
	}
	if w.Unread != nil {
		a.say(msg.T("watch.unread", "cause", w.Unread))
	}
	if len(w.KeptSheets) > 0 {
		a.say(msg.T("watch.kept-sheets", "names", strings.Join(w.KeptSheets, ", ")))
	}
	if w.NoGM {
		a.say(msg.T("watch.no-gm"))
	}
	if out.Commitment != "" {
		a.say(msg.T("watch.commitment", "line", out.Commitment))
	}
	a.say(msg.T("watch.next"))
}

// moveTopic gives an episode a new address. What the GM has yet to do is shown under --json too.
func (a *app) moveTopic(episode int64, topic, address string) error {
	return a.atDesk(func(d *desk.Desk) error {
		moved, err := d.Watch.MoveTopic(a.ctx, episode, topic, address)
		if err == nil {
			a.note(moved.Text())
		}
		return err
	})
}

func sinceOf(flag string) storage.Since {
	if flag == "gm" {
		return storage.SinceGM
	}
	return storage.Since(flag)
}
