package desk

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/poll"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// WatchRequest is a topic or a section to watch, and the campaign that it belongs to.
type WatchRequest struct {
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

// Watched is the result of Watch.
type Watched struct {
	Campaign storage.Campaign
	// Episode or Section has an id.
	Episode storage.Episode
	Section storage.Section
	// Already is set if the address was watched before.
	Already bool
	// KeptSheets names the actors of the cast that the campaign had, and kept as they were.
	KeptSheets []string
	// Unread is why the address could not be read just now. It is watched all the same.
	Unread error
}

// defaultRules are those of a campaign that names none.
const defaultRules = "percent"

// lookLimit bounds the one look that Watch takes at an address.
const lookLimit = 20 * time.Second

// Watch adds a topic or a section; the next sync reads it.
func (d *Desk) Watch(ctx context.Context, r WatchRequest) (w Watched, err error) {
	if r.URL, err = checkAddress(r.URL); err != nil {
		return w, err
	}
	look, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	page, err := d.Read(look, r.URL)
	if err != nil && (page == nil || !errors.Is(err, forum.ErrNoPage)) {
		page, w.Unread = &forum.Page{}, err
	}
	address := cmp.Or(page.Canonical, r.URL)

	err = d.Store.Write(ctx, func(tx *storage.Tx) error {
		if err := w.joinCampaign(tx, r, d.Config.Language); err != nil {
			return err
		}
		settings := storage.EpisodeSettings{Since: r.Since, GMs: withoutAccounts(r.GMs, w.Campaign.Settings.GMs)}
		if _, err := tx.SectionAt(address); page.IsSection || err == nil {
			return w.addSection(tx, storage.Section{URL: address, Title: page.Title, Settings: storage.SectionSettings{Episode: settings, Pick: r.Pick}})
		}
		return w.addEpisode(tx, storage.Episode{URL: address, Settings: settings,
			Topic: storage.Topic{Title: page.Title, Board: page.BoardURL, Engine: page.Engine}})
	})
	return w, err
}

// checkAddress accepts an address as it is pasted, with or without its scheme.
func checkAddress(written string) (string, error) {
	address := strings.TrimSpace(written)
	if host, _, _ := strings.Cut(address, "/"); !strings.Contains(address, "://") && strings.Contains(host, ".") {
		address = "https://" + address
	}
	address, _, _ = strings.Cut(address, "#")
	u, err := url.Parse(address)
	switch {
	case strings.Contains(address, "@") && (err != nil || u.User != nil):
		return "", msg.Err("watch.password-in-address")
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return "", msg.Err("watch.bad-address", "url", written)
	}
	return address, nil
}

func (w *Watched) joinCampaign(tx *storage.Tx, r WatchRequest, language msg.Lang) error {
	c, err := tx.CampaignNamed(r.Campaign)
	switch {
	case errors.Is(err, storage.ErrNotFound):
		c = storage.Campaign{Name: strings.TrimSpace(r.Campaign), Rules: r.Rules, Settings: storage.CampaignSettings{Language: language}}
		c.Rules.Name = cmp.Or(c.Rules.Name, defaultRules)
	case err != nil:
		return err
	case r.Rules.Name != "" && (r.Rules.Name != c.Rules.Name || r.Rules.Path != c.Rules.Path):
		return msg.Err("watch.other-rules", "campaign", c.Name, "rules", c.Rules.Name)
	}
	c.Settings.Language = cmp.Or(r.Language, c.Settings.Language)
	if len(c.Settings.GMs) == 0 {
		c.Settings.GMs = r.GMs
	}
	w.KeptSheets = roster.Join(&c.Sheets, r.Cast)
	err = tx.SaveCampaign(&c)
	w.Campaign = c
	return err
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

func (w *Watched) addEpisode(tx *storage.Tx, e storage.Episode) (err error) {
	if w.Episode, err = tx.EpisodeAt(e.URL); errors.Is(err, storage.ErrNotFound) {
		w.Episode, w.Episode.Campaign = e, w.Campaign.ID
		if err = tx.AddEpisode(&w.Episode); err != nil {
			return err
		}
		return tickInSections(tx, w.Episode)
	} else if err != nil {
		return err
	}
	if err := w.alreadyIn(tx, w.Episode.Campaign); err != nil {
		return err
	}
	settings := &w.Episode.Settings
	settings.GMs = append(settings.GMs, withoutAccounts(e.Settings.GMs, settings.GMs)...)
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
	if w.Already = true; campaign == w.Campaign.ID {
		return nil
	}
	other, err := tx.Campaign(campaign)
	return cmp.Or(err, msg.Err("watch.other-campaign", "campaign", other.Name))
}
