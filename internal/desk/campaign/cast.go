package campaign

import (
	"context"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// SheetReader returns the sheet that a GM has typed, given the cast that it is to go into.
type SheetReader func(game.Cast) (game.Actor, error)

// PutSheet puts a sheet in place of the one named was, or with no such one adds it.
func PutSheet(sort roster.Sort, was string, read SheetReader) Edit {
	return func(c *change) error {
		sheet, err := read(c.Sheets)
		if err != nil {
			return err
		}
		return sort.Put(&c.Sheets, was, sheet)
	}
}

// RestoreSheet puts a removed sheet back, with all that had happened to it in open episodes.
func RestoreSheet(sort roster.Sort, id string) Edit {
	return func(c *change) error {
		sheet := sort.ByID(c.RemovedSheets, id)
		if sheet.ID == "" {
			return msg.Err("sheets.not-removed")
		}
		if err := sort.Put(&c.Sheets, "", sheet); !msg.Is(err, "sheets.name-taken") {
			return err
		}
		return msg.Err("sheets.restore-taken", "name", sheet.Name)
	}
}

// RemoveSheet takes a sheet out of the campaign's cast.
func RemoveSheet(sort roster.Sort, name string) Edit {
	return func(c *change) error {
		sort.Remove(&c.Sheets, name)
		return nil
	}
}

// ReplaceCast makes a cast the campaign's sheets.
func ReplaceCast(cast game.Cast) Edit {
	return func(c *change) error {
		book, err := c.drafts.Rulebook(c.Rules)
		if err == nil {
			c.Sheets, err = roster.ReadNames(book, c.Sheets, cast)
		}
		return err
	}
}

// Target is a campaign's sheets or, given an episode, the cast as it stands there.
type Target struct {
	storage.Campaign
	Episode int64
}

// Target finds a campaign by name, having checked that the episode, unless it is 0, is one of its own.
func (s *Service) Target(ctx context.Context, name string, episode int64) (Target, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (Target, error) {
		c, err := tx.CampaignNamed(name)
		if err != nil || episode == 0 {
			return Target{Campaign: c}, err
		}
		e, err := tx.Episode(episode)
		if err == nil && e.Campaign != c.ID {
			err = msg.Err("campaign.other-episode", "episode", episode, "name", c.Name)
		}
		return Target{c, episode}, err
	})
}

// Export returns the target's cast.
func (s *Service) Export(ctx context.Context, t Target) (game.Cast, error) {
	if t.Episode == 0 {
		return t.Sheets, nil
	}
	state, err := s.Drafts.State(ctx, t.Episode, draft.Whole)
	return state.Cast, err
}

// Import replaces a campaign's sheets, or adjusts an episode so that the given actors are as the cast says.
func (s *Service) Import(ctx context.Context, t Target, cast game.Cast) error {
	if cast.IsEmpty() {
		return msg.Err("campaign.empty-cast") // a forgotten file name must not wipe the sheets
	}
	if t.Episode != 0 {
		return s.Drafts.SetCast(ctx, t.Episode, "", cast)
	}
	_, err := s.Edit(ctx, t.ID, ReplaceCast(cast))
	return err
}

// Doubts lists the likely slips in a cast that is meant for the campaign.
func (s *Service) Doubts(c storage.Campaign, cast game.Cast) ([]msg.Text, error) {
	book, err := s.Drafts.Rulebook(c.Rules)
	if err != nil {
		return nil, err
	}
	return book.Doubts(cast), nil
}

// History lists what happened to an actor or a place, the latest first: in one episode, or for episode 0 in all.
func (s *Service) History(ctx context.Context, id, episode int64, sort roster.Sort, sheet game.Actor) ([]roster.Change, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) ([]roster.Change, error) { return sort.History(tx, id, episode, sheet) })
}

// Appearance is an actor as they stand in an open episode.
type Appearance struct {
	Episode storage.Episode
	game.Actor
}

// Appearances lists the open episodes of a campaign that the actor with this id is in.
func (s *Service) Appearances(ctx context.Context, campaign int64, id string) ([]Appearance, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (all []Appearance, err error) {
		episodes, err := tx.Episodes(campaign)
		for _, e := range episodes {
			if !e.Closed.IsZero() {
				continue
			}
			state, err := s.Drafts.StateIn(tx, e.ID, draft.Whole)
			if err != nil {
				return nil, err
			}
			if actor := state.ActorByID(id); actor != nil {
				all = append(all, Appearance{e, *actor})
			}
		}
		return all, err
	})
}
