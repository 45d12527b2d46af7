package main

import (
	"time"

	"arbiter/internal/desk"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type statusCommand struct{}

type statusJSON struct {
	Episodes []episodeStatusJSON `json:"episodes"`
	Sections []sectionJSON       `json:"sections"`
}

type episodeStatusJSON struct {
	ID           string    `json:"id"`
	Title        string    `json:"title"`
	Posts        int       `json:"posts"`
	Deleted      int       `json:"deleted"`
	Declarations int       `json:"declarations"`
	Error        string    `json:"error"`
	Campaign     string    `json:"campaign"`
	URL          string    `json:"url"`
	Checked      time.Time `json:"checked,omitzero"`
	Closed       bool      `json:"closed"`
	Paused       bool      `json:"paused"`
	Locked       bool      `json:"locked"`
	Moved        bool      `json:"moved"`
	Awaited      []string  `json:"awaited"`
	Stalled      bool      `json:"stalled"`
}

func (c *statusCommand) Run(a *app) error {
	return a.atDesk(func(d *desk.Desk) error {
		episodes, err := d.Status(a.ctx)
		if err != nil {
			return err
		}
		sections, err := storage.Get(a.ctx, d.Store, (*storage.Tx).Sections)
		if err != nil {
			return err
		}
		if a.json {
			return a.printJSON(statusAsJSON(episodes, sections, a.lang))
		}
		if len(episodes)+len(sections) == 0 {
			a.say(msg.T("status.nothing"))
		}
		for _, s := range sections {
			saySection(a, s)
		}
		for _, e := range episodes {
			sayEpisodeStatus(a, e)
		}
		return nil
	})
}

func sayEpisodeStatus(a *app, e desk.EpisodeStatus) {
	a.say(msg.T("status.episode", "id", e.ID, "title", e.Name(), "campaign", e.CampaignName))
	if !e.Checked.IsZero() {
		a.say(msg.T("status.counts", "posts", e.Posts, "declarations", e.Declarations, "deleted", e.Deleted,
			"checked", timeText(e.Checked)))
	}
	if !e.Error.IsZero() {
		a.say(msg.T("status.error", "cause", e.Error))
	}
	for _, line := range turnLines(e.ID, e.Turn, a.lang) {
		a.say(msg.Raw("  " + line))
	}
	if advice := e.Advice(); !advice.IsZero() {
		a.say(msg.Raw("  {advice}").Fill("advice", advice))
	}
}

func statusAsJSON(episodes []desk.EpisodeStatus, sections []storage.Section, lang msg.Lang) statusJSON {
	out := statusJSON{Episodes: []episodeStatusJSON{}, Sections: []sectionJSON{}}
	for _, e := range episodes {
		out.Episodes = append(out.Episodes, episodeStatusJSON{
			ID: idText(e.ID), Title: e.Title, Posts: e.Posts, Deleted: e.Deleted, Declarations: e.Declarations,
			Error: e.Error.In(lang), Campaign: e.CampaignName, URL: e.URL, Checked: e.Checked,
			Closed: !e.Closed.IsZero(), Paused: e.Paused, Locked: e.Locked, Moved: e.Moved,
			Awaited: orNone(e.Turn.Awaited), Stalled: e.Turn.Stalled,
		})
	}
	for _, s := range sections {
		out.Sections = append(out.Sections, sectionAsJSON(s, lang))
	}
	return out
}
