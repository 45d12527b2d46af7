package draft

import (
	"context"
	"errors"
	"slices"
	"strings"

	"arbiter/internal/desk/access"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/stamp"
	"arbiter/storage"
)

// postsRetaken is how far back a round is searched for the posts of a GM who has become a player.
const postsRetaken = 100

// changeRoles checks the roles that the episode's settings now give, and has the round follow them.
func (r *round) changeRoles(before storage.EpisodeSettings) error {
	now := r.episode.Settings
	if slices.Equal(before.Playing, now.Playing) && slices.Equal(before.GMs, now.GMs) && before.Unsealed == now.Unsealed {
		return nil
	}
	if now.Unsealed && !before.Unsealed && r.isOpen() {
		return msg.Err("roles.still-open")
	}
	earlier := r.authors
	r.authors = AuthorsIn(r.tx, r.campaign, r.episode)
	if err := r.checkPlaying(before.Playing); err != nil {
		return err
	}
	if err := access.CheckSeen(r.tx, r.episode); err != nil {
		return err
	}
	return r.retakeAsPlayers(earlier)
}

// checkPlaying refuses a new name that is no GM's, since a slip of the pen would leave the GM meant seeing everything.
func (r *round) checkPlaying(before []string) error {
	nobodyPlays := r.episode
	nobodyPlays.Settings.Playing = nil
	all, err := access.RolesOf(r.tx, r.campaign, nobodyPlays)
	if err != nil {
		return err
	}
	known := all.GMs
	for _, l := range all.Logins {
		if !(game.Author{Accounts: known}).Among([]string{l.Name}) {
			known = append(known, l.Name)
		}
	}
	for _, account := range r.episode.Settings.Playing {
		if !(game.Author{Accounts: []string{account}}).Among(slices.Concat(known, before)) {
			return msg.Err("roles.not-a-gm", "name", account, "names", strings.Join(known, ", "))
		}
	}
	left, err := r.authors.Roles()
	if err == nil && len(left.GMs) == 0 && len(left.Playing) > 0 {
		return msg.Err("roles.no-gm-left")
	}
	return err
}

// retakeAsPlayers has the draft read again what a new player wrote in this round while still taken for a GM.
func (r *round) retakeAsPlayers(earlier *Authors) error {
	latest, err := r.tx.LatestPosts(r.episode.ID, postsRetaken)
	for _, p := range latest {
		then, err := earlier.Of(p.Author, p.AuthorID)
		if err != nil {
			return err
		}
		now, err := r.authors.Of(p.Author, p.AuthorID)
		if err != nil {
			return err
		}
		beforeRound := p.Position < r.episode.Play.From || p.Time.Before(r.episode.Play.RoundBegan) && !p.Time.IsZero()
		if beforeRound || then.GM && len(stamp.Marks(p.Body.OwnText())) > 0 {
			break
		}
		if then.GM && !now.GM {
			r.stopAsking(p.ID)
			if err := r.tx.Retake(r.episode.ID, p.Position, p.Position+1); err != nil {
				return err
			}
		}
	}
	return err
}

// asGMHere keeps a GM who plays in another episode from acting, in this one, for her character of there unless she names it.
func (r *round) asGMHere(d game.Declaration, cast game.Cast) (game.Declaration, error) {
	isHers := func(a game.Actor) bool { return a.PlayedBy(d.Author) }
	if !d.Author.GM || d.Kind == game.OrdersTag || !slices.ContainsFunc(cast.Actors, isHers) {
		return d, nil
	}
	roles, err := r.authors.Roles()
	if err != nil || !roles.IsGM(d.Author) { // a GM has declared it for a player's post
		return d, err
	}
	played, err := access.PlayedEpisodes(r.tx, roles.Logins)
	if slices.ContainsFunc(played, func(e access.Played) bool { return e.Campaign == r.campaign.ID && d.Author.Among(e.Playing) }) {
		d.Author.Accounts = nil
	}
	return d, err
}

// FollowLogins brings the open drafts in line with the logins, whose accounts are GMs on the forum.
func (s *Service) FollowLogins(ctx context.Context) error {
	open, err := storage.Get(ctx, s.store, func(tx *storage.Tx) ([]storage.DraftHead, error) { return tx.Drafts(0, storage.DraftOpen) })
	for _, d := range open {
		err = errors.Join(err, s.Recompute(ctx, d.Episode), s.FollowGMs(ctx, d.Episode))
	}
	return err
}
