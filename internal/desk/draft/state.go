package draft

import (
	"context"
	"reflect"
	"slices"

	"arbiter/internal/game"
	"arbiter/storage"
)

// View says whether a state is shown whole, or only as players know it.
type View bool

// Views.
const (
	// Whole has each actor's secrets marked.
	Whole View = false
	// Public leaves out secrets, and actors, items and places that are hidden.
	Public View = true
)

// State returns an episode as approval has left it: the sheets with its ledger on top.
func (s *Service) State(ctx context.Context, episode int64, view View) (game.State, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (game.State, error) { return s.StateIn(tx, episode, view) })
}

// StateIn is State within the caller's transaction.
func (s *Service) StateIn(tx *storage.Tx, episode int64, view View) (game.State, error) {
	r, err := s.loadState(tx, episode, nil)
	if err == nil && r.hasUnits() { // orders in the draft would make it a battle
		err = r.loadDraft()
	}
	switch {
	case err != nil:
		return game.State{}, err
	case view == Public:
		return r.publicState(), nil
	}
	return r.state(), nil
}

func (r *round) state() game.State {
	if final := r.episode.Play.Final; final != nil {
		return final.Whole.Clone()
	}
	state := r.stateOf(r.campaign.Sheets, r.standing.Whole)
	hasSecrets := slices.ContainsFunc(state.Actors, func(a game.Actor) bool { return a.Secrets != nil })
	if hasSecrets || !reflect.DeepEqual(r.standing.Whole, r.standing.Public) {
		markSecrets(state.Cast, r.known(state).Cast)
	}
	return state
}

func (r *round) stateOf(sheets game.Cast, ledger []game.Effect) game.State {
	state := r.book.Prepare(sheets).InEpisode(r.episode.Play.Map, ledger)
	state.Cast = state.WithLoans(r.tx.Now)
	if state.Ground == nil && (r.episode.Settings.Battle || r.hasOrders()) {
		state.Ground = &game.Ground{}
	}
	return state
}

func (r *round) hasUnits() bool {
	return slices.ContainsFunc(r.campaign.Sheets.Joined(r.standing.Whole).Actors, func(a game.Actor) bool { return a.Kind == game.Unit })
}

// hasOrders reports whether the open draft holds a round of a battle.
func (r *round) hasOrders() bool {
	isOrders := func(e storage.Entry) bool { return e.Kind == game.OrdersTag && !e.Gone && !e.Correction.Cancelled }
	return !r.draft.Work.Battle.IsZero() || slices.ContainsFunc(r.draft.Work.Entries, isOrders)
}

func markSecrets(whole, known game.Cast) {
	for i, actor := range whole.Actors {
		if public := known.Actor(actor.Name); public != nil {
			whole.Actors[i] = actor.KnownAs(*public)
		}
	}
}

// known is the state without its secrets. Those who are hidden are still in it.
func (r *round) known(whole game.State) game.State {
	state := r.stateOf(withoutSecrets(r.campaign.Sheets), append(discovered(r.standing.Whole, whole), r.standing.Public...))
	// A secret wound that is healed in public must not show as health above the most.
	for i, actor := range state.Actors {
		if truth := whole.Actor(actor.Name); truth != nil {
			state.Actors[i] = r.inBounds(*truth, actor)
			if actor.Kind == game.Unit { // it may have marched while it was hidden
				state.Actors[i].Sector = truth.Sector
			}
		}
	}
	return state
}

func withoutSecrets(cast game.Cast) game.Cast {
	cast = cast.Clone()
	for i, actor := range cast.Actors {
		cast.Actors[i] = actor.Public()
	}
	return cast
}

// discovered returns the secret arrivals of units, such as a hidden unit's detachments, that have since been found.
func discovered(ledger []game.Effect, now game.State) (arrivals []game.Effect) {
	for _, e := range ledger {
		isSecretArrival := e.Kind == game.JoinEffect && e.Delta >= 0 && e.Private
		if !isSecretArrival || e.Joiner.Kind != game.Unit || !e.Joiner.Has(game.Hidden) {
			continue
		}
		if unit := now.Actor(e.Actor); unit != nil && !unit.Has(game.Hidden) {
			e.Joiner = new(e.Joiner.Public())
			arrivals = append(arrivals, e)
		}
	}
	return arrivals
}

func (r *round) publicState() game.State {
	if final := r.episode.Play.Final; final != nil {
		return final.Public
	}
	whole := r.state()
	state := r.known(whole)
	state.Cast = state.WithoutHiddenItems()
	state.Actors = slices.DeleteFunc(state.Actors, func(a game.Actor) bool {
		truth := whole.Actor(a.Name)
		return truth != nil && truth.Has(game.Hidden)
	})
	state.Places = whole.KnownPlaces()
	state.LastRolls, state.StandingOrders = nil, nil
	state.Choices = slices.DeleteFunc(state.Choices, func(c game.Choice) bool { return c.Private || c.ForGM })
	return state
}

// record appends to the episode's ledger. Those whom it brings in get their ids.
func (r *round) record(entry storage.LedgerEntry) error {
	if entry.Kind == storage.Adjustment && len(entry.Effects) == 0 {
		return nil
	}
	entry.Episode = r.episode.ID
	for i, e := range entry.Effects {
		if e.Kind == game.JoinEffect && e.Delta > 0 && e.Joiner.ID == "" {
			entry.Effects[i].Joiner = new(*e.Joiner)
			entry.Effects[i].Joiner.ID = game.NewID()
		}
	}
	r.standing = r.standing.With(entry.Effects)
	return r.tx.Append(entry)
}

// keepSecrets tells the reply's effects what is secret of the values that they change, so that no number gives it away.
func (r *round) keepSecrets(reply game.Reply) {
	lists := [][]game.Effect{}
	for _, amendment := range reply.Amendments {
		lists = append(lists, amendment.Effects)
	}
	for _, ruling := range reply.Verdict.Rulings {
		lists = append(lists, ruling.Effects)
	}
	if battle := reply.Verdict.Battle; battle != nil {
		lists = append(lists, battle.Effects)
	}
	markUnseen(r.state(), lists...)
}

func markUnseen(state game.State, lists ...[]game.Effect) {
	private := map[[2]string]bool{}
	for _, effects := range lists {
		for i := range effects {
			e := &effects[i]
			actor, value := state.Actor(e.Actor), [2]string{e.Actor, e.Key}
			if e.Kind != game.ValueEffect || actor == nil {
				continue
			}
			e.Unseen, e.Private = actor.Unknown(e.Subject()), e.Private || actor.Conceals(e.Subject())
			e.Set = e.Set && e.Unseen == 0 && !private[value] // it would show players the true number
			private[value] = private[value] || e.Private
		}
	}
}
