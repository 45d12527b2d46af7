package action

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

// A Guess is what some prose would be as a tag.
type Guess struct {
	game.Suggestion
	// Told is set if the words themselves give the move or the skill.
	Told bool
}

// GuessFrom reads prose as far as it can, and words it as a tag. If the prose tells of no deed,
// the first of the likely ones that the game knows is taken, and other for a target that it does not name.
func GuessFrom(prose Words, other string, likely []string) (Guess, bool) {
	r := reader{Words: prose, text: cut(prose.Text), likely: likely, other: prose.State.Actor(other)}
	if len(r.parts) == 0 || len(r.parts) > maxClauses || r.readMove() != nil || r.admit() != nil || r.Actor == nil || r.Move.GM {
		return Guess{}, false
	}
	if r.readParts() == nil {
		_ = r.placeSigns() // what was placed before a fault still stands
	}
	target, clauses := rulebook.Find(r.Book.Clauses, "target"), []string{r.Move.Label().In(r.Lang())}
	suits := r.other != nil && (len(r.other.Players) > 0) == r.Move.Friendly
	if !r.Has("target") && suits && slices.Contains(r.Move.ImpliedClauses(), "target") {
		r.Given = append(r.Given, Given{Clause: target, Text: other, Actor: r.other})
	}
	if r.Move.ID == r.Book.DefaultMove || r.Move.ID == r.Book.GeneralMove {
		clauses[0] += ": " + r.gist()
	}
	for _, stat := range r.Stats {
		clauses = append(clauses, stat.Written)
	}
	for _, g := range r.Given {
		clauses = append(clauses, r.asClause(g))
	}
	guess := Guess{Told: r.verbs != nil && !r.guessed || r.Has("skill") || r.Stats != nil}
	guess.Reading = game.Reading{Kind: game.ActionTag, Actor: r.Actor.Name, Text: strings.Join(clauses, "; ")}
	guess.Move, guess.Skill = r.Move.Named(), r.Clause("skill").Text
	if actor := r.Clause("target").Actor; actor != nil {
		guess.Target = actor.Name
	}
	return guess, true
}

// likelyMoves stands in for the mentions of prose that has none but of the general move.
func (r *reader) likelyMoves(all []mention) []mention {
	if slices.ContainsFunc(all, func(m mention) bool { return m.move.ID != r.Book.GeneralMove }) {
		return all
	}
	for _, deed := range r.likely {
		var best *rulebook.Move
		for i := range r.Book.Moves {
			move := &r.Book.Moves[i]
			suits := r.other != nil && slices.Contains(move.Targets, r.other.Kind)
			isOpen := slices.Contains(move.Deeds, deed) && move.OpenTo(r.Actor) && (r.other != nil || !move.Need("target"))
			if isOpen && (suits || best == nil && move.Targets == nil) {
				best = move
			}
		}
		// The general move's own verb says more than a thing does.
		if best != nil && (all == nil || best.Need("target")) {
			return []mention{{move: best}}
		}
	}
	return all
}

// gist is a few words from the deed on, to stand in the reply for what is tried.
func (r *reader) gist() string {
	const longest = 8
	p := r.parts[0]
	from := p.first
	if len(r.verbs) > 0 && r.verbs[0].to > 0 {
		p, from = r.parts[r.verbs[0].part], r.verbs[0].from
	} else if r.heads(0) {
		p, from = r.parts[1], r.parts[1].first
	}
	return r.words(from, min(p.end, from+longest))
}

func (r *reader) asClause(g Given) string {
	name := g.Label().In(r.Lang())
	switch {
	case g.IsFlag(), g.Kind == rulebook.Number && g.Text == "":
		return name
	case g.Actor != nil:
		return name + ": " + g.Actor.Name
	}
	return name + ": " + cmp.Or(g.Text, g.Written)
}
