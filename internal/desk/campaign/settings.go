package campaign

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"regexp"
	"slices"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// Settings are changes to a campaign's name and settings. What is nil stays as it is.
type Settings struct {
	Name     *string
	Language *msg.Lang
	GMs      *[]string
	// TagNames gives a tag the names in a list, or with an empty one its usual names.
	TagNames                  map[game.TagKind]string
	Proof, GMDice, ForumDice  *bool
	Compact, VeilNPCs, Status *bool
	MapGrid                   *bool
}

// Set changes a campaign's settings.
func Set(to Settings) Edit {
	return func(c *change) error {
		now := &c.Settings
		c.Name, now.Language = *cmp.Or(to.Name, &c.Name), *cmp.Or(to.Language, &now.Language)
		if to.GMs != nil {
			gms := words.Accounts(*to.GMs)
			if len(gms) == 0 && len(now.GMs) > 0 {
				return msg.Err("campaign.no-gms")
			}
			now.GMs = gms
		}
		now.GMDice, now.ForumDice = *cmp.Or(to.GMDice, &now.GMDice), *cmp.Or(to.ForumDice, &now.ForumDice)
		now.Compact, now.VeilNPCs = *cmp.Or(to.Compact, &now.Compact), *cmp.Or(to.VeilNPCs, &now.VeilNPCs)
		now.Status, now.MapGrid = *cmp.Or(to.Status, &now.Status), *cmp.Or(to.MapGrid, &now.MapGrid)
		if to.Proof != nil {
			now.NoProof = !*to.Proof
		}
		for _, kind := range slices.Sorted(maps.Keys(to.TagNames)) {
			if err := renameTag(now, kind, to.TagNames[kind]); err != nil {
				return err
			}
		}
		return nil
	}
}

// TagKinds lists the tags that a campaign can rename.
var TagKinds = []game.TagKind{game.ActionTag, game.OddsTag, game.ChooseTag, game.OrdersTag, game.RollTag, game.SheetTag}

var (
	// listedName is a label, doubled brackets or a word. The first two may be typed as they are used: "Заявка: …", "((…))".
	listedName = regexp.MustCompile(`(\pL[\pL ]*:)[ .…]*|(\(\(|\{\{|\[\[)[ .…]*[)}\]]*|([^, \[\]]+)`)
	tagName    = regexp.MustCompile(`^(?:\pL\pL+|\pL[\pL ]+:)$`)
)

func renameTag(settings *storage.CampaignSettings, kind game.TagKind, list string) error {
	if !slices.Contains(TagKinds, kind) {
		return msg.Err("draft.no-tag-kind", "kind", string(kind))
	}
	delete(settings.TagNames, kind)
	for _, m := range listedName.FindAllStringSubmatch(list, -1) {
		name := cmp.Or(m[1], m[2], m[3])
		if m[2] == "" && !tagName.MatchString(name) || utf8.RuneCountInString(name) > 30 {
			return msg.Err("draft.bad-tag-name", "name", name)
		}
		if settings.TagNames == nil {
			settings.TagNames = game.TagNames{}
		}
		settings.TagNames[kind] = append(settings.TagNames[kind], name)
	}
	return nil
}

// Share gives a campaign a new link for its players, which ends the one before it, or with on unset only ends that.
func (s *Service) Share(ctx context.Context, id int64, on bool) error {
	return s.Store.Write(ctx, func(tx *storage.Tx) error {
		if _, err := tx.Campaign(id); err != nil {
			return err
		}
		if !on {
			return tx.SaveShare(id, "")
		}
		return tx.SaveShare(id, rand.Text())
	})
}

// ShareSecret returns the secret of the players' link, or "".
func (s *Service) ShareSecret(ctx context.Context, id int64) (string, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (string, error) { return tx.Share(id) })
}
