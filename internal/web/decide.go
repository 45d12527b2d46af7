package web

import (
	"context"
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/storage"
)

func (s *Server) approve(v *visit) error {
	as, err := s.withStory(v)
	if err == nil && !v.checked("unchecked") {
		err = s.look(v, as)
	}
	if err == nil {
		_, err = s.desk.Drafts.Approve(v.ctx, as, v.checked("accept-changes"))
	}
	if err != nil {
		return s.refuseStory(v, err)
	}
	s.desk.Daemon.Poke() // a board that Arbiter posts to gets the reply at once
	return v.redirect(draftPath(as.ID))
}

// look reads the draft's topic, so that nothing edited or deleted since the last poll is approved unseen.
func (s *Server) look(v *visit, as draft.Seen) error {
	head, err := s.desk.Drafts.Head(v.ctx, as.ID)
	if err != nil || head.Status != storage.DraftOpen || head.Version != as.Version {
		return err // approval is refused in any case
	}
	fresh, err := s.desk.Pass.Look(v.ctx, head.Episode)
	if err == nil {
		return nil
	}
	v.log.Warn("topic not read before approval", "episode", head.Episode, "error", msg.Explain(err).In(s.desk.Config.Language))
	return msg.Err("review.not-looked", "when", relative(time.Until(fresh)))
}

func (s *Server) reject(v *visit) error {
	next, err := s.desk.Drafts.Reject(v.ctx, seen(v))
	if err != nil {
		return v.refuse(err, s.showDraft)
	}
	return v.done(pathOf(next), msg.T("review.rejected"))
}

func (s *Server) undo(v *visit) error {
	open, err := s.desk.Drafts.Undo(v.ctx, seen(v))
	if err != nil {
		return v.refuse(err, s.showDraft)
	}
	return v.done(pathOf(open), msg.T("review.undone"))
}

func (s *Server) answerByHand(v *visit) error {
	answer := draft.Answer(v.field("answer"))
	if err := s.desk.Drafts.AnswerByHand(v.ctx, seen(v), v.field("post"), answer); err != nil {
		return v.refuse(err, s.showDraft)
	}
	return v.done(openDraftPath(v.about.episode), msg.T("review.by-hand-done-"+string(answer)))
}

func (s *Server) markPosted(v *visit) error {
	return s.onReply(func(ctx context.Context, id int64) error {
		return s.desk.Replies.IsThere(ctx, id, v.field("post"), v.checked("whole"))
	})(v)
}

// onReply takes the GM's word about an approved reply's way to the forum.
func (s *Server) onReply(answer func(ctx context.Context, id int64) error) handler {
	return func(v *visit) error {
		if err := answer(v.ctx, v.id()); err != nil {
			return v.refuse(err, s.showDraft)
		}
		return v.redirect(draftPath(v.id()))
	}
}
