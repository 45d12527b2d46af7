package main

import (
	"cmp"
	"slices"

	"arbiter/internal/desk"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/storage"
)

type sectionCommand struct {
	List     sectionListCommand     `cmd:"" default:"1" help:"section.help-list"`
	Follow   sectionFollowCommand   `cmd:"" help:"section.help-follow"`
	Unfollow sectionUnfollowCommand `cmd:"" help:"section.help-unfollow"`
	Remove   sectionRemoveCommand   `cmd:"" help:"section.help-remove"`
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
	sections, err := d.Watch.Sections(a.ctx)
	if err != nil {
		return err
	}
	sections = slices.DeleteFunc(sections, func(s watch.Listing) bool { return only != 0 && s.ID != only })
	if a.json || len(sections) == 0 {
		out := []publicjson.Section{}
		for _, s := range sections {
			out = append(out, publicjson.NewSection(s.Section, s.Topics, a.lang))
		}
		return a.report(out, msg.T("section.none"))
	}
	for _, s := range sections {
		saySectionTopics(a, s.Section, s.Topics)
	}
	return nil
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
		if err := d.Watch.FollowTopics(a.ctx, c.Section, c.Topics, follow); err != nil {
			return err
		}
		if c.New {
			if err := d.Watch.FollowNew(a.ctx, c.Section, follow); err != nil {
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
		if err := d.Watch.RemoveSection(a.ctx, c.Section); err != nil {
			return err
		}
		a.say(msg.T("section.removed", "id", c.Section))
		if a.json {
			return listSections(a, d, 0)
		}
		return nil
	})
}
