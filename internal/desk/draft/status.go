package draft

import (
	"slices"
	"time"

	"arbiter/internal/game"
	"arbiter/storage"
)

// Awaits says whose posts are owed once a round has left an episode in this state. Under strict turns it also says until when.
type Awaits func(*storage.Tx, storage.Campaign, storage.Episode, game.State) ([]string, time.Time, error)

// giveChoice is the move by which a GM puts a choice to a player.
const giveChoice = "give-choice"

// takeStock adds to the reply what stays open after the round and, if the campaign asks, how things stand.
func (r *round) takeStock() (err error) {
	reply, settings := &r.draft.Reply, r.campaign.Settings
	isChoice := func(e game.Effect) bool { return e.Kind == game.ChoiceEffect }
	if !settings.Status && !slices.ContainsFunc(r.standing.Public, isChoice) {
		return nil
	}
	after, effects := r.publicState().Clone(), reply.Public().Effects()
	after.Apply(effects...)
	after.Actors = slices.DeleteFunc(after.Actors, func(a game.Actor) bool { return a.Has(game.Hidden) })
	after.Choices = slices.DeleteFunc(after.Choices, func(c game.Choice) bool { return after.Actor(c.Actor) == nil })
	for _, c := range after.Choices {
		isEarlier := !slices.ContainsFunc(effects, func(e game.Effect) bool { return isChoice(e) && e.Key == c.ID })
		if isEarlier && (settings.Status || settings.Compact || c.IsCall() || c.Move == giveChoice) {
			reply.Waiting = append(reply.Waiting, c)
		}
	}
	if !settings.Status {
		return nil
	}
	status, vitals := &game.Status{Choices: after.Choices}, r.vitals()
	for _, actor := range after.Actors {
		if actor.Kind == game.Character {
			v := vitals(actor)
			v.Left = min(v.Left, v.Full) // a secret wound may have been healed in public
			status.Characters = append(status.Characters, v)
		}
	}
	if r.episode.Settings.Pacing.Pace != storage.Turns {
		status.Hours = r.episode.Settings.RoundHours
	}
	if r.awaits != nil {
		status.Awaited, status.Until, err = r.awaits(r.tx, r.campaign, r.episode, after)
		if !status.Until.IsZero() {
			status.Until = status.Until.In(r.zone)
		}
	}
	reply.Status = status
	return err
}

// dateStatus turns the round's hours into a time. That waits for approval, since the hours run from it.
func (r *round) dateStatus() {
	if status := r.draft.Reply.Status; status != nil && status.Hours > 0 {
		status.Until = r.tx.Now.Add(time.Duration(status.Hours) * time.Hour).In(r.zone)
	}
}
