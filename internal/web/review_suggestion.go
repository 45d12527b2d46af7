package web

import (
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/review"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// suggestionView is an action that the GM may declare for an untagged post.
type suggestionView struct {
	review.Suggestion
	ID string
	// Declare is where one click sends it, and Form is the page with its form filled in.
	Declare, Form string
	StatLinks     []statLink
}

// statLink leads to the form with the stat added.
type statLink struct {
	review.Stat
	Form string
}

func (r reviewer) suggestions(postID string) (views []suggestionView) {
	for i, s := range r.Suggestions[postID] {
		n := strconv.Itoa(i + 1)
		form := func(more ...string) string {
			return r.at.With("declare", postID, append(more, "suggestion", n)...)
		}
		view := suggestionView{
			Suggestion: s, ID: "suggestion-" + postID + "-" + n, Declare: r.at.To("suggested", "declare", postID), Form: form(),
		}
		for _, stat := range s.Stats {
			view.StatLinks = append(view.StatLinks, statLink{stat, form("stat", stat.Name.In(r.v.lang))})
		}
		views = append(views, view)
	}
	return views
}

// fillFromSuggestion takes apart, into the form's fields, the suggestion that the GM has asked to change.
func (r reviewer) fillFromSuggestion(view *declareView, postID string) {
	all, n := r.Suggestions[postID], int(r.v.position("suggestion", 0))
	if n < 1 || n > len(all) {
		return
	}
	s := all[n-1]
	view.Actor, view.Move, view.Private, view.Quote = s.Actor, s.Move.ID, s.Private, s.Quote
	clauses := strings.Split(s.Text, "; ")
	_, view.Deed, _ = strings.Cut(clauses[0], ": ")
	clauses = clauses[1:]
	if i := slices.IndexFunc(clauses, func(c string) bool { return isTargetClause(c, s.Target) }); i >= 0 {
		view.Target, clauses = s.Target, slices.Delete(clauses, i, i+1)
	}
	if stat := r.v.field("stat"); stat != "" {
		clauses = append(clauses, stat)
	} else if s.Ruling == nil {
		view.Lacks = s.Problems
	}
	view.Text = strings.Join(clauses, "; ")
}

func isTargetClause(clause, name string) bool {
	worded := msg.T("review.target-clause", "name", name)
	return clause == worded.RU || clause == worded.EN
}

func readSuggested(v *visit) (draft.Edit, error) {
	reading := game.Reading{Kind: game.ActionTag, Actor: v.field("actor"), Text: v.field("text")}
	return draft.DeclareFirst(v.field("declare"), reading, v.checked("private")), nil
}
