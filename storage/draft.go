package storage

import (
	"slices"
	"time"

	"arbiter/internal/game"
)

// draftFormat is the version of the JSON in which work and rulings are stored.
const draftFormat = 1

// Status is where a draft is in its life.
type Status string

// Statuses. A draft that was undone, or dropped for a reply by hand, is rejected.
const (
	DraftOpen     Status = "open"
	DraftApproved Status = "approved"
	DraftPosted   Status = "posted"
	DraftRejected Status = "rejected"
)

// DraftHead is a draft without its contents.
type DraftHead struct {
	ID      int64
	Episode int64
	Status  Status
	// Version rises with every change, and StoryVersion with each to the narration.
	Version      int
	StoryVersion int
	// Stale is set while a post of the round has changed and the GM has not accepted that.
	Stale bool
	// Mark is how the reply is known in the topic.
	Mark      string
	Opened    time.Time
	Decided   time.Time
	DecidedBy string
	// ByHand is set if the GM's own post answered the round.
	ByHand bool
	Undone bool
}

// Stands reports whether the draft's effects are in the ledger.
func (d DraftHead) Stands() bool { return d.Status == DraftApproved || d.Status == DraftPosted }

// Draft is one round's reply.
type Draft struct {
	DraftHead
	Work Work
	// Story is the GM's own words. Only the GM changes it.
	Story game.Narration
	// Reply is computed from the above. Approval freezes it and its texts.
	Reply    game.Reply
	Markdown string
	BBCode   string
	// Parts tell what has changed in an open draft since any version, by the part's name.
	Parts map[string]Part
}

// Part is a digest of one part of a draft, with the version at which it last changed.
type Part struct {
	Digest  string `json:"d"`
	Version int    `json:"v"`
}

const (
	headFields   = `id, episode, status, version, story_version, stale, mark, opened, decided, decided_by, by_hand, undone`
	draftFields  = headFields + `, work, story, reply, markdown, bbcode, parts`
	selectDrafts = `SELECT ` + draftFields + ` FROM drafts `
)

func headColumns(h *DraftHead) []any {
	return []any{&h.ID, &h.Episode, &h.Status, &h.Version, &h.StoryVersion, &h.Stale, &h.Mark,
		asUnix{&h.Opened}, asUnix{&h.Decided}, &h.DecidedBy, &h.ByHand, &h.Undone}
}

func draftColumns(d *Draft) []any {
	return append(headColumns(&d.DraftHead), asJSON{&d.Work}, asJSON{&d.Story}, asJSON{&d.Reply}, &d.Markdown, &d.BBCode, asJSON{&d.Parts})
}

// Draft returns a draft by its id.
func (tx *Tx) Draft(id int64) (Draft, error) {
	return one(tx, draftColumns, notFound("storage.no-draft", "id", id), selectDrafts+`WHERE id = ?`, id)
}

// DraftHead returns a draft without its contents.
func (tx *Tx) DraftHead(id int64) (DraftHead, error) {
	return one(tx, headColumns, notFound("storage.no-draft", "id", id), `SELECT `+headFields+` FROM drafts WHERE id = ?`, id)
}

// OpenDraft returns an episode's open draft.
func (tx *Tx) OpenDraft(episode int64) (Draft, error) {
	return one(tx, draftColumns, notFound("storage.no-open-draft", "id", episode),
		selectDrafts+`WHERE episode = ? AND status = 'open'`, episode)
}

// MarkedDraft returns the draft of an episode that has this mark.
func (tx *Tx) MarkedDraft(episode int64, mark string) (Draft, error) {
	return one(tx, draftColumns, notFound("storage.no-draft", "id", mark), selectDrafts+`WHERE episode = ? AND mark = ?`, episode, mark)
}

// Drafts lists an episode's drafts, or all for episode 0, oldest first. Given
// statuses, it lists only those.
func (tx *Tx) Drafts(episode int64, statuses ...Status) ([]DraftHead, error) {
	if len(statuses) == 0 {
		statuses = []Status{DraftOpen, DraftApproved, DraftPosted, DraftRejected}
	}
	query := `SELECT ` + headFields + ` FROM drafts WHERE status IN (SELECT value FROM json_each(?))`
	if episode == 0 {
		return all(tx, headColumns, query+` AND episode NOT IN (`+removedEpisodes+`) ORDER BY id`, asJSON{statuses})
	}
	return all(tx, headColumns, query+` AND episode = ? ORDER BY id`, asJSON{statuses}, episode)
}

// SaveDraft stores the draft, and gives a new one its id.
func (tx *Tx) SaveDraft(d *Draft) (err error) {
	d.Stale = d.Status == DraftOpen && slices.ContainsFunc(d.Work.Posts, RoundPost.Changed)
	if d.ID == 0 {
		if d.ID, err = tx.nextID("drafts"); err != nil {
			return err
		}
	}
	return tx.exec(`INSERT INTO drafts (`+draftFields+`, format) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET status = excluded.status, version = excluded.version, story_version = excluded.story_version,
			stale = excluded.stale, decided = excluded.decided, decided_by = excluded.decided_by, by_hand = excluded.by_hand,
			undone = excluded.undone, work = excluded.work, story = excluded.story, reply = excluded.reply,
			markdown = excluded.markdown, bbcode = excluded.bbcode, parts = excluded.parts, format = excluded.format`,
		append(draftColumns(d), draftFormat)...)
}

// DiscardDraft removes an open draft.
func (tx *Tx) DiscardDraft(id int64) error {
	return tx.exec(`DELETE FROM drafts WHERE id = ? AND status = 'open'`, id)
}

// AnsweredPosts returns the posts of the latest round that an episode has answered.
func (tx *Tx) AnsweredPosts(episode int64) ([]RoundPost, error) {
	return one(tx, fromJSON[[]RoundPost], nil,
		`SELECT coalesce(work -> '$.posts', '[]') FROM drafts
		WHERE id = (SELECT max(id) FROM drafts WHERE episode = ? AND status IN ('approved', 'posted'))`, episode)
}

// Amendments lists those of an episode's approved rounds and of its open draft.
func (tx *Tx) Amendments(episode int64) ([]game.Amendment, error) {
	return all(tx, fromJSON[game.Amendment], `SELECT a.value FROM drafts, json_each(work, '$.amendments') a
		WHERE episode = ? AND status != 'rejected' ORDER BY drafts.id, a.key`, episode)
}
