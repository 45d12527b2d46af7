package draft

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/stamp"
	"arbiter/storage"
)

// takeReply reports whether the post is one of Arbiter's replies, which hold no
// declarations, and records which. A mark counts only in the own words of a GM,
// or of the account that Arbiter posts as.
func (r *round) takeReply(p storage.Post, author game.Author) (bool, error) {
	var marks []stamp.Mark
	if p.Deleted.IsZero() {
		marks = stamp.Marks(p.Body.OwnText())
	} else if err := r.missReplies(p); err != nil {
		return false, err
	}
	if len(marks) > 0 && !author.GM {
		outlet, err := r.tx.Outlet(r.episode.Board)
		if err != nil {
			return false, err
		}
		if !author.Among(outlet.Accounts) {
			marks = nil
		}
	}
	var replies []storage.Draft
	for _, mark := range marks {
		d, err := r.markedReply(mark.ID)
		switch {
		case errors.Is(err, storage.ErrNotFound), err == nil && d.Status == storage.DraftOpen:
			// Pasted before approval, or approved in a database since replaced by its backup.
			r.askIfAnswered(p)
		case err != nil:
			return false, err
		default:
			replies = append(replies, d)
			if err := r.found(d, mark.Part, mark.Of, p); err != nil {
				return false, err
			}
		}
	}
	if len(marks) > 0 {
		if !author.GM { // it was blank while it waited for a moderator
			if err := r.unlist(p.ID); err != nil {
				return false, err
			}
		}
		if len(replies) < len(marks) {
			return true, nil // without its reply, its tags cannot be told from added ones
		}
		return true, r.flagMergedTags(p, replies)
	}
	if r.post(p.ID) != nil {
		return false, nil // it answered one round by hand, and has tags in this one
	}
	return r.isReply(p)
}

// found records a part of a reply in the topic. With every part there, the draft is posted.
func (r *round) found(d storage.Draft, part, parts int, p storage.Post) error {
	seen, err := r.addPart(d.ID, max(part, 1), p)
	if err != nil {
		return err
	}
	if d.Undone && seen.before == 0 {
		r.withdraw(d) // it was pasted before the undo, and read only now
	}
	r.stopAsking(p.ID)
	if d.Status != storage.DraftApproved || seen.now < parts {
		return nil
	}
	r.dismiss(storage.Notice{Kind: storage.ReplyGone, Source: d.Mark}.ID())
	return r.setStatus(&d, storage.DraftPosted)
}

// Part says which part of a split reply a post holds. The zero Part is the whole reply.
type Part struct{ N, Of int }

// MarkPosted records that a stored post is an approved draft's reply, or a part of it, whether or not it has the mark.
func (s *Service) MarkPosted(ctx context.Context, id int64, postID string, part Part) error {
	_, err := s.aboutDraft(ctx, id, func(r *round) error {
		d, err := r.standingDraft(id)
		if err != nil {
			return err
		}
		p, err := r.meantReply(d, postID)
		if err != nil {
			return err
		}
		if r.holdsPlayersTags(p.ID) {
			return msg.Err("draft.players-post", "post", postID, "author", p.Author)
		}
		if err := r.unlist(p.ID); err != nil {
			return err
		}
		if part.N == 0 && d.Status == storage.DraftApproved {
			// The post stands for what is missing. Under the number of a part already found it would leave no trace to take back.
			if part.N, err = r.firstMissingPart(id); err != nil {
				return err
			}
		}
		return r.found(d, part.N, part.Of, p)
	})
	return err
}

func (r *round) firstMissingPart(draft int64) (int, error) {
	parts, err := r.partsFound(draft)
	n := 1
	for slices.ContainsFunc(parts, func(found storage.ReplyPost) bool { return found.Part == n }) {
		n++
	}
	return n, err
}

// UnmarkPosted takes back MarkPosted: the reply is to be posted again, and the posts are what they were.
func (s *Service) UnmarkPosted(ctx context.Context, id int64) error {
	_, err := s.aboutDraft(ctx, id, func(r *round) error {
		d, err := r.standingDraft(id)
		if err != nil {
			return err
		}
		posts, err := pointedAt(r.tx, d)
		if err != nil || posts == nil {
			return cmp.Or(err, msg.Err("draft.not-pointed-at", "id", id))
		}
		if err := r.release(d, posts); err != nil {
			return err
		}
		if err := r.awaitPosting(d); err != nil {
			return err
		}
		return r.findAgain(d) // the true reply may have come while the wrong post had its place
	})
	return err
}

