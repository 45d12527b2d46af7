// Package kit makes the posts that teach a campaign to its players, who may reach nothing but the forum.
package kit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/desk/access"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

// Service makes the kits of one database.
type Service struct {
	Store  *storage.Store
	Drafts *draft.Service
}

// Posts is a kit in the markup of an episode's forum.
type Posts struct {
	// Episodes are all the campaign's, the latest first. With none there is no forum, and so no kit.
	Episodes []storage.Episode
	Episode  storage.Episode
	// Guide comes first, and then a sheet for each character.
	Texts []render.KitText
}

// For writes a campaign's kit as things stand in an episode, or with 0 in the latest open one.
func (s *Service) For(ctx context.Context, campaign, episode int64) (Posts, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (p Posts, err error) {
		c, err := tx.Campaign(campaign)
		if err != nil {
			return p, err
		}
		if p.Episodes, err = tx.Episodes(c.ID); err != nil || len(p.Episodes) == 0 {
			return p, err
		}
		slices.Reverse(p.Episodes)
		p.Episode = p.Episodes[max(0, slices.IndexFunc(p.Episodes, func(e storage.Episode) bool {
			return e.ID == episode || episode == 0 && e.Closed.IsZero()
		}))]
		t := table{lang: c.Settings.Language, tagNames: c.Settings.TagNames}
		if t.roles, err = access.RolesOf(tx, c, p.Episode); err != nil {
			return p, err
		}
		if t.book, err = s.Drafts.RulebookOf(c); err != nil {
			return p, err
		}
		if t.whole, err = s.Drafts.StateIn(tx, p.Episode.ID, draft.Whole); err != nil {
			return p, err
		}
		if t.public, err = s.Drafts.StateIn(tx, p.Episode.ID, draft.Public); err != nil {
			return p, err
		}
		if len(p.Episodes) == 1 && len(t.played()) == 0 { // its first orders may be yet to come, and there is nothing else to teach
			t.public.Ground = cmp.Or(t.public.Ground, &game.Ground{})
		}
		p.Texts, err = render.Kit(t.kit(), render.DialectOf(p.Episode.Engine))
		return p, err
	})
}

// table is the game that a kit describes. The whole state serves only to tell what to leave out.
type table struct {
	book          *adjudicate.Rulebook
	lang          msg.Lang
	tagNames      game.TagNames
	roles         access.Roles
	public, whole game.State
}

func (t table) kit() game.Kit {
	rules := t.book.Describe()
	k := game.Kit{Lang: t.lang, Rules: rules.Name, Roll: t.tag(game.RollTag, "", "2d6+1"), Orders: t.orders()}
	for _, move := range t.moves(game.Actor{}) {
		if move.ID != rules.DefaultMove {
			k.Moves = append(k.Moves, move.Name)
		}
	}
	characters := slices.DeleteFunc(t.played(), func(a game.Actor) bool { return a.Kind == game.Unit })
	if len(characters) == 0 && k.Orders == nil {
		characters = []game.Actor{{}}
	}
	for _, actor := range characters {
		sheet := t.sheet(actor)
		for _, text := range t.actions(actor) {
			sheet.Tags = append(sheet.Tags, t.tag(game.ActionTag, actor.Name, text))
			k.Odds = cmp.Or(k.Odds, t.tag(game.OddsTag, actor.Name, text))
			if strings.Contains(text, t.target()) {
				k.Target = t.target()
			}
		}
		k.Sheets = append(k.Sheets, sheet)
	}
	return k
}

// played lists those whom somebody but a GM plays.
func (t table) played() []game.Actor {
	return slices.DeleteFunc(t.public.Present(), func(a game.Actor) bool { return !t.roles.HasPlayer(a) })
}
