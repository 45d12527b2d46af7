package queue

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"arbiter/internal/game"
	"arbiter/storage"
)

// Outline is what the queue tells of an open draft.
type Outline struct {
	storage.DraftHead `json:"-"`
	Round             int `json:"round"`
	// Authors names who has written in the round.
	Authors  []string `json:"authors"`
	Problems int      `json:"problems"`
	// Questions counts the notices and the choices that are the GM's to make.
	Questions int `json:"questions"`
	// Untagged counts the posts that nothing rules on, and Findings those that await the GM.
	Untagged int  `json:"untagged"`
	Findings int  `json:"findings"`
	Battle   bool `json:"battle"`
	// Silent names those whose posts it lacks.
	Silent []string `json:"silent"`
	// Unanswered are those who will still owe a roll or a choice after it.
	Unanswered Unanswered `json:"unanswered"`

	// unsaved is the basis of an outline that has just been worked out.
	unsaved string
}

// Keep stores the outline of an episode's open draft, unless the stored one still holds. The queue then has no post to read.
func (s *Service) Keep(ctx context.Context, episode int64) error {
	o, err := storage.Get(ctx, s.Store, func(tx *storage.Tx) (*Outline, error) {
		heads, err := tx.Drafts(episode, storage.DraftOpen)
		if err != nil || len(heads) == 0 {
			return nil, err
		}
		e, episodeErr := tx.Episode(episode)
		c, err := tx.CampaignOf(episode)
		if err = errors.Join(episodeErr, err); err != nil {
			return nil, err
		}
		return s.outline(tx, c, e, heads[0])
	})
	if err != nil {
		return err
	}
	return s.save(ctx, o)
}

// save needs no check that the draft is still the same: if it is not, the basis no longer fits.
func (s *Service) save(ctx context.Context, outlines ...*Outline) error {
	outlines = slices.DeleteFunc(outlines, func(o *Outline) bool { return o == nil || o.unsaved == "" })
	if len(outlines) == 0 {
		return nil
	}
	return s.Store.Write(ctx, func(tx *storage.Tx) (err error) {
		for _, o := range outlines {
			err = errors.Join(err, tx.SaveOutline(o.Episode, o.unsaved, o))
		}
		return err
	})
}

// program tells this build from others, which may read the same posts otherwise.
var program = sync.OnceValue(func() string {
	info, _ := debug.ReadBuildInfo()
	return fmt.Sprint(info)
})

// basis names all that an outline depends on. Of the passing of time, only a loan's end bears on one.
func basis(tx *storage.Tx, c storage.Campaign, e storage.Episode) (string, error) {
	revision, err := tx.Revision(e)
	digest := sha256.New()
	fmt.Fprint(digest, program(), revision)
	for _, actor := range c.Sheets.WithLoans(tx.Now).Actors {
		fmt.Fprint(digest, actor.Players)
	}
	return hex.EncodeToString(digest.Sum(nil)), err
}

// outline returns the stored one if it still holds, and otherwise reads the draft.
func (s *Service) outline(tx *storage.Tx, c storage.Campaign, e storage.Episode, head storage.DraftHead) (*Outline, error) {
	now, basisErr := basis(tx, c, e)
	stored, err := tx.Outline(e.ID, now)
	if err = errors.Join(basisErr, err); err != nil {
		return nil, err
	}
	if stored != "" {
		o := &Outline{DraftHead: head}
		return o, json.Unmarshal([]byte(stored), o)
	}
	o, err := outlineOf(tx, head)
	if err != nil {
		return nil, err
	}
	o.unsaved = now
	o.Findings, err = s.Moderation.CountIn(tx, e)
	return o, err
}

func outlineOf(tx *storage.Tx, head storage.DraftHead) (*Outline, error) {
	open, err := tx.Draft(head.ID)
	if err != nil {
		return nil, err
	}
	verdict, work := open.Reply.Verdict, open.Work
	o := &Outline{
		DraftHead: head, Round: open.Reply.Round, Problems: len(verdict.Problems),
		Questions: len(work.Notices), Battle: verdict.Battle != nil,
	}
	for _, p := range work.Posts {
		if !slices.Contains(o.Authors, p.Author.Name) {
			o.Authors = append(o.Authors, p.Author.Name)
		}
		if !p.Current.Deleted && !slices.ContainsFunc(work.Entries, func(e storage.Entry) bool { return e.Post == p.ID }) {
			o.Untagged++
		}
	}
	choices := slices.DeleteFunc(game.Net(verdict.Effects()), func(e game.Effect) bool { return e.Kind != game.ChoiceEffect })
	for _, e := range choices {
		if e.Delta > 0 && e.Choice.ForGM {
			o.Questions++
		}
	}
	if o.Unanswered, err = unanswered(tx, head.Episode, choices); err != nil {
		return nil, err
	}
	if o.Battle {
		o.Silent = verdict.Battle.Awaited
		return o, nil
	}
	o.Silent, err = silent(tx, head.Episode, work.Posts)
	return o, err
}

// silent names the players who wrote in the round before, and have none of these posts.
// After a round of a battle it names every commander: they owe orders, whether or not they gave any then.
func silent(tx *storage.Tx, episode int64, posts []storage.RoundPost) (names []string, err error) {
	if names, err = tx.Commanders(episode); err != nil || len(names) > 0 {
		return names, err
	}
	before, err := tx.AnsweredPosts(episode)
	for _, p := range before {
		wrote := slices.ContainsFunc(posts, func(now storage.RoundPost) bool { return now.AuthorID == p.AuthorID && !now.Dice })
		if !wrote && !p.Author.GM && p.AuthorID != "" && !slices.Contains(names, p.Author.Name) {
			names = append(names, p.Author.Name)
		}
	}
	return names, err
}
