package draft

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Undo reverses an episode's latest approval, and returns its rulings, with
// their dice, to the open draft, which it returns.
func (s *Service) Undo(ctx context.Context, seen Seen) (storage.Draft, error) {
	undone, err := s.Draft(ctx, seen.ID)
	if err != nil {
		return undone, err
	}
	return s.inEpisode(ctx, undone.Episode, func(r *round) error {
		approval, err := r.tx.LatestApproval(r.episode.ID)
		if err != nil && !errors.Is(err, storage.ErrNotFound) {
			return err
		}
		if undone, err = r.tx.Draft(seen.ID); err != nil {
			return err
		}
		switch {
		case !undone.Stands():
			return msg.Err("draft.not-approved", "id", seen.ID)
		case approval.Draft != seen.ID:
			return msg.Err("draft.not-latest", "id", seen.ID, "latest", approval.Draft)
		}
		if err := r.takeBack(undone); err != nil {
			return err
		}
		undone.Status, undone.Undone = storage.DraftRejected, true
		undone.Version++
		if err := r.tx.SaveDraft(&undone); err != nil {
			return err
		}
		r.episode.Play.Rounds--
		if err := r.reverse(approval, seen.GM); err != nil {
			return err
		}
		if err := r.holdAgain(undone); err != nil {
			return err
		}
		return r.gather()
	})
}

// reverse appends the reverse of an approval, less what the GM has since taken back by hand.
func (r *round) reverse(approval storage.LedgerEntry, gm string) error {
	state, err := r.state(Whole)
	if err != nil {
		return err
	}
	effects := r.carryOut(&state, game.Reverse(approval.Effects))
	return r.tx.Append(storage.LedgerEntry{Episode: r.episode.ID, Draft: approval.Draft, Kind: storage.Undo, Effects: effects, GM: gm})
}

// takeBack merges an approved draft into the open one.
func (r *round) takeBack(old storage.Draft) error {
	work := &r.draft.Work
	// Held entries, and mended ones, are in the open draft already.
	returned := slices.DeleteFunc(slices.Clone(old.Work.Entries), func(e storage.Entry) bool { return e.Held || r.entry(e.Source) != nil })
	if err := r.markAnswered(returned, func(storage.Entry) bool { return false }); err != nil {
		return err
	}
	for _, entry := range returned {
		r.dismiss(storage.Notice{Kind: storage.AnsweredEdit, Post: entry.Post, Source: entry.Source}.ID())
	}
	work.Entries = append(returned, work.Entries...)
	slices.SortStableFunc(work.Entries, func(a, b storage.Entry) int { return cmp.Compare(a.Position, b.Position) })

	for _, listed := range old.Work.Posts {
		r.addPost(listed)
		// If an added tag has listed it anew, the edits to its answered tags have yet to be accepted.
		r.post(listed.ID).Accepted = listed.Accepted
		p, err := r.tx.Post(r.episode.ID, listed.ID)
		if err != nil {
			return err
		}
		// It may have been edited since the approval.
		if err := r.tx.SetDirty(p.Row, true); err != nil {
			return err
		}
	}

	work.Kept = keep(keep(work.Kept, old.Work.Kept), old.Reply.Verdict.Rolls())
	// The round's rulings are open again, so there is nothing left of them to amend.
	work.Amendments = slices.DeleteFunc(work.Amendments, func(a game.Amendment) bool {
		return a.Source != "" && a.Round == old.Reply.Round
	})
	work.Amendments = slices.Concat(old.Work.Amendments, work.Amendments)
	sending, err := r.tx.Sending(old.ID)
	if err != nil {
		return err
	}
	// A reply on its way, or half posted, may yet be read.
	if old.Status == storage.DraftPosted || sending.Left {
		r.withdraw(old)
	}
	work.KeepsTurn = old.Work.KeepsTurn
	if work.Battle.IsZero() {
		work.Battle = old.Work.Battle
	}

	story := &r.draft.Story
	story.Opening, story.Closing = paragraphs(old.Story.Opening, story.Opening), paragraphs(old.Story.Closing, story.Closing)
	_, carried := held(old)
	for source, text := range old.Story.After {
		if carried.After[source] == "" {
			setAfter(story, source, paragraphs(text, story.After[source]))
		}
	}
	r.draft.StoryVersion++
	return nil
}

// holdAgain holds what the undone round had held, and keeps for it the dice of that round's key.
func (r *round) holdAgain(old storage.Draft) error {
	heldThen := slices.DeleteFunc(slices.Clone(old.Work.Entries), func(e storage.Entry) bool { return !e.Held || r.entry(e.Source) == nil })
	if len(heldThen) == 0 {
		return nil
	}
	if !old.ByHand { // a round answered by hand passes its key on
		then := *r
		then.episode.Play.Spent = keyOf(old, r.episode.Play.Spent) - 1
		verdict, err := then.rule(func(e storage.Entry) bool {
			return slices.ContainsFunc(old.Work.Entries, func(was storage.Entry) bool { return was.Source == e.Source })
		})
		if err != nil {
			return err
		}
		r.draft.Work.Kept = keep(r.draft.Work.Kept, verdict.Rolls())
	}
	for _, was := range heldThen {
		entry := r.entry(was.Source)
		entry.Held, entry.HeldActor = true, was.HeldActor
	}
	return nil
}

// keyOf numbers the key that an approved draft spent. Without a dice line it is taken to be the latest.
func keyOf(d storage.Draft, latest int) int {
	if proof := d.Reply.Proof; proof != nil {
		return proof.Round
	}
	return latest
}
