package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/review"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// npcsView is the GM's side of a round: the NPCs' turn, and the forms that bring more in, call for a roll and give a choice.
type npcsView struct {
	target
	Bands []review.Band
	// Played names those whom players act for, and Targets those of them who are standing.
	Played, Targets []string
	// Form names the form that is out.
	Form      string
	Campaign  int64
	Templates []game.Actor
	Most      int
	// Moves are those that a player can be called on to make.
	Moves []moveView
	// BringIn, Call and GiveChoice are the names of the GM's moves that the forms declare.
	BringIn, Call, GiveChoice string
}

func (r reviewer) npcs() npcsView {
	view := npcsView{
		target: r.at, Bands: r.Bands, Form: r.v.field("form"), Campaign: r.Campaign.ID, Templates: r.State.Templates, Most: game.MostBroughtIn,
		BringIn: r.moveName("bring-in"), Call: r.moveName("call-for-roll"), GiveChoice: r.moveName("give-a-choice"),
	}
	for _, actor := range r.after.Actors {
		isPlayed := actor.Kind == game.Character || len(actor.Players) > 0 && (actor.Kind == game.Squad || actor.Kind == game.Vehicle)
		if !isPlayed || actor.Has(game.Hidden) {
			continue
		}
		view.Played = append(view.Played, actor.Name)
		if !r.Book.IsDown(actor) {
			view.Targets = append(view.Targets, actor.Name)
		}
	}
	for _, move := range r.rules.Moves {
		if view.Form == "call" && !move.GM && len(move.Outcomes) > 0 {
			described := describeMove(move, r.v.lang)
			described.Selected = move.ID == r.rules.DefaultMove
			described.Unnamed = described.Selected
			view.Moves = append(view.Moves, described)
		}
	}
	return view
}

// pendingView is a choice or a call for a roll that an earlier round left open.
type pendingView struct {
	choiceView
	// Drop is the words of the GM's tag that withdraws it.
	Drop string
}

func (r reviewer) pending() (views []pendingView) {
	for _, choice := range r.State.Choices {
		if r.stillPending(choice) {
			views = append(views, pendingView{choiceView{Choice: choice, target: r.at}, r.moveName("drop-choices") + "; " + choice.ID})
		}
	}
	return views
}

// moveName is how a tag names the move with this id.
func (r reviewer) moveName(id string) string {
	for _, move := range r.rules.Moves {
		if move.ID == id {
			return move.Name.In(r.v.lang)
		}
	}
	return id
}

// gmMove declares one of the GM's moves, which the form names in its address, with the pieces that follow it.
func gmMove(v *visit, actors []string, pieces ...string) draft.Edit {
	text := strings.Join(msg.NonEmpty(slices.Insert(pieces, 0, v.field("gm-move"))...), "; ")
	return draft.Declare("", game.Reading{Kind: game.ActionTag, Actor: strings.Join(actors, ", "), Text: text}, v.checked("private"))
}

func readBringIn(v *visit) (draft.Edit, error) {
	name, like := cmp.Or(v.field("name"), v.field("template")), ""
	if v.field("name") != "" && v.field("template") != "" {
		like = msg.T("npcs.like-clause", "name", v.field("template")).In(v.lang)
	}
	count, err := v.number("count")
	switch {
	case err != nil:
		return nil, err
	case name == "":
		return nil, msg.Err("sheets.no-name")
	case strings.ContainsAny(name, "[];†,"):
		return nil, msg.Err("npcs.bad-name", "name", name)
	case count < 1 || count > game.MostBroughtIn:
		return nil, msg.Err("npcs.bad-count", "clause", v.field("count"), "most", game.MostBroughtIn)
	case count > 1:
		name += " ×" + strconv.Itoa(count)
	}
	return gmMove(v, nil, name, like, v.field("text")), nil
}

func readCall(v *visit) (draft.Edit, error) {
	if len(v.values("actor")) == 0 {
		return nil, msg.Err("npcs.tick-somebody")
	}
	return gmMove(v, v.values("actor"), v.field("move"), strings.Trim(v.field("text"), "; ")), nil
}

func readGivenChoice(v *visit) (draft.Edit, error) {
	if len(v.values("actor")) == 0 {
		return nil, msg.Err("npcs.tick-somebody")
	}
	pieces := append([]string{v.field("question")}, v.lines("options")...)
	if pieces[0] == "" || len(pieces) < 3 {
		return nil, msg.Err("npcs.two-options")
	}
	for i := range pieces { // a semicolon would start another option
		pieces[i] = strings.ReplaceAll(pieces[i], ";", ",")
	}
	return gmMove(v, v.values("actor"), pieces...), nil
}
