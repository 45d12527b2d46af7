package battle

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// effects lists what the fight changed. All are quiet, since the battle's own
// account tells them, and those of hidden units and mines are private.
func (b *fight) effects(after aftermath) []game.Effect {
	effects := make([]game.Effect, 0, 2*len(b.active))
	names := map[string]msg.Text{}
	for _, key := range []string{
		battlefield.StrengthKey, battlefield.MoraleKey, battlefield.QualityKey, battlefield.DugInKey,
		battlefield.ShortageKey, game.Hidden, battlefield.DestroyedTag,
	} {
		names[key] = msg.T("wargame." + key)
	}
	for _, u := range b.active {
		add := func(e game.Effect) {
			e.Actor, e.Label, e.Private = u.Name, names[e.Key], u.unseen
			effects = append(effects, e)
		}
		// A part that joins another at once never gets a sheet.
		if u.into != nil {
			if u.Parent == nil {
				add(game.Effect{Kind: game.JoinEffect, Joiner: u.Actor, Delta: -1})
			}
			continue
		}
		if u.Parent != nil {
			add(game.Effect{Kind: game.JoinEffect, Joiner: u.Actor, Delta: 1})
		}
		if u.Hidden && !u.unseen {
			add(game.Effect{Kind: game.TagEffect, Key: game.Hidden, Delta: -1})
		}
		for _, v := range []struct {
			key      string
			was, now int
		}{
			{battlefield.StrengthKey, u.Strength + u.Detached, u.size()},
			{battlefield.QualityKey, u.Quality, u.skill},
			{battlefield.MoraleKey, u.Morale, u.spirit},
			{battlefield.DugInKey, u.DugIn, u.trenches},
			{battlefield.ShortageKey, u.Shortage, u.wants},
		} {
			if v.now != v.was {
				add(game.Effect{Kind: game.ValueEffect, Key: v.key, Before: u.Values[v.key], Delta: v.now - u.Values[v.key]})
			}
		}
		if u.at != u.Start {
			add(game.Effect{Kind: game.SectorEffect, From: u.Sector, To: b.Grid.Name(u.at)})
		}
		if u.left == 0 {
			add(game.Effect{Kind: game.TagEffect, Key: battlefield.DestroyedTag, Delta: 1})
		}
	}
	for _, u := range after.joiners {
		effects = append(effects, game.Effect{Kind: game.JoinEffect, Actor: u.Name, Joiner: u.Actor, Delta: 1, Private: u.unseen})
	}
	effects = append(effects, b.sceneEffects(after.weather)...)
	for i := range effects {
		effects[i].Quiet = true
	}
	return effects
}

func (b *fight) sceneEffects(weather string) []game.Effect {
	scene := b.State.Scene.Clone()
	effects := []game.Effect{{
		Kind: game.ValueEffect, Key: game.BattleRoundKey, Label: msg.T("wargame." + game.BattleRoundKey),
		Before: scene.Values[game.BattleRoundKey], Delta: 1,
	}}
	set := func(tag string, on bool, label msg.Text, private bool) {
		if scene.Has(tag) == on {
			return
		}
		e := game.Effect{Kind: game.TagEffect, Key: tag, Delta: -1, Label: label, Private: private}
		scene.Tags = slices.DeleteFunc(scene.Tags, func(t string) bool { return t == tag })
		if on {
			e.Delta, scene.Tags = 1, append(scene.Tags, tag)
		}
		effects = append(effects, e)
	}
	if weather != b.Weather {
		for _, id := range rulebook.SortedKeys(b.Rules.Weather) {
			set(id, id == weather, b.Rules.Weather[id].Name, false)
		}
	}
	for _, m := range slices.Concat(b.Mines, b.mines) {
		i := slices.IndexFunc(b.mines, func(now battlefield.Minefield) bool {
			return now.At == m.At && now.Side == m.Side && now.Place == m.Place
		})
		lies, found := i >= 0, i >= 0 && b.mines[i].Found
		label := msg.T("wargame.mines-in", "sector", b.Grid.Name(m.At))
		if m.Place != nil {
			set(game.FoundPrefix+m.Place.SceneKey(), found, label, false)
			set(game.DestroyedPrefix+m.Place.SceneKey(), !lies, label, true)
			continue
		}
		where := b.Grid.Name(m.At) + ":" + m.Side
		set(game.MinesPrefix+where, lies && !found, label, true)
		set(game.FoundMinesPrefix+where, found, label, false)
	}
	for _, p := range b.spotted {
		if p.Hidden {
			set(game.FoundPrefix+p.SceneKey(), true, msg.T("wargame.place-found", "place", p.Label), false)
		}
	}
	for _, p := range b.wrecked {
		set(game.DestroyedPrefix+p.SceneKey(), true, msg.T("wargame.place-destroyed", "place", p.Label), false)
	}
	return effects
}
