// Package access says who runs an episode, and what a login of the desk may see:
// the campaigns within its limits, less the episodes in which it plays.
package access

import (
	"errors"
	"slices"
	"strings"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// Rights are one login's. The zero Rights see everything, as the command line does.
type Rights struct {
	login storage.Login
	bars  []bar
	// campaignOf is filled only for a login that is limited to some campaigns.
	campaignOf map[int64]int64
	// admins name the logins that can change a limit.
	admins []string
}

// bar is an episode in which the login plays.
type bar struct {
	storage.Episode
	// keepers name the logins that see it, and so can lift the bar.
	keepers []string
	binned  bool
}

// Of returns a login's rights.
func Of(tx *storage.Tx, l storage.Login) (r Rights, err error) {
	if l.ID == 0 { // the demo's visitor
		return r, nil
	}
	r.login = l
	logins, err := tx.Logins()
	if err != nil {
		return r, err
	}
	played, err := PlayedEpisodes(tx, logins)
	if err != nil {
		return r, err
	}
	for _, e := range played {
		if isSealed(e.Episode) && l.Runs(e.Campaign) && !among(e.Logins, l) {
			_, err := tx.Episode(e.ID)
			r.bars = append(r.bars, bar{e.Episode, names(e.Logins), errors.Is(err, storage.ErrNotFound)})
		}
	}
	r.admins = names(slices.DeleteFunc(logins, func(l storage.Login) bool { return l.Campaigns != nil }))
	if l.Campaigns != nil {
		r.campaignOf, err = tx.EpisodeCampaigns()
	}
	return r, err
}

func among(logins []storage.Login, l storage.Login) bool {
	return slices.ContainsFunc(logins, func(other storage.Login) bool { return other.ID == l.ID })
}

func names(logins []storage.Login) (names []string) {
	for _, l := range logins {
		names = append(names, l.Name)
	}
	return names
}

// Everything refuses a login from which anything is kept. It guards what would give the rest away: backups, settings, logins.
func (r Rights) Everything() error {
	if r.login.Campaigns != nil {
		return msg.Err("roles.limited-desk", "names", strings.Join(r.admins, ", "))
	}
	if len(r.bars) > 0 {
		return r.bars[0].refusal("roles.playing-desk")
	}
	return nil
}

// Campaign refuses a campaign that is outside the login's limits.
func (r Rights) Campaign(id int64) error {
	if !r.login.Runs(id) {
		return msg.Err("roles.limited", "names", strings.Join(r.admins, ", "))
	}
	return nil
}

// WholeCampaign also refuses a campaign in one of whose episodes the login plays.
func (r Rights) WholeCampaign(id int64) error {
	if i := slices.IndexFunc(r.bars, func(b bar) bool { return b.Campaign == id }); i >= 0 {
		return r.bars[i].refusal("roles.playing-campaign")
	}
	return r.Campaign(id)
}

// Episode refuses an episode in which the login plays, or whose campaign is outside its limits.
func (r Rights) Episode(id int64) error {
	if i := slices.IndexFunc(r.bars, func(b bar) bool { return b.ID == id }); i >= 0 {
		return r.bars[i].refusal("roles.playing")
	}
	return r.Campaign(r.campaignOf[id])
}

// Played lists the episodes of a campaign in which the login plays, but for those in the bin.
func (r Rights) Played(campaign int64) (episodes []storage.Episode) {
	for _, b := range r.bars {
		if b.Campaign == campaign && !b.binned {
			episodes = append(episodes, b.Episode)
		}
	}
	return episodes
}

func (b bar) refusal(key string) error {
	refusal := msg.Err(key, "episode", b.Name(), "names", strings.Join(b.keepers, ", "))
	if b.binned {
		return msg.Err("roles.in-bin", "cause", refusal)
	}
	return refusal
}
