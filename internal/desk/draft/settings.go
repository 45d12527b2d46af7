package draft

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// ChangeCampaign changes a campaign's sheets, rules or settings, and recomputes its open drafts.
func (s *Service) ChangeCampaign(ctx context.Context, id int64, change func(*storage.Campaign) error) error {
	return s.store.Write(ctx, func(tx *storage.Tx) error {
		campaign, err := tx.Campaign(id)
		if err != nil {
			return err
		}
		if err := change(&campaign); err != nil {
			return err
		}
		if _, err := s.Rulebook(campaign.Rules); err != nil {
			return err
		}
		if err := tx.SaveCampaign(&campaign); err != nil {
			return err
		}
		return s.recomputeCampaign(tx, id)
	})
}

func (s *Service) recomputeCampaign(tx *storage.Tx, id int64) error {
	episodes, err := tx.Episodes(id)
	if err != nil {
		return err
	}
	for _, episode := range episodes {
		r, err := s.load(tx, episode.ID)
		if err != nil {
			return err
		}
		if err := r.save(); err != nil {
			return err
		}
	}
	return nil
}

// TagKinds lists the tags that a campaign can rename.
var TagKinds = []game.TagKind{game.ActionTag, game.OddsTag, game.ChooseTag, game.OrdersTag, game.RollTag, game.SheetTag}

var tagName = regexp.MustCompile(`^\pL\pL+$`)

// RenameTag gives a tag the names in a list, or with an empty one its usual names.
func RenameTag(settings *storage.CampaignSettings, kind game.TagKind, list string) error {
	if !slices.Contains(TagKinds, kind) {
		return msg.Err("draft.no-tag-kind", "kind", string(kind))
	}
	delete(settings.TagNames, kind)
	for _, name := range strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(", []", r) }) {
		if !tagName.MatchString(name) || utf8.RuneCountInString(name) > 30 {
			return msg.Err("draft.bad-tag-name", "name", name)
		}
		if settings.TagNames == nil {
			settings.TagNames = game.TagNames{}
		}
		settings.TagNames[kind] = append(settings.TagNames[kind], name)
	}
	return nil
}

// maxRoundHours is a year.
const maxRoundHours = 366 * 24

// ChangeEpisode changes an episode's settings, and recomputes its open draft.
func (s *Service) ChangeEpisode(ctx context.Context, id int64, change func(*storage.EpisodeSettings) error) error {
	return s.store.Write(ctx, func(tx *storage.Tx) error { return s.ChangeEpisodeIn(tx, id, change) })
}

// ChangeEpisodeIn is ChangeEpisode within the caller's transaction.
func (s *Service) ChangeEpisodeIn(tx *storage.Tx, id int64, change func(*storage.EpisodeSettings) error) error {
	r, err := s.load(tx, id)
	if err != nil {
		return err
	}
	settings := &r.episode.Settings
	if err := change(settings); err != nil {
		return err
	}
	if settings.RoundHours < 0 || settings.RoundHours > maxRoundHours {
		return msg.Err("draft.bad-hours", "limit", maxRoundHours)
	}
	if err := tx.SaveEpisodeSettings(id, *settings); err != nil {
		return err
	}
	return r.save()
}
