package queue

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"arbiter/internal/desk/access"
	"arbiter/storage"
)

// Summary is the part of an episode's entry that takes long to work out, and so is stored.
type Summary struct {
	// Draft is the open one, or nil.
	Draft *Outline `json:"draft"`
	// Owing names the players whose posts are expected, and Away those whose would be.
	Owing []string `json:"owing"`
	Away  []string `json:"away"`

	episode int64
	// unsaved is the basis of a summary that has just been worked out.
	unsaved string
}

// Keep stores an open episode's summary, unless the stored one still holds. The queue then has no post to read.
func (s *Service) Keep(ctx context.Context, episode int64) error {
	summary, err := storage.Get(ctx, s.Store, func(tx *storage.Tx) (Summary, error) {
		e, episodeErr := tx.Episode(episode)
		c, err := tx.CampaignOf(episode)
		if err = errors.Join(episodeErr, err); err != nil || !e.Closed.IsZero() {
			return Summary{}, err
		}
		return s.summary(tx, c, e)
	})
	if err != nil {
		return err
	}
	return s.save(ctx, summary)
}

// save needs no check that the episode is still the same: if it is not, the basis no longer fits.
func (s *Service) save(ctx context.Context, summaries ...Summary) error {
	summaries = slices.DeleteFunc(summaries, func(summary Summary) bool { return summary.unsaved == "" })
	if len(summaries) == 0 {
		return nil
	}
	return s.Store.Write(ctx, func(tx *storage.Tx) (err error) {
		for _, summary := range summaries {
			err = errors.Join(err, tx.SaveOutline(summary.episode, summary.unsaved, summary))
		}
		return err
	})
}

// program tells this build from others, which may read the same posts otherwise.
var program = sync.OnceValue(func() string {
	info, _ := debug.ReadBuildInfo()
	return fmt.Sprint(info)
})

// basis names all that a summary depends on. Of the passing of time, only the end of a loan or an absence bears on one.
func basis(tx *storage.Tx, c storage.Campaign, e storage.Episode) (string, error) {
	revision, revisionErr := tx.Revision(e)
	roles, err := access.RolesOf(tx, c, e)
	parts := []any{program(), revision, roles.GMs, roles.Playing, len(c.Settings.Away.Lasting(tx.Now))}
	for _, actor := range c.Sheets.WithLoans(tx.Now).Actors {
		parts = append(parts, actor.Players)
	}
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, parts...))), errors.Join(revisionErr, err)
}

// summary returns the stored one if its basis holds, and otherwise works it out.
func (s *Service) summary(tx *storage.Tx, c storage.Campaign, e storage.Episode) (summary Summary, err error) {
	now, basisErr := basis(tx, c, e)
	stored, err := tx.Outline(e.ID, now)
	if err = errors.Join(basisErr, err); err != nil {
		return summary, err
	}
	if stored != "" {
		err = json.Unmarshal([]byte(stored), &summary)
		return summary, err
	}
	outline, outlineErr := s.outline(tx, e)
	owing, err := s.Moderation.OwingIn(tx, c, e)
	if err = errors.Join(outlineErr, err); err != nil {
		return summary, err
	}
	return Summary{Draft: outline, Owing: owing.Players(), Away: owing.Away, episode: e.ID, unsaved: now}, nil
}
