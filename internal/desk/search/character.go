package search

import (
	"slices"
	"strings"

	"arbiter/internal/desk/access"
	"arbiter/internal/desk/byline"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/storage"
)

// characterFilter keeps the posts that are written for a character, under a mask, or by an account.
type characterFilter struct {
	tx   *storage.Tx
	name string
	// writers are all who may have written one. With none the name can only be a mask, which anybody may wear.
	writers []storage.Writers
	scenes  map[int64]*scene
}

// scene is what the name means in one episode.
type scene struct {
	campaign storage.Campaign
	episode  storage.Episode
	// actors are those whom it names. If nobody plays them it may be an account, which has the ids.
	actors, accountIDs []string
	voices             *byline.Voices
}

// newCharacterFilter reads a request's name in each episode that it covers.
func newCharacterFilter(tx *storage.Tx, r Request) (*characterFilter, error) {
	f := &characterFilter{tx: tx, name: r.Character, scenes: map[int64]*scene{}}
	campaigns, err := tx.Campaigns()
	if err != nil {
		return nil, err
	}
	for _, c := range campaigns {
		episodes, err := tx.Episodes(c.ID)
		if err != nil {
			return nil, err
		}
		actors := roster.Names(game.Cast{Actors: c.Sheets.Actors}).Find(f.name)
		for _, e := range episodes {
			if !r.covers(e.ID) {
				continue
			}
			if err := f.add(&scene{campaign: c, episode: e, actors: actors, voices: byline.In(tx, c, e, c.Sheets)}); err != nil {
				return nil, err
			}
		}
	}
	return f, nil
}

func (f *characterFilter) add(s *scene) (err error) {
	f.scenes[s.episode.ID] = s
	var accounts []string
	for _, actor := range s.actors {
		accounts = append(accounts, s.campaign.Sheets.Actor(actor).AllPlayers()...)
	}
	if accounts == nil {
		if s.accountIDs, err = accountIDs(f.tx, s.episode.Board, []string{f.name}); err != nil {
			return err
		}
	}
	if s.actors != nil { // a GM may wear anybody's mask
		roles, err := access.RolesOf(f.tx, s.campaign, s.episode)
		if err != nil {
			return err
		}
		accounts = append(accounts, roles.GMs...)
	}
	ids, err := accountIDs(f.tx, s.episode.Board, accounts)
	if ids = append(ids, s.accountIDs...); ids != nil {
		f.writers = append(f.writers, storage.Writers{Episode: s.episode.ID, AuthorIDs: ids})
	}
	return err
}

func (f *characterFilter) keeps(p storage.Post) (bool, error) {
	s := f.scenes[p.Episode]
	if s == nil {
		return false, nil
	}
	if slices.Contains(s.accountIDs, p.AuthorID) {
		return true, nil
	}
	voice, err := s.voices.Of(p.Author, p.AuthorID)
	if err != nil {
		return false, err
	}
	voice = voice.At(p.Time)
	shown := voice.Shown(p.Body)
	if s.actors == nil {
		return slices.ContainsFunc(shown, func(mask string) bool { return byline.Spells(mask, f.name) }), nil
	}
	return slices.ContainsFunc(s.actors, func(actor string) bool {
		// No post is headed with a unit or a squad, so those always go by account.
		byAccount := shown == nil || !slices.Contains(voice.Characters, actor)
		return slices.Contains(shown, actor) || byAccount && slices.Contains(voice.Actors, actor)
	}), nil
}

func accountIDs(tx *storage.Tx, board string, accounts []string) (ids []string, err error) {
	for _, account := range accounts {
		id, given := strings.CutPrefix(account, "#")
		if !given && !draft.IsTripcode(account) {
			if id, err = tx.AccountID(board, account); err != nil {
				return nil, err
			}
		}
		if id != "" {
			ids = append(ids, id)
		}
	}
	return ids, nil
}
