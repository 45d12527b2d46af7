package draft

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"arbiter/internal/desk/drawing"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// isOnOwnMap reports whether the actor is a unit whose sector is the episode's business, and not its sheet's.
func (r *round) isOnOwnMap(actor *game.Actor) bool {
	return r.episode.Play.Map != nil && actor != nil && actor.Kind == game.Unit
}

// placesForSheets leaves out of a cast file's places those of the episode's own map, which its export lists.
// Another with a sector is refused, since it would never be seen there.
func (r *round) placesForSheets(places []game.Place) ([]game.Place, error) {
	m := r.episode.Play.Map
	if m == nil {
		return places, nil
	}
	known := slices.Concat(m.Places, r.campaign.Sheets.Places)
	places = slices.DeleteFunc(slices.Clone(places), func(p game.Place) bool {
		return slices.ContainsFunc(known, func(other game.Place) bool { return other.Name == p.Name })
	})
	if p := find(places, func(p game.Place) bool { return p.Sector != "" }); p != nil {
		return nil, msg.Err("map.own-ground", "place", p.Name)
	}
	return places, nil
}

// Redraw makes an episode's battlefield as the GM has drawn it, beginning from was. What has changed on
// the field since then stays, unless the GM has changed the same: that is refused as a conflict.
func (s *Service) Redraw(ctx context.Context, episode int64, gm string, was, drawn game.Drawing) error {
	return s.inEpisode(ctx, episode, func(r *round) error {
		state := r.state()
		now, palette := r.book.Drawing(state)
		merged, clashes := drawing.Merge(was, drawn, now)
		if clashes != nil {
			return msg.Err("map.clash", "what", msg.Join(clashes, ", "))
		}
		if merged.Cyrillic != now.Cyrillic && state.HasFought() {
			return msg.Err("map.letters-fixed")
		}
		d, err := drawing.Checked(merged, now, palette)
		if err != nil {
			return err
		}
		if err := r.enlist(d.Units); err != nil {
			return err
		}
		if r.episode.Play.Map == nil || !drawing.Same(d, now) {
			r.episode.Play.EarlierMap = &storage.EarlierMap{Drawing: now, Rounds: r.episode.Play.Rounds}
		}
		return r.layOut(gm, d, now)
	})
}

// RemoveMap makes an episode no battle again. The map can be brought back as the earlier one.
func (s *Service) RemoveMap(ctx context.Context, episode int64, gm string) error {
	return s.inEpisode(ctx, episode, func(r *round) error {
		state, play := r.state(), &r.episode.Play
		if state.HasFought() {
			return msg.Err("map.fought")
		}
		if play.Map == nil {
			return nil
		}
		now, _ := r.book.Drawing(state)
		play.Map, play.EarlierMap = nil, &storage.EarlierMap{Drawing: now, Rounds: play.Rounds}
		return r.adjust(gm, retag(state.Scene, nil))
	})
}

// enlist gives the new units sheets in the campaign, and their ids.
func (r *round) enlist(units []game.DrawnUnit) error {
	var recruits []game.Actor
	for i, u := range units {
		if u.ID == "" {
			units[i].ID = game.NewID()
			recruits = append(recruits, drawing.Sheet(units[i]))
		}
	}
	if recruits == nil {
		return nil
	}
	// Those who joined in play have names, but no sheets.
	here := r.state().Cast
	if err := roster.Check(r.book, game.Cast{Actors: here.Actors}, game.Cast{Actors: slices.Concat(here.Actors, recruits)}); err != nil {
		return err
	}
	sheets := r.campaign.Sheets.Clone()
	sheets.Actors = append(sheets.Actors, recruits...)
	return r.changeSheets(sheets, setByGM)
}

// layOut stores the map, and has the ledger say the rest: the mines, what is found or destroyed, and where units have got to.
func (r *round) layOut(gm string, d, before game.Drawing) error {
	m, tags := drawing.Map(d)
	wanted := map[string]string{}
	for _, unit := range r.state().Actors {
		drawn := find(d.Units, func(u game.DrawnUnit) bool { return u.ID == unit.ID })
		isFallen := unit.InBattle() && find(before.Units, func(u game.DrawnUnit) bool { return u.ID == unit.ID }) == nil
		switch {
		case drawn != nil:
			wanted[unit.Name] = m.Sector(drawn.At)
			m.Units[unit.ID] = r.startOf(unit, wanted[unit.Name])
		case isFallen: // it is not drawn, and rises again if its last round is undone
			m.Units[unit.ID] = r.startOf(unit, unit.Sector)
		case unit.Kind == game.Unit:
			wanted[unit.Name] = ""
			if r.inLedger(unit, game.JoinEffect) != nil {
				m.Withdrawn = append(m.Withdrawn, unit.ID)
			}
		}
	}
	r.episode.Play.Map = &m
	state := r.state()
	effects := retag(state.Scene, tags)
	for _, unit := range state.Actors {
		if to, listed := wanted[unit.Name]; listed && to != unit.Sector {
			effects = append(effects, game.Effect{
				Kind: game.SectorEffect, Actor: unit.Name, From: unit.Sector, To: to, Private: unit.Has(game.Hidden),
			})
		}
	}
	return r.adjust(gm, effects)
}

// startOf is where the map has a unit begin. One that has marched must begin where the ledger says,
// since the ledger forgets a march that ends where it began.
func (r *round) startOf(unit game.Actor, otherwise string) string {
	if march := r.inLedger(unit, game.SectorEffect); march != nil {
		return march.From
	}
	return otherwise
}

func (r *round) inLedger(unit game.Actor, kind game.EffectKind) *game.Effect {
	return find(r.standing.Whole, func(e game.Effect) bool { return e.Actor == unit.Name && e.Kind == kind })
}

// retag returns the effects that leave the scene with just these tags about the map.
func retag(scene game.Actor, tags []string) (effects []game.Effect) {
	change := func(tag string, delta int) {
		effects = append(effects, game.Effect{
			Kind: game.TagEffect, Key: tag, Delta: delta, Quiet: true, Private: strings.HasPrefix(tag, game.MinesPrefix),
		})
	}
	for _, tag := range scene.Tags {
		if drawing.IsMapTag(tag) && !slices.Contains(tags, tag) {
			change(tag, -1)
		}
	}
	for _, tag := range tags {
		if !scene.Has(tag) {
			change(tag, 1)
		}
	}
	return effects
}

// CopyMap returns the battlefield of one episode as it would be in another, unsaved. From the episode
// itself, it is the one that the latest saving replaced.
func (s *Service) CopyMap(ctx context.Context, from, to int64) (game.Drawing, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (d game.Drawing, err error) {
		source, sourceErr := s.load(tx, from)
		r, err := s.load(tx, to)
		if err = cmp.Or(sourceErr, err); err != nil {
			return d, err
		}
		now, palette := r.book.Drawing(r.state())
		d, _ = source.book.Drawing(source.state())
		if from == to {
			earlier := r.episode.Play.EarlierMap
			if earlier == nil {
				return d, msg.Err("map.no-earlier")
			}
			d = earlier.Drawing
			if earlier.Rounds != r.episode.Play.Rounds {
				d = drawing.AfterRounds(d, now)
			}
		}
		d.Units = drawing.Among(d.Units, slices.Concat(now.Units, palette.Reserves))
		return d, nil
	})
}
