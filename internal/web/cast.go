package web

import (
	"slices"
	"strconv"

	"arbiter/adjudicate"
	"arbiter/internal/desk/dryrun"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// sheetCard is a sheet as it is read.
type sheetCard struct {
	game.Actor
	Figures []figureField
	Traits  []game.Named
	Hushed  []game.Named
	// Form is where to change it, if the reader may.
	Form string
}

func cardFor(book *adjudicate.Rulebook, sort roster.Sort, sheet game.Actor) sheetCard {
	card, form := sheetCard{Actor: sheet, Hushed: secretsOf(book, sheet)}, sort.Form(book, sheet)
	for _, value := range form.Values {
		// A counter that stands at its usual nought says nothing.
		n, given := sheet.Values[value.ID]
		idle := n == 0 && !value.Stat && value.Default != nil && *value.Default == 0
		if given && !idle {
			card.Figures = append(card.Figures, figureField{value, strconv.Itoa(n)})
		}
	}
	card.Traits = slices.DeleteFunc(form.Tags, func(tag game.Named) bool { return !sheet.Has(tag.ID) })
	return card
}

type sheetGroup struct {
	Title msg.Text
	Cards []sheetCard
}

// groupsOf lists a cast by kinds. Given the path of its page, each card leads to its form.
func groupsOf(book *adjudicate.Rulebook, cast game.Cast, path string) (groups []sheetGroup) {
	add := func(sort roster.Sort, kind game.ActorKind, title string) {
		group := sheetGroup{Title: msg.T("sheets.all-" + title)}
		for _, sheet := range sort.Sheets(cast) {
			if sort == roster.Template {
				sheet = book.Prepare(game.Cast{Actors: []game.Actor{sheet}}).Actors[0]
			} else if sheet.Kind != kind {
				continue
			}
			card := cardFor(book, sort, sheet)
			if path != "" {
				card.Form = sheetPath(path, sort, sheet.Name)
			}
			group.Cards = append(group.Cards, card)
		}
		if group.Cards != nil {
			groups = append(groups, group)
		}
	}
	for _, kind := range game.ActorKinds() {
		add(roster.Actor, kind, string(kind))
	}
	add(roster.Template, "", "template")
	add(roster.Item, "", "item")
	add(roster.Place, "", "place")
	return groups
}

type sheetsView struct {
	campaignHead
	Kinds   []game.ActorKind
	Groups  []sheetGroup
	Removed []removedSheet
	// Next is where saving a sheet that is read from a post leads.
	Next string
	// Posts are those to choose from, when a link does not tell which it means.
	Link, Whose string
	Posts       []post.Post
}

type episodeCastView struct {
	episodeHead
	Kinds   []game.ActorKind
	Groups  []sheetGroup
	Removed []removedSheet
}

// removedSheet is one that can be brought back, by a form sent to Action.
type removedSheet struct{ ID, Name, Action string }

func removedSheets(cast game.Cast, path string) (removed []removedSheet) {
	for _, sort := range roster.Sorts {
		for _, sheet := range sort.Sheets(cast) {
			removed = append(removed, removedSheet{sheet.ID, sheet.Name, path + "/" + string(sort) + "/restore"})
		}
	}
	return removed
}

var (
	sheetsPage      = newPage[sheetsView]("campaign-cast", inCampaigns, campaignParts)
	episodeCastPage = newPage[episodeCastView]("episode-cast", inCampaigns, campaignParts)
)

func showSheets(v *visit) error { return showSheetsWith(v, nil) }

func showSheetsWith(v *visit, posts []post.Post) error {
	head, err := campaignOf(v, "cast")
	if err != nil {
		return err
	}
	return sheetsPage.show(v, sheetsView{campaignHead: head, Kinds: game.ActorKinds(),
		Link: v.field("link"), Whose: v.field("whose"), Posts: posts, Next: v.field("next"),
		Removed: removedSheets(head.RemovedSheets, head.path("/cast")),
		Groups:  groupsOf(head.Book, head.Book.Prepare(head.Sheets), head.path("/cast"))})
}

func showEpisodeCast(v *visit) error {
	head, err := episodeOf(v, "cast")
	if err != nil {
		return err
	}
	absent, err := v.desk.Drafts.Absent(v.ctx, head.ID)
	if err != nil {
		return err
	}
	// The campaign's units are listed only where they fight.
	fights := game.Cast{Actors: head.State.Present()}
	here := slices.DeleteFunc(slices.Clone(head.State.Actors), func(a game.Actor) bool {
		return fights.Actor(a.Name) == nil && head.Game.Sheets.ActorByID(a.ID) != nil
	})
	return episodeCastPage.show(v, episodeCastView{
		head, game.ActorKinds(), groupsOf(head.Book, game.Cast{Actors: here}, head.path("/cast")),
		removedSheets(game.Cast{Actors: absent}, head.path("/cast")),
	})
}

// readSheetPost fills a sheet's form in from a post, for the GM to check and save.
func readSheetPost(v *visit) error {
	head, err := campaignOf(v, "cast")
	if err != nil {
		return err
	}
	posts, err := v.desk.Watch.PostsAt(v.ctx, v.field("link"))
	if err != nil {
		return v.refuse(err, showSheets)
	}
	if i := slices.IndexFunc(posts, func(p post.Post) bool { return p.ID == v.field("post") }); i >= 0 {
		posts = posts[i : i+1]
	} else if len(posts) > 1 {
		return showSheetsWith(v, posts)
	}
	roles, err := v.desk.Campaigns.Roles(v.ctx, head.Campaign)
	if err != nil {
		return err
	}
	proposal, remarks, err := dryrun.ReadSheet(head.Campaign, roles, head.Book, posts[0], v.field("whose"))
	if err != nil {
		return v.refuse(err, showSheets)
	}
	var stored game.Actor
	if known := roster.RevisedBy(head.Sheets, proposal); known != nil {
		name := proposal.Name
		stored, proposal = *known, head.Book.WithKeys(*known).Revised(proposal)
		proposal.Name = name
	}
	form, err := campaignSheet(v, head, roster.Actor, stored, proposal)
	if err != nil {
		return err
	}
	form.From, form.Remarks = &posts[0], remarks
	return sheetPage.show(v, form)
}
