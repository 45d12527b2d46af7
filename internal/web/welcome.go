package web

import (
	"fmt"
	"net/url"

	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/roster"
)

// welcomeView follows a topic's first read, and leads through the sheets to the draft.
type welcomeView struct {
	episodeHead
	pass.Progress
	Posts      int
	Commitment string
	Seats      []seat
	// Unready is the first seat whose sheet the draft needs, counted from 1, or 0.
	Unready int
}

// seat is a player's character, or a player who has none.
type seat struct {
	Number             int
	Account, Character string
	// Form is where to fill the sheet in, unless it is ready.
	Form string
}

var welcomePage = newPage[welcomeView]("welcome", inCampaigns, campaignParts)

func showWelcome(v *visit) error {
	head, err := episodeOf(v, "")
	if err != nil {
		return err
	}
	counts, err := v.desk.Episodes.PostCounts(v.ctx, head.ID)
	if err != nil {
		return err
	}
	view := welcomeView{episodeHead: head, Progress: v.desk.Pass.Progress(head.ID), Posts: counts.Posts}
	if view.Commitment, err = v.desk.Episodes.DiceLine(v.ctx, head.ID); err != nil {
		return err
	}
	if head.Open() && head.Play.Begun {
		if err := fillSeats(v, &view); err != nil {
			return err
		}
	}
	return welcomePage.show(v, view)
}

func fillSeats(v *visit, view *welcomeView) error {
	players, err := v.desk.Episodes.Players(v.ctx, view.ID)
	add := func(one seat, needed bool) {
		one.Number = len(view.Seats) + 1
		if view.Seats = append(view.Seats, one); needed && view.Unready == 0 {
			view.Unready = one.Number
		}
	}
	next := view.path("/welcome")
	for _, player := range players {
		if len(player.Characters) == 0 {
			add(seat{Account: player.Account, Form: sheetFormPath(view.Game.ID, "player", player.Account, next)}, player.Acts)
		}
		for _, character := range player.Characters {
			one := seat{Account: player.Account, Character: character.Name}
			if roster.IsBlank(character) {
				one.Form = sheetFormPath(view.Game.ID, "was", character.Name, next)
			}
			add(one, one.Form != "")
		}
	}
	return err
}

// sheetFormPath leads to the form of a character who "was" so named, or of a new one for a "player", and from there on to next.
func sheetFormPath(campaign int64, by, name, next string) string {
	return fmt.Sprintf("/campaigns/%d/cast/actor?%s", campaign, url.Values{by: {name}, "next": {next}}.Encode())
}
