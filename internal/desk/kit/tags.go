package kit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/ingest"
	"arbiter/internal/desk/dryrun"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// maxActions keeps a sheet short: the guide names the other moves.
const maxActions = 3

// tag writes a declaration under the name that the campaign gives its kind.
func (t table) tag(kind game.TagKind, actor, text string) string {
	name := msg.T("campaigns.tag-" + string(kind)).In(t.lang)
	if own := t.tagNames.Bracketed(kind); len(own) > 0 {
		name = own[0]
	}
	return fmt.Sprintf("[%s]%s[/%s]", strings.Join(msg.NonEmpty(name, actor), "="), text, name)
}

// target stands where the player puts a name. A real one could give an NPC away, or set a friend up to be hit.
func (t table) target() string { return msg.T("kit.target").In(t.lang) }

// moves lists the game's own moves that a player may declare for the actor.
func (t table) moves(actor game.Actor) []adjudicate.Move {
	return slices.DeleteFunc(t.book.Describe().Moves, func(m adjudicate.Move) bool {
		return m.GM || m.Common || !t.book.Allows(m.ID, actor)
	})
}

// actions words the first moves that the actor can roll for, each with another weapon.
// The rules themselves pick the wordings, by taking them.
func (t table) actions(actor game.Actor) (texts []string) {
	rolls, moves := t.trial(actor), t.moves(actor)
	isPicky := func(move adjudicate.Move) bool { return !rolls(t.wording(move, actor, sidearm)) }
	weapons := slices.Clone(actor.Items)
	for _, move := range moves {
		text := t.wording(move, actor, "")
		if t.isArmed(move) {
			// The rules let one strike with a bow, but it is kept for the move that needs it.
			i := slices.IndexFunc(weapons, func(weapon string) bool {
				takes := func(m adjudicate.Move) bool { return t.isArmed(m) && rolls(t.wording(m, actor, weapon)) }
				needs := func(m adjudicate.Move) bool { return takes(m) && isPicky(m) }
				return takes(move) && (isPicky(move) || !slices.ContainsFunc(moves, needs))
			})
			if i >= 0 {
				text, weapons = t.wording(move, actor, weapons[i]), slices.Delete(weapons, i, i+1)
			}
		}
		if rolls(text) {
			texts = append(texts, text)
		}
		if len(texts) == maxActions {
			break
		}
	}
	// The guide shows only the first, so it should be the one that teaches most.
	slices.SortStableFunc(texts, func(a, b string) int { return cmp.Compare(strings.Count(b, ";"), strings.Count(a, ";")) })
	return texts
}

// sidearm is the plainest of weapons. A move that refuses it needs a weapon of its own kind.
const sidearm = "knife"

// trial returns a test of whether the actor's action at a stand-in target gets a roll, and meets no problem.
func (t table) trial(actor game.Actor) func(text string) bool {
	named, actor := actor.Name, actor.Clone()
	if named == "" {
		actor = game.Actor{Name: "-", Kind: game.Character, Players: []string{"-"}}
	}
	actor.Items = append(actor.Items, sidearm)
	cast := game.Cast{Actors: []game.Actor{actor, {Name: t.target(), Kind: game.NPC}}, Items: t.public.Items}
	state := game.State{Cast: t.book.Prepare(cast)}
	return func(text string) bool {
		verdict, ok := t.rule(state, actor, t.tag(game.ActionTag, named, text))
		return ok && len(verdict.Rulings) > 0 && len(verdict.Rulings[0].Rolls) > 0
	}
}

// isArmed reports whether a move is an attack, and not a description that may mention a weapon.
func (t table) isArmed(move adjudicate.Move) bool {
	return move.ID != t.book.Describe().DefaultMove &&
		slices.ContainsFunc(move.Clauses, func(c adjudicate.Clause) bool { return c.ID == "weapon" })
}

// rule takes a tag as it would be posted, and reports whether it met no problem.
func (t table) rule(state game.State, actor game.Actor, tag string) (game.Verdict, bool) {
	tags := ingest.Tags(post.FromBBCode(tag), t.tagNames)
	verdict, err := dryrun.Trial{Book: t.book, State: state}.Rule(dryrun.Player(actor.Players[0]), tags...)
	return verdict, err == nil && len(tags) == 1 && len(verdict.Problems) == 0
}

// wording declares a move for the actor, with a weapon or with none.
func (t table) wording(move adjudicate.Move, actor game.Actor, weapon string) string {
	clauses := t.opening(move, actor)
	for _, clause := range move.Clauses {
		var value string
		switch {
		case clause.ID == "target" && (clause.Required || t.isArmed(move)):
			value = t.target()
		case clause.ID == "weapon":
			value = weapon
		case clause.ID == "skill":
			value = t.skill(actor)
		}
		if value != "" {
			clauses = append(clauses, clause.Name.In(t.lang)+": "+value)
		}
	}
	return strings.Join(clauses, "; ")
}

// opening names the move, or makes room for the player's words, and adds the actor's best stat where there is a choice.
func (t table) opening(move adjudicate.Move, actor game.Actor) []string {
	name, times := move.Name, ""
	if move.ID == t.book.Describe().DefaultMove {
		name, times = msg.T("kit.deed"), " ×2"
	}
	if len(move.Stats) < 2 {
		return []string{name.In(t.lang)}
	}
	best := slices.MaxFunc(move.Stats, func(a, b game.Named) int { return cmp.Compare(actor.Values[a.ID], actor.Values[b.ID]) })
	return []string{name.In(t.lang), best.Name.In(t.lang) + times}
}

// skill is the first value that is no stat, and that not everybody has.
func (t table) skill(actor game.Actor) string {
	for _, value := range t.book.ActorForm(actor).Values {
		if actor.Values[value.ID] > 0 && !value.Stat && value.Default == nil && !strings.Contains(value.ID, ":") {
			return value.Name.In(t.lang)
		}
	}
	return ""
}

// orders tells one unit of each side to hold its ground.
func (t table) orders() (tags []string) {
	var sides []string
	for _, unit := range t.played() {
		if unit.Kind != game.Unit || slices.Contains(sides, unit.Side) {
			continue
		}
		tag := t.tag(game.OrdersTag, unit.Side, msg.T("kit.order", "unit", unit.Name).In(t.lang))
		if _, ok := t.rule(t.public, unit, tag); ok {
			tags, sides = append(tags, tag), append(sides, unit.Side)
		}
	}
	return tags
}
