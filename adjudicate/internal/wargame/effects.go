package wargame

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// effects lists what the fight changed. All are quiet, since the battle's own
// account tells them, and those of hidden units and mines are private.
func (b *fight) effects(after aftermath) []game.Effect {
	effects := make([]game.Effect, 0, 2*len(b.active))
	names := map[string]msg.Text{}
	for _, key := range []string{strengthKey, moraleKey, dugInKey, shortageKey, game.Hidden, destroyedTag} {
		names[key] = msg.T("wargame." + key)
	}
	for _, u := range b.active {
		add := func(e game.Effect) {
			e.Actor, e.Label, e.Private = u.Name, names[e.Key], u.unseen
			effects = append(effects, e)
		}
		if u.hidden && !u.unseen {
			add(game.Effect{Kind: game.TagEffect, Key: game.Hidden, Delta: -1})
		}
		for _, v := range []struct {
			key      string
			was, now int
		}{{strengthKey, u.strength, u.left}, {moraleKey, u.morale, u.spirit}, {dugInKey, u.dugIn, u.trenches}, {shortageKey, u.shortage, u.wants}} {
			if v.now != v.was {
				add(game.Effect{Kind: game.ValueEffect, Key: v.key, Before: u.Values[v.key], Delta: v.now - u.Values[v.key]})
			}
		}
		if u.at != u.start {
			add(game.Effect{Kind: game.SectorEffect, From: u.Sector, To: b.grid.name(u.at)})
		}
		if u.left == 0 {
			add(game.Effect{Kind: game.TagEffect, Key: destroyedTag, Delta: 1})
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
	scene := b.state.Scene.Clone()
	effects := []game.Effect{{Kind: game.ValueEffect, Key: roundKey, Label: msg.T("wargame." + roundKey), Before: scene.Values[roundKey], Delta: 1}}
	set := func(tag string, on bool, label msg.Text, private bool) {
		if scene.Has(tag) == on {
			return
		}
		e := game.Effect{Kind: game.TagEffect, Key: tag, Delta: -1, Label: label, Private: private}
		if scene.Tags = slices.DeleteFunc(scene.Tags, func(t string) bool { return t == tag }); on {
			e.Delta, scene.Tags = 1, append(scene.Tags, tag)
		}
		effects = append(effects, e)
	}
	if weather != b.weather {
		for _, id := range rulebook.SortedKeys(b.rules.Weather) {
			set(id, id == weather, b.rules.Weather[id].Name, false)
		}
	}
	for _, m := range slices.Concat(b.field.mines, b.mines) {
		i := slices.IndexFunc(b.mines, func(now minefield) bool { return now.at == m.at && now.side == m.side && now.place == m.place })
		lies, found := i >= 0, i >= 0 && b.mines[i].found
		label := msg.T("wargame.mines-in", "sector", b.grid.name(m.at))
		if m.place != nil {
			set(foundPrefix+m.place.Name, found, label, false)
			set(destroyedPrefix+m.place.Name, !lies, label, true)
			continue
		}
		where := b.grid.name(m.at) + ":" + m.side
		set(minesPrefix+where, lies && !found, label, true)
		set(foundMinesPrefix+where, found, label, false)
	}
	for _, p := range b.spotted {
		if p.hidden {
			set(foundPrefix+p.Name, true, msg.T("wargame.place-found", "place", p.Name), false)
		}
	}
	for _, p := range b.wrecked {
		set(destroyedPrefix+p.Name, true, msg.T("wargame.place-destroyed", "place", p.Name), false)
	}
	return effects
}
