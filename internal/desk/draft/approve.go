package draft

import (
	"cmp"
	"context"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Approve freezes the draft's text with its key, and appends its effects to the
// ledger. It is also the GM's word that a round of orders is closed.
func (s *Service) Approve(ctx context.Context, seen Seen, acceptChanges bool) (approved storage.Draft, err error) {
	var refusal error // what was learnt on the way to a refusal is still saved
	_, err = s.inDraft(ctx, seen, func(r *round) error {
		if refusal, err = r.checkAsSeen(seen, acceptChanges); refusal != nil || err != nil {
			return err
		}
		r.acceptChanges()
		if r.draft.Reply.Verdict.Battle != nil {
			r.draft.Work.Battle.Closed = true
			if err := r.compute(); err != nil {
				return err
			}
		}
		if proof := r.draft.Reply.Proof; proof != nil {
			proof.Key = roundKey(r.episode, proof.Round)
		}
		r.dateStatus()
		r.write()
		r.episode.Play.Spent++

		next, story := held(r.draft)
		if err := r.apply(storage.DraftApproved, seen.GM); err != nil {
			return err
		}
		approved = r.draft
		r.open(next, story)
		return r.gather()
	})
	if err == nil {
		err = refusal
	}
	return approved, err
}

// checkAsSeen recomputes the draft from the posts, sheets and rules as they are now.
func (r *round) checkAsSeen(as Seen, acceptChanges bool) (refusal, err error) {
	seen := r.draft.DraftHead
	if err := r.gather(); err != nil {
		return nil, err
	}
	if err := r.revise(); err != nil {
		return nil, err
	}
	switch stray := StrayWords(r.draft); {
	case r.draft.ID != seen.ID:
		return notOpen(seen.ID), nil
	case r.draft.Version != seen.Version:
		return changed(r.draft), nil
	case as.Read != nil && len(ChangedSince(r.draft, *as.Read)) > 0:
		return msg.Err("draft.unread"), nil
	case r.draft.Stale && !acceptChanges:
		return msg.Err("draft.stale", "id", seen.ID), nil
	case len(stray) > 0:
		return StrayOf(r.draft, stray[0]).refusal(seen.ID), nil
	case as.AtDesk && slices.ContainsFunc(r.draft.Work.Notices, r.rerolls):
		return msg.Err("reroll.waits"), nil
	case as.AtDesk:
		return r.checkNotAnswered()
	}
	return nil, nil
}

// apply ends the draft with its effects in the ledger.
func (r *round) apply(status storage.Status, gm string) error {
	reply, answers := r.draft.Reply, answersOf(r.draft)
	// A tag that was only a problem may be mended by an edit, and is then ruled as new.
	err := r.markAnswered(r.draft.Work.Entries, func(e storage.Entry) bool {
		isLiveOrders := e.Kind == game.OrdersTag && e.Flaw == nil && !e.Held && !e.Gone
		return answers.to(e).Ruling != nil || reply.Verdict.Battle != nil && isLiveOrders
	})
	if err != nil {
		return err
	}
	if err := r.decide(status, gm); err != nil {
		return err
	}
	r.episode.Play.Rounds++
	r.episode.Play.RoundBegan = r.tx.Now
	return r.record(storage.LedgerEntry{Draft: r.draft.ID, Kind: storage.Approval, Effects: r.withFirstSheets(reply.Effects()), GM: gm})
}

// withFirstSheets has each who leaves by these effects leave with the sheet that they came with. Undoing
// brings that sheet back under the ledger's sums, which the sheet as it now stands would count twice.
func (r *round) withFirstSheets(effects []game.Effect) []game.Effect {
	for i, e := range effects {
		if e.Kind == game.JoinEffect && e.Delta < 0 {
			effects[i].Joiner = cmp.Or(r.leaving(e.Actor).Joiner, e.Joiner)
		}
	}
	return effects
}

func (r *round) decide(status storage.Status, gm string) error {
	r.draft.Decided, r.draft.DecidedBy, r.draft.Parts = r.tx.Now, gm, nil
	return r.setStatus(&r.draft, status)
}

// held returns what the GM held for the round after this one.
func held(d storage.Draft) (next storage.Work, story game.Narration) {
	for _, entry := range d.Work.Entries {
		if entry.Held && !entry.Gone {
			entry.Held, entry.HeldActor = false, ""
			next.Entries = append(next.Entries, entry)
			setFields(&story, wordsByEntry(d.Story)[entry.Source])
		}
	}
	for _, p := range d.Work.Posts {
		if slices.ContainsFunc(next.Entries, func(e storage.Entry) bool { return e.Post == p.ID }) {
			next.Posts = append(next.Posts, p)
		}
	}
	return next, story
}

// Reject sets the reply aside with its narration. The round's declarations and
// corrections go to a new draft, which is returned, on the same dice.
func (s *Service) Reject(ctx context.Context, seen Seen) (storage.Draft, error) {
	return s.inDraft(ctx, seen, func(r *round) error {
		if err := r.decide(storage.DraftRejected, seen.GM); err != nil {
			return err
		}
		if err := r.keepWords(game.Narration{}); err != nil {
			return err
		}
		opened := r.draft.Opened
		r.open(r.draft.Work, game.Narration{})
		r.draft.Opened = opened // the players have waited since then
		return nil
	})
}