// holdsPlayersTags reports whether the post has an open tag by somebody who plays in the episode.
func (r *round) holdsPlayersTags(postID string) bool {
	actors := r.state().Actors
	return slices.ContainsFunc(r.draft.Work.Entries, func(e storage.Entry) bool {
		isOpen := e.Post == postID && !e.Author.GM && !e.Gone
		return isOpen && slices.ContainsFunc(actors, func(a game.Actor) bool { return a.PlayedBy(e.Author) })
	})
}

func (r *round) standingDraft(id int64) (storage.Draft, error) {
	d, err := r.tx.Draft(id)
	if err == nil && !d.Stands() {
		err = msg.Err("draft.not-approved", "id", id)
	}
	return d, err
}

func bearsMark(p storage.Post, d storage.Draft) bool {
	return slices.ContainsFunc(stamp.Marks(p.Body.OwnText()), func(m stamp.Mark) bool { return m.ID == d.Mark })
}

// pointedAt lists the posts that are a draft's reply only by the GM's word.
func pointedAt(tx *storage.Tx, d storage.Draft) (posts []storage.Post, err error) {
	if d.ByHand {
		return nil, nil
	}
	parts, err := tx.ReplyPosts(d.ID)
	for _, part := range parts {
		p, err := tx.Post(d.Episode, part.Post)
		if err != nil {
			return nil, err
		}
		if !bearsMark(p, d) {
			posts = append(posts, p)
		}
	}
	return posts, err
}

// release has posts that were taken for a reply read as any others.
func (r *round) release(d storage.Draft, posts []storage.Post) error {
	for _, p := range posts {
		if err := errors.Join(r.dropParts(d.ID, p), r.setTagsAside(p.ID)); err != nil {
			return err
		}
		author, err := r.authors.Of(p.Author, p.AuthorID)
		if err != nil {
			return err
		}
		if !author.GM && p.Deleted.IsZero() {
			r.list(p, author)
		}
		if err := r.take(p); err != nil {
			return err
		}
	}
	return nil
}

// awaitPosting makes a reply one that the topic does not show. It is not sent again until the GM says so.
func (r *round) awaitPosting(d storage.Draft) error {
	sending, err := r.tx.Sending(d.ID)
	if err != nil {
		return err
	}
	sending.ByHand, sending.Attempt = true, storage.Attempt{}
	return errors.Join(r.tx.SaveSending(d.ID, sending), r.setStatus(&d, storage.DraftApproved))
}

// missReplies tells the GM of the replies that have gone from the topic with a post.
func (r *round) missReplies(p storage.Post) error {
	ids, err := r.tx.RepliesIn(p.Row)
	for _, id := range ids {
		d, err := r.reply(id)
		if err != nil {
			return err
		}
		if !d.Stands() || d.ByHand {
			continue
		}
		if err := r.miss(d, p); err != nil {
			return err
		}
	}
	return err
}

func (r *round) miss(d storage.Draft, gone storage.Post) error {
	sending, err := r.tx.Sending(d.ID)
	if err != nil {
		return err
	}
	// Players may have read it, which an undo must know.
	sending.Left, sending.ByHand, sending.Attempt = true, true, storage.Attempt{}
	if err := errors.Join(r.tx.SaveSending(d.ID, sending), r.dropParts(d.ID, gone), r.setStatus(&d, storage.DraftApproved)); err != nil {
		return err
	}
	r.notify(storage.Notice{Kind: storage.ReplyGone, Source: d.Mark, Round: d.Reply.Round})
	return r.findAgain(d) // it may have been posted twice, and only one copy removed
}

// findAgain reads once more the posts that bear a reply's mark.
func (r *round) findAgain(d storage.Draft) error {
	return r.tx.EachPostSeenSince(d.Episode, d.Decided, func(p storage.Post) error {
		if !bearsMark(p, d) {
			return nil
		}
		return r.take(p)
	})
}

// unlist takes a post out of the round. Its open tags are ruled again, on the same dice, if it comes back.
func (r *round) unlist(postID string) error {
	if r.post(postID) == nil {
		return nil
	}
	work := &r.draft.Work
	work.Posts, r.index = slices.DeleteFunc(work.Posts, func(p storage.RoundPost) bool { return p.ID == postID }), index{}
	for _, entry := range slices.Clone(work.Entries) {
		if entry.Post == postID && !entry.ByGM {
			r.remove(entry.Source)
		}
	}
	return r.setTagsAside(postID)
}

func (r *round) setTagsAside(postID string) error {
	return r.changeSlots(postID, func(slot *storage.Slot) { slot.Gone = slot.Gone || !slot.Answered })
}
