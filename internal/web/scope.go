package web

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/desk/access"
	"arbiter/internal/desk/boards"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// scope refuses a GM who may not use a route.
type scope func(*visit) error

func wholeDesk(v *visit) error { return v.may.Everything() }

func anyGM(*visit) error { return nil }

// campaignRight refuses a campaign: it is Rights.Campaign or Rights.WholeCampaign.
type campaignRight func(access.Rights, int64) error

// subject is the campaign or the episode that a page is about. It is zero for a page about neither.
type subject struct{ campaign, episode int64 }

// subjectKinds are the things that a path or a field names by an id. In a path the word is plural.
var subjectKinds = []string{"campaign", "episode", "draft", "section"}

// reach finds what the thing with this id belongs to, and refuses a GM who may not use it.
func (v *visit) reach(kind string, id int64, mayCampaign campaignRight) (subject, error) {
	switch kind {
	case "campaign":
		return subject{campaign: id}, mayCampaign(v.may, id)
	case "draft":
		head, err := v.desk.Drafts.Head(v.ctx, id)
		if err != nil {
			return subject{}, unlessMissing(err)
		}
		id = head.Episode
	case "section":
		section, err := v.desk.Watch.Section(v.ctx, id)
		if err != nil {
			return subject{}, unlessMissing(err)
		}
		return subject{campaign: section.Campaign}, v.may.WholeCampaign(section.Campaign)
	}
	return subject{episode: id}, v.may.Episode(id)
}

// unlessMissing leaves it to the page to say that there is no such thing.
func unlessMissing(err error) error {
	if errors.Is(err, storage.ErrNotFound) {
		return nil
	}
	return err
}

// scopeOf reads a route's scope from a path such as /campaigns/{id}. One that names nothing has the scope otherwise.
// The scope also tells the visit what its page is about.
func scopeOf(pattern string, mayCampaign campaignRight, otherwise scope) scope {
	_, path, _ := strings.Cut(pattern, "/")
	kind, rest, _ := strings.Cut(path, "s/{")
	wildcard, _, _ := strings.Cut(rest, "}")
	if !slices.Contains(subjectKinds, kind) || wildcard == "" {
		return otherwise
	}
	return func(v *visit) error {
		id, err := strconv.ParseInt(v.r.PathValue(wildcard), 10, 64)
		if err != nil {
			return noPage()
		}
		v.about, err = v.reach(kind, id, mayCampaign)
		return err
	}
}

// checkIDs refuses a form or a query that names something out of the GM's reach, whatever the route.
func checkIDs(v *visit) error {
	for _, kind := range subjectKinds {
		named := v.values(kind)
		if kind == "episode" {
			named = append(named, v.values("from")...)
		}
		for _, text := range named {
			loose, _ := words.Number(text) // pages read a number in one of these two ways
			for _, id := range []int64{parseID(text), int64(loose)} {
				if id <= 0 {
					continue
				}
				if _, err := v.reach(kind, id, access.Rights.Campaign); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func parseID(text string) int64 {
	id, _ := strconv.ParseInt(text, 10, 64) // what is no number names nothing
	return id
}

// checkAddresses keeps a GM from having the forum's login read them a topic that the desk keeps from them.
func checkAddresses(v *visit) error {
	if v.r.Method != http.MethodPost || v.isAdmin() {
		return nil
	}
	mayShareDice := strings.HasPrefix(v.r.URL.Path, "/episodes/")
	for _, typed := range slices.Concat(v.values("address"), v.values("link"), v.values("url")) {
		address, err := boards.CheckAddress(typed)
		if err != nil {
			continue // nothing will read it, and the form says why
		}
		if err := v.may.Address(v.ctx, v.desk.Store, v.desk.Boards, address, mayShareDice); err != nil {
			return err
		}
	}
	return nil
}

// veil takes the notes and the secrets of a campaign's sheets out of one episode, for a GM who plays in another.
func (v *visit) veil(c *storage.Campaign, state *game.State) {
	if v.may.WholeCampaign(c.ID) != nil {
		access.Veil(c, state)
	}
}

// discreet replaces a refusal that names an episode which the GM may not see.
func (v *visit) discreet(refusal error) error {
	var named *msg.Error
	for err := refusal; errors.As(err, &named); err = named.Cause {
		if barred := v.may.Episode(named.Episode); named.Episode != 0 && barred != nil {
			return msg.Err("limits.unseen", "cause", barred)
		}
	}
	return refusal
}

// campaignsOf lists those that the GM runs.
func campaignsOf(v *visit) ([]storage.Campaign, error) {
	all, err := v.desk.Campaigns.All(v.ctx)
	return slices.DeleteFunc(all, func(c storage.Campaign) bool { return !v.seesCampaign(c.ID) }), err
}

// seenOf leaves the episodes that the GM may not see out of a list.
func (v *visit) seenOf(episodes []storage.Episode) []storage.Episode {
	return slices.DeleteFunc(episodes, func(e storage.Episode) bool { return !v.seesEpisode(e.ID) })
}

// seesEpisode and seesCampaign tell a list what to leave out.
func (v *visit) seesEpisode(id int64) bool  { return v.may.Episode(id) == nil }
func (v *visit) seesCampaign(id int64) bool { return v.may.Campaign(id) == nil }

// isAdmin reports whether nothing is kept from the GM.
func (v *visit) isAdmin() bool { return v.may.Everything() == nil }
