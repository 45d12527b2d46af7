package storage

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Campaign is a game: its rules, its GMs and its sheets.
type Campaign struct {
	ID       int64
	Name     string
	Rules    Rules
	Settings CampaignSettings
	Sheets   game.Cast
	Created  time.Time
}

// Rules names a campaign's rulebook.
type Rules struct {
	// Name is a built-in rulebook, or the name of the GM's file.
	Name string `json:"name"`
	// Text is the GM's file as it last loaded, and Path where to look for changes to it.
	Text string `json:"text,omitempty"`
	Path string `json:"path,omitempty"`
	// Options are the rulebook's settings that the campaign changes.
	Options map[string]string `json:"options,omitempty"`
}

// CampaignSettings apply to all of a campaign's episodes.
type CampaignSettings struct {
	// Language is that of the replies.
	Language msg.Lang `json:"language"`
	// GMs are forum accounts.
	GMs      []string      `json:"gms,omitempty"`
	TagNames game.TagNames `json:"tag_names,omitempty"`
	// NoProof leaves the dice line out of replies.
	NoProof bool `json:"no_proof,omitempty"`
	// GMDice and ForumDice allow dice that Arbiter did not roll.
	GMDice    bool `json:"gm_dice,omitempty"`
	ForumDice bool `json:"forum_dice,omitempty"`
}

const selectCampaigns = `SELECT id, name, rules, settings, sheets, created FROM campaigns `

func campaignColumns(c *Campaign) []any {
	return []any{&c.ID, &c.Name, asJSON{&c.Rules}, asJSON{&c.Settings}, asJSON{&c.Sheets}, asUnix{&c.Created}}
}

// Campaign returns a campaign by its id.
func (tx *Tx) Campaign(id int64) (Campaign, error) {
	return one(tx, campaignColumns, notFound("storage.no-campaign", "name", strconv.FormatInt(id, 10)), selectCampaigns+`WHERE id = ?`, id)
}

// CampaignNamed returns a campaign by its name, in any letter case.
func (tx *Tx) CampaignNamed(name string) (Campaign, error) {
	return one(tx, campaignColumns, notFound("storage.no-campaign", "name", name), selectCampaigns+`WHERE folded = ?`, foldName(name))
}

// CampaignOf returns the campaign of an episode.
func (tx *Tx) CampaignOf(episode int64) (Campaign, error) {
	return one(tx, campaignColumns, notFound("storage.no-episode", "id", episode), selectCampaigns+`WHERE id = (SELECT campaign FROM episodes WHERE id = ?)`, episode)
}

// Campaigns lists all campaigns, oldest first.
func (tx *Tx) Campaigns() ([]Campaign, error) {
	return all(tx, campaignColumns, selectCampaigns+`ORDER BY id`)
}

// SaveCampaign stores the campaign, and gives a new one its id.
func (tx *Tx) SaveCampaign(c *Campaign) error {
	if foldName(c.Name) == "" {
		return msg.Err("storage.campaign-unnamed")
	}
	if other, err := tx.CampaignNamed(c.Name); err == nil && other.ID != c.ID {
		return msg.Err("storage.campaign-exists", "name", other.Name)
	} else if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	if c.Created.IsZero() {
		c.Created = tx.Now
	}
	return tx.row(`INSERT INTO campaigns (id, name, folded, rules, settings, sheets, created)
		VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET name = excluded.name, folded = excluded.folded,
			rules = excluded.rules, settings = excluded.settings, sheets = excluded.sheets
		RETURNING id`,
		c.ID, c.Name, foldName(c.Name), asJSON{c.Rules}, asJSON{c.Settings}, asJSON{c.Sheets}, asUnix{&c.Created}).Scan(&c.ID)
}

func foldName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
