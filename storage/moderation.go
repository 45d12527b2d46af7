package storage

import (
	"time"

	"arbiter/internal/game"
)

// Pace is how the players of an episode take turns.
type Pace string

// Paces.
const (
	Free   Pace = ""
	Rounds Pace = "rounds"
	Turns  Pace = "turns"
)

// Pacing is an episode's pace, with the settings that apply to that pace.
type Pacing struct {
	Pace Pace `json:"pace,omitempty"`
	// Order lists accounts. Without it, everyone who plays in the topic is awaited.
	Order    []string `json:"order,omitempty"`
	Tactical bool     `json:"tactical,omitempty"`
	// Turns are counted from the post at position From, and from the time Since.
	From  int64     `json:"from,omitempty"`
	Since time.Time `json:"since,omitzero"`
}

// Measure is something that a GM does about conduct.
type Measure string

// Measures. The first five decide a finding.
const (
	Dismissed  Measure = "dismissed"
	Upheld     Measure = "upheld"
	Rewrite    Measure = "rewrite"
	Allowed    Measure = "allowed"
	Reopened   Measure = "reopened"
	Permitted  Measure = "permitted"
	Consented  Measure = "consented"
	Revoked    Measure = "revoked"
	Removed    Measure = "removed"
	Reinstated Measure = "reinstated"
	Paced      Measure = "paced"
	Skipped    Measure = "skipped"
)

// Moderation is an entry of an episode's moderation log.
type Moderation struct {
	ID      int64
	Episode int64
	Time    time.Time
	GM      string
	Measure Measure
	// Player is the name shown. Account is what stays the player's through a change of name; a guest has none.
	Player  string
	Account string
	// Position is that of the topic's last post at the time.
	Position int64
	ModerationDetail
}

// ModerationDetail is the part of an entry that depends on its measure.
type ModerationDetail struct {
	// Finding is the one decided, known by FindingID and found in Post.
	Finding   *game.Finding `json:"finding,omitempty"`
	FindingID string        `json:"finding_id,omitempty"`
	Post      string        `json:"post,omitempty"`
	// About is whom or what a permission covers; empty is anything.
	About string `json:"about,omitempty"`
	// Revokes is the id of a permission.
	Revokes int64   `json:"revokes,omitempty"`
	Pacing  *Pacing `json:"pacing,omitempty"`
	Hours   int     `json:"hours,omitempty"`
	// Round is the number of rounds that had been approved when a turn was skipped.
	Round int `json:"round,omitempty"`
	// Reason is in the GM's words.
	Reason string `json:"reason,omitempty"`
}

// AddModeration appends to the log, and fills in the entry's id, time and position.
func (tx *Tx) AddModeration(m *Moderation) (err error) {
	m.Time = tx.Now
	if m.Position, err = tx.LastPosition(m.Episode); err != nil {
		return err
	}
	return tx.RestoreModeration(m)
}

// RestoreModeration appends an entry with the time and position that it has, and fills in its id.
func (tx *Tx) RestoreModeration(m *Moderation) (err error) {
	if m.ID, err = tx.nextID("moderation"); err != nil {
		return err
	}
	return tx.exec(`INSERT INTO moderation (id, episode, time, gm, measure, player, account, position, detail)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		m.ID, m.Episode, asUnix{&m.Time}, m.GM, m.Measure, m.Player, m.Account, m.Position, asJSON{m.ModerationDetail})
}

// ModerationLog lists an episode's entries, oldest first.
func (tx *Tx) ModerationLog(episode int64) ([]Moderation, error) {
	return all(tx, func(m *Moderation) []any {
		return []any{&m.ID, &m.Episode, asUnix{&m.Time}, &m.GM, &m.Measure, &m.Player, &m.Account, &m.Position, asJSON{&m.ModerationDetail}}
	}, `SELECT id, episode, time, gm, measure, player, account, position, detail FROM moderation WHERE episode = ? ORDER BY id`, episode)
}

// RemovedPlayers lists those removed from an episode and not reinstated, each as an author with all of their names.
func (tx *Tx) RemovedPlayers(e Episode) ([]game.Author, error) {
	return all(tx, func(a *game.Author) []any { return []any{&a.Name, asJSON{&a.Accounts}} },
		`SELECT player,
			json_insert((SELECT json_group_array(name) FROM accounts WHERE board = ?1 AND '#' || author_id = m.account), '$[#]', account)
		FROM moderation m WHERE measure = ?3 AND id IN (SELECT max(id) FROM moderation WHERE episode = ?2 AND measure IN (?3, ?4)
			GROUP BY account)
		ORDER BY id`, e.Board, e.ID, Removed, Reinstated)
}
