package draft

import (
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
		d, err := r.tx.MarkedDraft(r.episode.ID, mark.ID)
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
		if listed := r.post(p.ID); listed != nil && !author.GM {
			r.unlist(p.ID) // it was blank while it waited for a moderator
		}
		if len(replies) < len(marks) {
			return true, nil // without its reply, its tags cannot be told from added ones
		}
		return true, r.flagMergedTags(p, replies)
	}
	if r.post(p.ID) != nil {
		return false, nil // it answered one round by hand, and has tags in this one
	}
	return r.tx.IsReply(p.Row)
}

// found records a part of a reply in the topic. With every part there, the draft is posted.
func (r *round) found(d storage.Draft, part, parts int, p storage.Post) error {
	if d.Undone {
		known, err := r.tx.ReplyPosts(d.ID)
		if err != nil {
			return err
		}
		if len(known) == 0 {
			r.withdraw(d) // it was pasted before the undo, and read only now
		}
	}
	if err := r.tx.SaveReplyPost(d.ID, max(part, 1), p.Row); err != nil {
		return err
	}
	r.dismiss(storage.Notice{Kind: storage.ByHand, Post: p.ID}.ID())
	seen, err := r.tx.ReplyPosts(d.ID)
	if err != nil || d.Status != storage.DraftApproved || len(seen) < parts {
		return err
	}
	d.Status = storage.DraftPosted
	d.Version++
	return r.tx.SaveDraft(&d)
}

// Part says which part of a split reply a post holds. The zero Part is the whole reply.
type Part struct{ N, Of int }

// MarkPosted records that a stored post is an approved draft's reply, or a part
// of it, whoever wrote it and whether or not it has the mark.
func (s *Service) MarkPosted(ctx context.Context, id int64, postID string, part Part) error {
	d, err := s.Draft(ctx, id)
	if err != nil {
		return err
	}
	mark := func(r *round) error {
		if d, err = r.tx.Draft(id); err != nil {
			return err
		}
		if !d.Stands() {
			return msg.Err("draft.not-approved", "id", id)
		}
		p, err := r.tx.Post(d.Episode, postID)
		if err != nil {
			return err
		}
		state, err := r.state(Whole)
		if err != nil {
			return err
		}
		if r.holdsPlayersTags(state, postID) {
			return msg.Err("draft.players-post", "post", postID, "author", p.Author)
		}
		r.unlist(postID)
		return r.found(d, part.N, part.Of, p)
	}
	if _, err = s.inEpisode(ctx, d.Episode, mark); msg.Is(err, "draft.closed") {
		return s.afterClosing(ctx, d.Episode, mark)
	}
	return err
}

// holdsPlayersTags reports whether the post has an open tag by somebody who plays in the episode.
func (r *round) holdsPlayersTags(state game.State, postID string) bool {
	return slices.ContainsFunc(r.draft.Work.Entries, func(e storage.Entry) bool {
		if e.Post != postID || e.Author.GM || e.Gone {
			return false
		}
		return slices.ContainsFunc(state.Actors, func(a game.Actor) bool { return a.PlayedBy(e.Author) })
	})
}

// unlist takes a post that proved to be a reply out of the round.
func (r *round) unlist(postID string) {
	work := &r.draft.Work
	work.Posts = slices.DeleteFunc(work.Posts, func(p storage.RoundPost) bool { return p.ID == postID })
	for _, entry := range slices.Clone(work.Entries) {
		if entry.Post == postID && !entry.ByGM {
			r.remove(entry.Source)
		}
	}
}
