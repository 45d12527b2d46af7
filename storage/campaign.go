package storage

import (
	"cmp"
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
	// RemovedSheets can be put back.
	RemovedSheets game.Cast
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
	// Aliases are the table's own words for what the game knows.
	Aliases []game.Alias `json:"aliases,omitempty"`
	// NoProof leaves the dice line out of replies.
	NoProof bool `json:"no_proof,omitempty"`
	// GMDice and ForumDice allow dice that Arbiter did not roll.
	GMDice    bool `json:"gm_dice,omitempty"`
	ForumDice bool `json:"forum_dice,omitempty"`
	// Compact is the replies' style, VeilNPCs keeps NPCs' numbers out of them, and Status adds how things stand.
	Compact  bool `json:"compact,omitempty"`
	VeilNPCs bool `json:"veil_npcs,omitempty"`
	Status   bool `json:"status,omitempty"`
	// MapGrid adds the map, as text, to a reply to orders.
	MapGrid bool `json:"map_grid,omitempty"`
	// Away keeps past absences too, since turns and debts are counted over them.
	Away Absences `json:"away,omitempty"`
}

const selectCampaigns = `SELECT id, name, rules, settings, sheets, created, removed_sheets FROM campaigns `

func campaignColumns(c *Campaign) []any {
	return []any{&c.ID, &c.Name, asJSON{&c.Rules}, asJSON{&c.Settings}, asJSON{&c.Sheets}, asUnix{&c.Created}, asJSON{&c.RemovedSheets}}
}

// Campaign returns a campaign by its id.
func (tx *Tx) Campaign(id int64) (Campaign, error) {
	if err := tx.relyOn("c", id); err != nil {
		return Campaign{}, err
	}
	missing := notFound("storage.no-campaign", "name", strconv.FormatInt(id, 10))
	return one(tx, campaignColumns, missing, selectCampaigns+`WHERE id = ? AND removed = 0`, id)
}

// CampaignNamed returns a campaign by its name, in any letter case.
func (tx *Tx) CampaignNamed(name string) (Campaign, error) {
	return one(tx, campaignColumns, notFound("storage.no-campaign", "name", name), selectCampaigns+`WHERE folded = ?`, foldName(name))
}

// CampaignOf returns the campaign of an episode.
func (tx *Tx) CampaignOf(episode int64) (Campaign, error) {
	return one(tx, campaignColumns, notFound("storage.no-episode", "id", episode),
		selectCampaigns+`WHERE id = (SELECT campaign FROM episodes WHERE id = ?)`, episode)
}

// Campaigns lists all campaigns, oldest first.
func (tx *Tx) Campaigns() ([]Campaign, error) {
	return all(tx, campaignColumns, selectCampaigns+`WHERE removed = 0 ORDER BY id`)
}

// SaveCampaign stores the campaign, and gives it and its sheets the ids that they lack.
func (tx *Tx) SaveCampaign(c *Campaign) error {
	if foldName(c.Name) == "" {
		return msg.Err("storage.campaign-unnamed")
	}
	stored, err := tx.Campaign(c.ID)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	if c.ID == 0 && err == nil {
		c.ID, err = tx.nextID("campaigns")
	}
	if err != nil {
		return err
	}
	if c.Created.IsZero() {
		c.Created = tx.Now
	}
	c.Sheets = c.Sheets.Identified(stored.Sheets)
	tx.moveLedger()
	id, name := c.ID, c.Name
	if err := tx.write(func(tx *Tx) error { return tx.checkNameFree(name, id) }); err != nil {
		return err
	}
	if err := tx.keepRules(c); err != nil {
		return err
	}
	return tx.exec(`INSERT INTO campaigns (id, name, rules, settings, sheets, created, removed_sheets, folded)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET name = excluded.name, folded = excluded.folded, rules = excluded.rules,
			settings = excluded.settings, sheets = excluded.sheets, removed_sheets = excluded.removed_sheets`,
		append(campaignColumns(c), foldName(c.Name))...)
}

func (tx *Tx) checkNameFree(name string, id int64) error {
	other, err := tx.CampaignNamed(name)
	if errors.Is(err, ErrNotFound) || err == nil && other.ID == id {
		return nil
	}
	return cmp.Or(err, msg.Err("storage.campaign-exists", "name", other.Name))
}

func foldName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
