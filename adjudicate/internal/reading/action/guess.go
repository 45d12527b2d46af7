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

// GuessFrom reads prose as far as it can, and words it as a tag. other is whom to take for a target that it does not name.
func GuessFrom(prose Words, other string) (Guess, bool) {
	r := reader{Words: prose, text: cut(prose.Text)}
	if len(r.parts) == 0 || len(r.parts) > maxClauses || r.readMove() != nil || r.admit() != nil || r.Actor == nil || r.Move.GM {
		return Guess{}, false
	}
	if r.readParts() == nil {
		_ = r.placeSigns() // what was placed before a fault still stands
	}
	target, clauses := rulebook.Find(r.Book.Clauses, "target"), []string{r.Move.Label().In(r.Lang())}
	if !r.Has("target") && other != "" && slices.Contains(r.Move.ImpliedClauses(), "target") {
		if actor := r.State.Actor(other); (len(actor.Players) > 0) == r.Move.Friendly {
			r.Given = append(r.Given, Given{Clause: target, Text: other, Actor: actor})
		}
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
	guess := Guess{Told: r.verbs != nil || r.Has("skill") || r.Stats != nil}
	guess.Reading = game.Reading{Kind: game.ActionTag, Actor: r.Actor.Name, Text: strings.Join(clauses, "; ")}
	guess.Move, guess.Skill = r.Move.Named(), r.Clause("skill").Text
	if actor := r.Clause("target").Actor; actor != nil {
		guess.Target = actor.Name
	}
	return guess, true
}

// gist is a few words from the deed on, to stand in the reply for what is tried.
func (r *reader) gist() string {
	const longest = 8
	p := r.parts[0]
	from := p.first
	if len(r.verbs) > 0 {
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
