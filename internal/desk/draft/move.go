package draft

import (
	"cmp"
	"context"
	"slices"

	"arbiter/internal/desk/access"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Move gives an episode to another campaign, with its dice, its ledger and its GMs.
// It names the sheets that the episode needs and that were copied there.
func (s *Service) Move(ctx context.Context, episode, campaign int64) (copied []string, err error) {
	err = s.store.Write(ctx, func(tx *storage.Tx) error {
		r, err := s.load(tx, episode)
		if err != nil || r.campaign.ID == campaign {
			return err
		}
		to, err := tx.Campaign(campaign)
		if err != nil {
			return err
		}
		if copied, err = r.pack(&to); err != nil {
			return err
		}
		if err := tx.SaveCampaign(&to); err != nil {
			return err
		}
		settings := r.episode.Settings
		for _, gm := range r.campaign.Settings.GMs {
			if !(game.Author{Accounts: []string{gm}}).Among(slices.Concat(to.Settings.GMs, settings.GMs)) {
				settings.GMs = append(settings.GMs, gm)
			}
		}
		if err := tx.SaveEpisodeSettings(episode, settings); err != nil {
			return err
		}
		r.episode.Campaign, r.episode.Play.Map = to.ID, r.episode.Play.Map.MovedTo(r.state().Cast, to.Sheets)
		return cmp.Or(access.CheckSeen(tx, r.episode), tx.TieLedger(r.episode))
	})
	if err != nil {
		return nil, err
	}
	return copied, s.Settle(ctx, episode)
}

// Settle brings an episode in line with sheets that changed while it was elsewhere.
func (s *Service) Settle(ctx context.Context, episode int64) error {
	_, err := s.plan(ctx, episode, func(r *round) error {
		if !r.isOpen() {
			return nil
		}
		return r.keepBounds()
	})
	return err
}

// pack copies to another campaign the sheets that the episode uses and that it lacks.
func (r *round) pack(to *storage.Campaign) (copied []string, err error) {
	if to.Rules.Name != r.campaign.Rules.Name {
		hasUnits := r.episode.Play.Map != nil && len(r.episode.Play.Map.Units) > 0
		if (len(r.standing.Whole) > 0 || hasUnits) && r.isOpen() {
			return nil, msg.Err("draft.move-other-rules", "campaign", to.Name, "rules", to.Rules.Name, "own", r.campaign.Rules.Name)
		}
		return nil, nil
	}
	used, err := r.usedSheets(to.Sheets)
	if err != nil {
		return nil, err
	}
	for _, actor := range used.Actors {
		other := to.Sheets.Actor(actor.Name)
		if other != nil && len(actor.Players) > 0 && !other.PlayedBy(game.Author{Accounts: actor.Players}) {
			return nil, msg.Err("draft.move-namesake", "campaign", to.Name, "name", actor.Name)
		}
	}
	had := to.Sheets
	to.Sheets = had.Clone()
	roster.Join(&to.Sheets, used)
	for _, actor := range to.Sheets.Actors[len(had.Actors):] {
		copied = append(copied, actor.Name)
	}
	return copied, roster.Admit(r.book, had, to)
}

// usedSheets returns those that the ledger or the draft mentions, and the characters of posters who have none in the other cast.
func (r *round) usedSheets(other game.Cast) (used game.Cast, err error) {
	sheets := r.campaign.Sheets
	named := map[string]bool{}
	for _, e := range slices.Concat(r.standing.Whole, r.draft.Reply.Effects()) {
		named[e.Actor] = true
	}
	for _, ruling := range r.draft.Reply.Verdict.Rulings {
		named[ruling.Target] = true
		if actor := sheets.Actor(ruling.Actor); actor != nil && !roster.IsBlank(*actor) {
			named[ruling.Actor] = true
		}
	}
	posters, err := r.authors.Posters()
	for _, poster := range posters {
		plays := func(a game.Actor) bool { return a.PlayedBy(poster) }
		for _, actor := range sheets.Actors {
			named[actor.Name] = named[actor.Name] || plays(actor) && !slices.ContainsFunc(other.Actors, plays)
		}
	}
	state := r.state()
	isNamedUnit := func(a game.Actor) bool { return a.Kind == game.Unit && named[a.Name] }
	inBattle := state.HasBattle() || slices.ContainsFunc(sheets.Actors, isNamedUnit)
	if inBattle && r.episode.Play.Map == nil {
		used.Places = sheets.Places
	}
	for _, unit := range state.Actors {
		named[unit.Name] = named[unit.Name] || inBattle && unit.InBattle()
	}
	var carried []string
	for _, actor := range sheets.Actors {
		if named[actor.Name] {
			used.Actors, carried = append(used.Actors, actor), append(carried, actor.Items...)
		}
	}
	names := roster.Names(game.Cast{Items: sheets.Items})
	for _, item := range sheets.Items {
		if slices.ContainsFunc(carried, func(name string) bool { return slices.Contains(names.Find(name), item.Name) }) {
			used.Items = append(used.Items, item)
		}
	}
	return used, err
}
