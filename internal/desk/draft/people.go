package draft

import (
	"slices"
	"time"

	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/storage"
)

// Zones returns the time zone of an episode's board.
type Zones func(*storage.Tx, storage.Episode) (*time.Location, error)

func inUTC(*storage.Tx, storage.Episode) (*time.Location, error) { return time.UTC, nil }

// asWritten returns an entry's declaration with the time of its post, so that a handover changes nothing that was valid.
// One that could only be refused by that time goes by the present, since a GM often records a handover after its first use.
func (r *round) asWritten(entry storage.Entry, cast game.Cast) (d game.Declaration, err error) {
	d = entry.Declaration
	if !cast.HasHandovers() {
		return d, nil
	}
	then := d.Author
	if then.Written, err = r.tx.Written(r.episode.ID, entry.Post); err != nil {
		return d, err
	}
	named := roster.Names(game.Cast{Actors: cast.Actors}).Find(d.Actor)
	if slices.ContainsFunc(cast.Actors, func(a game.Actor) bool {
		return a.PlayedBy(then) && (len(named) == 0 || slices.Contains(named, a.Name))
	}) {
		d.Author = then
	}
	return d, nil
}

// excuseAway has a battle wait for nobody who is away.
func (r *round) excuseAway(battle *game.Battle) {
	if battle != nil {
		battle.Awaited = slices.DeleteFunc(battle.Awaited, func(account string) bool {
			return r.campaign.Settings.Away.Has(game.Author{Accounts: []string{account}}, r.tx.Now)
		})
	}
}
