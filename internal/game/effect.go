package game

import (
	"cmp"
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
	// Set marks a value, or a number of items, that is set to Before plus Delta, whatever the sheet says later.
	Set bool `json:"set,omitempty"`
	// Unseen is how much of Before was secret when the round began.
	Unseen int `json:"unseen,omitempty"`
	// Fresh marks a value that the sheet lacked, so that the reverse removes it.
	Fresh bool `json:"fresh,omitempty"`
	// Vital marks a value, such as hit points, of which having 0 is not the same as having none.
	Vital bool `json:"vital,omitempty"`
	// Bonus marks a value that is added to rolls, and is worded as a bonus or a penalty.
	Bonus bool `json:"bonus,omitempty"`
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
		e.Delta, e.From, e.To, e.Set = -e.Delta, e.To, e.From, false
	}
	return reversed
}

// Net folds effects into one for each thing that ends up changed, so that a
// long ledger costs no more to apply than a short one. A sum with a private
// part is private: for what players see, fold Public(effects).
func Net(effects []Effect) []Effect {
	var f fold
	for _, e := range effects {
		f.add(e)
	}
	net := slices.DeleteFunc(f.sums, Effect.changesNothing)
	// Those who came must be there for what happened to them.
	return append(joins(net), without(net, func(e Effect) bool { return e.Kind == JoinEffect })...)
}

// fold holds the sums of effects.
type fold struct {
	sums  []Effect
	index map[topic]int
}

type topic struct {
	actor string
	Subject
}

func (e Effect) topic() topic {
	if e.Kind == JoinEffect && e.Joiner != nil && e.Joiner.ID != "" {
		return topic{Subject: Subject{JoinEffect, e.Joiner.ID}}
	}
	return topic{e.Actor, e.Subject()}
}

func (f *fold) add(e Effect) {
	if e.Kind == JoinEffect && e.Joiner != nil && e.Joiner.ID != "" {
		f.comeOrGo(e)
	}
	i, seen := f.index[e.topic()]
	if !seen {
		if f.index == nil {
			f.index = map[topic]int{}
		}
		f.index[e.topic()], f.sums = len(f.sums), append(f.sums, e)
		return
	}
	sum := &f.sums[i]
	switch {
	case e.Set:
		sum.Delta, sum.Set, sum.Fresh = e.Before+e.Delta-sum.Before, true, e.Fresh
	case e.Kind == TagEffect: // the sheet may have gained or lost it meanwhile, so the last word stands
		sum.Delta = e.Delta
	case e.Vital && (sum.Fresh || e.Fresh) && sum.Before+sum.Delta+e.Delta == 0: // gained, and then all lost or else taken back
		sum.Delta, sum.Set, sum.Fresh = -sum.Before, !e.Fresh, e.Fresh
	default:
		sum.Delta += e.Delta
	}
	sum.To, sum.Choice, sum.Joiner, sum.Label = e.To, e.Choice, e.Joiner, cmp.Or(sum.Label, e.Label)
	sum.Private, sum.Quiet = sum.Private || e.Private, sum.Quiet && e.Quiet
}

// comeOrGo takes what has happened to an actor away with them, or brings it back.
func (f *fold) comeOrGo(e Effect) {
	from, to := e.Actor, goneName(e.Actor, e.Joiner.ID)
	if e.Delta > 0 {
		from, to = to, from
	}
	rename := namer(func(sort Sort, name string) (string, bool) {
		if sort == ActorSheet && name == from {
			return to, true
		}
		return name, false
	})
	clear(f.index)
	for i, sum := range f.sums {
		if sum.Kind != JoinEffect {
			f.sums[i] = rename.effect(sum)
		}
		f.index[f.sums[i].topic()] = i
	}
}

func (e Effect) changesNothing() bool { return e.Delta == 0 && e.From == e.To && !e.Set }

// Public returns the effects that players may see.
func Public(effects []Effect) (public []Effect) {
	for _, e := range effects {
		if !e.Private {
			public = append(public, e.withoutSecrets())
		}
	}
	return public
}

func (e Effect) withoutSecrets() Effect {
	if e.Joiner != nil && (e.Joiner.Secrets != nil || e.Joiner.Notes != "") {
		e.Joiner = new(e.Joiner.Public())
	}
	return e
}
