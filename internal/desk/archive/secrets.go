package archive

import (
	"cmp"
	"maps"
	"slices"

	"arbiter/internal/game"
)

// secrets names the actors and places that players know nothing of, in any of some episodes.
type secrets struct {
	actors, places map[string]bool
	sheets         game.Cast
	veil           game.Veil
}

func secretsOf(sources []*source) secrets {
	hidden := secrets{map[string]bool{}, map[string]bool{}, sources[0].campaign.Sheets, game.Veil{}}
	for _, s := range sources {
		maps.Copy(hidden.veil, s.veil)
		for _, a := range slices.Concat(s.campaign.Sheets.Actors, s.whole.Actors) {
			now, seen := cmp.Or(s.whole.Actor(a.Name), &a), s.public.Actor(a.Name)
			if now.Has(game.Hidden) || seen != nil && seen.Has(game.Hidden) || seen == nil && now != &a {
				for _, name := range a.Names() { // an old reply knows them by a former name
					hidden.actors[name] = s.public.Actor(name) == nil || name == a.Name
				}
			}
		}
		known := s.public.Places
		if s.episode.Play.Map != nil { // nothing on the campaign's ground is found there
			known = game.State{Cast: s.campaign.Sheets}.KnownPlaces()
		}
		for _, p := range s.campaign.Sheets.Places {
			// One with a key is only a sector of a larger minefield.
			if !slices.ContainsFunc(known, func(seen game.Place) bool { return seen.Name == p.Name && seen.Key == "" }) {
				hidden.places[p.Name] = true
			}
		}
	}
	return hidden
}

// cast leaves out, too, the items that are carried only in secret.
func (h secrets) cast(c game.Cast) game.Cast {
	sheets := h.sheets
	c = h.veil.State(game.State{Cast: c.WithoutHiddenItems()}).Cast
	c.Actors = slices.DeleteFunc(c.Actors, func(a game.Actor) bool { return h.actors[a.Name] })
	for i, a := range c.Actors {
		c.Actors[i] = a.Public()
	}
	c.Places = slices.DeleteFunc(c.Places, func(p game.Place) bool { return h.places[p.Name] })
	c.Items = slices.DeleteFunc(c.Items, func(item game.Item) bool {
		carries := func(a game.Actor) bool { return slices.Contains(a.Items, item.Name) }
		return slices.ContainsFunc(slices.Concat(sheets.Actors, sheets.Templates), carries) && !slices.ContainsFunc(c.Actors, carries)
	})
	return c
}

// battleMap is an episode's own map with the places and units that players know of, and those where they stand now.
func (h secrets) battleMap(s *source) *game.Map {
	whole := s.episode.Play.Map
	if whole == nil {
		return nil
	}
	known := &game.Map{Ground: whole.Ground, Units: map[string]string{}}
	known.Places = slices.DeleteFunc(slices.Clone(s.public.Places), func(p game.Place) bool { return p.Key == "" })
	for _, unit := range s.public.Actors {
		switch {
		case h.actors[unit.Name]:
		case unit.InBattle():
			known.Units[unit.ID] = unit.Sector
		case slices.Contains(whole.Withdrawn, unit.ID):
			known.Withdrawn = append(known.Withdrawn, unit.ID)
		}
	}
	return known
}

func (h secrets) effects(effects []game.Effect) []game.Effect {
	return slices.DeleteFunc(h.veil.Effects(game.Told(effects)), func(e game.Effect) bool {
		// Nothing is left to say whether one who is gone was hidden.
		isHidden := h.actors[e.Actor] || game.IsGone(e.Actor) || game.IsGone(e.Key) || e.Joiner != nil && e.Joiner.Has(game.Hidden)
		return isHidden || e.Kind == game.ItemEffect && h.sheets.IsHiddenItem(e.Key)
	})
}

// reply takes out what a public reply's bookkeeping says of secret actors.
func (h secrets) reply(r *game.Reply) {
	for i, a := range r.Amendments {
		r.Amendments[i].Effects = h.effects(a.Effects)
	}
	for i, ruling := range r.Verdict.Rulings {
		r.Verdict.Rulings[i].Effects = h.effects(ruling.Effects)
	}
	if b := r.Verdict.Battle; b != nil {
		b.Effects = h.effects(b.Effects)
	}
}
