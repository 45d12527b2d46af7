package main

import (
	"arbiter/internal/desk"
	"arbiter/internal/desk/queue"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type statusCommand struct{}

func (c *statusCommand) Run(a *app) error {
	return a.atDesk(func(d *desk.Desk) error {
		episodes, err := d.Queue.Status(a.ctx)
		if err != nil {
			return err
		}
		sections, err := d.Watch.Sections(a.ctx)
		if err != nil {
			return err
		}
		if a.json {
			return a.printJSON(publicjson.NewStatus(episodes, sections, a.lang))
		}
		if len(episodes)+len(sections) == 0 {
			a.say(msg.T("status.nothing"))
		}
		for _, s := range sections {
			saySection(a, s.Section)
		}
		for _, e := range episodes {
			sayEpisodeStatus(a, e)
		}
		return nil
	})
}

func sayEpisodeStatus(a *app, e queue.EpisodeStatus) {
	a.say(msg.T("status.episode", "id", e.ID, "title", e.Name(), "campaign", e.CampaignName))
	if !e.Checked.IsZero() {
		a.say(msg.T("status.counts", "posts", e.Posts, "declarations", e.Declarations, "deleted", e.Deleted,
			"checked", timeText(e.Checked, e.BoardZone)))
	}
	if !e.Error.IsZero() {
		a.say(msg.T("status.error", "cause", e.Error))
	}
	sayLaterTopics(a, e.TopicHealth)
	for _, line := range turnLines(e.ID, e.Turn, a.lang) {
		a.say(msg.Raw("  " + line))
	}
	if advice := e.Advice(); !advice.IsZero() {
		a.say(msg.Raw("  {advice}").Fill("advice", advice))
	}
}
