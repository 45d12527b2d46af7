package game

import "slices"

// State is one episode as it stands: the sheets with its ledger on top.
type State struct {
	Cast
	// Scene holds the tags and values that belong to nobody: factors, weather,
	// mines, the turn. Effects with no actor change it.
	Scene Actor `json:"scene,omitzero"`
	// Ground is set in an episode that is known to be a battle: see HasBattle.
	Ground *Ground `json:"ground,omitempty"`
	// Choices are those still pending, oldest first.
	Choices []Choice `json:"choices,omitempty"`
	// LastRolls are the actors' latest, in a game where one can be improved afterwards.
	LastRolls []Choice `json:"last_rolls,omitempty"`
	// StandingOrders are what units go on with in the next round of a battle.
	StandingOrders []Choice `json:"standing_orders,omitempty"`
}

// Clone returns a copy that effects can be applied to.
func (s State) Clone() State {
	s.Cast, s.Scene = s.Cast.Clone(), s.Scene.Clone()
	s.Choices, s.LastRolls, s.StandingOrders = slices.Clone(s.Choices), slices.Clone(s.LastRolls), slices.Clone(s.StandingOrders)
	return s
}

// Apply carries out effects in order. One about somebody who has left the cast does nothing.
func (s *State) Apply(effects ...Effect) {
	for _, e := range effects {
		switch {
		case IsGone(e.Actor), IsGone(e.Key):
		case e.Kind == ChoiceEffect:
			list := s.ListOf(e)
			*list = slices.DeleteFunc(*list, func(c Choice) bool { return c.ID == e.Key })
			if e.Delta > 0 {
				*list = append(*list, *e.Choice)
			}
		case e.Kind == JoinEffect:
			s.join(e)
		case e.Actor == "":
			s.Scene.apply(e)
		default:
			if actor := s.Actor(e.Actor); actor != nil {
				actor.apply(e)
			}
		}
	}
}

// LastRollKind is the kind of a choice that is an actor's last roll. It stays open as a choice does, but nobody is asked.
const LastRollKind = "last roll"

// StandingOrderKind is the kind of a choice that holds a unit's standing orders. Nobody is asked.
const StandingOrderKind = "standing order"

// ListOf returns the list in which an effect opens or closes a choice.
func (s *State) ListOf(e Effect) *[]Choice {
	if e.Choice != nil && e.Choice.Kind == LastRollKind {
		return &s.LastRolls
	}
	if e.Choice != nil && e.Choice.Kind == StandingOrderKind {
		return &s.StandingOrders
	}
	return &s.Choices
}

// join lets one who is brought in stand in the place of a sheet that was given their name later.
func (s *State) join(e Effect) {
	namesake := s.Actor(e.Actor)
	isOther := namesake != nil && e.Joiner != nil && e.Joiner.ID != "" && e.Joiner.ID != namesake.ID
	switch {
	case e.Delta < 0 && !isOther:
		s.Actors = slices.DeleteFunc(s.Actors, func(a Actor) bool { return a.Name == e.Actor })
	case e.Delta < 0:
	case namesake == nil:
		s.Actors = append(s.Actors, e.Joiner.Clone())
	case isOther:
		*namesake = e.Joiner.Clone()
	}
}

func (a *Actor) apply(e Effect) {
	if e.Set {
		e.Delta += e.Before - a.Amount(e.Subject())
	}
	switch e.Kind {
	case ValueEffect:
		if a.Values == nil {
			a.Values = map[string]int{}
		}
		a.Values[e.Key] += e.Delta
		if e.Fresh && a.Values[e.Key] == 0 {
			delete(a.Values, e.Key)
		}
	case TagEffect:
		if e.Delta < 0 {
			a.Tags = slices.DeleteFunc(a.Tags, func(tag string) bool { return tag == e.Key })
		} else if !a.Has(e.Key) {
			a.Tags = append(a.Tags, e.Key)
		}
	case ItemEffect:
		for range e.Delta {
			a.Items = append(a.Items, e.Key)
		}
		for range -e.Delta {
			if i := slices.Index(a.Items, e.Key); i >= 0 {
				a.Items = slices.Delete(a.Items, i, i+1)
			}
		}
	case SectorEffect:
		a.Sector = e.To
	}
}
