package draft

import (
	"errors"

	"arbiter/storage"
)

// maxCandidates bounds the posts that are offered as a reply.
const maxCandidates = 20

// Context is what the rest of the episode and its topic say about a draft.
type Context struct {
	// Latest is the draft that Undo would take back, or 0.
	Latest int64
	// Marked holds the ids of the replies that stand, by their marks.
	Marked map[string]int64
	// Found are the parts of the reply that the topic shows.
	Found []storage.ReplyPost
	// Candidates are the GMs' posts that follow an approved round, for MarkPosted.
	Candidates []storage.Post
	// PointedAt is set if UnmarkPosted applies.
	PointedAt bool
	// Revoked holds the sources of the draft's rulings that have been revoked since.
	Revoked map[string]bool
	// Noticed holds the posts that notices are about, by id.
	Noticed map[string]storage.Post
}

// ContextOf looks up the posts and the rounds that bear on a draft.
func ContextOf(tx *storage.Tx, d storage.Draft) (c Context, err error) {
	standing, err := tx.Drafts(d.Episode, storage.DraftApproved, storage.DraftPosted)
	if err != nil {
		return c, err
	}
	c = Context{Noticed: map[string]storage.Post{}, Marked: map[string]int64{}}
	for _, head := range standing {
		c.Latest, c.Marked[head.Mark] = head.ID, head.ID
	}
	for _, n := range d.Work.Notices {
		if n.Post == "" {
			continue
		}
		if c.Noticed[n.Post], err = tx.Post(d.Episode, n.Post); err != nil {
			return c, err
		}
	}
	if c.Found, err = tx.ReplyPosts(d.ID); err != nil || !d.Stands() {
		return c, err
	}
	if c.Revoked, err = Revoked(tx, d.Episode, d); err != nil {
		return c, err
	}
	pointed, err := pointedAt(tx, d)
	c.PointedAt = pointed != nil
	if err != nil || d.Status != storage.DraftApproved {
		return c, err
	}
	c.Candidates, err = candidates(tx, d)
	return c, err
}

// candidates are by a GM or by the account that Arbiter posts as, or else bear the reply's mark.
func candidates(tx *storage.Tx, d storage.Draft) (posts []storage.Post, err error) {
	episode, episodeErr := tx.Episode(d.Episode)
	campaign, campaignErr := tx.CampaignOf(d.Episode)
	outlet, outletErr := tx.Outlet(episode.Board)
	after, err := postsAfter(tx, d)
	if err = errors.Join(episodeErr, campaignErr, outletErr, err); err != nil {
		return nil, err
	}
	authors := AuthorsIn(tx, campaign, episode)
	for _, p := range after {
		author, err := authors.Of(p.Author, p.AuthorID)
		if err != nil {
			return nil, err
		}
		mayBe := p.Topic == episode.Latest().Key && (author.GM || author.Among(outlet.Accounts))
		if mayBe || bearsMark(p, d) {
			posts = append(posts, p)
		}
	}
	return posts, nil
}

func postsAfter(tx *storage.Tx, d storage.Draft) (posts []storage.Post, err error) {
	var last int64
	for _, p := range d.Work.Posts {
		last = max(last, p.Position)
	}
	for _, entry := range d.Work.Entries {
		last = max(last, entry.Position)
	}
	if last == 0 { // narration alone: the reply is among the topic's latest
		return tx.LatestPosts(d.Episode, maxCandidates)
	}
	return tx.PostsAfter(d.Episode, last, maxCandidates)
}
