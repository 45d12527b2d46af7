// Package campaign makes every change that a GM makes to a campaign, its cast and
// its rules, from either front end, and recomputes the open drafts that it bears on.
package campaign

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Service works on the campaigns of one database.
type Service struct {
	Store  *storage.Store
	Drafts *draft.Service
}

// Edit is one thing that a GM changes about a campaign.
type Edit func(*change) error

// change is a campaign within the transaction that changes it.
type change struct {
	storage.Campaign
	tx     *storage.Tx
	drafts *draft.Service
}

// Edit applies the edits together, or none of them, and returns the campaign as they leave it.
func (s *Service) Edit(ctx context.Context, id int64, edits ...Edit) (storage.Campaign, error) {
	c := change{drafts: s.Drafts}
	var underOtherGMs []storage.Episode
	err := s.Store.Plan(ctx, func(tx *storage.Tx) (err error) {
		c.tx = tx
		if c.Campaign, err = tx.Campaign(id); err != nil {
			return err
		}
		gms := slices.Clone(c.Settings.GMs)
		for _, edit := range edits {
			if err := edit(&c); err != nil {
				return err
			}
		}
		if !slices.Equal(gms, c.Settings.GMs) {
			underOtherGMs, err = tx.Episodes(id)
		}
		return cmp.Or(err, s.Drafts.SaveCampaignIn(tx, &c.Campaign))
	})
	for i := 0; err == nil && i < len(underOtherGMs); i++ {
		err = s.Drafts.FollowGMs(ctx, underOtherGMs[i].ID)
	}
	return c.Campaign, err
}

// Provided refuses the edits after it if check finds fault with the stored campaign,
// as when a form was made from an older one.
func Provided(check func(storage.Campaign) error) Edit {
	return func(c *change) error { return check(c.Campaign) }
}

// Joining is what a new topic brings to its campaign.
type Joining struct {
	// Name is the campaign's. It is made if there is none of this name.
	Name string
	// Rules, if set, are those of a new campaign, and must be those of an old one.
	Rules storage.Rules
	// Cast is added to the sheets. It never overwrites one.
	Cast game.Cast
	// GMs become the campaign's if it has none.
	GMs []string
	// Language, if set, replaces the campaign's. A new one otherwise takes UsualLanguage.
	Language, UsualLanguage msg.Lang
}

// defaultRules are those of a campaign that names none.
const defaultRules = "percent"

// Join finds or makes a topic's campaign. kept names the actors of the cast that it had already.
func Join(tx *storage.Tx, j Joining) (c storage.Campaign, kept []string, err error) {
	c, err = tx.CampaignNamed(j.Name)
	switch {
	case errors.Is(err, storage.ErrNotFound):
		c = storage.Campaign{Name: strings.TrimSpace(j.Name), Rules: j.Rules}
		c.Settings = storage.CampaignSettings{Language: j.UsualLanguage, Compact: true, VeilNPCs: true}
		c.Rules.Name = cmp.Or(c.Rules.Name, defaultRules)
	case err != nil:
		return c, nil, err
	case j.Rules.Name != "" && (j.Rules.Name != c.Rules.Name || j.Rules.Path != c.Rules.Path):
		return c, nil, msg.Err("watch.other-rules", "campaign", c.Name, "rules", c.Rules.Name)
	}
	c.Settings.Language = cmp.Or(j.Language, c.Settings.Language)
	if len(c.Settings.GMs) == 0 {
		c.Settings.GMs = j.GMs
	}
	if kept, err = addSheets(&c, j.Cast); err == nil {
		err = tx.SaveCampaign(&c)
	}
	return c, kept, err
}

func addSheets(c *storage.Campaign, cast game.Cast) (kept []string, err error) {
	if cast.IsEmpty() {
		return nil, nil
	}
	book, err := draft.LoadRulebook(c.Rules)
	if err != nil {
		return nil, err
	}
	had, all := c.Sheets, c.Sheets.Clone()
	kept = roster.Join(&all, cast)
	if c.Sheets, err = roster.ReadNames(book, had, all); err != nil {
		return nil, err
	}
	return kept, roster.Admit(book, had, c)
}

// CheckNew refuses a new campaign whose rules do not load, or whose name is taken.
func (s *Service) CheckNew(ctx context.Context, name string, rules storage.Rules) error {
	if _, err := s.Drafts.Rulebook(rules); err != nil {
		return err
	}
	_, err := s.Named(ctx, name)
	if errors.Is(err, storage.ErrNotFound) {
		return nil
	}
	return cmp.Or(err, msg.Err("storage.campaign-exists", "name", name))
}
