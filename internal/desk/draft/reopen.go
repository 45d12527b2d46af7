package draft

import (
	"cmp"
	"context"
	"slices"
	"time"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Reopen takes back the closing of an episode, which goes on as it ended, with the draft that was set aside.
// Closing gave its keys away, so it gets fresh ones. With uncarry, the sheets lose what closing wrote into them.
func (s *Service) Reopen(ctx context.Context, episode int64, gm string, uncarry bool) error {
	_, err := s.plan(ctx, episode, func(r *round) error {
		if r.isOpen() {
			return msg.Err("draft.not-closed", "episode", episode)
		}
		play, closed := &r.episode.Play, r.episode.Closed
		final := *play.Final
		if uncarry {
			if err := r.changeSheets(uncarried(r.campaign.Sheets, final), carried); err != nil {
				return err
			}
		}
		if err := r.resume(closed); err != nil {
			return err
		}
		play.Revealed = append(play.Revealed, PrivateKey(r.episode))
		play.Final, play.Inherited.Private, play.RoundBegan, r.episode.Closed = nil, "", r.tx.Now, time.Time{}
		play.Reopened++
		if err := r.tx.SavePlay(r.episode); err != nil { // the ledger lies on the sheets again before it grows
			return err
		}
		if err := r.returnTo(final, gm); err != nil {
			return err
		}
		return r.tx.RetakeSince(episode, closed)
	})
	if err != nil {
		return err
	}
	return s.Refresh(ctx, episode)
}

func uncarried(sheets game.Cast, final storage.FinalState) game.Cast {
	sheets = sheets.Clone()
	before := game.Cast{Actors: final.Sheets}
	sheets.Actors = slices.DeleteFunc(sheets.Actors, func(a game.Actor) bool {
		return final.Carried[a.ID] != nil && before.ActorByID(a.ID) == nil
	})
	for _, old := range final.Sheets {
		if sheet := sheets.ActorByID(old.ID); sheet != nil {
			*sheet = sheet.Adopt(old, final.Carried[old.ID]...)
		} else if slices.Contains(final.Carried[old.ID], game.Subject{Kind: game.JoinEffect}) {
			sheets.Actors = append(sheets.Actors, old)
		}
	}
	return sheets
}

// resume opens again the draft that closing set aside. Every die that was rolled on a key now public stands as it fell.
func (r *round) resume(closed time.Time) error {
	orphans := &r.episode.Play.Inherited.Orphans
	var last storage.Draft
	err := r.tx.EachDraftRecord(r.episode.ID, func(d storage.DraftRecord) error {
		last = d.Draft
		offPrivateKey := func(roll dice.Roll) bool { return !roll.Private || roll.By != dice.ByArbiter }
		*orphans = keepAll(*orphans, slices.DeleteFunc(d.Reply.Verdict.Rolls(), offPrivateKey))
		return nil
	})
	if last.Status == storage.DraftRejected && last.Decided.Equal(closed) && !last.Undone && !last.ByHand {
		last.Work.Kept = KeptRolls(last)
		r.open(last.Work, last.Story)
		r.draft.Opened = last.Opened
		return cmp.Or(err, r.keepUnrolled(last))
	}
	return err
}

// returnTo sets all that the ledger has touched as it was at closing, since the sheets may hold the same changes by now.
func (r *round) returnTo(final storage.FinalState, gm string) error {
	names := r.rename(final.Whole.IDs())
	if final.Carried == nil { // an older format does not mark them
		markSecrets(final.Whole.Cast, final.Public.Cast)
	}
	var effects []game.Effect
	for _, actor := range r.state().Actors {
		was := final.Whole.ActorByID(actor.ID)
		if was == nil {
			continue
		}
		var touched []game.Subject
		for _, e := range slices.Concat(r.standing.Whole, r.standing.Public) {
			if e.Actor == actor.Name && e.Kind != game.JoinEffect && e.Kind != game.ChoiceEffect {
				touched = append(touched, e.Subject())
			}
		}
		ended := names.Sheet(*was)
		effects = append(effects, asSeenFrom(ended, r.setting(actor, r.inBounds(ended, actor.Adopt(ended, touched...))))...)
	}
	return r.adjust(gm, effects)
}
