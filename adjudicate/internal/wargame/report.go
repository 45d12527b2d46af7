package wargame

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// report tells the fight as the GM sees it.
func (b *fight) report(after aftermath) *game.Battle {
	battle := &game.Battle{Columns: string(b.grid.letters), Events: after.events}
	causeNames := map[string]game.Named{}
	for _, cause := range append(slices.Clone(causes), trapped) {
		causeNames[cause] = game.Named{ID: cause, Name: msg.T("wargame.cause-" + cause)}
	}
	battle.Units = make([]game.UnitResult, 0, len(b.active)+len(after.joiners))
	for _, u := range slices.Concat(b.active, after.joiners) {
		result := b.result(u)
		for _, l := range u.losses {
			told := game.Loss{Cause: causeNames[l.cause], Amount: l.amount, Base: l.base, Factors: l.factors, Capped: l.capped}
			if l.by != nil {
				told.By, told.Unseen = l.by.Name, l.by.unseen
			}
			result.Losses = append(result.Losses, told)
		}
		battle.Units = append(battle.Units, result)
	}
	for _, p := range b.places {
		if p.at == nowhere {
			continue
		}
		destroyed := p.destroyed || slices.Contains(b.wrecked, p)
		terrain := b.terrainOf(p, destroyed)
		battle.Landmarks = append(battle.Landmarks, game.Landmark{
			Name: p.Name, Sector: b.grid.name(p.at), Terrain: terrain, Colour: b.rules.Terrain[terrain].Colour,
			Destroyed: destroyed, Hidden: p.hidden && !slices.Contains(b.spotted, p), Side: p.side,
		})
	}
	for _, m := range b.mines {
		battle.Mines = append(battle.Mines, game.Minefield{Sector: b.grid.name(m.at), Side: m.side, Found: m.found})
	}
	return battle
}

func (b *fight) result(u *force) game.UnitResult {
	result := game.UnitResult{
		Name: u.Name, Side: u.side, Players: u.Players, Type: game.Named{ID: u.typeID, Name: u.kind.Name}, Hidden: u.unseen,
		From: b.grid.name(u.start), To: b.grid.name(u.at), DugIn: u.trenches, Effectiveness: b.effectiveness(u),
		Strength: game.Change{Before: u.strength, After: u.left}, Morale: game.Change{Before: u.morale, After: u.spirit},
	}
	if u.order.from != nil {
		result.Steps = b.lines[u.order.line].Orders[u.order.index].Steps
	}
	private := u.order.from != nil && u.order.from.Private
	// A goal may be that of a secret step, or of a friend with secret orders.
	veiled := slices.ContainsFunc(result.Steps, func(s game.Step) bool { return s.Secret }) ||
		u.leader() != nil && u.leader().order.from != nil && u.leader().order.from.Private
	if u.hidden && !u.unseen {
		result.Notes = append(result.Notes, game.UnitNote{Text: msg.T("wargame.note-revealed")})
	}
	for _, n := range u.notes {
		text := msg.T("wargame.note-"+n.key, append(n.args, "sector", b.grid.name(n.at))...)
		result.Notes = append(result.Notes, game.UnitNote{Text: text, Secret: n.secret || n.intent && (private || veiled && n.at != nowhere)})
	}
	if u.left == 0 {
		result.Notes = append(result.Notes, game.UnitNote{Text: msg.T("wargame.note-destroyed")})
	}
	return result
}
