package game

import "slices"

// State is one episode as it stands: the sheets with its ledger on top.
type State struct {
	Cast
	// Scene holds the tags and values that belong to nobody: factors, weather,
	// mines, the turn. Effects with no actor change it.
	Scene Actor `json:"scene,omitzero"`
	// Choices are those still pending, oldest first.
	Choices []Choice `json:"choices,omitempty"`
}

// Clone returns a copy that effects can be applied to.
func (s State) Clone() State {
	return State{Cast: s.Cast.Clone(), Scene: s.Scene.Clone(), Choices: slices.Clone(s.Choices)}
}

// Apply carries out effects in order. One on an actor who has left the cast
// does nothing.
func (s *State) Apply(effects ...Effect) {
	for _, e := range effects {
		switch e.Kind {
		case ChoiceEffect:
			s.Choices = slices.DeleteFunc(s.Choices, func(c Choice) bool { return c.ID == e.Key })
			if e.Delta > 0 {
				s.Choices = append(s.Choices, *e.Choice)
			}
		case JoinEffect:
			if e.Delta < 0 {
				s.Actors = slices.DeleteFunc(s.Actors, func(a Actor) bool { return a.Name == e.Actor })
			} else if s.Actor(e.Actor) == nil {
				s.Actors = append(s.Actors, e.Joiner.Clone())
			}
		default:
			if e.Actor == "" {
				s.Scene.apply(e)
			} else if actor := s.Actor(e.Actor); actor != nil {
				actor.apply(e)
			}
		}
	}
}

func (a *Actor) apply(e Effect) {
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
