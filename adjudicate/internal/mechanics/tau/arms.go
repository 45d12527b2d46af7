package tau

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

var weaponTags = []string{piercing, fire, area, firstStrike}

// arms is what harm is dealt with.
type arms struct {
	name msg.Text
	harm int
	// tags are those of weaponTags that it has; claimed are those that only a clause gives it.
	tags, claimed []string
	// guessed marks a figure that no sheet gives, and stated one that a clause does.
	guessed, stated bool
}

func (w arms) has(tag string) bool { return slices.Contains(w.tags, tag) }

func (w arms) term(id string, sum msg.Text, victim *game.Actor) game.Term {
	return game.Term{ID: id + ".weapon", Label: w.name, Value: w.harm, Sum: sum, Of: victim.Name, Default: w.guessed, Claimed: w.stated}
}

// armoury works out what an actor, or a danger, deals harm with.
type armoury struct{ act }

func (a act) armoury() armoury { return armoury{a} }

func (r armoury) armsFrom(item game.Item) arms {
	w := arms{name: msg.Raw(item.Name)}
	figure, known := item.Values[harm]
	w.harm, w.guessed = figure, !known
	for _, written := range item.Tags {
		if tag, ok := r.Book.FindTag(written); ok && slices.Contains(weaponTags, tag) {
			w.tags = append(w.tags, tag)
		}
	}
	return w
}

// best returns the carried item with the highest such value, or nil.
func (r armoury) best(who *game.Actor, key string) *game.Item {
	var best *game.Item
	for _, item := range r.Cast.Carried(who) {
		if figure, ok := item.Values[key]; ok && (best == nil || figure > best.Values[key]) {
			best = &item
		}
	}
	return best
}

// armsOf returns the item named, or else the most harmful thing that someone has.
func (r armoury) armsOf(who *game.Actor, named *game.Item) arms {
	if item := cmp.Or(named, r.best(who, harm)); item != nil {
		return r.armsFrom(*item)
	}
	if _, own := who.Values[harm]; own {
		return r.armsFrom(game.Item{Name: who.Name, Tags: who.Tags, Values: who.Values})
	}
	return arms{name: r.Line("term-unarmed"), harm: r.Harm.Unarmed, guessed: true}
}

// withFigure puts a clause's harm in place of the weapon's.
func (r armoury) withFigure(w arms, figure action.Given) arms {
	if figure.HasNumber && (w.guessed || figure.Number != w.harm) {
		w.name, w.harm, w.guessed, w.stated = r.Line("term-harm"), figure.Number, false, true
	}
	return w
}

// withClauses adds what the tag says of the weapon.
func (r armoury) withClauses(w arms) arms {
	w = r.withFigure(w, r.Clause(harm))
	for _, tag := range weaponTags {
		if r.Has(tag) && !w.has(tag) {
			w.tags, w.claimed = append(w.tags, tag), append(w.claimed, tag)
		}
	}
	return w
}

// ownArms is what the actor attacks with.
func (r armoury) ownArms() arms {
	w := r.armsOf(r.Actor, r.Clause("weapon").Item)
	if !r.Has(harm) {
		r.DoubtWeapon(w.name)
	}
	return r.withClauses(w)
}

// enemyArms is what the target answers with.
func (r armoury) enemyArms() arms {
	w := r.withFigure(r.armsOf(r.Target, r.Clause("enemy-weapon").Item), r.Clause("enemy-harm"))
	if r.Has("ambushed") {
		w.tags = append(w.tags, firstStrike)
	}
	return w
}

// danger returns the harm that the tag says is coming, and who deals it, if anyone.
func (r armoury) danger() (from *game.Actor, w arms, known bool) {
	source, item := r.Clause("from"), r.Clause("means").Item
	if from = source.Actor; from == nil && item == nil && source.Clause != nil {
		// What is no actor may be a weapon, or only words for the reply.
		item, _ = r.Words().FindItem(source.Text)
	}
	switch {
	case from != nil:
		w = r.armsOf(from, item)
	case item != nil:
		w = r.armsFrom(*item)
	default:
		w.guessed = true
	}
	w = r.withClauses(w)
	return from, w, !w.guessed
}
