// Package watch takes a first look at an address, adds its topic or section to a campaign, and
// follows a topic to a new address.
package watch

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/desk/access"
	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/poll"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// Service adds topics and sections to one database.
type Service struct {
	Store  *storage.Store
	Config *config.Config
	Boards *boards.Service

	lastLook lastLook
}

// Request is a topic or a section to watch, and the campaign that it belongs to.
type Request struct {
	URL string
	// Campaign is made if there is none of this name.
	Campaign string
	// Rules, if set, are those of a new campaign, and must be those of an old one.
	Rules storage.Rules
	// Cast is added to the sheets. It never overwrites one.
	Cast game.Cast
	// GMs are the campaign's if it has none, and otherwise this episode's own.
	GMs      []string
	Since    storage.Since
	Language msg.Lang
	// Pick leaves a section's present topics for the GM to tick.
	Pick bool
}

// Watched is the result of Add.
type Watched struct {
	Campaign storage.Campaign
	// Episode or Section has an id.
	Episode storage.Episode
	Section storage.Section
	// Already is set if the address was watched before.
	Already bool
	// NoGM is set if no account is a GM there.
	NoGM bool
	// KeptSheets names the actors of the cast that the campaign had, and kept as they were.
	KeptSheets []string
	// Unread is why the address could not be read just now. It is watched all the same.
	Unread error
}

// lookLimit bounds the one look that Add or Move takes at an address.
const lookLimit = 20 * time.Second

// Add watches a topic or a section; the next sync reads it.
func (s *Service) Add(ctx context.Context, r Request) (w Watched, err error) {
	if r.URL, err = boards.CheckAddress(r.URL); err != nil {
		return w, err
	}
	page, err := topicAt(ctx, s.Boards, r.URL)
	if msg.Is(err, "forum.front_page") {
		return w, err
	} else if err != nil {
		page, w.Unread = &forum.Page{}, err
	}
	r.GMs = words.Accounts(r.GMs)
	joining := campaign.Joining{
		Name: r.Campaign, Rules: r.Rules, Cast: r.Cast, GMs: r.GMs, Language: r.Language, UsualLanguage: s.Config.Language,
	}
	err = s.Store.Write(ctx, func(tx *storage.Tx) (err error) {
		if w.Campaign, w.KeptSheets, err = campaign.Join(tx, joining); err != nil {
			return err
		}
		if err := w.add(tx, r, page); err != nil {
			return err
		}
		roles, err := access.RolesOf(tx, w.Campaign, w.Episode)
		w.NoGM = len(roles.GMs) == 0
		return err
	})
	return w, err
}

func (w *Watched) add(tx *storage.Tx, r Request, page *forum.Page) error {
	address := cmp.Or(page.Canonical, r.URL)
	settings := storage.EpisodeSettings{Since: r.Since, GMs: withoutAccounts(r.GMs, w.Campaign.Settings.GMs)}
	if _, err := tx.SectionAt(address); page.IsSection || err == nil {
		return w.addSection(tx, storage.Section{
			URL: address, Title: page.Title, Settings: storage.SectionSettings{Episode: settings, Pick: r.Pick},
		})
	}
	settings.Battle = slices.ContainsFunc(r.Cast.Actors, game.Actor.InBattle)
	return w.addEpisode(tx, page, storage.Episode{URL: address, Settings: settings,
		Topic: storage.Topic{Title: page.Title, Board: page.BoardURL, Engine: page.Engine}})
}

// topicAt reads an address. A topic's later page comes with the posts of its first, by which it is recognised.
func topicAt(ctx context.Context, reader ingest.Reader, address string) (*forum.Page, error) {
	ctx, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	page, err := reader.Read(ctx, address)
	if err != nil && (page == nil || !errors.Is(err, forum.ErrNoPage)) {
		return nil, err
	}
	if !page.IsSection && page.Prev != "" && page.Canonical != "" {
		if first, err := reader.Read(ctx, page.Canonical); err == nil {
			page.Posts = slices.Concat(first.Posts, page.Posts)
		}
	}
	return page, nil
}

func withoutAccounts(accounts, known []string) []string {
	return slices.DeleteFunc(slices.Clone(accounts), func(account string) bool {
		return slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, account) })
	})
}

func (w *Watched) addSection(tx *storage.Tx, s storage.Section) (err error) {
	if w.Section, err = tx.SectionAt(s.URL); err == nil {
		return w.alreadyIn(tx, w.Section.Campaign)
	} else if !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	w.Section, w.Section.Campaign = s, w.Campaign.ID
	return tx.SaveSection(&w.Section)
}

func (w *Watched) addEpisode(tx *storage.Tx, page *forum.Page, e storage.Episode) (err error) {
	if w.Episode, err = tx.EpisodeAt(e.URL); errors.Is(err, storage.ErrNotFound) {
		if err := poll.RefuseTwin(tx, page, e.URL); err != nil {
			return err
		}
		w.Episode, w.Episode.Campaign = e, w.Campaign.ID
		if err = tx.AddEpisode(&w.Episode); err != nil {
			return err
		}
		return tickInSections(tx, w.Episode)
	} else if err != nil {
		return err
	}
	if !w.Episode.Closed.IsZero() {
		return msg.Err("watch.closed", "id", w.Episode.ID, "title", w.Episode.Name())
	}
	if err := w.alreadyIn(tx, w.Episode.Campaign); err != nil {
		return err
	}
	settings := &w.Episode.Settings
	settings.GMs = append(settings.GMs, withoutAccounts(e.Settings.GMs, settings.GMs)...)
	settings.Battle = settings.Battle || e.Settings.Battle
	if !w.Episode.Play.Begun {
		settings.Since = cmp.Or(e.Settings.Since, settings.Since)
	}
	if err := tx.SaveEpisodeSettings(w.Episode.ID, *settings); err != nil {
		return err
	}
	return tickInSections(tx, w.Episode)
}

// tickInSections ticks a topic wherever it is listed, so that a watch of it alone takes effect.
func tickInSections(tx *storage.Tx, e storage.Episode) error {
	sections, err := tx.Sections()
	for _, s := range sections {
		rows, err := tx.SectionTopics(s.ID)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(rows, func(t storage.SectionTopic) bool { return t.URL == e.URL }); i >= 0 {
			rows[i].Followed = true
			if err := poll.Follow(tx, s, rows[i]); err != nil {
				return err
			}
		}
	}
	return err
}

func (w *Watched) alreadyIn(tx *storage.Tx, campaign int64) error {
	w.Already = true
	if campaign == w.Campaign.ID {
		return nil
	}
	other, err := tx.Campaign(campaign)
	return cmp.Or(err, msg.Err("watch.other-campaign", "campaign", other.Name))
}
