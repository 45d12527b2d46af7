package publicjson

import (
	"time"

	"arbiter/internal/desk/episode"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// TopicStatus is how one of an episode's topics stands. The first one's ID is empty.
type TopicStatus struct {
	ID      string    `json:"id"`
	URL     string    `json:"url"`
	Title   string    `json:"title"`
	Role    string    `json:"role"`
	Error   string    `json:"error"`
	Checked time.Time `json:"checked,omitzero"`
	Locked  bool      `json:"locked"`
	// Unplaced are the ids of a dice topic's posts that wait for the GM's word.
	Unplaced []string `json:"unplaced,omitempty"`
}

type EpisodeTopic struct {
	TopicStatus
	Episode      string `json:"episode"`
	Posts        int    `json:"posts"`
	Removed      bool   `json:"removed"`
	TakesReplies bool   `json:"takes_replies"`
	Commitment   string `json:"commitment,omitempty"`
}

func newTopicStatus(t storage.EpisodeTopic, health poll.TopicHealth, rolls []storage.Post, lang msg.Lang) TopicStatus {
	out := TopicStatus{
		ID: t.Key, URL: t.URL, Title: t.Title, Role: string(t.Role), Error: t.Error.In(lang), Checked: t.Checked, Locked: health.Locked,
	}
	for _, p := range rolls {
		if p.Placed == storage.Unsure {
			out.Unplaced = append(out.Unplaced, p.ID)
		}
	}
	return out
}

func NewEpisodeTopic(t episode.Topic, lang msg.Lang) EpisodeTopic {
	return EpisodeTopic{
		TopicStatus: newTopicStatus(t.EpisodeTopic, t.Health, t.Rolls, lang),
		Episode:     ID(t.Episode), Posts: t.Posts, Removed: !t.Removed.IsZero(), TakesReplies: t.TakesReplies,
	}
}

func laterTopics(health poll.TopicHealth, lang msg.Lang) (out []TopicStatus) {
	for _, t := range health.LaterTopics {
		out = append(out, newTopicStatus(t.EpisodeTopic, t.Health, t.Unsure, lang))
	}
	return out
}
