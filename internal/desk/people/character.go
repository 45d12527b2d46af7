package people

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"arbiter/internal/desk/byline"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Character is an actor's life in a campaign. Its Players are those who play it now.
type Character struct {
	game.Actor
	Now    time.Time
	Handed *Handed
	Away   storage.Absences
	// Chapters are the episodes that it took part in, the latest first.
	Chapters []Chapter
}

// Chapter is an actor's part in one episode.
type Chapter struct {
	Episode storage.Episode
	// Posts counts those that its players wrote while it was theirs.
	Posts int
	// Changes are oldest first.
	Changes []Change
	// Carried is what closing the episode wrote into the sheet.
	Carried []game.Effect
}

// Change is what one round, or one adjustment by the GM, did to an actor.
type Change struct {
	// Round and Draft are 0 for an adjustment.
	Round   int
	Draft   int64
	Time    time.Time
	Effects []game.Effect
}

// Title names the round.
func (c Change) Title() msg.Text {
	if c.Draft == 0 {
		return msg.T("sheets.by-adjustment")
	}
	return msg.T("review.round", "n", c.Round)
}

// Character returns an actor's page, by its id or its name. One who may not see the whole campaign gets only what players know:
// notes, secrets and hidden actors belong to the whole campaign, and may bear on the episode that they play in.
func (s *Service) Character(ctx context.Context, campaign int64, name string, sees Sees, seesAll bool) (Character, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (c Character, err error) {
		t, tableErr := s.open(tx, campaign)
		episodes, err := tx.Episodes(campaign)
		if err = errors.Join(tableErr, err); err != nil {
			return c, err
		}
		if !seesAll {
			t.Sheets.Actors = slices.DeleteFunc(t.Sheets.Actors, func(a game.Actor) bool { return a.Has(game.Hidden) })
		}
		sheet, err := t.actor(name)
		if err != nil {
			return c, err
		}
		c = Character{Actor: *t.Sheets.WithLoans(tx.Now).ActorByID(sheet.ID), Now: tx.Now.In(t.zone), Handed: t.handed(*sheet)}
		if !seesAll {
			c.Actor = c.Public()
		}
		players := game.Author{Accounts: slices.Concat(sheet.Players, c.Players)}
		c.Away = slices.DeleteFunc(t.away(), func(a storage.Absence) bool { return !players.Among(a.Accounts) })
		for _, e := range slices.Backward(episodes) {
			if !sees(e.ID) {
				continue
			}
			chapter, err := t.chapter(e, *sheet)
			if err != nil {
				return c, err
			}
			if chapter.Posts+len(chapter.Changes)+len(chapter.Carried) > 0 {
				c.Chapters = append(c.Chapters, chapter)
			}
		}
		return c, nil
	})
}

func (t *table) chapter(e storage.Episode, sheet game.Actor) (chapter Chapter, err error) {
	chapter.Episode = e
	name := sheet.Name
	if final := e.Play.Final; final != nil { // a closed episode keeps the names that it ended with
		actor := final.Whole.ActorByID(sheet.ID)
		if actor == nil {
			return chapter, nil
		}
		name = actor.Name
	}
	entries, ledgerErr := t.tx.Ledger(e.ID)
	rounds, err := t.tx.Drafts(e.ID, storage.DraftApproved, storage.DraftPosted)
	if err = errors.Join(ledgerErr, err); err != nil {
		return chapter, err
	}
	labels := map[game.Subject]msg.Text{}
	for _, entry := range entries {
		if entry.Reversed || entry.Kind == storage.Undo {
			continue
		}
		effects := slices.DeleteFunc(entry.Effects, func(effect game.Effect) bool { return effect.Actor != name })
		for _, effect := range effects {
			labels[effect.Subject()] = cmp.Or(effect.Label, labels[effect.Subject()])
		}
		if effects = slices.DeleteFunc(effects, func(effect game.Effect) bool { return isBookkeeping(effect, sheet) }); len(effects) > 0 {
			round := slices.IndexFunc(rounds, func(d storage.DraftHead) bool { return d.ID == entry.Draft }) + 1
			chapter.Changes = append(chapter.Changes, Change{round, entry.Draft, entry.Time.In(t.zone), effects})
		}
	}
	chapter.Carried = carried(e.Play.Final, sheet.ID, labels)
	chapter.Posts, err = t.postsFor(e, sheet)
	return chapter, err
}

// isBookkeeping leaves a unit its quiet changes, which are quiet only because the battle's own account tells them.
func isBookkeeping(e game.Effect, sheet game.Actor) bool {
	isCounter := e.Kind == game.ValueEffect && e.Label.IsZero()
	return e.Kind == game.ChoiceEffect || e.Quiet && (sheet.Kind != game.Unit || isCounter)
}

func carried(final *storage.FinalState, id string, labels map[game.Subject]msg.Text) (effects []game.Effect) {
	if final == nil {
		return nil
	}
	before, after := game.Cast{Actors: final.Sheets}.ActorByID(id), final.Whole.ActorByID(id)
	for _, subject := range final.Carried[id] {
		if subject.Kind == game.JoinEffect {
			effects = append(effects, game.Effect{Kind: game.JoinEffect, Actor: after.Name, Delta: 1, Joiner: after})
		} else if before != nil && slices.Contains(game.Differences(*before, *after), subject) {
			effect := before.Setting(subject, *after)
			effect.Label, effect.Private = labels[subject], after.Unknown(subject) != 0
			effects = append(effects, effect)
		}
	}
	return effects
}

// postsFor leaves out the posts that show themselves to be for another character of the same player.
func (t *table) postsFor(e storage.Episode, sheet game.Actor) (posts int, err error) {
	postings, err := t.tx.Postings(e.ID, math.MinInt64)
	voices := byline.In(t.tx, t.Campaign, e, t.Sheets)
	for _, p := range postings {
		voice, err := voices.Of(p.Author, p.AuthorID)
		if err != nil {
			return 0, err
		}
		voice = voice.At(p.Written())
		if !slices.Contains(voice.Actors, sheet.Name) {
			continue
		}
		if sheet.Kind == game.Character && len(voice.Characters) > 1 {
			stored, err := t.tx.Post(e.ID, p.Post)
			if err != nil {
				return 0, err
			}
			if shown := voice.Shown(stored.Body); shown != nil && !slices.Contains(shown, sheet.Name) {
				continue
			}
		}
		posts++
	}
	return posts, err
}
