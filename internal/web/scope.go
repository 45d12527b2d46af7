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

// mayUse refuses a GM who may not use the thing with this id.
type mayUse func(v *visit, id int64) error

func wholeDesk(v *visit) error { return v.may.Everything() }

func mayUseCampaign(v *visit, id int64) error      { return v.may.Campaign(id) }
func mayUseWholeCampaign(v *visit, id int64) error { return v.may.WholeCampaign(id) }
func mayUseEpisode(v *visit, id int64) error       { return v.may.Episode(id) }

func (s *Server) mayUseDraft(v *visit, id int64) error {
	head, err := s.desk.Drafts.Head(v.ctx, id)
	if err != nil {
		return unlessMissing(err)
	}
	return v.may.Episode(head.Episode)
}

func (s *Server) mayUseSection(v *visit, id int64) error {
	section, err := s.desk.Watch.Section(v.ctx, id)
	if err != nil {
		return unlessMissing(err)
	}
	return v.may.WholeCampaign(section.Campaign)
}

// unlessMissing leaves it to the page to say that there is no such thing.
func unlessMissing(err error) error {
	if errors.Is(err, storage.ErrNotFound) {
		return nil
	}
	return err
}

// scopeOf reads a route's scope from its path. One that names nothing, as /campaigns/{id} does, has the scope otherwise.
func (s *Server) scopeOf(pattern string, campaign mayUse, otherwise scope) scope {
	_, path, _ := strings.Cut(pattern, "/")
	kind, rest, _ := strings.Cut(path, "/{")
	wildcard, _, _ := strings.Cut(rest, "}")
	may := map[string]mayUse{"campaigns": campaign, "episodes": mayUseEpisode, "drafts": s.mayUseDraft, "sections": s.mayUseSection}[kind]
	if may == nil || wildcard == "" {
		return otherwise
	}
	return func(v *visit) error {
		id, err := strconv.ParseInt(v.r.PathValue(wildcard), 10, 64)
		if err != nil {
			return errNoPage
		}
		return may(v, id)
	}
}

// checkIDs refuses a form or a query that names something out of the GM's reach, whatever the route.
func (s *Server) checkIDs(v *visit) error {
	fields := map[string]mayUse{
		"campaign": mayUseCampaign, "episode": mayUseEpisode, "from": mayUseEpisode, "draft": s.mayUseDraft, "section": s.mayUseSection,
	}
	for name, may := range fields {
		for _, text := range v.values(name) {
			loose, _ := words.Number(text) // pages read a number in one of these two ways
			for _, id := range []int64{parseID(text), int64(loose)} {
				if id <= 0 {
					continue
				}
				if err := may(v, id); err != nil {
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
func (s *Server) checkAddresses(v *visit) error {
	if v.r.Method != http.MethodPost || v.isAdmin() {
		return nil
	}
	mayShareDice := strings.HasPrefix(v.r.URL.Path, "/episodes/")
	for _, typed := range slices.Concat(v.values("address"), v.values("link"), v.values("url")) {
		address, err := boards.CheckAddress(typed)
		if err != nil {
			continue // nothing will read it, and the form says why
		}
		if err := v.may.Address(v.ctx, s.desk.Store, s.desk.Boards, address, mayShareDice); err != nil {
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

// campaigns lists those that the GM runs.
func (s *Server) campaigns(v *visit) ([]storage.Campaign, error) {
	all, err := s.desk.Campaigns.All(v.ctx)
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
