package web

import (
	"cmp"
	"fmt"
	"mime"
	"net/url"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

// pictureView offers a battle's map as a PNG. The GM's own map is not offered, so it cannot be posted by a slip.
type pictureView struct {
	ForAll  pictureLinks
	BySides []pictureLinks
}

type pictureLinks struct{ Side, Show, Download string }

// mapPicture takes the path of a draft or of an episode's battle.
func mapPicture(path string, sides []string) pictureView {
	links := func(side string) pictureLinks {
		show := path + "/map.png?" + url.Values{"side": {side}}.Encode()
		return pictureLinks{side, show, show + "&download=1"}
	}
	view := pictureView{ForAll: links(game.Everyone)}
	for _, side := range msg.NonEmpty(sides...) {
		view.BySides = append(view.BySides, links(side))
	}
	return view
}

func showRoundPicture(v *visit) error {
	page, err := reviewOf(v)
	if err != nil {
		return err
	}
	// With no orders the map is the field as it stands, which an old reply did not see.
	if page.Status != storage.DraftOpen && page.Reply.Verdict.Battle == nil {
		return msg.Err("picture.no-round")
	}
	round := cmp.Or(page.Reply.Round, page.Episode.Play.Rounds+1)
	return v.sendPicture(page.Battle(), page.Campaign.Settings.Language, fmt.Sprintf("map-%d-round-%d", page.Episode.ID, round))
}

func showFieldPicture(v *visit) error {
	head, err := episodeOf(v, "battle")
	if err != nil {
		return err
	}
	return v.sendPicture(head.Book.Field(head.State), head.Game.Settings.Language, fmt.Sprintf("map-%d", v.id()))
}

// sendPicture draws what the side asked for knows, or what all do, in the players' language.
func (v *visit) sendPicture(battle *game.Battle, lang msg.Lang, name string) (err error) {
	side := v.r.FormValue("side")
	if side != game.Everyone {
		if side, err = draft.FindSide(battle, side); err != nil {
			return err
		}
		name = "secret-" + side + "-" + name
	}
	picture, err := render.MapPNG(battle.SeenBy(side), lang)
	if err != nil {
		return err
	}
	disposition := "inline"
	if v.checked("download") {
		disposition = "attachment"
	}
	v.w.Header().Set("Content-Type", "image/png")
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": name + ".png"}))
	_, _ = v.w.Write(picture) // fails only if the visitor has left
	return nil
}
