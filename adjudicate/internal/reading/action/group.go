package action

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

var (
	everyone = idle.Regexp(`^(?:все|всё|всех|всем|каждый|каждого|каждому|вся|всю|всей|` +
		`everyone|everybody|all|each|every)(?: |$)(?:the )?`)
	party = idle.Regexp(`^(?:персонаж|игрок|геро|групп|парти|character|player|hero|party|pcs?$)[a-zа-я]*$`)
	foes  = idle.Regexp(`^(?:нпс|нпц|нип|враг|противник|npc|enem|foe)[a-zа-я]*$`)
)

// Group returns the actors that written names together, or nil if it names one or none. It takes a
// list, the plural of a numbered name («Гоблины» for Гоблин 1, Гоблин 2) and "everyone", for whom all decides.
func (w Words) Group(written string, all func(*game.Actor) bool) (group []*game.Actor) {
	if w.Called(written) != nil {
		return nil
	}
	elements := phrase.SplitList(phrase.Conjunction().ReplaceAllString(written, ","))
	if len(elements) == 1 {
		return w.crowd(written, all)
	}
	for i, element := range elements {
		if i > 0 && strings.Trim(element, "0123456789") == "" && len(group) > 0 { // «Гоблин 1, 2 и 4»
			if family, number := game.CutNumber(group[len(group)-1].Name); number > 0 {
				element = family + " " + element
			}
		}
		found := w.crowd(element, all)
		if found == nil {
			actor, err := w.FindActor(element)
			if err != nil {
				return nil
			}
			found = []*game.Actor{actor}
		}
		for _, actor := range found {
			if !slices.Contains(group, actor) {
				group = append(group, actor)
			}
		}
	}
	return group
}

// crowd returns those still in the fight whom one word names.
func (w Words) crowd(written string, all func(*game.Actor) bool) (crowd []*game.Actor) {
	folded := words.Fold(phrase.Trim(written))
	word := everyone().ReplaceAllString(folded, "")
	isPlural := word != folded || words.EndsIn(word, "ы", "и", "ов", "ев", "ей", "ам", "ям", "ах", "ми", "s")
	var belongs func(*game.Actor) bool
	switch {
	case w.Called(written) != nil:
		return nil
	case word == "" && folded != "":
		belongs = all
	case isPlural && w.hasFamily(word):
		belongs = func(a *game.Actor) bool { return isOfFamily(a, word) }
	case word == folded && phrase.Lookup(w.actors(), written) != nil:
		return nil
	case isPlural && party().MatchString(word):
		belongs = isCharacter
	case isPlural && foes().MatchString(word), word == "нпс":
		belongs = isFoe
	default:
		return nil
	}
	for i := range w.State.Actors {
		if actor := &w.State.Actors[i]; belongs(actor) && w.TakesPart(actor) {
			crowd = append(crowd, actor)
		}
	}
	return crowd
}

// TakesPart reports whether the actor is in the scene for all to see, and still in the fight.
func (w Words) TakesPart(actor *game.Actor) bool {
	return !w.Book.IsDown(*actor) && !actor.Has(game.Hidden) && (w.Present == nil || w.Present(*actor))
}

// isCharacter is true of a player's character.
func isCharacter(a *game.Actor) bool { return a.Kind == game.Character }

func isFoe(a *game.Actor) bool {
	return len(a.Players) == 0 && (a.Kind == game.NPC || a.Kind == game.Squad || a.Kind == game.Vehicle)
}

// isOfFamily is also true of one with no number, as the first to be brought in is.
func isOfFamily(a *game.Actor, word string) bool {
	family, _ := game.CutNumber(a.Name)
	return words.Same(family, word) || words.Stems(family) == words.Stems(word)
}

// hasFamily reports whether a word is what some numbered names have in common.
func (w Words) hasFamily(word string) bool {
	return slices.ContainsFunc(w.State.Actors, func(a game.Actor) bool {
		_, number := game.CutNumber(a.Name)
		return number > 0 && isOfFamily(&a, word)
	})
}

// Actors returns those for whom the tag acts, if it names several. A player's "everyone" is their own.
func (w Words) Actors() []*game.Actor {
	if w.Reading.Actor == "" {
		return nil
	}
	return w.Group(w.Reading.Actor, func(a *game.Actor) bool { return w.Author.GM && isCharacter(a) || a.PlayedBy(w.Author) })
}

// targets returns several targets of one side. In «цель: Часовой, Грак» an ally is another clause.
func (r *reader) targets(c *rulebook.Clause, written string) []*game.Actor {
	if c.ID != "target" || r.Move.Common {
		return nil
	}
	isPlayed := r.Actor != nil && !isFoe(r.Actor)
	group := r.Group(written, func(a *game.Actor) bool {
		if isPlayed == r.Move.Friendly {
			return isCharacter(a) && a != r.Actor
		}
		return isFoe(a) && a != r.Actor
	})
	if slices.ContainsFunc(group, func(a *game.Actor) bool { return isFoe(a) != isFoe(group[0]) }) {
		return nil
	}
	return group
}

// namesActors reports whether what follows a clause's name is one actor, or a group of targets.
func (r *reader) namesActors(c *rulebook.Clause, rest string) bool {
	written := phrase.AfterKey(rest)
	return phrase.Lookup(r.actors(), written) != nil || r.targets(c, written) != nil
}
