package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/episode"
	"arbiter/internal/desk/poll"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// topicRoutes adds the pages of an episode's further topics.
func (rt *router) topicRoutes() {
	rt.private("GET /episodes/{id}/topics", showTopics)
	rt.private("POST /episodes/{id}/topics", addTopic)
	rt.private("POST /episodes/{id}/topics/change", changeTopic)
	rt.private("POST /episodes/{id}/topics/place", placeRoll)
}

type topicsView struct {
	episodeHead
	Cards []topicCard
	// Commitment is the line of hashes, once replies go to a later topic.
	Commitment string
	// TakeOver is set if the topic that was refused can be taken from the episode that it began.
	TakeOver bool
}

type topicCard struct {
	episode.Topic
	Rolls []rollView
}

// rollView is a post of a dice topic, with the episodes that this GM can give it to.
type rollView struct {
	storage.Post
	URL     string
	Choices []storage.Episode
	// Where says what became of it, unless that is the question.
	Where msg.Text
	Back  string
	// Partial is set if the topic also serves an episode that this GM may not see, whose roll it may be.
	Partial bool
	// Answered is set if its reply is approved, so that it cannot be moved.
	Answered bool
}

// Withheld reports whether the post has hidden text that may be the secret of an episode that this GM does not see.
func (r rollView) Withheld() bool { return r.IsShut() && !slices.ContainsFunc(r.Choices, r.IsIn) }

// Shown is as much of the post as this GM may read.
func (r rollView) Shown() post.Node {
	if r.Withheld() {
		return r.Body.Without(post.Hidden)
	}
	return r.Body
}

// IsIn reports whether the post is ruled in an episode.
func (r rollView) IsIn(e storage.Episode) bool { return r.Placed == storage.Placement(e.ID) }

// IsNowhere reports whether the GM has said that no episode rules the post.
func (r rollView) IsNowhere() bool { return r.Placed == storage.Nowhere }

// IsNotHere reports whether a GM has said that the post is for none of their episodes.
func (r rollView) IsNotHere() bool { return r.Placed == storage.NotHere }

// IsShut reports whether the post has hidden text, which only a GM who sees every episode may give to one.
func (r rollView) IsShut() bool { return r.Partial && r.Body.Holds(post.Hidden) }

// RoleName is what the GM calls the topic's role.
func (c topicCard) RoleName() msg.Text { return episode.RoleName(c.Role) }

// Trouble is the topic as the note on a failure wants it.
func (c topicCard) Trouble() poll.LaterTopic {
	return poll.LaterTopic{EpisodeTopic: c.EpisodeTopic, Health: c.Health}
}

func newRollView(t storage.EpisodeTopic, p storage.Post, choices []storage.Episode, partial bool, back string) rollView {
	choices = slices.SortedFunc(slices.Values(choices), func(a, b storage.Episode) int { return cmp.Compare(a.ID, b.ID) })
	roll := rollView{Post: p, URL: forum.PostURL(t.Engine, t.URL, t.ForumID(p.ID)), Choices: choices, Partial: partial, Back: back}
	switch i := slices.IndexFunc(choices, roll.IsIn); {
	case i >= 0:
		roll.Where = msg.T("topics.placed-in", "title", choices[i].Name())
	case p.Placed > 0:
		roll.Where = msg.T("topics.placed-elsewhere")
	case roll.IsNowhere():
		roll.Where = msg.T("topics.placed-nowhere")
	case roll.IsNotHere():
		roll.Where = msg.T("topics.placed-not-here")
	}
	return roll
}

var topicsPage = newPage[topicsView]("episode-topics", inCampaigns, campaignParts)

