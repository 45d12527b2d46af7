package draft

import (
	"cmp"
	"context"
	"slices"

	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// These change an episode's state at once, through its ledger, and with no word in a reply.

// Adjust applies effects that the GM has spelt out.
func (s *Service) Adjust(ctx context.Context, episode int64, gm string, effects []game.Effect) error {
	return s.inEpisode(ctx, episode, func(r *round) error {
		state := r.state()
		happened, err := r.admit(&state, effects)
		if err != nil {
			return err
		}
		markUnseen(r.state(), happened)
		return r.adjust(gm, happened)
	})
}

func (r *round) adjust(gm string, effects []game.Effect) error {
	return r.record(storage.LedgerEntry{Kind: storage.Adjustment, Effects: effects, GM: gm})
}

// Restate sets an episode's actors and scene to what change makes of them.
func (s *Service) Restate(ctx context.Context, episode int64, gm string, change func(*game.State) error) error {
	return s.inEpisode(ctx, episode, func(r *round) error { return r.restate(gm, change) })
}

func (r *round) restate(gm string, change func(*game.State) error) error {
	was := r.state()
	now := was.Clone()
	if err := change(&now); err != nil {
		return err
	}
	if err := r.check(was, now); err != nil {
		return err
	}
	now.Cast = r.prepare(now.Cast)
	var effects []game.Effect
	for _, actor := range was.Actors {
		if now.Actor(actor.Name) == nil {
			effects = append(effects, r.leaving(actor.Name))
		}
	}
	for _, actor := range now.Actors {
		if old := was.Actor(actor.Name); old != nil {
			effects = append(effects, r.setting(*old, actor)...)
		} else {
			effects = append(effects, game.Effect{Kind: game.JoinEffect, Actor: actor.Name, Delta: 1, Joiner: &actor})
		}
	}
	scene := labelled(settings(was.Scene, now.Scene), r.book.SceneForm(was), r.book.SceneForm(now))
	return r.adjust(gm, append(effects, scene...))
}

// prepare fills in the rulebook's defaults, and has the secrets follow the keys that it changes.
func (r *round) prepare(cast game.Cast) game.Cast {
	public := r.book.Prepare(withoutSecrets(cast))
	cast = r.book.Prepare(cast)
	markSecrets(cast, public)
	return cast
}

// leaving takes an actor out. It holds the sheet that they came with, which is all that it takes to bring them back.
func (r *round) leaving(name string) game.Effect {
	sheet := r.campaign.Sheets.Joined(r.standing.Whole).Actor(name)
	return game.Effect{Kind: game.JoinEffect, Actor: name, Delta: -1, Joiner: sheet}
}

// setting returns the effects that make an actor, and their secrets, as another sheet has them.
func (r *round) setting(from, to game.Actor) []game.Effect {
	effects := settings(from, to)
	if effects == nil {
		return nil
	}
	return labelled(effects, r.book.ActorForm(from), r.book.ActorForm(to))
}

func settings(from, to game.Actor) (effects []game.Effect) {
	known, told := from.Public(), to.Public()
	for _, s := range game.Differences(from, to) {
		whole := from.Amount(s)
		if s.Kind == game.SectorEffect || known.Amount(s) != told.Amount(s) {
			effects, whole = append(effects, known.Setting(s, told)), told.Amount(s)
		}
		if whole != to.Amount(s) {
			secret := from.Setting(s, to)
			secret.Private = true
			effects = append(effects, secret)
		}
	}
	return effects
}

// SetCast adjusts an episode so that the given actors are as the cast says.
// Those it leaves out stay. New items and places join the campaign's sheets.
func (s *Service) SetCast(ctx context.Context, episode int64, gm string, cast game.Cast) error {
	return s.inEpisode(ctx, episode, func(r *round) error {
		places, err := r.placesForSheets(cast.Places)
		if err != nil {
			return err
		}
		sheets := r.campaign.Sheets.Clone()
		roster.Join(&sheets, game.Cast{Items: cast.Items, Places: places, Templates: cast.Templates})
		if err := r.changeSheets(sheets, setByGM); err != nil {
			return err
		}
		return r.restate(gm, func(state *game.State) error {
			cast, err := roster.ReadNames(r.book, state.Cast, cast)
			for _, actor := range cast.Actors {
				if now := cmp.Or(state.Actor(actor.Name), state.ActorByID(actor.ID)); now != nil {
					actor.ID, actor.Name = now.ID, now.Name
					*now = actor
				} else {
					actor.ID = ""
					state.Actors = append(state.Actors, actor)
				}
			}
			return err
		})
	})
}

// Absent lists those whom the GM has taken out of an episode, and can bring back.
func (s *Service) Absent(ctx context.Context, episode int64) ([]game.Actor, error) {
	return look(ctx, s, episode, (*round).absent)
}

func (r *round) absent() (absent []game.Actor, err error) {
	entries, err := r.tx.Ledger(r.episode.ID)
	elsewhere := game.Cast{Actors: slices.Concat(r.state().Actors, r.campaign.RemovedSheets.Actors)}
	for _, entry := range entries {
		for _, e := range entry.Effects {
			tookOut := entry.Kind == storage.Adjustment && e.Kind == game.JoinEffect && e.Delta < 0
			if tookOut && e.Joiner.ID != "" && elsewhere.ActorByID(e.Joiner.ID) == nil {
				absent, elsewhere.Actors = append(absent, *e.Joiner), append(elsewhere.Actors, *e.Joiner)
			}
		}
	}
	return absent, err
}

// BringBack returns one of the absent to an episode, as they left it.
func (s *Service) BringBack(ctx context.Context, episode int64, gm, id string) error {
	return s.inEpisode(ctx, episode, func(r *round) error {
		absent, err := r.absent()
		actor := game.Cast{Actors: absent}.ActorByID(id)
		if err != nil || actor == nil {
			return cmp.Or(err, msg.Err("sheets.not-removed"))
		}
		was := r.state()
		if err := roster.Check(r.book, was.Cast, game.Cast{Actors: append(slices.Clip(was.Actors), *actor)}); err != nil {
			return err
		}
		if err := r.adjust(gm, []game.Effect{{Kind: game.JoinEffect, Actor: actor.Name, Delta: 1, Joiner: actor}}); err != nil {
			return err
		}
		return r.keepBounds()
	})
}
