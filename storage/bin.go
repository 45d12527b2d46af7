package storage

import (
	"errors"
	"strings"
	"time"

	"arbiter/internal/msg"
)

const (
	removedEpisodes = `SELECT id FROM episodes WHERE removed != 0`
	// parked frees an address, and unparked is the address again.
	parked   = `' ' || id || ' ' || url`
	unparked = `substr(url, length(id) + 3)`
)

// Binned is a campaign or an episode in the bin.
type Binned struct {
	// Episode is 0 for a campaign, which holds the episodes that went with it.
	Campaign, Episode int64
	CampaignName      string
	// Title is an episode's, or its address.
	Title   string
	Removed time.Time
}

// Bin lists what has been removed, the latest first.
func (tx *Tx) Bin() ([]Binned, error) {
	return all(tx, func(b *Binned) []any {
		return []any{&b.Campaign, &b.Episode, &b.CampaignName, &b.Title, asUnix{&b.Removed}}
	},
		`SELECT id, 0, name, '', removed FROM campaigns WHERE removed != 0
		UNION ALL SELECT campaign, id, (SELECT name FROM campaigns c WHERE c.id = campaign),
			coalesce(nullif(title, ''), `+unparked+`), removed
			FROM episodes WHERE removed != 0 AND NOT removed_with_campaign
		ORDER BY 5 DESC, 1 DESC, 2 DESC`)
}

// RemoveEpisode puts an episode in the bin. A section that lists its topic no longer follows it.
func (tx *Tx) RemoveEpisode(id int64) error {
	if _, err := tx.Episode(id); err != nil {
		return err
	}
	return tx.removeEpisodes(`id = ?`, id, false)
}

func (tx *Tx) removeEpisodes(which string, id int64, withCampaign bool) error {
	err := tx.exec(`UPDATE section_topics SET followed = 0, episode = NULL WHERE episode IN (SELECT id FROM episodes WHERE `+which+`)`, id)
	if err != nil {
		return err
	}
	return tx.exec(`UPDATE episodes SET removed = ?, removed_with_campaign = ?, url = `+parked+` WHERE removed = 0 AND `+which,
		asUnix{&tx.Now}, withCampaign, id)
}

// RemoveCampaign puts a campaign in the bin, with its episodes and sections.
func (tx *Tx) RemoveCampaign(id int64) error {
	if _, err := tx.Campaign(id); err != nil {
		return err
	}
	return errors.Join(tx.removeEpisodes(`campaign = ?`, id, true),
		tx.exec(`UPDATE sections SET removed = ?, url = `+parked+` WHERE campaign = ?`, asUnix{&tx.Now}, id),
		tx.exec(`UPDATE campaigns SET removed = ?, folded = ' ' || id WHERE id = ?`, asUnix{&tx.Now}, id))
}

// RestoreEpisode takes an episode out of the bin, unless its campaign is there too or its topic has another.
func (tx *Tx) RestoreEpisode(id int64) error {
	var address, campaign string
	var campaignRemoved bool
	_, err := one(tx, func(*bool) []any { return []any{&address, &campaign, &campaignRemoved} }, notFound("bin.no-episode", "id", id),
		`SELECT e.url, c.name, c.removed != 0 FROM (SELECT campaign, `+unparked+` AS url FROM episodes WHERE id = ? AND removed != 0) e
		JOIN campaigns c ON c.id = e.campaign`, id)
	if err != nil {
		return err
	}
	if campaignRemoved {
		return msg.Err("bin.campaign-first", "name", campaign)
	}
	if twin, err := tx.EpisodeAt(address); err == nil {
		return msg.About(twin.ID, msg.Err("bin.address-taken", "id", twin.ID, "title", twin.Name()))
	}
	rival, err := one(tx, itself[int64], nil, `SELECT (`+rivalOf+`) FROM episodes WHERE id = ? AND EXISTS (`+rivalOf+`)`, id)
	if err != nil {
		return err
	}
	if twin, err := tx.Episode(rival); err == nil {
		return msg.About(twin.ID, msg.Err("topics.restore-taken", "id", twin.ID, "title", twin.Name()))
	}
	return tx.restoreEpisodes(`id = ?`, id)
}

// rivalOf finds an episode in play that has one of this one's topics. Only a dice topic can be shared.
const rivalOf = `SELECT other.episode FROM addresses own JOIN addresses other USING (url)
	WHERE own.episode = episodes.id AND other.episode != own.episode AND NOT (own.removed OR other.removed OR other.binned)
	AND (own.role != 'dice' OR other.role != 'dice')`

func (tx *Tx) restoreEpisodes(which string, id int64) error {
	err := tx.exec(`UPDATE OR IGNORE episodes SET removed = 0, url = `+unparked+`
		WHERE removed != 0 AND NOT EXISTS (`+rivalOf+`) AND `+which, id)
	if err != nil {
		return err
	}
	return errors.Join(tx.exec(`UPDATE episodes SET removed_with_campaign = 0 WHERE `+which, id),
		tx.exec(`UPDATE section_topics SET followed = 1, episode = e.id
			FROM (SELECT id, url FROM episodes WHERE `+which+`) e WHERE section_topics.url = e.url`, id))
}

// RestoreCampaign takes a campaign out of the bin under a name. Those of its episodes whose topics have others stay there.
func (tx *Tx) RestoreCampaign(id int64, name string) error {
	if foldName(name) == "" {
		return msg.Err("storage.campaign-unnamed")
	}
	if other, err := tx.CampaignNamed(name); err == nil {
		return msg.Err("bin.name-taken", "name", other.Name)
	}
	return errors.Join(
		tx.exec(`UPDATE campaigns SET removed = 0, name = ?, folded = ? WHERE id = ? AND removed != 0`, name, foldName(name), id),
		tx.exec(`UPDATE OR IGNORE sections SET removed = 0, url = `+unparked+` WHERE removed != 0 AND campaign = ?`, id),
		tx.restoreEpisodes(`removed_with_campaign AND campaign = ?`, id))
}

// inheritDice gives a new episode the keys of the latest one of its topic in the bin,
// so that removing a topic and adding it again rolls nothing anew.
func (tx *Tx) inheritDice(e *Episode) error {
	if e.Seed != nil {
		return nil
	}
	old, err := one(tx, episodeColumns, nil,
		selectEpisodes+`WHERE removed != 0 AND `+unparked+` = ? ORDER BY play ->> '$.spent' DESC, id DESC LIMIT 1`, e.URL)
	if err != nil || old.ID == 0 {
		return err
	}
	e.Seed, e.Play.Spent, e.Play.Declared, e.Play.Reopened = old.Seed, old.Play.Spent, old.Play.Declared, old.Play.Reopened
	e.Play.Inherited.Keys = old.Play.Inherited.Keys
	if !old.Closed.IsZero() {
		e.Play.Reopened++
	}
	return nil
}

// BinnedEpisodes lists the episodes in the bin, each at the address that it had.
func (tx *Tx) BinnedEpisodes() ([]Episode, error) {
	episodes, err := all(tx, episodeColumns, selectEpisodes+`WHERE removed != 0 ORDER BY id`)
	for i, e := range episodes {
		_, e.URL, _ = strings.Cut(strings.TrimSpace(e.URL), " ")
		episodes[i], err = tx.withTopics(e, err)
	}
	return episodes, err
}
