package archive

import (
	"time"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/storage"
)

// The JSON archive is a public format, which docs/archives.md describes. Its
// records are the types below. The rulings, effects, settings and post trees
// inside them are the game's own vocabulary; testdata/fields.txt pins their
// names, and to rename or drop one is a new formatVersion.
const (
	formatName    = "arbiter-archive"
	formatVersion = 1
)

type campaignJSON struct {
	Name     string                   `json:"name"`
	Created  time.Time                `json:"created"`
	Rules    rulesJSON                `json:"rules"`
	Settings storage.CampaignSettings `json:"settings"`
	Sheets   game.Cast                `json:"sheets"`
	// RemovedSheets are in the GM's edition alone.
	RemovedSheets game.Cast `json:"removed_sheets,omitzero"`
}

// rulesJSON has no path: an archive must not name files for another machine to read.
type rulesJSON struct {
	Name    string            `json:"name"`
	Text    string            `json:"text,omitempty"`
	Options map[string]string `json:"options,omitempty"`
}

type episodeJSON struct {
	ID       int64                   `json:"id,string"`
	Title    string                  `json:"title"`
	URL      string                  `json:"url"`
	Board    string                  `json:"board"`
	Engine   string                  `json:"engine"`
	Created  time.Time               `json:"created"`
	Closed   time.Time               `json:"closed,omitzero"`
	Settings storage.EpisodeSettings `json:"settings"`
	Play     playJSON                `json:"play"`
	Keys     keysJSON                `json:"keys"`
	// Map is the episode's own, if it has one.
	Map *game.Map `json:"map,omitempty"`
	// State is the cast as approval has left it. PublicState is in the GM's edition alone.
	State       game.State    `json:"state"`
	PublicState *game.State   `json:"public_state,omitempty"`
	Accounts    []accountJSON `json:"accounts,omitempty"`
	Reading     readingJSON   `json:"reading"`
	// Topics are those after the first, in the order added.
	Topics []topicJSON `json:"topics,omitempty"`
	// Posting is what publishing has learnt of the board.
	Posting storage.Outlet `json:"posting,omitzero"`
}

// playJSON is storage.Play less the keys, the map and the state, which have places of their own.
type playJSON struct {
	Begun      bool      `json:"begun"`
	From       int64     `json:"from"`
	Rounds     int       `json:"rounds"`
	RoundBegan time.Time `json:"round_began,omitzero"`
	// The rest is in the GM's edition alone.
	Declared   int                          `json:"declared,omitempty"`
	Withdrawn  map[string][]string          `json:"withdrawn,omitempty"`
	Left       map[string]storage.LeftEntry `json:"left,omitempty"`
	EarlierMap *storage.EarlierMap          `json:"earlier_map,omitempty"`
	Reopened   int                          `json:"reopened,omitempty"`
	// SheetsBefore and Carried are what it takes to undo a closing's changes to the sheets.
	SheetsBefore []game.Actor              `json:"sheets_before,omitempty"`
	Carried      map[string][]game.Subject `json:"carried,omitzero"`
}

type keysJSON struct {
	Spent []keyJSON `json:"spent,omitempty"`
	// Private is revealed by closing. Orphans are private rolls from before an import, on a key now lost.
	Private dice.Key    `json:"private,omitempty"`
	Orphans []dice.Roll `json:"orphans,omitempty"`
	// Revealed are the private keys of earlier closings.
	Revealed []dice.Key `json:"revealed,omitempty"`
}

type keyJSON struct {
	Round int      `json:"round"`
	Key   dice.Key `json:"key"`
}

type accountJSON struct {
	Name     string `json:"name"`
	AuthorID string `json:"author_id"`
}

type postJSON struct {
	ID           string    `json:"id"`
	Position     int64     `json:"position"`
	Author       string    `json:"author"`
	AuthorID     string    `json:"author_id"`
	Time         time.Time `json:"time,omitzero"`
	Edited       bool      `json:"edited,omitempty"`
	TooLong      bool      `json:"too_long,omitempty"`
	Deleted      time.Time `json:"deleted,omitzero"`
	Page         string    `json:"page,omitempty"`
	Declarations int       `json:"declarations,omitempty"`
	// Topic is a later topic's key, and Place the post's order in its topic where that is not its Position.
	Topic string `json:"topic,omitempty"`
	Place int64  `json:"place,omitempty"`
	// Placed is where a post of a dice topic is ruled: the id of one of the archive's episodes, or one of the placements.
	Placed string `json:"placed,omitempty"`
	// Aside marks a post that is kept, but is no part of the episode.
	Aside bool `json:"aside,omitempty"`
	// Pending is set until a draft has looked at it, and Taken once one has given it slots.
	Pending bool       `json:"pending,omitempty"`
	Taken   bool       `json:"taken,omitempty"`
	Slots   []slotJSON `json:"slots,omitempty"`
	// Versions end with the latest.
	Versions []versionJSON `json:"versions"`
}

type slotJSON struct {
	Source   string   `json:"source"`
	Tag      game.Tag `json:"tag"`
	Gone     bool     `json:"gone,omitempty"`
	Answered bool     `json:"answered,omitempty"`
}

type versionJSON struct {
	Seen time.Time `json:"seen"`
	Body post.Node `json:"body"`
}

type draftJSON struct {
	// Number counts the episode's drafts in this archive, from 1.
	Number       int             `json:"number"`
	Status       storage.Status  `json:"status"`
	Version      int             `json:"version,omitempty"`
	StoryVersion int             `json:"story_version,omitempty"`
	Mark         string          `json:"mark"`
	Opened       time.Time       `json:"opened,omitzero"`
	Decided      time.Time       `json:"decided,omitzero"`
	DecidedBy    string          `json:"decided_by,omitempty"`
	ByHand       bool            `json:"by_hand,omitempty"`
	Undone       bool            `json:"undone,omitempty"`
	Posts        []partJSON      `json:"posts,omitempty"`
	Work         storage.Work    `json:"work,omitzero"`
	Story        game.Narration  `json:"story,omitzero"`
	Reply        game.Reply      `json:"reply"`
	Markdown     string          `json:"markdown,omitempty"`
	BBCode       string          `json:"bbcode,omitempty"`
	Sending      storage.Sending `json:"sending,omitzero"`
}

// partJSON says which post holds a part of a reply.
type partJSON struct {
	Part int    `json:"part"`
	Post string `json:"post"`
}

type entryJSON struct {
	Kind storage.LedgerKind `json:"kind"`
	// Draft is a draft's number, or 0 for an adjustment.
	Draft   int           `json:"draft,omitempty"`
	Time    time.Time     `json:"time"`
	GM      string        `json:"gm,omitempty"`
	Effects []game.Effect `json:"effects,omitempty"`
}

// measureJSON is an entry of the moderation log. Its Revokes counts the entries in this archive, from 1.
type measureJSON struct {
	Measure  storage.Measure `json:"measure"`
	Time     time.Time       `json:"time"`
	GM       string          `json:"gm,omitempty"`
	Player   string          `json:"player,omitempty"`
	Account  string          `json:"account,omitempty"`
	Position int64           `json:"position"`
	storage.ModerationDetail
}

// wordsJSON is narration that was replaced.
type wordsJSON struct {
	Round int       `json:"round"`
	Field string    `json:"field"`
	Text  string    `json:"text"`
	Time  time.Time `json:"time"`
}
