package draft

import (
	"context"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Carry is a change that an episode made, which closing it can write into the sheets.
type Carry struct {
	ID string
	game.Effect
	// Usual marks what is left of a unit, which the desk carries unless the GM says otherwise.
	Usual bool
	// side is the unit's, if the change is to its strength or regroups it.
	side string
}

// Keys of a unit's sheet.
const strengthKey, dugInKey, destroyedTag = "strength", "dug-in", "destroyed"

// regroups reports whether a battle made the effect by splitting a unit, whose part has dice named after it, or by joining two.
func regroups(e game.Effect) bool {
	return e.Kind == game.JoinEffect && e.Quiet && e.Joiner.Kind == game.Unit && (e.Delta < 0 || strings.Contains(e.Joiner.DiceName, "/"))
}

func newCarry(e game.Effect, actor *game.Actor) Carry {
	c := Carry{ID: e.Actor + ":" + string(e.Kind) + ":" + e.Key, Effect: e}
	switch {
	case regroups(e):
		c.Usual, c.side = true, e.Joiner.Side
	case actor == nil || actor.Kind != game.Unit:
	case e.Kind == game.ValueEffect && e.Key == strengthKey:
		c.Usual, c.side = true, actor.Side
	default:
		c.Usual = e.Kind == game.JoinEffect || e.Kind == game.TagEffect && e.Key == destroyedTag
	}
	return c
}

// checkRegrouping refuses a part of the strengths of a side that has split or joined units, which would lose men or double them.
func checkRegrouping(carries []Carry, ids []string) error {
	for _, regrouped := range carries {
		for _, other := range carries {
			isTied := regroups(regrouped.Effect) && other.side != "" && other.side == regrouped.side
			if isTied && slices.Contains(ids, other.ID) != slices.Contains(ids, regrouped.ID) {
				return msg.Err("account.carry-together", "side", other.side, "one", regrouped.Text(), "other", other.Text())
			}
		}
	}
	return nil
}

// Text words the offer. For one who came or left, that is what becomes of the sheet.
func (c Carry) Text() msg.Text {
	if c.Kind != game.JoinEffect {
		return EffectText(c.Effect)
	}
	text := msg.T("fight.carry-new-sheet", "who", c.Actor)
	if c.Delta < 0 {
		text = msg.T("fight.carry-no-sheet", "who", c.Actor)
	}
	if c.Private {
		return msg.T("draft.in-secret", "change", text)
	}
	return text
}

// Carries lists what an episode has changed about its actors.
func (s *Service) Carries(ctx context.Context, episode int64) ([]Carry, error) {
	return look(ctx, s, episode, func(r *round) ([]Carry, error) { return r.carries(), nil })
}

// carries are the ledger's sums, each as the difference between the sheet and the episode.
func (r *round) carries() (carries []Carry) {
	state, sheets := r.state(), r.prepare(r.campaign.Sheets.Joined(r.standing.Whole))
	for _, e := range r.standing.Whole {
		actor, sheet, stored := state.Actor(e.Actor), sheets.Actor(e.Actor), r.campaign.Sheets.Actor(e.Actor)
		switch {
		case e.Kind == game.JoinEffect:
			hasCome, hasLeft := e.Delta > 0 && actor != nil && stored == nil, e.Delta <= 0 && actor == nil && stored != nil
			if !hasCome && !hasLeft {
				continue
			}
		case e.Kind == game.SectorEffect && r.isOnOwnMap(actor):
			continue
		case e.Kind == game.ValueEffect && e.Key == dugInKey && actor != nil && actor.Kind == game.Unit: // trenches stay on the field
			continue
		case actor == nil, stored != nil && stored.ID != actor.ID, !worthCarrying(e, *actor):
			continue
		case !slices.Contains(game.Differences(*sheet, *actor), e.Subject()):
			continue
		default:
			label := e.Label
			e = sheet.Setting(e.Subject(), *actor)
			e.Label, e.Private = label, actor.Unknown(e.Subject()) != 0
		}
		carries = append(carries, newCarry(e, actor))
	}
	return carries
}

// worthCarrying leaves out choices and bookkeeping. A battle's effects are quiet
// only because its own account tells them, and are offered like any others.
func worthCarrying(e game.Effect, actor game.Actor) bool {
	isCounter := e.Kind == game.ValueEffect && e.Label.IsZero()
	return e.Kind != game.ChoiceEffect && (!e.Quiet || e.Set || actor.Kind == game.Unit && !isCounter)
}

// carryOver returns the sheets with the chosen changes, and notes in the final state how to take those back.
func (r *round) carryOver(ids []string, final *storage.FinalState) (game.Cast, error) {
	carries := r.carries()
	for _, id := range ids {
		if !slices.ContainsFunc(carries, func(c Carry) bool { return c.ID == id }) {
			return game.Cast{}, msg.Err("draft.no-carry", "id", id)
		}
	}
	if err := checkRegrouping(carries, ids); err != nil {
		return game.Cast{}, err
	}
	sheets := game.State{Cast: r.campaign.Sheets.Clone()}
	final.Carried = map[string][]game.Subject{}
	for _, carry := range carries {
		if !slices.Contains(ids, carry.ID) {
			continue
		}
		sheet, actor := sheets.Actor(carry.Actor), final.Whole.Actor(carry.Actor)
		if sheet != nil && final.Carried[sheet.ID] == nil {
			// A change is made to the default where the sheet gave no figure of its own.
			*sheet = r.prepare(game.Cast{Actors: []game.Actor{*sheet}}).Actors[0]
			final.Sheets = append(final.Sheets, sheet.Clone())
		}
		switch {
		case carry.Kind == game.JoinEffect:
			final.Carried[carry.Joiner.ID] = append(final.Carried[carry.Joiner.ID], carry.Subject())
			sheets.Apply(carry.Effect)
			if joiner := sheets.Actor(carry.Actor); r.isOnOwnMap(joiner) {
				joiner.Sector, joiner.Reserve = "", true
			}
			if joiner := sheets.Actor(carry.Actor); joiner != nil && joiner.Kind == game.Unit {
				delete(joiner.Values, dugInKey)
			}
		case sheet != nil:
			final.Carried[sheet.ID] = append(final.Carried[sheet.ID], carry.Subject())
			*sheet = sheet.Adopt(*actor, carry.Subject())
		}
		// Anything about one whom players do not know of would give them away.
		if sheet := sheets.Actor(carry.Actor); sheet != nil && final.Public.Actor(sheet.Name) == nil && !sheet.Has(game.Hidden) {
			sheet.Tags = append(sheet.Tags, game.Hidden)
			final.Carried[sheet.ID] = append(final.Carried[sheet.ID], game.Subject{Kind: game.TagEffect, Key: game.Hidden})
		}
	}
	return sheets.Cast, nil
}
