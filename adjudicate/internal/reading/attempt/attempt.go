// Package attempt finds what a post with no tags tries to do, for the GM to rule on or to pass over.
//
// A note to the GM is taken at its word. In narration a deed must be the author's character's own, and
// happening or tried, and have more behind it than one verb, since prose is full of verbs that only seem to be deeds.
package attempt

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/prose"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

const most = 3

// A lead is some words that may hold the attempt.
type lead struct {
	text, quote string
	// at is where it stands in the prose.
	at, weight int
	// declared is set where the author says that it is an action, so that it needs no known deed.
	declared, private bool
	// aimed is set where it is at a part of somebody's body.
	aimed bool
}

// search is one post while it is being searched.
type search struct {
	book *rulebook.Book
	game.Passage
	read *prose.Post
	// cues counts the cues of the whole post.
	cues map[string]int
}

// Suggest returns the actions that a post seems to attempt, best first. A GM's post, or one with tags, gets none.
func Suggest(book *rulebook.Book, state *game.State, post game.Passage, read *prose.Post) (all []game.Suggestion) {
	tag := action.Words{Declaration: game.Declaration{Author: post.Author}, Cast: action.NewCast(book, state)}
	own := tag.OwnActors()
	if post.Author.GM || post.Rulings != nil || post.HasOrders || own == nil {
		return nil
	}
	tag.Actor = state.Actor(own[0])
	if slices.Contains(own, read.Self.Name) {
		tag.Actor = state.Actor(read.Self.Name)
	}
	tag.ActorName = tag.Actor.Name

	s := search{book: book, Passage: post, read: read}
	s.cues = s.countCues(post.Prose)
	leads := append(s.notes(), s.narration()...)
	slices.SortStableFunc(leads, func(a, b lead) int { return cmp.Or(b.weight-a.weight, b.at-a.at) })
	for _, l := range leads[:min(len(leads), most)] {
		tag.Text = l.text
		guess, ok := action.GuessFrom(tag, s.otherAt(l.at, state), s.likelyDeeds(l))
		isSame := func(other game.Suggestion) bool { return other.Move.ID == guess.Move.ID && other.Skill == guess.Skill }
		if ok && (guess.Told || l.declared) && !slices.ContainsFunc(all, isSame) {
			guess.Quote, guess.Private = l.quote, l.private
			all = append(all, guess.Suggestion)
		}
	}
	return all
}

// otherAt returns whom "him" is likely to mean at a place in the post: the nearest of the cast, an NPC before a player's character.
func (s search) otherAt(at int, state *game.State) (name string) {
	const playedDistance = 400
	best := 0
	consider := func(actor *game.Actor, where int) {
		distance := max(at-where, 2*(where-at))
		if len(actor.Players) > 0 {
			distance += playedDistance
		}
		if !actor.PlayedBy(s.Author) && (name == "" || distance < best) {
			name, best = actor.Name, distance
		}
	}
	for _, sentence := range s.read.Sentences {
		for _, c := range sentence.Clauses {
			for _, w := range c.Words {
				if w.Who != nil && w.Who.Cast && state.Actor(w.Who.Name) != nil {
					consider(state.Actor(w.Who.Name), w.Start)
				}
			}
		}
	}
	if name != "" {
		return name
	}
	for _, t := range words.Tokens(s.Prose) {
		for i, actor := range state.Actors {
			if words.SoundsLike(actor.Name, t.Text) {
				consider(&state.Actors[i], t.Start)
			}
		}
	}
	return name
}
