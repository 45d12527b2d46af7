package storage

import "cmp"

// Placement says where a post of a dice topic is ruled: the id of an episode, or one of the values below.
// Each episode that the topic serves holds its own copy of the post, and the copies agree.
type Placement int64

// Placements that are no episode.
const (
	// Unplaced has not been looked at, or declares nothing.
	Unplaced Placement = 0
	// Unsure waits for the GM's word.
	Unsure Placement = -1
	// Nowhere is the GM's word that no episode rules it.
	Nowhere Placement = -2
	// Past was written before the topic served this episode. It says nothing of the other copies.
	Past Placement = -3
	// NotHere is the word of a GM who does not see every episode that it is not for this one. The others are still asked.
	NotHere Placement = -4
)

// Copies lists what every other episode holds of a topic, even if it removed the topic or is in the bin.
// Only Episode, Key and Role are set.
func (tx *Tx) Copies(t EpisodeTopic) ([]EpisodeTopic, error) {
	return all(tx, func(t *EpisodeTopic) []any { return []any{&t.Episode, &t.Key, &t.Role} },
		`SELECT episode, key, role FROM addresses WHERE url = ? AND episode != ?`, t.URL, t.Episode)
}

// PlacePost stores where one copy of a post is ruled.
func (tx *Tx) PlacePost(p Post, where Placement) error {
	return cmp.Or(tx.exec(`UPDATE posts SET placed = ? WHERE id = ?`, where, p.Row), tx.exec(followRoles+`id = ?`, p.Row),
		tx.exec(`INSERT INTO revise VALUES ('e' || ?)`, p.Episode))
}

// SetPastApart ends the past of a dice topic at a place. A post that the episode has already ruled on stays its own.
func (tx *Tx) SetPastApart(t EpisodeTopic, place int64) error {
	t.Start = TopicStart{}
	return cmp.Or(tx.exec(`UPDATE posts SET placed =
		iif(EXISTS (SELECT 1 FROM slots WHERE post = posts.id AND json_array_length(slots) > 0), episode, ?)
		WHERE episode = ? AND topic = ? AND place <= ? AND placed = 0`, Past, t.Episode, t.Key, place), tx.PutTopic(t))
}

const declaringPosts = `FROM posts INDEXED BY posts_to_place WHERE episode = ? AND topic = ? AND topic != '' AND declarations > 0 `

// Stranded lists the standing posts of a topic that are placed in the episode of another copy, and were never answered there.
func (tx *Tx) Stranded(t, other EpisodeTopic) ([]Post, error) {
	return all(tx, postColumns, selectPosts+`WHERE p.id IN (SELECT id `+declaringPosts+`AND placed = ?3 AND deleted = 0 AND NOT EXISTS
		(SELECT 1 FROM posts o JOIN slots s ON s.post = o.id
		WHERE o.episode = ?3 AND o.forum_id = replace(posts.forum_id, ?4, ?5) AND instr(s.slots, '"answered":true')))`,
		t.Episode, t.Key, other.Episode, t.suffix(), other.suffix())
}

// LatestPlaced lists, the latest first, up to limit standing posts of a topic that are placed in some episode, or refused by a GM.
func (tx *Tx) LatestPlaced(t EpisodeTopic, limit int) ([]Post, error) {
	return all(tx, postColumns, selectPosts+`WHERE p.id IN (SELECT id `+declaringPosts+`AND (placed > 0 OR placed IN (?, ?)) AND deleted = 0
		ORDER BY place DESC LIMIT ?) ORDER BY p.place DESC`, t.Episode, t.Key, Nowhere, NotHere, limit)
}

// PostsPlaced lists, the latest first, up to limit standing posts of a topic that declare something and have this placement.
func (tx *Tx) PostsPlaced(t EpisodeTopic, where Placement, limit int) ([]Post, error) {
	return all(tx, postColumns, selectPosts+`WHERE p.id IN (SELECT id `+declaringPosts+`AND placed = ? AND deleted = 0
		ORDER BY place DESC LIMIT ?) ORDER BY p.place DESC`, t.Episode, t.Key, where, limit)
}