func showTopics(v *visit) error {
	head, err := episodeOf(v, "topics")
	if err != nil {
		return err
	}
	view := topicsView{episodeHead: head, TakeOver: msg.Is(v.refusal, "topics.take-over")}
	topics, err := v.desk.Episodes.Topics(v.ctx, head.ID)
	if err == nil && head.Open() && head.Latest().Key != "" {
		view.Commitment, err = v.desk.Episodes.DiceLine(v.ctx, head.ID)
	}
	if err != nil {
		return err
	}
	for _, t := range topics {
		card := topicCard{Topic: t}
		seen := slices.DeleteFunc(t.Served, func(e storage.Episode) bool { return !v.seesEpisode(e.ID) })
		for _, p := range t.Rolls {
			if p.Placed <= 0 || v.seesEpisode(int64(p.Placed)) {
				roll := newRollView(t.EpisodeTopic, p, seen, len(seen) < len(t.Served), topicsPath(head.ID))
				roll.Answered = t.Answered[p.ID]
				card.Rolls = append(card.Rolls, roll)
			}
		}
		view.Cards = append(view.Cards, card)
	}
	return topicsPage.show(v, view)
}

func topicsPath(episode int64) string { return fmt.Sprintf("/episodes/%d/topics", episode) }

func addTopic(v *visit) error {
	request := watch.TopicRequest{
		Episode: v.id(), URL: v.field("address"), Role: storage.Role(v.field("role")), TakeOver: v.checked("take-over"), May: v.may.Episode,
	}
	if request.Role == storage.Dice && v.checked("from-start") {
		request.Since = new(storage.SinceStart)
	}
	t, err := v.desk.Watch.AddTopic(v.ctx, request)
	if err != nil {
		return v.refuse(err, showTopics)
	}
	v.desk.Daemon.Poke()
	return v.done(topicsPath(v.id()), episode.Became(t))
}

func changeTopic(v *visit) error {
	change := episode.TopicChange{Role: storage.Role(v.field("new-role")), Remove: v.checked("remove"), Restore: v.checked("restore")}
	t, err := v.desk.Episodes.ChangeTopic(v.ctx, v.id(), v.field("topic"), change)
	if err != nil {
		return v.refuse(err, showTopics)
	}
	v.desk.Daemon.Poke()
	return v.done(topicsPath(v.id()), episode.Became(t))
}

var placements = map[string]storage.Placement{"none": storage.Nowhere, "not-mine": storage.NotHere, "ask": storage.Unsure}

func placeRoll(v *visit) error {
	id, _ := strconv.ParseInt(v.field("in"), 10, 64) // what is no number is no episode, and is refused
	where := cmp.Or(placements[v.field("in")], storage.Placement(id))
	if err := v.desk.Episodes.Place(v.ctx, v.id(), v.field("post"), where, v.may.Episode); err != nil {
		return v.refuse(err, showTopics)
	}
	done, err := v.desk.Episodes.WherePlaced(v.ctx, v.id(), v.field("post"))
	if err != nil {
		return err
	}
	back := cmp.Or(v.field("back"), topicsPath(v.id()))
	if back != topicsPath(v.id()) {
		done = msg.T("placing.change", "done", done)
	}
	return v.done(back, done)
}

// topicNotes is what the queue says of later topics. A topic that serves several episodes is told of once.
type topicNotes struct {
	Failing []poll.LaterTopic
	Rolls   []rollView
}

// TopicNotes gathers the failures and the questions of the episodes that the GM sees.
func (view queueView) TopicNotes() (notes topicNotes) {
	var topics []poll.LaterTopic
	for _, row := range slices.Concat(view.Drafts, view.Unposted, view.Idle) {
		topics = append(topics, row.LaterTopics...)
	}
	for _, t := range topics {
		isTold := slices.ContainsFunc(notes.Failing, func(told poll.LaterTopic) bool { return told.URL == t.URL })
		if !t.Error.IsZero() && !isTold {
			notes.Failing = append(notes.Failing, t)
		}
		for _, p := range t.Unsure {
			roll := newRollView(t.EpisodeTopic, p, view.served[t.URL], view.unseenTopics[t.URL], "/")
			if !slices.ContainsFunc(notes.Rolls, func(asked rollView) bool { return asked.URL == roll.URL && asked.ID == roll.ID }) {
				notes.Rolls = append(notes.Rolls, roll)
			}
		}
	}
	return notes
}
