package common

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// callForRoll asks the actor for the action that the rest of the tag declares.
func callForRoll(a *rules.Act) error {
	rest := afterMove(a)
	text := strings.Join(phrase.Pieces(rest), "; ")
	if text == "" || strings.ContainsAny(text, "[]") { // the reply prints it inside a tag
		return a.RefuseWith("bad-clause", msg.T("npcs.bad-call"), nil)
	}
	// What is suggested for the called action must be suggested for the whole tag.
	suggest := func(p game.Problem) *game.Reading {
		if p.Suggestion == nil {
			return nil
		}
		return a.Words().Reword(rest, p.Suggestion.Text)
	}
	called, err := readAsGM(a, text)
	if refused, ok := errors.AsType[action.Refusal](err); ok {
		return a.RefuseWith(refused.Code, refused.Message, suggest(refused.Problem))
	} else if err != nil {
		return err
	}
	if called.Move.GM {
		return a.RefuseWith("gm-only", msg.T("npcs.call-gm-move", "move", called.Move.Label()), nil)
	}
	for _, doubt := range called.Doubts {
		a.Doubt(doubt.Code, doubt.Message, suggest(doubt))
	}
	a.Ruling.Target, a.Ruling.Intent, a.Ruling.Said = "", "", "" // they are the called action's
	a.Await(game.NewCall(a.Actor.Name, called.Move.ID, text))
	return nil
}

// readAsGM reads words as an action of the act's actor that may hold the GM's clauses.
func readAsGM(a *rules.Act, text string) (action.Action, error) {
	tag := a.Words()
	tag.Text, tag.Author.GM, tag.Move, tag.Said = text, true, nil, ""
	return action.Read(tag)
}

// heed reads an action that answers one of the actor's calls, with the call's clauses laid over its own.
func heed(a *rules.Act) (*action.Action, func()) {
	for _, call := range a.State.Choices {
		if !call.IsCall() || a.Actor == nil || call.Actor != a.Actor.Name {
			continue
		}
		declared, err := readAsGM(a, a.Text)
		if refused, ok := errors.AsType[action.Refusal](err); ok && refused.Code == "missing-clause" {
			declared, err = readAsGM(a, a.Text+"; "+clausesOf(a, call)) // a bare «Спасбросок» has the call's difficulty
		}
		if err != nil {
			continue
		}
		called, err := readAsGM(a, call.Called().Text)
		if err != nil || !answers(declared, called) {
			continue
		}
		own, overruled := beyond(declared.Clauses, called.Clauses)
		if !a.Author.GM && slices.ContainsFunc(own.Given, func(g action.Given) bool { return g.GM }) {
			return nil, nil
		}
		if overruled != nil {
			a.Doubt("call-differs", msg.T("npcs.call-differs", "clause", phrase.Listed(overruled), "call", call.Prompt), nil)
		}
		declared.Given, declared.Modifiers = slices.Concat(called.Given, own.Given), slices.Concat(called.Modifiers, own.Modifiers)
		declared.Stats, declared.Said = slices.Concat(called.Stats, own.Stats), cmp.Or(declared.Said, called.Said)
		a.Private = a.Private || call.Private
		a.Withdraw(call)
		return &declared, func() { vouch(a.Ruling, called.Clauses, own) }
	}
	return nil, nil
}

// clausesOf writes out the clauses that a called move cannot do without.
func clausesOf(a *rules.Act, call game.Choice) string {
	called, _ := readAsGM(a, call.Called().Text) // one that no longer reads has none
	var clauses []string
	for _, g := range called.Given {
		if called.Move.Need(g.ID) {
			clauses = append(clauses, g.Written)
		}
	}
	return strings.Join(clauses, "; ")
}

// answers reports whether an action is the one called for: the same move, on the same stat or skill, and at no other target.
func answers(declared, called action.Action) bool {
	mine, wanted := declared.Clause("target").Actor, called.Clause("target").Actor
	if declared.Move != called.Move || mine != nil && wanted != nil && mine != wanted {
		return false
	}
	rolled, asked := tested(declared), tested(called)
	if asked == nil || rolled == nil && declared.Said == "" {
		return true
	}
	return slices.ContainsFunc(rolled, func(name string) bool {
		return slices.ContainsFunc(asked, func(other string) bool { return words.Same(name, other) })
	})
}

// tested lists the stats and the skills that an action names.
func tested(read action.Action) (names []string) {
	for _, stat := range read.Stats {
		names = append(names, stat.ID)
	}
	for _, g := range read.Given {
		if g.Kind == rulebook.Text && g.ID != "intent" {
			names = append(names, g.Text)
		}
	}
	return names
}

// beyond returns what a tag adds to a call, and the words in which it contradicts it.
func beyond(declared, called action.Clauses) (own action.Clauses, overruled []string) {
	for _, g := range declared.Given {
		same := func(c action.Given) bool {
			sameWords := g.Actor != nil || g.Kind == rulebook.Number || c.Text == g.Text || words.Same(c.Text, g.Text)
			return c.Actor == g.Actor && c.Number == g.Number && sameWords
		}
		switch theirs := called.All(g.ID); {
		case slices.ContainsFunc(theirs, same):
		case theirs == nil, g.Kind == rulebook.List:
			own.Given = append(own.Given, g)
		default:
			overruled = append(overruled, g.Written)
		}
	}
	for _, m := range declared.Modifiers {
		i := slices.IndexFunc(called.Modifiers, func(c action.Modifier) bool { return words.Same(c.Label, m.Label) })
		if i < 0 {
			own.Modifiers = append(own.Modifiers, m)
		} else if called.Modifiers[i].Value != m.Value {
			overruled = append(overruled, m.Written)
		}
	}
	for _, stat := range declared.Stats {
		same := func(c action.Stat) bool { return c.ID == stat.ID && (c.Times == stat.Times || !stat.Multiplied) }
		if called.Stats == nil {
			own.Stats = append(own.Stats, stat)
		} else if !slices.ContainsFunc(called.Stats, same) {
			overruled = append(overruled, stat.Written)
		}
	}
	return own, overruled
}

// vouch takes the mark of a player's claim off what the GM's call said.
func vouch(ruling *game.Ruling, called, own action.Clauses) {
	addsClause := slices.ContainsFunc(own.Given, func(g action.Given) bool {
		return !slices.Contains([]string{"target", "intent", "choose"}, g.ID)
	})
	// A term's id ends in that of its clause or of the option given, or in a modifier's label.
	var vouched []string
	for _, g := range called.Given {
		vouched = append(vouched, g.ID, words.Fold(g.Text))
	}
	for _, m := range called.Modifiers {
		vouched = append(vouched, words.Fold(m.Label))
	}
	claims := addsClause
	for i, term := range ruling.Terms {
		name := term.ID[strings.LastIndexAny(term.ID, ":.")+1:]
		if slices.Contains(vouched, name) || !addsClause && own.Modifiers == nil {
			ruling.Terms[i].Claimed = false
		}
		claims = claims || ruling.Terms[i].Claimed
	}
	if !claims {
		ruling.Flags = slices.DeleteFunc(ruling.Flags, func(flag string) bool { return flag == game.Claimed })
	}
}
