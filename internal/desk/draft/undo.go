package draft

import (
	"cmp"
	"context"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Undo reverses an episode's latest approval, and returns its rulings, with
// their dice, to the open draft, which it returns.
func (s *Service) Undo(ctx context.Context, seen Seen) (storage.Draft, error) {
	return s.aboutDraft(ctx, seen.ID, whileOpen(func(r *round) error {
		undone, err := r.standingDraft(seen.ID)
		if err != nil {
			return err
		}
		approval, err := r.tx.LatestApproval(r.episode.ID)
		if err != nil {
			return err
		}
		if approval.Draft != seen.ID {
			return msg.Err("draft.not-latest", "id", seen.ID, "latest", approval.Draft)
		}
		old := undone
		// An action that was gone ended with its round, and one that has been mended since has dice of its own.
		old.Work.Entries = slices.DeleteFunc(slices.Clone(old.Work.Entries), func(e storage.Entry) bool {
			return e.Gone || !e.Held && r.entry(e.Source) != nil
		})
		undone.Undone = true
		if err := r.setStatus(&undone, storage.DraftRejected); err != nil {
			return err
		}
		if err := r.takeBack(inPresentNames(old, approval)); err != nil {
			return err
		}
		r.episode.Play.Rounds--
		if err := r.reverse(approval, seen.GM); err != nil {
			return err
		}
		if err := r.keepUnrolled(old); err != nil {
			return err
		}
		r.holdAgain(old)
		if err := r.retake(old); err != nil {
			return err
		}
		return r.gather()
	}))
}

// inPresentNames returns an approved draft whose work goes by the names that its entry in the ledger now has.
func inPresentNames(d storage.Draft, approval storage.LedgerEntry) storage.Draft {
	now, names := d.Reply.WithEffects(approval.Effects), map[string]string{}
	effects := now.Effects()
	for i, e := range d.Reply.Effects() {
		names[e.Actor] = effects[i].Actor
	}
	d.Work.Amendments = now.Amendments
	renameWork(&d.Work, func(name string) string { return cmp.Or(names[name], name) })
	return d
}

// retake reads the undone round's posts again, which may have been edited since, and any player's post that was taken for its reply.
func (r *round) retake(old storage.Draft) error {
	for _, listed := range old.Work.Posts {
		p, err := r.tx.Post(r.episode.ID, listed.ID)
		if err != nil {
			return err
		}
		if err := r.take(p); err != nil {
			return err
		}
	}
	posts, err := pointedAt(r.tx, old)
	if err != nil {
		return err
	}
	return r.release(old, slices.DeleteFunc(posts, func(p storage.Post) bool {
		author, err := r.authors.Of(p.Author, p.AuthorID)
		return err != nil || author.GM
	}))
}

// reverse appends the reverse of an approval, less what the GM has since taken back by hand.
func (r *round) reverse(approval storage.LedgerEntry, gm string) error {
	state, reversed := r.state(), game.Reverse(approval.Effects)
	// Those who are gone must not have the round's changes if they come back.
	onGone := slices.DeleteFunc(slices.Clone(reversed), func(e game.Effect) bool { return !game.IsGone(e.Actor) && !game.IsGone(e.Key) })
	effects := append(r.carryOut(&state, reversed), onGone...)
	return r.record(storage.LedgerEntry{Draft: approval.Draft, Kind: storage.Undo, Effects: effects, GM: gm})
}

// takeBack merges an approved draft into the open one.
func (r *round) takeBack(old storage.Draft) error {
	work := &r.draft.Work
	// Held entries are in the open draft already.
	returned := slices.DeleteFunc(slices.Clone(old.Work.Entries), func(e storage.Entry) bool { return e.Held })
	if err := r.markAnswered(returned, func(storage.Entry) bool { return false }); err != nil {
		return err
	}
	for _, entry := range returned {
		r.dismiss(storage.Notice{Kind: storage.AnsweredEdit, Post: entry.Post, Source: entry.Source}.ID())
	}
	work.Entries = append(returned, work.Entries...)
	slices.SortStableFunc(work.Entries, func(a, b storage.Entry) int { return cmp.Compare(a.Position, b.Position) })
	r.index = index{}
	r.dismiss(storage.Notice{Kind: storage.ReplyGone, Source: old.Mark}.ID())

	for _, listed := range old.Work.Posts {
		r.addPost(listed)
		// If an added tag has listed it anew, the edits to its answered tags have yet to be accepted.
		r.post(listed.ID).Accepted = listed.Accepted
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
	work.Order = slices.Concat(old.Work.Order, work.Order)
	work.Battle = old.Work.Battle.Then(work.Battle)

	story := &r.draft.Story
	_, carried := held(old)
	waited, since := Fields(carried), Fields(*story)
	for field, text := range Fields(old.Story) {
		if waited[field] == "" {
			SetField(story, field, paragraphs(text, since[field]))
		}
	}
	r.draft.StoryVersion++
	return nil
}

// keepUnrolled keeps the dice of an undone round's key for the actions that it left unrolled, should they be restored.
func (r *round) keepUnrolled(old storage.Draft) error {
	ofOld := answersOf(old).rulings
	then := *r
	then.episode.Play.Spent = keyOf(old, r.episode.Play.Spent) - 1
	then.draft.Work.Entries, then.index = nil, index{}
	unrolled := false
	for _, entry := range r.draft.Work.Entries {
		if ruling, was := ofOld[entry.Source]; was {
			unrolled = unrolled || ruling == nil || len(ruling.Rolls) == 0
			entry.Held, entry.Gone, entry.Correction.Cancelled = false, false, false
			entry.Correction.Outcome, entry.Correction.NoDice, entry.Correction.Dice = "", false, nil
			entry.Correction.Members = nil
			then.draft.Work.Entries = append(then.draft.Work.Entries, entry)
		}
	}
	if !unrolled || old.ByHand { // a round answered by hand passes its key on
		return nil
	}
	verdict, err := then.rule(func(storage.Entry) bool { return true })
	ofEntries := slices.DeleteFunc(verdict.Rolls(), then.belongsToRound)
	r.draft.Work.Kept = keep(r.draft.Work.Kept, ofEntries)
	return err
}

// holdAgain holds what the undone round had held.
func (r *round) holdAgain(old storage.Draft) {
	for _, was := range old.Work.Entries {
		if entry := r.entry(was.Source); was.Held && entry != nil {
			entry.Held, entry.HeldActor = true, was.HeldActor
		}
	}
}

// keyOf numbers the key that an approved draft spent. Without a dice line it is taken to be the latest.
func keyOf(d storage.Draft, latest int) int {
	if proof := d.Reply.Proof; proof != nil {
		return proof.Round
	}
	return latest
}
