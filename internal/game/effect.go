package game

import (
	"slices"

	"arbiter/internal/msg"
)

// EffectKind is one of the closed list of ways in which a state changes.
type EffectKind string

// Kinds of effect. Delta is +1 to add a tag, a choice or an actor, and −1 to remove it.
const (
	ValueEffect  EffectKind = "value"  // Key changes by Delta
	TagEffect    EffectKind = "tag"    // Key is the tag
	ItemEffect   EffectKind = "item"   // Delta items named Key are gained or lost
	SectorEffect EffectKind = "sector" // the actor moves From, To
	ChoiceEffect EffectKind = "choice" // Choice, whose id is Key, opens or closes
	JoinEffect   EffectKind = "join"   // Joiner, named Actor, enters or leaves the episode
)

// Effect is one entry of a ledger. It records a change that really happens (no
// tag added twice, no loss below a bound), so that its reverse undoes it.
type Effect struct {
	Kind EffectKind `json:"kind"`
	// Actor is empty for the scene.
	Actor  string  `json:"actor,omitempty"`
	Key    string  `json:"key,omitempty"`
	Delta  int     `json:"delta,omitempty"`
	From   string  `json:"from,omitempty"`
	To     string  `json:"to,omitempty"`
	Choice *Choice `json:"choice,omitempty"`
	Joiner *Actor  `json:"joiner,omitempty"`
	// Label names Key for people, and Before is the value that Delta changed.
	Label  msg.Text `json:"label,omitzero"`
	Before int      `json:"before,omitempty"`
	// Fresh marks a value that the sheet lacked, so that the reverse removes it.
	Fresh bool `json:"fresh,omitempty"`
	// Quiet marks bookkeeping, such as a timer, that no reply shows.
	Quiet bool `json:"quiet,omitempty"`
	// Private keeps it out of everything that players see.
	Private bool `json:"private,omitempty"`
}

// Reverse returns the effects that undo the given ones.
func Reverse(effects []Effect) []Effect {
	reversed := slices.Clone(effects)
	slices.Reverse(reversed)
	for i := range reversed {
		e := &reversed[i]
		if e.Kind == ValueEffect {
			e.Before += e.Delta
		}
		e.Delta, e.From, e.To = -e.Delta, e.To, e.From
	}
	return reversed
}

// Net folds effects into one for each thing that ends up changed, so that a
// long ledger costs no more to apply than a short one. A sum with a private
// part is private: for what players see, fold Public(effects).
func Net(effects []Effect) []Effect {
	type subject struct {
		kind       EffectKind
		actor, key string
	}
	var net []Effect
	index := map[subject]int{}
	for _, e := range effects {
		s := subject{e.Kind, e.Actor, e.Key}
		i, seen := index[s]
		if !seen {
			index[s] = len(net)
			net = append(net, e)
			continue
		}
		sum := &net[i]
		sum.Delta += e.Delta
		sum.To, sum.Choice, sum.Joiner = e.To, e.Choice, e.Joiner
		sum.Private = sum.Private || e.Private
	}
	return slices.DeleteFunc(net, Effect.changesNothing)
}

func (e Effect) changesNothing() bool { return e.Delta == 0 && e.From == e.To }

// Public returns the effects that players may see.
func Public(effects []Effect) []Effect {
	return slices.DeleteFunc(slices.Clone(effects), func(e Effect) bool { return e.Private })
}
