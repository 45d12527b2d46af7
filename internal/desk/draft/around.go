package draft

import (
	"context"
	"errors"
	"math"

	"arbiter/storage"
)

// maxCandidates bounds the posts that are offered as a reply.
const maxCandidates = 20

// Around is what stands about a draft in its episode and its topic.
type Around struct {
	// Latest is the draft that Undo would take back, or 0.
	Latest int64
	// Found are the parts of the reply that the topic shows.
	Found []storage.ReplyPost
	// Candidates are the posts that follow an approved round, for MarkPosted.
	Candidates []storage.Post
	// Noticed holds the posts that notices are about, by id.
	Noticed map[string]storage.Post
}

// Around looks about a draft.
func (s *Service) Around(ctx context.Context, d storage.Draft) (Around, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (around Around, err error) {
		approval, err := tx.LatestApproval(d.Episode)
		if err != nil && !errors.Is(err, storage.ErrNotFound) {
			return around, err
		}
		around = Around{Latest: approval.Draft, Noticed: map[string]storage.Post{}}
		for _, n := range d.Work.Notices {
			if n.Post == "" {
				continue
			}
			if around.Noticed[n.Post], err = tx.Post(d.Episode, n.Post); err != nil {
				return around, err
			}
		}
		if around.Found, err = tx.ReplyPosts(d.ID); err != nil || d.Status != storage.DraftApproved {
			return around, err
		}
		around.Candidates, err = postsAfter(tx, d)
		return around, err
	})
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
