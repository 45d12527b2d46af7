package draft

import (
	"errors"
	"math"

	"arbiter/storage"
)

// maxCandidates bounds the posts that are offered as a reply.
const maxCandidates = 20

// Context is what the rest of the episode and its topic say about a draft.
type Context struct {
	// Latest is the draft that Undo would take back, or 0.
	Latest int64
	// Found are the parts of the reply that the topic shows.
	Found []storage.ReplyPost
	// Candidates are the posts that follow an approved round, for MarkPosted.
	Candidates []storage.Post
	// Noticed holds the posts that notices are about, by id.
	Noticed map[string]storage.Post
}

// ContextOf looks up the posts and the rounds that bear on a draft.
func ContextOf(tx *storage.Tx, d storage.Draft) (c Context, err error) {
	approval, err := tx.LatestApproval(d.Episode)
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return c, err
	}
	c = Context{Latest: approval.Draft, Noticed: map[string]storage.Post{}}
	for _, n := range d.Work.Notices {
		if n.Post == "" {
			continue
		}
		if c.Noticed[n.Post], err = tx.Post(d.Episode, n.Post); err != nil {
			return c, err
		}
	}
	c.Found, err = tx.ReplyPosts(d.ID)
	if err != nil || d.Status != storage.DraftApproved {
		return c, err
	}
	c.Candidates, err = postsAfter(tx, d)
	return c, err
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
	marks, err := tx.PostMarksBetween(d.Episode, last, math.MaxInt64, maxCandidates)
	for _, mark := range marks {
		p, err := tx.Post(d.Episode, mark.ID)
		if err != nil {
			return nil, err
		}
		if p.Deleted.IsZero() {
			posts = append(posts, p)
		}
	}
	return posts, err
}
