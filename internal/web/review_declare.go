package web

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// noPost is the value of "declare" for an action that belongs to no post.
const noPost = "-"

// declareView is the form for an action of the GM's.
type declareView struct {
	target
	For    string
	Actors []game.Actor
	// Actor is the likely one: the only character of the post's author.
	Actor string
	// Moves are the game's own, and Common the bookkeeping that every game has.
	Moves, Common []moveView
	// The rest is filled in from a suggestion. Move is an id, and Lacks says why it could not be ruled as it stood.
	Move, Deed, Target, Text, Quote string
	Private                         bool
	Lacks                           []game.Problem
}

type moveView struct {
	Name, About string
	// Clauses are what may be typed after it, one to a line.
	Clauses string
	// Unnamed is the move that an action needs no name for.
	Unnamed, Selected bool
}

// declare returns the form if the GM has asked for it at this post.
func (r reviewer) declare(postID string) *declareView {
	if r.v.field("declare") != cmp.Or(postID, noPost) || !r.at.Open {
		return nil
	}
	view := &declareView{target: r.at, For: r.v.field("declare"), Actors: r.after.Actors}
	for _, p := range r.Work.Posts {
		if p.ID == postID {
			view.Actor = onlyCharacter(r.after.Actors, p.Author)
		}
	}
	r.fillFromSuggestion(view, postID)
	for _, move := range r.rules.Moves {
		described := describeMove(move, r.v.lang)
		described.Unnamed = move.ID == r.rules.DefaultMove && view.Move == ""
		described.Selected = move.ID == cmp.Or(view.Move, r.rules.DefaultMove)
		if move.Common {
			view.Common = append(view.Common, described)
		} else {
			view.Moves = append(view.Moves, described)
		}
	}
	return view
}

func onlyCharacter(actors []game.Actor, author game.Author) (name string) {
	for _, actor := range actors {
		if actor.Kind == game.Character && actor.PlayedBy(author) {
			if name != "" {
				return ""
			}
			name = actor.Name
		}
	}
	return name
}

func describeMove(move adjudicate.Move, lang msg.Lang) moveView {
	var clauses []string
	for _, stat := range move.Stats {
		clauses = append(clauses, stat.Name.In(lang))
	}
	for _, clause := range move.Clauses {
		name := clause.Name.In(lang)
		if clause.Kind == "flag" {
			clauses = append(clauses, name)
		} else if clause.ID != "target" { // it has a field of its own
			clauses = append(clauses, name+": ")
		}
	}
	return moveView{Name: move.Name.In(lang), About: move.About.In(lang), Clauses: strings.Join(clauses, "\n")}
}

// readDeclaration puts the form's fields together as a player would write them in a tag.
func readDeclaration(v *visit) (draft.Edit, error) {
	reading := game.Reading{Kind: game.ActionTag, Actor: v.field("actor")}
	clauses := []string{v.field("move"), v.field("text")}
	if kind, ok := strings.CutPrefix(clauses[0], "tag:"); ok {
		reading.Kind, clauses[0] = game.TagKind(kind), ""
		if reading.Kind != game.RollTag && reading.Kind != game.SheetTag {
			return nil, noPage()
		}
	} else if deed := v.field("deed"); deed != "" {
		clauses[0] += ": " + deed
	}
	if target := v.field("target"); target != "" && reading.Kind == game.ActionTag {
		clauses = append(clauses, msg.T("review.target-clause", "name", target).In(v.lang))
	}
	for _, clause := range clauses {
		if clause = strings.Trim(clause, "; "); clause != "" && reading.Text != "" {
			reading.Text += "; "
		}
		reading.Text += clause
	}
	postID := v.field("declare")
	if postID == noPost {
		postID = ""
	}
	return draft.Declare(postID, reading, v.checked("private")), nil
}

// amendView is the form for a correction to earlier rounds.
type amendView struct {
	target
	// Source names the ruling to amend, if the GM came from one.
	Source string
	// Ruling is that one in words, and Actor the one whom it befell.
	Ruling msg.Text
	Actor  string
	Actors []game.Actor
	Rules  adjudicate.Description
}

func amendForm(r reviewer) (*amendView, error) {
	if !r.v.checked("amend") {
		return nil, nil
	}
	view := &amendView{target: r.at, Source: strings.TrimPrefix(r.v.field("amend"), noPost), Actors: r.State.Actors, Rules: r.rules}
	if view.Source == "" {
		return view, nil
	}
	old, round, err := r.v.desk.Drafts.OldRuling(r.v.ctx, r.Episode.ID, view.Source)
	if msg.Is(err, "draft.no-old-ruling") { // its round has been undone
		r.v.refusal = cmp.Or(r.v.refusal, err)
		return view, nil
	}
	view.Ruling = msg.T("review.amending", "round", round, "actor", old.Actor, "what", cmp.Or(msg.Raw(old.Said), old.Move.Name))
	view.Actor = cmp.Or(old.Target, old.Actor)
	if i := slices.IndexFunc(old.Effects, func(e game.Effect) bool { return !e.Quiet && e.Actor != "" }); i >= 0 {
		view.Actor = old.Effects[i].Actor
	}
	return view, err
}

// nobody is the value of the amendment's "actor" until the GM has chosen one.
const nobody = ";"

func readAmendment(v *visit) (draft.Edit, error) {
	amendment := game.Amendment{Source: strings.TrimPrefix(v.field("amend"), noPost), Note: v.field("note")}
	add := func(kind game.EffectKind, key string, delta int) {
		if key != "" {
			amendment.Effects = append(amendment.Effects, game.Effect{Kind: kind, Actor: v.field("actor"), Key: key, Delta: delta})
		}
	}
	delta, err := v.number("delta")
	if err == nil && (delta == 0) != (v.field("value") == "") {
		err = msg.Err("review.value-and-delta")
	}
	add(game.ValueEffect, v.field("value"), delta)
	add(game.TagEffect, v.field("gain"), 1)
	add(game.TagEffect, v.field("lose"), -1)
	if amendment.Effects != nil && v.field("actor") == nobody {
		err = msg.Err("review.name-whom")
	}
	return draft.Amend(amendment, v.checked("revoke")), err
}
