package draft

import (
	"maps"
	"slices"

	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// sheetChange is how a change to the campaign's sheets reaches its open episodes.
type sheetChange int

const (
	unchanged sheetChange = iota
	// setByGM makes what was changed the same in each episode, whatever had happened to it there.
	setByGM
	// carried leaves each episode's own changes on top.
	carried
)

// SaveCampaignIn takes a changed campaign through the gate, and stores it with its open episodes and their drafts in line.
func (s *Service) SaveCampaignIn(tx *storage.Tx, c *storage.Campaign) error {
	was, err := tx.Campaign(c.ID)
	if err != nil {
		return err
	}
	book, err := s.Rulebook(c.Rules)
	if err != nil {
		return err
	}
	if err := roster.Admit(book, was.Sheets, c); err != nil {
		return err
	}
	if err := tx.SaveCampaign(c); err != nil {
		return err
	}
	return s.followSheets(tx, *c, setByGM, 0)
}

// followSheets brings all but one of a campaign's open episodes in line with it. The plan still reads the campaign as it was.
func (s *Service) followSheets(tx *storage.Tx, c storage.Campaign, how sheetChange, except int64) error {
	book, err := s.RulebookOf(c)
	if err != nil {
		return err
	}
	episodes, err := tx.Episodes(c.ID)
	for _, e := range episodes {
		if e.ID == except || !e.Closed.IsZero() {
			continue
		}
		r, err := s.loadBy(tx, e.ID, book)
		if err != nil {
			return err
		}
		if err := r.run(func(r *round) error { return r.follow(c, how) }); err != nil {
			return err
		}
	}
	return err
}

// changeSheets takes new sheets for the round's campaign through the gate.
func (r *round) changeSheets(sheets game.Cast, how sheetChange) error {
	c := r.campaign
	c.Sheets = sheets
	if err := roster.Admit(r.book, r.campaign.Sheets, &c); err != nil {
		return err
	}
	if err := r.tx.SaveCampaign(&c); err != nil {
		return err
	}
	r.sheetChange = how
	if !r.isOpen() {
		r.campaign = c
		return nil
	}
	return r.follow(c, how)
}

// follow moves the episode onto the campaign's new sheets.
func (r *round) follow(c storage.Campaign, how sheetChange) error {
	before, oldSheets := r.state(), r.prepare(r.campaign.Sheets.Joined(r.standing.Whole))
	for _, sheet := range c.Sheets.Actors {
		old, other := r.campaign.Sheets.ActorByID(sheet.ID), before.Actor(sheet.Name)
		broughtIn := other != nil && r.campaign.Sheets.ActorByID(other.ID) == nil
		if old != nil && old.Name != sheet.Name && broughtIn {
			return msg.Err("sheets.name-in-episode", "name", sheet.Name, "episode", r.episode.Name())
		}
	}
	r.campaign, r.authors = c, AuthorsIn(r.tx, c, r.episode)
	names := r.rename(before.IDs())
	sheets := r.prepare(c.Sheets)
	var effects []game.Effect
	for _, actor := range r.state().Actors {
		sheet, old := sheets.ActorByID(actor.ID), oldSheets.ActorByID(actor.ID)
		if sheet == nil {
			continue
		}
		was, to := *sheet, actor
		if old != nil && before.ActorByID(actor.ID) != nil {
			was = names.Sheet(*before.ActorByID(actor.ID))
			changed := game.Differences(names.Sheet(*old), *sheet)
			if r.isOnOwnMap(&actor) {
				changed = slices.DeleteFunc(changed, func(s game.Subject) bool { return s.Kind == game.SectorEffect })
			}
			effects = append(effects, r.recount(actor, changed)...)
			if how == setByGM {
				to = actor.Adopt(*sheet, changed...)
			}
		}
		effects = append(effects, asSeenFrom(was, r.setting(actor, r.inBounds(was, to)))...)
	}
	return r.adjust("", effects)
}

// recount clears the ledger of a loss of more items than the sheet now has, which would swallow the next one found.
func (r *round) recount(actor game.Actor, changed []game.Subject) (effects []game.Effect) {
	for _, e := range r.standing.Whole {
		isLoss := e.Kind == game.ItemEffect && e.Actor == actor.Name && e.Delta < 0 && !e.Set
		if isLoss && actor.Amount(e.Subject()) == 0 && slices.Contains(changed, e.Subject()) {
			none := actor.Setting(e.Subject(), actor)
			none.Quiet, none.Private = true, e.Private
			effects = append(effects, none)
		}
	}
	return effects
}

// asSeenFrom words settings as changes from the actor whom the GM last saw.
func asSeenFrom(was game.Actor, effects []game.Effect) []game.Effect {
	known := was.Public()
	for i := range effects {
		if e := &effects[i]; e.Set && !e.Private {
			to := e.Before + e.Delta
			e.Before = known.Amount(e.Subject())
			e.Delta, e.Quiet = to-e.Before, to == e.Before
		}
	}
	return effects
}

// inBounds brings back each value that is out of its bounds now, and was not before.
func (r *round) inBounds(was, now game.Actor) game.Actor {
	now = now.Clone()
	for _, key := range slices.Sorted(maps.Keys(now.Values)) {
		if old, had := was.Values[key]; !had || r.book.Clamp(was, key, old) == old {
			now.Values[key] = r.book.Clamp(now, key, now.Values[key])
		}
	}
	return now
}

// keepBounds brings back the values that the ledger takes out of bounds on the sheets that it now lies on.
func (r *round) keepBounds() error {
	sheets := r.book.Prepare(r.campaign.Sheets)
	var effects []game.Effect
	for _, actor := range r.state().Actors {
		if sheet := sheets.ActorByID(actor.ID); sheet != nil {
			effects = append(effects, r.setting(actor, r.inBounds(*sheet, actor))...)
		}
	}
	return r.adjust("", effects)
}

// rename gives the ledger and the draft, which go by the names of an earlier time, those of the round's campaign.
func (r *round) rename(then game.IDs) game.Renaming {
	names := then.Until(r.campaign.Sheets, r.standing.Whole)
	r.standing = storage.Standing{Whole: names.Effects(r.standing.Whole), Public: names.Effects(r.standing.Public)}
	work := &r.draft.Work
	for i, amendment := range work.Amendments {
		work.Amendments[i].Effects = names.Effects(amendment.Effects)
	}
	renameWork(work, names.Name)
	return names
}

// renameWork leaves the name of one who is gone as it was: the draft then says that there is nobody of that name.
func renameWork(work *storage.Work, present func(string) string) {
	rename := func(name string) string {
		if now := present(name); !game.IsGone(now) {
			return now
		}
		return name
	}
	for i, entry := range work.Entries {
		work.Entries[i].HeldActor = rename(entry.HeldActor)
	}
	work.Battle.Rename(rename)
}

// AcceptSheet puts a proposed sheet among the campaign's, or revises the one of the same name.
func AcceptSheet(source string) Edit {
	return onRuling(source, func(r *round, _ *game.Correction, ruling *game.Ruling) error {
		if ruling.Sheet == nil {
			return msg.Err("draft.no-sheet", "source", source)
		}
		sheets := r.campaign.Sheets.Clone()
		if known := roster.RevisedBy(sheets, *ruling.Sheet); known != nil {
			*known = r.book.WithKeys(*known).Revised(*ruling.Sheet)
			known.Name = ruling.Sheet.Name
		} else {
			sheets.Actors = append(sheets.Actors, ruling.Sheet.Clone())
		}
		return r.changeSheets(sheets, setByGM)
	})
}
