package main

import (
	"cmp"

	"arbiter/internal/desk"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type sectionCommand struct {
	List     sectionListCommand     `cmd:"" default:"1" help:"section.help-list"`
	Follow   sectionFollowCommand   `cmd:"" help:"section.help-follow"`
	Unfollow sectionUnfollowCommand `cmd:"" help:"section.help-unfollow"`
	Remove   sectionRemoveCommand   `cmd:"" help:"section.help-remove"`
}

type sectionJSON struct {
	ID        string             `json:"id"`
	Title     string             `json:"title"`
	URL       string             `json:"url"`
	FollowNew bool               `json:"follow_new"`
	Error     string             `json:"error"`
	Topics    []sectionTopicJSON `json:"topics,omitempty"`
}

type sectionTopicJSON struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	URL      string `json:"url"`
	Followed bool   `json:"followed"`
	Episode  string `json:"episode,omitempty"`
	Locked   bool   `json:"locked"`
	Gone     bool   `json:"gone"`
}

func sectionAsJSON(s storage.Section, lang msg.Lang) sectionJSON {
	return sectionJSON{ID: idText(s.ID), Title: s.Title, URL: s.URL, FollowNew: !s.Settings.SkipNew, Error: s.Error.In(lang)}
}

func saySection(a *app, s storage.Section) {
	a.say(msg.T("section.heading", "id", s.ID, "title", cmp.Or(s.Title, s.URL)))
	if !s.Error.IsZero() {
		a.say(msg.T("status.error", "cause", s.Error))
	}
}

type sectionListCommand struct{}

func (c *sectionListCommand) Run(a *app) error {
	return a.atDesk(func(d *desk.Desk) error { return listSections(a, d, 0) })
}

// listSections prints one section with its topics, or all for 0.
func listSections(a *app, d *desk.Desk, only int64) error {
	out := []sectionJSON{}
	err := d.Store.Read(a.ctx, func(tx *storage.Tx) error {
		sections, err := tx.Sections()
		for _, s := range sections {
			if only != 0 && s.ID != only {
				continue
			}
			topics, err := tx.SectionTopics(s.ID)
			if err != nil {
				return err
			}
			if out = append(out, sectionWithTopics(s, topics, a.lang)); !a.json {
				saySectionTopics(a, s, topics)
			}
		}
		return err
	})
	switch {
	case err == nil && a.json:
		return a.printJSON(out)
	case err == nil && len(out) == 0:
		a.say(msg.T("section.none"))
	}
	return err
}

func sectionWithTopics(s storage.Section, topics []storage.SectionTopic, lang msg.Lang) sectionJSON {
	out := sectionAsJSON(s, lang)
	for _, t := range topics {
		row := sectionTopicJSON{ID: t.ID, Title: t.Title, URL: t.URL, Followed: t.Followed, Locked: t.Locked, Gone: t.Gone}
		if t.Episode != 0 {
			row.Episode = idText(t.Episode)
		}
		out.Topics = append(out.Topics, row)
	}
	return out
}

func saySectionTopics(a *app, s storage.Section, topics []storage.SectionTopic) {
	saySection(a, s)
	for _, t := range topics {
		tick := "[ ]"
		if t.Followed {
			tick = "[x]"
		}
		parts := []msg.Text{msg.Raw("  " + tick + " " + t.ID + "  " + t.Title)}
		if t.Episode != 0 {
			parts = append(parts, msg.T("section.episode", "id", t.Episode))
		}
		if t.Gone {
			parts = append(parts, msg.T("section.gone"))
		} else if t.Locked {
			parts = append(parts, msg.T("section.locked"))
		}
		a.say(msg.Join(parts, " · "))
	}
	switch {
	case !s.Listed:
		a.say(msg.T("section.unread"))
	case s.Settings.SkipNew:
		a.say(msg.T("section.new-skipped"))
	default:
		a.say(msg.T("section.new-followed"))
	}
}

// sectionTicks is the part of the command line that follow and unfollow share.
type sectionTicks struct {
	Section int64    `arg:"" help:"section.help-id"`
	Topics  []string `arg:"" optional:"" help:"section.help-topics"`
	New     bool     `help:"section.help-new"`
}

func (c sectionTicks) set(a *app, follow bool) error {
	if len(c.Topics) == 0 && !c.New {
		return usageError{msg.Err("section.name-topics")}
	}
	return a.atDesk(func(d *desk.Desk) error {
		if err := d.FollowTopics(a.ctx, c.Section, c.Topics, follow); err != nil {
			return err
		}
		if c.New {
			if err := d.FollowNewTopics(a.ctx, c.Section, follow); err != nil {
				return err
			}
		}
		return listSections(a, d, c.Section)
	})
}

type sectionFollowCommand struct{ sectionTicks }

func (c *sectionFollowCommand) Run(a *app) error { return c.set(a, true) }

type sectionUnfollowCommand struct{ sectionTicks }

func (c *sectionUnfollowCommand) Run(a *app) error { return c.set(a, false) }

type sectionRemoveCommand struct {
	Section int64 `arg:"" help:"section.help-id"`
}

func (c *sectionRemoveCommand) Run(a *app) error {
	return a.atDesk(func(d *desk.Desk) error {
		if err := d.RemoveSection(a.ctx, c.Section); err != nil {
			return err
		}
		if a.say(msg.T("section.removed", "id", c.Section)); a.json {
			return listSections(a, d, 0)
		}
		return nil
	})
}
