package battle

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// report tells the fight as the GM sees it.
func (b *fight) report(after aftermath) *game.Battle {
	battle := &game.Battle{Columns: string(b.Grid.Letters), Width: b.Grid.Width, Height: b.Grid.Height, Events: after.events}
	battle.Legend = game.NewLegend(b.Sides())
	causeNames := map[string]game.Named{}
	for _, cause := range append(slices.Clone(battlefield.Causes), battlefield.Trapped) {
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
	for _, p := range b.Places {
		destroyed := p.Destroyed || slices.Contains(b.wrecked, p)
		terrain := b.TerrainOf(p, destroyed)
		if t, ok := b.Rules.Terrain[terrain]; ok && len(p.Cells) > 0 {
			battle.Legend.Terrain[terrain] = t.Name
		}
		for _, at := range p.Cells {
			battle.Landmarks = append(battle.Landmarks, game.Landmark{
				Name: p.Name, Sector: b.Grid.Name(at), Terrain: terrain, Colour: b.Rules.Terrain[terrain].Colour,
				Destroyed: destroyed, Hidden: p.Hidden && !slices.Contains(b.spotted, p), Side: p.Side,
			})
		}
	}
	for _, m := range b.mines {
		battle.Mines = append(battle.Mines, game.Minefield{Sector: b.Grid.Name(m.At), Side: m.Side, Found: m.Found})
	}
	return battle
}

func (b *fight) result(u *force) game.UnitResult {
	result := game.UnitResult{
		Name: u.Name, Side: u.Side, Players: u.Players, Type: game.Named{ID: u.TypeID, Name: u.Arm.Name}, Hidden: u.unseen,
		From: b.Grid.Name(u.Start), To: b.Grid.Name(u.at), DugIn: u.trenches, Effectiveness: b.effectiveness(u),
		Strength: game.Change{Before: u.Strength, After: u.size()}, Morale: game.Change{Before: u.Morale, After: u.spirit},
		Gained: u.gained,
	}
	if u.into != nil {
		result.Into = u.into.Name
	}
	if u.Order.Steps != nil {
		result.Steps = slices.Clone(u.Order.Told)
		for i := range result.Steps {
			result.Steps[i].Forgone = u.forgoes(u.Order.Steps[i])
		}
	}
	private := u.Order.Private
	// A goal may be that of a secret step, or of a friend with secret orders.
	veiled := slices.ContainsFunc(result.Steps, func(s game.Step) bool { return s.Secret }) ||
		u.Leader() != nil && u.Leader().Order.Private
	if u.Hidden && !u.unseen {
		result.Notes = append(result.Notes, game.UnitNote{Text: msg.T("wargame.note-revealed")})
	}
	for _, n := range u.notes {
		key := n.key
		if !strings.Contains(key, ".") {
			key = "wargame.note-" + key
		}
		text := msg.T(key, append(n.args, "sector", b.Grid.Name(n.at))...)
		showsSecretPlan := n.intent && (private || veiled && n.at != battlefield.Nowhere)
		result.Notes = append(result.Notes, game.UnitNote{
			Text: text, Secret: n.secret || showsSecretPlan, Working: strings.HasPrefix(n.key, "nerve-"),
		})
	}
	if u.wants > u.Shortage && u.size() > 0 {
		result.Notes = append(result.Notes, game.UnitNote{Text: msg.T("account.shortage", "from", u.Shortage, "to", u.wants)})
	}
	if u.left == 0 {
		result.Notes = append(result.Notes, game.UnitNote{Text: msg.T("wargame.note-destroyed")})
	}
	return result
}
