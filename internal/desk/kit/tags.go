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

// actions words the first moves that the actor can roll for. The rules themselves pick each wording, by taking it.
func (t table) actions(actor game.Actor) (texts []string) {
	trial := actor
	if actor.Name == "" {
		trial = game.Actor{Name: "-", Kind: game.Character, Players: []string{"-"}}
	}
	cast := game.Cast{Actors: []game.Actor{trial, {Name: t.target(), Kind: game.NPC}}, Items: t.public.Items}
	state := game.State{Cast: t.book.Prepare(cast)}
	var weapons []string
	for _, move := range t.moves(actor) {
		for _, text := range t.wordings(move, actor) {
			verdict, ok := t.rule(state, trial, t.tag(game.ActionTag, actor.Name, text))
			if !ok || len(verdict.Rulings) == 0 || len(verdict.Rulings[0].Rolls) == 0 {
				continue
			}
			if weapon := verdict.Rulings[0].Weapon; weapon == "" || !slices.Contains(weapons, weapon) {
				texts, weapons = append(texts, text), append(weapons, weapon)
				break
			}
		}
		if len(texts) == maxActions {
			break
		}
	}
	// The guide shows only the first, so it should be the one that teaches most.
	slices.SortStableFunc(texts, func(a, b string) int { return cmp.Compare(strings.Count(b, ";"), strings.Count(a, ";")) })
	return texts
}

// rule takes a tag as it would be posted, and reports whether it met no problem.
func (t table) rule(state game.State, actor game.Actor, tag string) (game.Verdict, bool) {
	tags := ingest.Tags(post.FromBBCode(tag), t.tagNames)
	verdict, err := dryrun.Trial{Book: t.book, State: state}.Rule(dryrun.Player(actor.Players[0]), tags...)
	return verdict, err == nil && len(tags) == 1 && len(verdict.Problems) == 0
}

// wordings lists ways for the actor to declare a move, the fullest first.
func (t table) wordings(move adjudicate.Move, actor game.Actor) (texts []string) {
	clauses := t.opening(move, actor)
	isArmed := slices.ContainsFunc(move.Clauses, func(c adjudicate.Clause) bool { return c.ID == "weapon" })
	isDescribed := move.ID == t.book.Describe().DefaultMove
	var weapon string
	for _, clause := range move.Clauses {
		name := clause.Name.In(t.lang) + ": "
		switch {
		case clause.ID == "target" && (clause.Required || isArmed && !isDescribed):
			clauses = append(clauses, name+t.target())
		case clause.ID == "weapon" && !isDescribed:
			weapon = name
		case clause.ID == "skill":
			if skill := t.skill(actor); skill != "" {
				clauses = append(clauses, name+skill)
			}
		}
	}
	bare := strings.Join(clauses, "; ")
	if weapon != "" {
		for _, item := range t.gunsLast(actor.Items) {
			texts = append(texts, bare+"; "+weapon+item)
		}
	}
	return append(texts, bare)
}

// gunsLast keeps a gun for the move that fires it, though the rules would let one strike with its butt.
func (t table) gunsLast(items []string) []string {
	var others, guns []string
	for _, name := range items {
		if item, _ := t.item(name); item.Has("ranged") {
			guns = append(guns, name)
		} else {
			others = append(others, name)
		}
	}
	return append(others, guns...)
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
