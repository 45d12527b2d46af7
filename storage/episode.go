package storage

import (
	"cmp"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Episode is one story of a campaign. URL and Topic are those of its first topic. Its parts are saved apart, so that a poll
// and a GM never overwrite each other's.
type Episode struct {
	ID       int64
	Campaign int64
	URL      string
	Created  time.Time
	Settings EpisodeSettings
	// Seed is secret: every key of the episode comes from it.
	Seed   []byte
	Play   Play
	Closed time.Time
	Topic
	// More are its later topics in the order added, the removed ones too.
	More []EpisodeTopic
}

// Name is the topic's title, or its address until that is known.
func (e Episode) Name() string { return cmp.Or(strings.TrimSpace(e.Title), e.URL) }

// Since says where the ruling of a newly watched topic begins.
type Since string

// The places in a topic at which play can begin.
const (
	SinceGM    Since = ""
	SinceStart Since = "start"
	SinceNow   Since = "now"
)

// EpisodeSettings are what the GM has set for one episode.
type EpisodeSettings struct {
	Since Since `json:"since,omitempty"`
	// GMs are the episode's own, besides the campaign's.
	GMs []string `json:"gms,omitempty"`
	// Playing are accounts that are GMs elsewhere in the campaign, and players here.
	Playing []string `json:"playing,omitempty"`
	// Unsealed opens a closed episode at the desk to those who were Playing.
	Unsealed bool `json:"unsealed,omitempty"`
	// StoryDate is when it happens in the story, in the GM's words.
	StoryDate string `json:"story_date,omitempty"`
	// RoundHours is how long players have to post in a round; 0 is no deadline.
	RoundHours int `json:"round_hours,omitempty"`
	// Unlisted keeps the episode off the pages that are shared with players.
	Unlisted bool   `json:"unlisted,omitempty"`
	Pacing   Pacing `json:"pacing,omitzero"`
	// Battle marks an episode that came with a cast of units, and so is a battle before any order is given.
	Battle bool `json:"battle,omitempty"`
}

// Play is the progress of the game in an episode.
type Play struct {
	// Begun is set once From, the position of the first post to rule, is known.
	Begun bool  `json:"begun,omitempty"`
	From  int64 `json:"from,omitempty"`
	// Rounds counts the approvals that stand, and RoundBegan is the time of the latest.
	Rounds     int       `json:"rounds,omitempty"`
	RoundBegan time.Time `json:"round_began,omitzero"`
	// Spent counts the keys that are used up: the open draft rolls on the next.
	Spent int `json:"spent,omitempty"`
	// Declared counts the actions that GMs have declared in drafts.
	Declared int `json:"declared,omitempty"`
	// Withdrawn holds the sources of those taken back, by their post or actor, so that the next one there has their dice.
	Withdrawn map[string][]string `json:"withdrawn,omitempty"`
	// Left holds, by source, what open entries had when their posts ceased to be part of the episode, should they come back.
	Left map[string]LeftEntry `json:"left,omitempty"`
	// Map is the episode's own battlefield. With none, orders are carried out on the ground of the campaign's sheets.
	Map *game.Map `json:"map,omitempty"`
	// EarlierMap is what the map's latest saving replaced.
	EarlierMap *EarlierMap `json:"earlier_map,omitempty"`
	// Final is the state at closing, which later changes to the sheets leave alone.
	Final *FinalState `json:"final,omitempty"`
	// Reopened counts the times that it was closed and opened again. Each brings a new private key.
	Reopened int `json:"reopened,omitempty"`
	// Revealed are the private keys that those closings gave away.
	Revealed []dice.Key `json:"revealed,omitempty"`
	// Inherited is set for an episode that came from an archive, which holds no seed.
	Inherited Inherited `json:"inherited,omitzero"`
}

// LeftEntry is the GM's correction of an entry, and the number of the key that it was rolled on.
type LeftEntry struct {
	Round      int             `json:"round"`
	Correction game.Correction `json:"correction,omitzero"`
}

// EarlierMap is a battlefield as it stood after so many rounds.
type EarlierMap struct {
	game.Drawing
	Rounds int `json:"rounds"`
}

// Inherited stands in for the seed that an imported episode was played on.
type Inherited struct {
	// Keys are those of the first rounds. One that was unspent when archived is lost, and empty.
	Keys []dice.Key `json:"keys,omitempty"`
	// Private is known only if the episode was closed.
	Private dice.Key `json:"private,omitempty"`
	// Orphans are the private rolls whose key is lost. They stand as they fell.
	Orphans []dice.Roll `json:"orphans,omitempty"`
}

// FinalState is a closed episode's state: all of it, and what players may see.
type FinalState struct {
	Whole  game.State `json:"whole"`
	Public game.State `json:"public"`
	// Sheets are the campaign's actors as they were before the Carried changes, by actor id, reached them.
	Sheets  []game.Actor              `json:"sheets,omitempty"`
	Carried map[string][]game.Subject `json:"carried,omitzero"`
}

// Topic is what polling has learnt about an episode.
type Topic struct {
	Title string
	// Board is the forum's address; accounts belong to it.
	Board  string
	Engine string
	// Zone is the one that its pages give times in: a name, or an offset.
	Zone string
	// ReadWhole is set once the first read has reached the last page.
	ReadWhole bool
	Checked   time.Time
	// Error is why the latest poll failed, with its remedy.
	Error msg.Text
}

const selectEpisodes = `SELECT id, campaign, url, created, settings, seed, play, closed,
	title, board, engine, read_whole, checked, error, zone FROM episodes `

func episodeColumns(e *Episode) []any {
	return []any{&e.ID, &e.Campaign, &e.URL, asUnix{&e.Created}, asJSON{&e.Settings}, &e.Seed, asJSON{&e.Play}, asUnix{&e.Closed},
		&e.Title, &e.Board, &e.Engine, &e.ReadWhole, asUnix{&e.Checked}, asJSON{&e.Error}, &e.Zone}
}

// Episode returns an episode by its id.
func (tx *Tx) Episode(id int64) (Episode, error) {
	if err := tx.relyOn("e", id); err != nil {
		return Episode{}, err
	}
	e, err := one(tx, episodeColumns, notFound("storage.no-episode", "id", id), selectEpisodes+`WHERE id = ? AND removed = 0`, id)
	if errors.Is(err, ErrNotFound) {
		if binned, _ := one(tx, itself[bool], nil, `SELECT 1 FROM episodes WHERE id = ?`, id); binned {
			err = notFound("storage.episode-in-bin", "id", id)
		}
	}
	return tx.withTopics(e, err)
}

// EpisodeAt returns the episode whose first topic has this address.
func (tx *Tx) EpisodeAt(url string) (Episode, error) {
	return tx.withTopics(one(tx, episodeColumns, notFound("storage.no-episode", "id", url), selectEpisodes+`WHERE url = ?`, url))
}

// Episodes lists a campaign's episodes, or all for campaign 0, oldest first.
func (tx *Tx) Episodes(campaign int64) ([]Episode, error) {
	episodes, err := all(tx, episodeColumns, selectEpisodes+`WHERE ? IN (0, campaign) AND removed = 0 ORDER BY id`, campaign)
	if err != nil {
		return nil, err
	}
	return episodes, each(tx, topicColumns, func(t EpisodeTopic) error {
		if i, found := slices.BinarySearchFunc(episodes, t.Episode, func(e Episode, id int64) int { return cmp.Compare(e.ID, id) }); found {
			episodes[i].More = append(episodes[i].More, t)
		}
		return nil
	}, selectTopics+`ORDER BY id`)
}

// AddEpisode stores a new episode, and gives it an id if that is not free, and a seed if it has none.
func (tx *Tx) AddEpisode(e *Episode) error {
	if err := tx.inheritDice(e); err != nil {
		return err
	}
	if e.Seed == nil {
		e.Seed = []byte(rand.Text() + rand.Text())
	}
	if e.Created.IsZero() {
		e.Created = tx.Now
	}
	err := tx.row(`INSERT INTO episodes (id, campaign, url, created, settings, seed, play, closed)
		VALUES ((SELECT nullif(?1, 0) WHERE ?1 NOT IN (SELECT id FROM episodes)), ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		e.ID, e.Campaign, e.URL, asUnix{&e.Created}, asJSON{e.Settings}, e.Seed, asJSON{e.Play}, asUnix{&e.Closed}).Scan(&e.ID)
	if err != nil {
		return err
	}
	return tx.SaveTopic(e.ID, e.Topic)
}

// SaveTopic stores what a poll learnt.
func (tx *Tx) SaveTopic(episode int64, t Topic) error {
	return tx.exec(`UPDATE episodes SET title = ?, board = ?, engine = ?, read_whole = ?, checked = ?, error = ?, zone = ? WHERE id = ?`,
		t.Title, t.Board, t.Engine, t.ReadWhole, asUnix{&t.Checked}, asJSON{t.Error}, t.Zone, episode)
}

// SaveEpisodeSettings stores the GM's settings.
func (tx *Tx) SaveEpisodeSettings(episode int64, s EpisodeSettings) error {
	return tx.exec(`UPDATE episodes SET settings = ? WHERE id = ?`, asJSON{s}, episode)
}

// SavePlay stores the episode's Play and Closed.
func (tx *Tx) SavePlay(e Episode) error {
	tx.moveLedger()
	return tx.exec(`UPDATE episodes SET (play, closed) = (?1, ?2) WHERE id = ?3 AND (play, closed) != (?1, ?2)`,
		asJSON{e.Play}, asUnix{&e.Closed}, e.ID)
}

// SaveEpisodeError records why an episode could not be brought up to date.
func (tx *Tx) SaveEpisodeError(episode int64, failure msg.Text) error {
	return tx.exec(`UPDATE episodes SET error = ? WHERE id = ?`, asJSON{failure}, episode)
}

// SaveEpisodeURL gives an episode its topic's canonical address.
func (tx *Tx) SaveEpisodeURL(episode int64, url string) error {
	return tx.exec(`UPDATE episodes SET url = ? WHERE id = ?`, url, episode)
}

// DiscardEpisode removes an episode of which nothing was ever read. It fails for any other.
func (tx *Tx) DiscardEpisode(episode int64) error {
	if err := tx.exec(`DELETE FROM bookmarks WHERE episode = ?`, episode); err != nil {
		return err
	}
	return tx.exec(`DELETE FROM episodes WHERE id = ?`, episode)
}

// LatestEpisode returns a campaign's newest episode, or for campaign 0 the newest of all. With none it is the zero one.
func (tx *Tx) LatestEpisode(campaign int64) (Episode, error) {
	id, err := one(tx, itself[int64], nil, `SELECT coalesce(max(id), 0) FROM episodes WHERE ? IN (0, campaign) AND removed = 0`, campaign)
	if err != nil || id == 0 {
		return Episode{}, err
	}
	return tx.Episode(id)
}

// EpisodesWithPlayingGMs lists the episodes in which a GM plays, with those in the bin.
func (tx *Tx) EpisodesWithPlayingGMs() ([]Episode, error) {
	return all(tx, episodeColumns, selectEpisodes+`WHERE settings ->> '$.playing' IS NOT NULL ORDER BY id`)
}

// EpisodeCampaigns maps the id of every episode, in the bin too, to that of its campaign.
func (tx *Tx) EpisodeCampaigns() (map[int64]int64, error) {
	campaigns := map[int64]int64{}
	err := each(tx, func(ids *[2]int64) []any { return []any{&ids[0], &ids[1]} }, func(ids [2]int64) error {
		campaigns[ids[0]] = ids[1]
		return nil
	}, `SELECT id, campaign FROM episodes`)
	return campaigns, err
}
