package main

import (
	"cmp"
	"slices"

	"arbiter/internal/desk"
	"arbiter/internal/desk/episode"
	"arbiter/internal/desk/poll"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/storage"
)

type topicCommand struct {
	Add     topicAddCommand     `cmd:"" help:"topics.help-add"`
	List    topicListCommand    `cmd:"" help:"topics.help-list"`
	Role    topicRoleCommand    `cmd:"" help:"topics.help-role"`
	Remove  topicRemoveCommand  `cmd:"" help:"topics.help-remove"`
	Restore topicRestoreCommand `cmd:"" help:"topics.help-restore"`
	Place   topicPlaceCommand   `cmd:"" help:"topics.help-place"`
}

type topicAddCommand struct {
	episodeID
	URL      string `arg:"" name:"url" help:"topics.help-url"`
	Role     string `enum:"story,dice,talk" default:"story" placeholder:"story|dice|talk" help:"topics.help-roles"`
	Since    string `enum:",gm,start,now" default:"" placeholder:"gm|start|now" help:"topics.help-since"`
	TakeOver bool   `help:"topics.help-take-over"`
}

func (c *topicAddCommand) Run(a *app) error {
	request := watch.TopicRequest{Episode: c.Episode, URL: c.URL, Role: storage.Role(c.Role), TakeOver: c.TakeOver}
	if c.Since != "" {
		request.Since = new(sinceOf(c.Since))
	}
	return a.atDesk(func(d *desk.Desk) error {
		t, err := d.Watch.AddTopic(a.ctx, request)
		if err != nil {
			return err
		}
		return a.reportTopic(d, t, episode.Became(t))
	})
}

// reportTopic tells what became of a topic, with the line of hashes if replies now go there.
func (a *app) reportTopic(d *desk.Desk, changed storage.EpisodeTopic, said msg.Text) error {
	topics, err := d.Episodes.Topics(a.ctx, changed.Episode)
	i := slices.IndexFunc(topics, func(t episode.Topic) bool { return t.Key == changed.Key })
	if err != nil {
		return err
	}
	out := publicjson.NewEpisodeTopic(topics[i], a.lang)
	if out.TakesReplies {
		if out.Commitment, err = d.Episodes.DiceLine(a.ctx, changed.Episode); err != nil {
			return err
		}
		said = msg.Join([]msg.Text{said, msg.T("watch.commitment", "line", out.Commitment)}, "\n")
	}
	return a.report(out, said)
}

type topicListCommand struct{ episodeID }

func (c *topicListCommand) Run(a *app) error {
	return a.atDesk(func(d *desk.Desk) error {
		topics, err := d.Episodes.Topics(a.ctx, c.Episode)
		if err != nil {
			return err
		}
		out, lines := []publicjson.EpisodeTopic{}, []msg.Text{}
		for _, t := range topics {
			out = append(out, publicjson.NewEpisodeTopic(t, a.lang))
			unsure := slices.DeleteFunc(slices.Clone(t.Rolls), func(p storage.Post) bool { return p.Placed != storage.Unsure })
			lines = append(lines, topicLines(poll.LaterTopic{EpisodeTopic: t.EpisodeTopic, Health: t.Health, Unsure: unsure})...)
		}
		return a.report(out, msg.Join(lines, "\n"))
	})
}

func topicLines(t poll.LaterTopic) []msg.Text {
	role := episode.RoleName(t.Role)
	if !t.Removed.IsZero() {
		role = msg.T("topics.removed-badge")
	}
	lines := []msg.Text{msg.T("topics.line", "key", cmp.Or(t.Key, "—"), "topic", t.Name(), "role", role, "url", t.URL)}
	if !t.Error.IsZero() {
		lines = append(lines, msg.T("status.error", "cause", t.Error))
	}
	for _, p := range t.Unsure {
		lines = append(lines, msg.T("topics.unsure-line", "post", p.ID, "author", p.Author, "id", t.Episode))
	}
	return lines
}

func sayLaterTopics(a *app, health poll.TopicHealth) {
	for _, t := range health.LaterTopics {
		a.say(msg.Join(topicLines(t), "\n"))
	}
}

type topicID struct {
	episodeID
	Topic string `arg:"" help:"topics.help-topic"`
}

func (c topicID) change(a *app, change episode.TopicChange) error {
	return a.atDesk(func(d *desk.Desk) error {
		topics, err := d.Episodes.Topics(a.ctx, c.Episode)
		if err != nil {
			return err
		}
		key := c.Topic
		if i := slices.IndexFunc(topics, func(t episode.Topic) bool { return t.URL == c.Topic }); i >= 0 {
			key = topics[i].Key
		}
		t, err := d.Episodes.ChangeTopic(a.ctx, c.Episode, key, change)
		if err != nil {
			return err
		}
		return a.reportTopic(d, t, episode.Became(t))
	})
}

type topicRoleCommand struct {
	topicID
	Role string `arg:"" enum:"story,dice,talk" help:"topics.help-roles"`
}

func (c *topicRoleCommand) Run(a *app) error {
	return c.change(a, episode.TopicChange{Role: storage.Role(c.Role)})
}

type topicRemoveCommand struct{ topicID }

func (c *topicRemoveCommand) Run(a *app) error { return c.change(a, episode.TopicChange{Remove: true}) }

type topicRestoreCommand struct{ topicID }

func (c *topicRestoreCommand) Run(a *app) error {
	return c.change(a, episode.TopicChange{Restore: true})
}

type topicPlaceCommand struct {
	episodeID
	Post string `arg:"" help:"topics.help-post"`
	In   string `enum:"here,none,ask" default:"here" placeholder:"here|none|ask" help:"topics.help-in"`
}

func (c *topicPlaceCommand) Run(a *app) error {
	where := map[string]storage.Placement{"here": storage.Placement(c.Episode), "none": storage.Nowhere, "ask": storage.Unsure}[c.In]
	return a.atDesk(func(d *desk.Desk) error {
		if err := d.Episodes.Place(a.ctx, c.Episode, c.Post, where, func(int64) error { return nil }); err != nil {
			return err
		}
		return c.done(a)
	})
}
