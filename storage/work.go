package storage

import (
	"arbiter/internal/dice"
	"arbiter/internal/game"
)

// Work is what a draft answers, with the GM's decisions about it.
type Work struct {
	// Posts are the round's, tagged or not, in order.
	Posts []RoundPost `json:"posts,omitempty"`
	// Entries are in the order posted, and Order lists sources as the GM has rearranged them.
	Entries    []Entry          `json:"entries,omitempty"`
	Order      []string         `json:"order,omitempty"`
	Notices    []Notice         `json:"notices,omitempty"`
	Amendments []game.Amendment `json:"amendments,omitempty"`
	Battle     game.BattleCalls `json:"battle,omitzero"`
	// KeepsTurn is the GM's word that this round is not a turn.
	KeepsTurn bool `json:"keeps_turn,omitempty"`
	// Kept are dice rolled on a key that is now spent; they stand as they fell.
	Kept []dice.Roll `json:"kept,omitempty"`
}

// RoundPost is a post of the round.
type RoundPost struct {
	ID       string      `json:"id"`
	Position int64       `json:"position"`
	Author   game.Author `json:"author"`
	AuthorID string      `json:"author_id,omitempty"`
	TooLong  bool        `json:"too_long,omitempty"`
	// Dice marks a post of a dice topic, which is no turn in the story.
	Dice bool `json:"dice,omitempty"`
	// Accepted is the post as the GM takes it to be, and Current as it is.
	Accepted PostState `json:"accepted"`
	Current  PostState `json:"current"`
}

// PostState is a version of a post, or its absence.
type PostState struct {
	Version int  `json:"version"`
	Deleted bool `json:"deleted,omitempty"`
}

// Changed reports an edit or a deletion that the GM has not accepted.
func (p RoundPost) Changed() bool { return p.Accepted != p.Current }

// Entry is a declaration in a draft.
type Entry struct {
	game.Declaration
	// Position is that of the post which it follows.
	Position int64 `json:"position"`
	// ByGM marks one declared in the draft and not in a post.
	ByGM bool `json:"by_gm,omitempty"`
	// Held waits for the next round. HeldActor is who waits, for the reply.
	Held      bool   `json:"held,omitempty"`
	HeldActor string `json:"held_actor,omitempty"`
	// Rewriting is set while the GM awaits a rewrite of its post.
	Rewriting bool `json:"rewriting,omitempty"`
	// Explained is set if the GM's words after a cancelled action are meant for it as such.
	Explained bool `json:"explained,omitempty"`
	// Reworded holds, by a ruling's source, a digest of that ruling as it was when the GM wrote their own sentence for it.
	Reworded map[string]string `json:"reworded,omitempty"`
	// Gone is not ruled: its tag or its post was removed.
	Gone bool `json:"gone,omitempty"`
}

// NoticeKind is something that a draft asks or tells the GM.
type NoticeKind string

// Kinds of notice.
const (
	// ByHand asks whether the GM's Post answered what stands before it.
	ByHand NoticeKind = "by-hand"
	// Repost offers entry Other as a replacement for entry Source.
	Repost NoticeKind = "repost"
	// Reposted tells that a tag of Post has taken the slot of a removed one.
	Reposted NoticeKind = "reposted"
	// AnsweredEdit tells that an answered tag went from Before to After, which is empty if it is gone.
	AnsweredEdit NoticeKind = "answered-edit"
	// LateTag tells that Source was added to a post that is already answered.
	LateTag NoticeKind = "late-tag"
	// MergedTag tells that Post, a reply, has gained the tags in After, which are not ruled.
	MergedTag NoticeKind = "merged-tag"
	// ReplyGone tells that the reply to Round, whose mark is Source, was removed from the topic.
	ReplyGone NoticeKind = "reply-gone"
	// KeyShown tells that Post shows the key of Round, which was held as unspent.
	KeyShown NoticeKind = "key-shown"
)

// Notice is a question or a warning for the GM. None blocks approval.
type Notice struct {
	Kind     NoticeKind `json:"kind"`
	Post     string     `json:"post,omitempty"`
	Position int64      `json:"position,omitempty"`
	Source   string     `json:"source,omitempty"`
	Other    string     `json:"other,omitempty"`
	Before   string     `json:"before,omitempty"`
	After    string     `json:"after,omitempty"`
	Round    int        `json:"round,omitempty"`
}

// ID names the notice within its draft.
func (n Notice) ID() string { return string(n.Kind) + ":" + n.Post + ":" + n.Source }
