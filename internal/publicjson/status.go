package publicjson

import (
	"time"

	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/queue"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type Status struct {
	Episodes []EpisodeStatus `json:"episodes"`
	Sections []Section       `json:"sections"`
}

type EpisodeStatus struct {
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

	LoadingHistory bool          `json:"loading_history,omitempty"`
	LaterTopics    []TopicStatus `json:"later_topics,omitempty"`
}

func NewStatus(episodes []queue.EpisodeStatus, sections []watch.Listing, lang msg.Lang) Status {
	out := Status{Episodes: []EpisodeStatus{}, Sections: []Section{}}
	for _, e := range episodes {
		out.Episodes = append(out.Episodes, EpisodeStatus{
			ID: ID(e.ID), Title: e.Title, Posts: e.Posts, Deleted: e.Deleted, Declarations: e.Declarations,
			Error: e.Error.In(lang), Campaign: e.CampaignName, URL: e.URL, Checked: e.Checked,
			Closed: !e.Closed.IsZero(), Paused: e.Paused, Locked: e.Locked, Moved: e.Moved,
			Awaited: List(e.Turn.Awaited), Stalled: e.Turn.Stalled, LoadingHistory: e.LoadingHistory,
			LaterTopics: laterTopics(e.TopicHealth, lang),
		})
	}
	for _, s := range sections {
		out.Sections = append(out.Sections, newSection(s.Section, lang))
	}
	return out
}

type Section struct {
	ID        string         `json:"id"`
	Title     string         `json:"title"`
	URL       string         `json:"url"`
	FollowNew bool           `json:"follow_new"`
	Error     string         `json:"error"`
	Topics    []SectionTopic `json:"topics,omitempty"`
}

type SectionTopic struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	URL      string `json:"url"`
	Followed bool   `json:"followed"`
	Episode  string `json:"episode,omitempty"`
	Locked   bool   `json:"locked"`
	Gone     bool   `json:"gone"`
}

func newSection(s storage.Section, lang msg.Lang) Section {
	return Section{ID: ID(s.ID), Title: s.Title, URL: s.URL, FollowNew: !s.Settings.SkipNew, Error: s.Error.In(lang)}
}

func NewSection(s storage.Section, topics []storage.SectionTopic, lang msg.Lang) Section {
	out := newSection(s, lang)
	for _, t := range topics {
		row := SectionTopic{ID: t.ID, Title: t.Title, URL: t.URL, Followed: t.Followed, Locked: t.Locked, Gone: t.Gone}
		if t.Episode != 0 {
			row.Episode = ID(t.Episode)
		}
		out.Topics = append(out.Topics, row)
	}
	return out
}

type Sync struct {
	Episodes []Synced `json:"episodes"`
	Sections []Synced `json:"sections"`
}

type Synced struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	New     int    `json:"new"`
	Edited  int    `json:"edited"`
	Deleted int    `json:"deleted"`
	Posted  int    `json:"posted"`
	Error   string `json:"error"`
}

func NewSync(synced []pass.Result, lang msg.Lang) Sync {
	out := Sync{Episodes: []Synced{}, Sections: []Synced{}}
	for _, s := range synced {
		row := Synced{ID: ID(s.Episode), Title: s.Title, New: s.Added, Edited: s.Edited, Deleted: s.Deleted, Posted: s.Published.Posted}
		if s.Err != nil {
			row.Error = msg.Explain(s.Err).In(lang)
		}
		if s.Section == 0 {
			out.Episodes = append(out.Episodes, row)
			continue
		}
		row.ID, row.New = ID(s.Section), s.NewEpisodes
		out.Sections = append(out.Sections, row)
	}
	return out
}
