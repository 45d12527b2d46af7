package draft

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// admit takes effects that a GM has made by hand through the gate. It gives them their
// exact names and their labels, and applies them to the state. It refuses an
// unknown name, and a value that would end out of bounds.
func (r *round) admit(state *game.State, effects []game.Effect) (happened []game.Effect, err error) {
	before := state.Clone()
	for _, e := range effects {
		if err := r.resolve(*state, &e); err != nil {
			return nil, err
		}
		if fit(*state, &e) {
			state.Apply(e)
			happened = append(happened, e)
		}
	}
	// Only the end counts, since one form may raise a value together with its ceiling.
	return happened, r.check(before, *state)
}

// check is the gate for an episode's state.
func (r *round) check(was, now game.State) error {
	return cmp.Or(roster.Check(r.book, was.Cast, now.Cast), r.book.CheckChange(was.Scene, now.Scene))
}

// resolve gives an effect its actor's exact name and, unless it has a label, its key and label.
func (r *round) resolve(state game.State, e *game.Effect) error {
	if e.Actor != "" && e.Kind != game.JoinEffect && state.Actor(e.Actor) == nil {
		found := roster.Names(game.Cast{Actors: state.Actors}).Find(e.Actor)
		if len(found) != 1 {
			return msg.Err("draft.no-actor", "name", e.Actor)
		}
		e.Actor = found[0]
	}
	if !e.Label.IsZero() {
		return nil
	}
	name := game.Named{ID: e.Key, Name: msg.Raw(e.Key)}
	switch e.Kind {
	case game.ValueEffect:
		var err error
		if name, err = r.book.FindValue(state, *holder(&state, e.Actor), e.Key); err != nil {
			return err
		}
	case game.TagEffect:
		var err error
		if name, err = r.findTag(*holder(&state, e.Actor), e.Key); err != nil {
			return err
		}
	}
	e.Key, e.Label = name.ID, name.Name
	return nil
}

// findTag takes any name that misspells none of the rulebook's, and one that does if it is in quotation marks.
func (r *round) findTag(actor game.Actor, written string) (game.Named, error) {
	known := r.book.Describe().Tags
	if tag := lookUp(written, known); tag != nil {
		return *tag, nil
	}
	bare := strings.Trim(written, `"«»“”„`)
	if bare == written && !actor.Has(written) {
		for _, tag := range known {
			for _, name := range []string{tag.Name.RU, tag.Name.EN} {
				if words.Slips(words.Key(name), words.Key(written)) == 1 {
					return tag, msg.Err("rules.new-name", "name", written, "near", name)
				}
			}
		}
	}
	return game.Named{ID: bare, Name: msg.Raw(bare)}, nil
}

// holder returns the actor of this name, the scene for no name, or nil.
func holder(state *game.State, name string) *game.Actor {
	if name == "" {
		return &state.Scene
	}
	return state.Actor(name)
}

// carryOut applies effects that were made for an earlier state, and returns those
// that really happened, so that their reverse undoes them. A change to a value
// that has moved since stops at its bounds.
func (r *round) carryOut(state *game.State, effects []game.Effect) (happened []game.Effect) {
	before := map[string]game.Actor{}
	apply := func(e game.Effect) {
		if fit(*state, &e) {
			state.Apply(e)
			happened = append(happened, e)
		}
	}
	for _, e := range effects {
		if actor := holder(state, e.Actor); actor != nil && e.Kind == game.ValueEffect {
			if _, noted := before[e.Actor]; !noted {
				before[e.Actor] = actor.Clone()
			}
			if now := actor.Values[e.Key]; now != e.Before {
				e.Delta = r.book.Clamp(*actor, e.Key, now+e.Delta) - now
			}
		}
		apply(e)
	}
	// A ceiling may have moved too.
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if actor := holder(state, name); actor != nil {
			bounded := r.inBounds(before[name], *actor)
			for _, s := range game.Differences(*actor, bounded) {
				e := actor.Setting(s, bounded)
				e.Set = false
				apply(labelled([]game.Effect{e}, r.book.ActorForm(*actor))[0])
			}
		}
	}
	return happened
}

// fit adjusts an effect to the state, and reports whether it changes anything.
func fit(state game.State, e *game.Effect) bool {
	actor := holder(&state, e.Actor)
	switch {
	case game.IsGone(e.Actor), game.IsGone(e.Key):
		return false
	case e.Kind == game.ChoiceEffect:
		return slices.ContainsFunc(*state.ListOf(*e), func(c game.Choice) bool { return c.ID == e.Key }) != (e.Delta > 0)
	case e.Kind == game.JoinEffect:
		return (actor == nil) == (e.Delta > 0)
	case actor == nil:
		return false
	case e.Kind == game.TagEffect:
		return actor.Has(e.Key) != (e.Delta > 0)
	case e.Kind == game.SectorEffect:
		e.From = actor.Sector
		return e.From != e.To
	case e.Kind == game.ItemEffect:
		e.Delta = max(e.Delta, -actor.Amount(e.Subject()))
	default:
		before, had := actor.Values[e.Key]
		e.Before, e.Fresh = before, e.Fresh || !had
	}
	return e.Delta != 0
}

// labelled names effects as the forms name their keys.
func labelled(effects []game.Effect, forms ...adjudicate.Form) []game.Effect {
	values, tags := map[string]msg.Text{}, map[string]msg.Text{}
	for _, form := range forms {
		for _, value := range form.Values {
			values[value.ID] = value.Name
		}
		for _, tag := range form.Tags {
			tags[tag.ID] = tag.Name
		}
	}
	for i, e := range effects {
		switch e.Kind {
		case game.ValueEffect:
			effects[i].Label = cmp.Or(values[e.Key], msg.Raw(e.Key))
		case game.TagEffect:
			effects[i].Label = tags[e.Key]
		}
	}
	return effects
}
