package web

import (
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/storage"
)

func approveDraft(v *visit) error {
	as, err := withStory(v)
	if err == nil && !v.checked("unchecked") {
		err = lookAtTopic(v, as)
	}
	if err == nil {
		_, err = v.desk.Drafts.Approve(v.ctx, as, v.checked("accept-changes"))
	}
	if err != nil {
		return refuseStory(v, err)
	}
	v.desk.Daemon.Poke() // a board that Arbiter posts to gets the reply at once
	return v.redirect(draftPath(as.ID))
}

// lookAtTopic reads the draft's topic, so that nothing edited or deleted since the last poll is approved unseen.
func lookAtTopic(v *visit, as draft.Seen) error {
	head, err := v.desk.Drafts.Head(v.ctx, as.ID)
	if err != nil || head.Status != storage.DraftOpen || head.Version != as.Version {
		return err // approval is refused in any case
	}
	fresh, err := v.desk.Pass.Look(v.ctx, head.Episode)
	if err == nil {
		return nil
	}
	v.log.Warn("topic not read before approval", "episode", head.Episode, "error", msg.Explain(err).In(v.desk.Config.Language))
	return msg.Err("review.not-looked", "when", relative(time.Until(fresh)))
}

func rejectDraft(v *visit) error {
	next, err := v.desk.Drafts.Reject(v.ctx, seen(v))
	if err != nil {
		return v.refuse(err, showDraft)
	}
	return v.done(pathOf(next), msg.T("review.rejected"))
}

func undoApproval(v *visit) error {
	open, err := v.desk.Drafts.Undo(v.ctx, seen(v))
	if err != nil {
		return v.refuse(err, showDraft)
	}
	return v.done(pathOf(open), msg.T("review.undone"))
}

func answerByHand(v *visit) error {
	answer := draft.Answer(v.field("answer"))
	if err := v.desk.Drafts.AnswerByHand(v.ctx, seen(v), v.field("post"), answer); err != nil {
		return v.refuse(err, showDraft)
	}
	return v.done(openDraftPath(v.about.episode), msg.T("review.by-hand-done-"+string(answer)))
}

func markPosted(v *visit) error {
	return v.desk.Replies.IsThere(v.ctx, v.id(), v.field("post"), v.checked("whole"))
}

// onReply takes the GM's word about an approved reply's way to the forum.
func onReply(answer handler) handler {
	return func(v *visit) error {
		if err := answer(v); err != nil {
			return v.refuse(err, showDraft)
		}
		return v.redirect(draftPath(v.id()))
	}
}
