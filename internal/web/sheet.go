package web

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// mostHistory is how many of a sheet's changes its page shows.
const mostHistory = 100

// sheetForm is the page of one actor, item or place: on a campaign's sheets, or in one episode.
type sheetForm struct {
	game.Actor
	sheetFields
	Sort  roster.Sort
	Kinds []game.ActorKind
	// Was is the stored name, or empty for a new sheet.
	Was     string
	Version formVersion
	History []roster.Change
	// List is the path of the cast's page, and Within what that page belongs to.
	List, Within string
	// Sheets is set in an episode: it is the path of the campaign's cast.
	Sheets string
	Closed bool
	// From is the post that the form was filled in from.
	From    *post.Post
	Remarks []msg.Text
}

var sheetPage = newPage[sheetForm]("sheet", inCampaigns, campaignParts)

func sheetPath(list string, sort roster.Sort, name string) string {
	return list + "/" + string(sort) + "?was=" + url.QueryEscape(name)
}

// sheetAsked returns the stored sheet that a request names, and the same as its form shows it.
func sheetAsked(v *visit, book *adjudicate.Rulebook, cast game.Cast, sort roster.Sort) (stored, shown game.Actor, err error) {
	if !slices.Contains([]roster.Sort{roster.Actor, roster.Item, roster.Place}, sort) {
		return stored, shown, errNoPage
	}
	if stored = sort.Find(cast, v.text("was")); stored.Name != v.text("was") {
		return stored, shown, msg.Err("sheets.gone", "name", v.text("was"), "cause", storage.ErrNotFound)
	}
	shown = stored
	if sort == roster.Actor {
		shown.Kind = cmp.Or(stored.Kind, game.ActorKind(v.field("new")), game.Character)
		if !slices.Contains(game.ActorKinds(), shown.Kind) {
			return stored, shown, errNoPage
		}
		shown = book.WithKeys(shown)
	}
	return stored, shown, nil
}

// newSheetForm has fields for what is stored, so that it is the same form when it comes back refused.
func newSheetForm(v *visit, book *adjudicate.Rulebook, list string, sort roster.Sort, stored, shown game.Actor) sheetForm {
	base := stored
	base.Kind = shown.Kind
	if sort == roster.Actor {
		base = book.WithKeys(base)
	}
	return sheetForm{Actor: shown, sheetFields: fieldsOf(v, sort.Form(book, base), shown, base), Sort: sort, Kinds: game.ActorKinds(),
		Was: stored.Name, List: list, Version: v.versionOf(stored, sheetPath(list, sort, stored.Name))}
}

func (s *Server) history(v *visit, sort roster.Sort, campaign, episode int64, name string) ([]roster.Change, error) {
	history, err := s.desk.Campaigns.History(v.ctx, campaign, episode, sort, name)
	return history[:min(len(history), mostHistory)], err
}

func (s *Server) campaignSheet(v *visit, head campaignHead, sort roster.Sort, stored, shown game.Actor) (form sheetForm, err error) {
	form = newSheetForm(v, head.Book, head.path("/cast"), sort, stored, shown)
	form.Within = head.Name
	form.History, err = s.history(v, sort, head.ID, 0, stored.Name)
	return form, err
}

func (s *Server) showSheet(v *visit) error {
	head, err := s.campaign(v, "cast")
	if err != nil {
		return err
	}
	sort := roster.Sort(v.r.PathValue("sort"))
	stored, shown, err := sheetAsked(v, head.Book, head.Sheets, sort)
	if err != nil {
		return err
	}
	form, err := s.campaignSheet(v, head, sort, stored, shown)
	if err != nil {
		return err
	}
	return sheetPage.show(v, form)
}

// seenSheet returns the sheet that a form showed, if the cast still holds the same.
func seenSheet(v *visit, book *adjudicate.Rulebook, cast game.Cast, sort roster.Sort) (game.Actor, error) {
	stored, shown, err := sheetAsked(v, book, cast, sort)
	if err != nil {
		return shown, err
	}
	return shown, v.hasSeen(stored)
}

// typedSheet reads a sheet's form.
func typedSheet(v *visit, book *adjudicate.Rulebook, sort roster.Sort) campaign.SheetReader {
	return func(cast game.Cast) (game.Actor, error) {
		shown, err := seenSheet(v, book, cast, sort)
		if err != nil {
			return shown, err
		}
		sheet, err := readFields(v, sort.Form(book, shown), shown, func(name string) string { return name })
		if v.r.PostForm.Has("name") { // an episode's form does not change who somebody is
			sheet.Name, sheet.Aliases = strings.Join(strings.Fields(v.text("name")), " "), v.list("aliases")
			sheet.Kind, sheet.Players, sheet.Side = game.ActorKind(v.field("kind")), v.list("players"), v.field("side")
		}
		sheet.Sector, sheet.Items = v.field("sector"), v.lines("items")
		if sort == roster.Actor {
			sheet = book.WithKeys(sheet)
		}
		return sheet, err
	}
}

func (s *Server) saveSheet(v *visit) error {
	head, err := s.campaign(v, "cast")
	if err != nil {
		return err
	}
	sort, was := roster.Sort(v.r.PathValue("sort")), v.text("was")
	if !v.checked("remove") {
		return s.changeCampaign(v, "/cast", s.showSheet, campaign.PutSheet(sort, was, typedSheet(v, head.Book, sort)))
	}
	seen := campaign.Provided(func(c storage.Campaign) error {
		_, err := seenSheet(v, head.Book, c.Sheets, sort)
		return err
	})
	return s.changeCampaign(v, "/cast", s.showSheet, seen, campaign.RemoveSheet(sort, was))
}
