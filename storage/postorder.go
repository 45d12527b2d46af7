package storage

import (
	"cmp"
	"database/sql"
	"errors"
	"math"
)

// While an episode has one topic, a post's position is its place. From the second topic on, positions come from
// the clock, so that topics merge in order of time and no stored position ever changes.
const (
	// clockStart lies above every place, and secondWidth is the room for the posts of one second.
	clockStart  = 1 << 48
	secondWidth = 1 << 20
	postGap     = 1 << 8
)

// position gives a post of an episode with several topics its Position and its Role.
func (tx *Tx) position(p *Post) error {
	err := tx.row(`SELECT position, role, placed FROM posts WHERE episode = ? AND forum_id = ?`, p.Episode, p.ID).
		Scan(&p.Position, &p.Role, &p.Placed)
	if !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	// Its own topic's order comes before what the clock says.
	var after, before int64
	err = tx.row(`SELECT
		coalesce((SELECT position FROM posts WHERE episode = ?1 AND topic = ?2 AND place < ?3 ORDER BY place DESC LIMIT 1), 0),
		coalesce((SELECT position FROM posts WHERE episode = ?1 AND topic = ?2 AND place > ?3 ORDER BY place LIMIT 1), ?4),
		(SELECT `+postRole+` FROM (SELECT ?1 AS episode, ?2 AS topic, 0 AS placed) posts)`,
		p.Episode, p.Topic, p.Place, int64(math.MaxInt64)).Scan(&after, &before, &p.Role)
	if err != nil || before < clockStart {
		p.Position = p.Place
		return err
	}
	written := p.Time
	if written.Unix() <= 0 || written.After(tx.Now) {
		written = tx.Now
	}
	second := max(clockStart+written.Unix()*secondWidth, after-after%secondWidth)
	last, err := one(tx, itself[int64], nil, `SELECT coalesce(max(position), ?2) FROM posts
		WHERE episode = ?1 AND position >= ?2 AND position < ?3`, p.Episode, second, second+secondWidth)
	if p.Position = last + postGap; p.Position >= before {
		after = max(after, before-secondWidth)
		p.Position = after + max(1, (before-after)/16)
	}
	for {
		taken, unknown := one(tx, itself[bool], nil, `SELECT 1 FROM posts WHERE episode = ? AND position = ?`, p.Episode, p.Position)
		if !taken || unknown != nil {
			return cmp.Or(err, unknown)
		}
		p.Position++
	}
}

// order fills in what SavePosts stores of where the posts stand. It returns the episodes that have several topics.
func (tx *Tx) order(posts []*Post) (merged map[int64]bool, err error) {
	merged = map[int64]bool{}
	for _, p := range posts {
		p.Place, p.Role = cmp.Or(p.Place, p.Position), cmp.Or(p.Role, Story)
		if _, known := merged[p.Episode]; !known && err == nil {
			merged[p.Episode], err = one(tx, itself[bool], nil, `SELECT 1 FROM topics WHERE episode = ?`, p.Episode)
		}
	}
	return merged, err
}
