package web

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"arbiter/adjudicate"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/drawing"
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
	Was         string
	Version     formVersion
	History     []roster.Change
	Hushed      []game.Named
	Appearances []appearance
	// Next is where saving leads, if not to the list.
	Next string
	// List is the path of the cast's page, and Within what that page belongs to.
	List, Within string
	// Sheets is set in an episode: it is the path of the campaign's cast.
	Sheets string
	Closed bool
	// Page is the path of a campaign's actor's own page, and Loan says who has borrowed it.
	Page string
	Loan *game.Handover
	// Keepable is set for one of an episode's NPCs whom no template is named after.
	Keepable bool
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
	if !slices.Contains(roster.Sorts, sort) {
		return stored, shown, noPage()
	}
	if stored = sort.Find(cast, v.text("was")); stored.Name != v.text("was") {
		return stored, shown, msg.Err("sheets.gone", "name", v.text("was"), "cause", storage.ErrNotFound)
	}
	shown = stored
	if sort.IsActor() {
		usual := game.Character
		if sort == roster.Template {
			usual = game.NPC
		}
		shown.Kind = cmp.Or(stored.Kind, game.ActorKind(v.field("new")), usual)
		if !slices.Contains(game.ActorKinds(), shown.Kind) {
			return stored, shown, noPage()
		}
		if stored.Name == "" {
			shown.Players = v.list("player")
		}
		shown = book.WithKeys(shown)
	}
	return stored, shown, nil
}

// newSheetForm has fields for what is stored, so that it is the same form when it comes back refused.
func newSheetForm(v *visit, book *adjudicate.Rulebook, list string, sort roster.Sort, stored, shown game.Actor) sheetForm {
	base := stored
	base.Kind = shown.Kind
	if sort.IsActor() {
		base = book.WithKeys(base)
	}
	return sheetForm{Actor: shown, sheetFields: fieldsOf(v, sort.Form(book, base), shown, base), Sort: sort, Kinds: game.ActorKinds(),
		Hushed: secretsOf(book, stored), Next: v.field("next"),
		Was: stored.Name, List: list, Version: v.versionOf(stored, sheetPath(list, sort, stored.Name))}
}

func historyOf(v *visit, sort roster.Sort, campaign, episode int64, sheet game.Actor) ([]roster.Change, error) {
	history, err := v.desk.Campaigns.History(v.ctx, campaign, episode, sort, sheet)
	return history[:min(len(history), mostHistory)], err
}

func campaignSheet(v *visit, head campaignHead, sort roster.Sort, stored, shown game.Actor) (form sheetForm, err error) {
	form = newSheetForm(v, head.Book, head.path("/cast"), sort, stored, shown)
	form.Within = head.Name
	if sort == roster.Actor && stored.ID != "" {
		all, err := v.desk.Campaigns.Appearances(v.ctx, head.ID, stored.ID)
		if err != nil {
			return form, err
		}
		form.Page = head.path("/characters/" + url.PathEscape(stored.ID))
		if h := stored.Handed(time.Now()); h != nil && !h.ForGood {
			form.Loan = h
		}
		form.Appearances = appearancesOf(head.Book, stored, all)
	}
	form.History, err = historyOf(v, sort, head.ID, 0, stored)
	return form, err
}

func showSheet(v *visit) error {
	head, err := campaignOf(v, "cast")
	if err != nil {
		return err
	}
	sort := roster.Sort(v.r.PathValue("sort"))
	stored, shown, err := sheetAsked(v, head.Book, head.Sheets, sort)
	if err != nil {
		return err
	}
	form, err := campaignSheet(v, head, sort, stored, shown)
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
		sheet := shown
		if v.r.PostForm.Has("name") { // an episode's form does not change who somebody is
			sheet.Name, sheet.Aliases = strings.Join(strings.Fields(v.text("name")), " "), v.list("aliases")
			sheet.Kind, sheet.Players, sheet.Side = game.ActorKind(v.field("kind")), v.list("players"), v.field("side")
			sheet.Gender, sheet.Epithets = game.Gender(v.field("gender")), v.list("epithets")
			sheet.Usual, sheet.Notes = strings.Join(strings.Fields(v.text("usual")), " "), v.field("notes")
		}
		sheet.Sector, sheet.Items = v.field("sector"), v.lines("items")
		if !sort.IsActor() {
			typed, err := readFields(v, sort.Form(book, shown), sheet, func(name string) (string, error) { return name, nil })
			if err != nil || sort != roster.Place {
				return typed, err
			}
			return withSide(typed, shown, cast)
		}
		typed, err := readFields(v, sort.Form(book, shown), sheet, func(name string) (string, error) {
			value, err := book.FindValue(game.State{Cast: cast}, sheet, name)
			return value.ID, err
		})
		return readSecrets(v, shown, book.WithKeys(typed)), err
	}
}

// withSide spells a place's side as its units do. Mines must have one, unless a cast file gave them none.
func withSide(place, was game.Actor, cast game.Cast) (game.Actor, error) {
	isNobodys := func(p game.Actor) bool {
		return p.Has(game.MinesTag) && p.Side == "" && !slices.ContainsFunc(p.Tags, func(tag string) bool {
			return strings.HasPrefix(tag, game.SidePrefix)
		})
	}
	if isNobodys(place) && !isNobodys(was) {
		return place, msg.Err("map.mines-whose")
	}
	var sides []string
	for _, actor := range cast.Actors {
		sides = append(sides, actor.Side)
	}
	place.Side = drawing.SideAmong(place.Side, sides)
	return place, nil
}

func saveSheet(v *visit) error {
	head, err := campaignOf(v, "cast")
	if err != nil {
		return err
	}
	sort, was := roster.Sort(v.r.PathValue("sort")), v.text("was")
	if !v.checked("remove") {
		if _, err := v.desk.Campaigns.Edit(v.ctx, head.ID, campaign.PutSheet(sort, was, typedSheet(v, head.Book, sort))); err != nil {
			return v.refuse(err, showSheet)
		}
		return v.done(cmp.Or(v.field("next"), head.path("/cast")), msg.T("web.saved"))
	}
	seen := campaign.Provided(func(c storage.Campaign) error {
		_, err := seenSheet(v, head.Book, c.Sheets, sort)
		return err
	})
	return changeCampaign(v, "/cast", showSheet, seen, campaign.RemoveSheet(sort, was))
}

func restoreSheet(v *visit) error {
	return changeCampaign(v, "/cast", showSheets, campaign.RestoreSheet(roster.Sort(v.r.PathValue("sort")), v.field("sheet")))
}
