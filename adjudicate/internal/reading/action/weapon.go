package action

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// UnknownWeapon is the code of the doubt that OtherWeapon returns.
const UnknownWeapon = "unknown-weapon"

// OtherWeapon returns a doubt if the tag's description seems to speak of a
// weapon other than the one that was counted: «из болтера».
func (w Words) OtherWeapon(counted msg.Text) (game.Problem, bool) {
	const longest = 3
	clause := rulebook.Find(w.Book.Clauses, "weapon")
	r := reader{Words: w, text: cut(w.Said)}
	for at := range r.tokens {
		if clause == nil || !r.cueAt(at, rulebook.UsingCue) || r.is(at-1, words.Negation) {
			continue
		}
		from := at + 1
		for r.is(from, words.Article|words.Owning) {
			from++
		}
		to := from
		for to < min(from+longest, len(r.tokens)) && r.tokens[to].Pause == words.NoPause && !r.is(to, words.AnyRole) {
			to++
		}
		if to == from || r.isNoWeapon(from, to) {
			continue
		}
		var suggestion *game.Reading
		meant := cmp.Or(r.carriedNames().Nearest(r.words(from, to)), counted.EN)
		if w.Move.Takes(clause) && slices.Contains(w.Actor.Items, meant) {
			suggestion = w.withClause(clause, meant)
		}
		text := msg.T("rules.unknown-weapon", "words", phrase.Short(r.words(at, to)), "weapon", counted)
		return w.Problem(UnknownWeapon, text, suggestion), true
	}
	return game.Problem{}, false
}

// isNoWeapon reports whether the words are known as something else: a comrade, a place, a circumstance.
func (r *reader) isNoWeapon(from, to int) bool {
	var places words.Index[bool]
	for _, place := range r.State.Places {
		places.AddAll(place.Names(), true)
	}
	for at := from; at < to; at++ {
		_, actor := r.actorAt(at, to)
		_, place := places.At(r.tokens[at:to])
		_, clause := r.Book.Names.Clauses.WholeAt(r.tokens[at:to])
		if actor+place+clause > 0 || r.cueAt(at, rulebook.NoWeaponCue) {
			return true
		}
	}
	return false
}
