package rules

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

var aimingWords = []string{"в", "во", "по", "на", "at"}

// takeDescribedTarget reads «стреляю в бандита» as a target clause, for a move
// that needs one. The description must name no one else, and name the target
// straight after the move or a word of aiming.
func (a *Act) takeDescribedTarget() {
	if !a.Move.Need("target") || a.Has("target") {
		return
	}
	said := a.Ruling.Said
	spans := tokens(said)
	if len(spans) > searched {
		return
	}
	var target Given
	for i, s := range spans {
		word := said[s.start:s.end]
		found := slices.DeleteFunc(a.round.actors().Find(word), func(name string) bool { return name == a.Ruling.Actor })
		if len(found) == 0 || len(found) == 1 && target.Actor != nil && target.Actor.Name == found[0] {
			continue
		}
		if i == 0 || len(found) > 1 || target.Actor != nil {
			return
		}
		before := said[spans[i-1].start:spans[i-1].end]
		negated := i > 1 && slices.Contains(negations, words.Fold(said[spans[i-2].start:spans[i-2].end]))
		if negated || !slices.Contains(aimingWords, words.Fold(before)) && !slices.Contains(a.Book.names.moves.FindWhole(before), a.Move) {
			return
		}
		target = Given{Clause: Find(a.Book.Clauses, "target"), Written: word, Text: word, Actor: a.State.Actor(found[0])}
	}
	if target.Actor != nil {
		a.Given = append(a.Given, target)
	}
}

// Missing refuses the act for want of a clause.
func (a *Act) Missing(id string) error {
	clause := Find(a.Book.Clauses, id)
	var suggestion *game.Reading
	if name := a.mentioned(clause.Kind); name != "" {
		suggestion = a.Reword(a.Text, Trim(a.Text)+"; "+clause.Label().In(a.Lang())+": "+name)
	}
	return a.RefuseWith("missing-clause", msg.T("rules.missing-clause", "move", a.Move.Label(), "clause", clause.Label()), suggestion)
}

// mentioned returns an actor or item that the description names.
func (a *Act) mentioned(kind ClauseKind) string {
	said := a.Ruling.Said
	spans := tokens(said)
	for _, s := range spans[:min(len(spans), searched)] {
		switch word := said[s.start:s.end]; kind {
		case OneActor, Actors, Anything:
			if found := a.round.actors().Find(word); len(found) == 1 && found[0] != a.Ruling.Actor {
				return found[0]
			}
		case OneItem, Items:
			if found := a.itemIndex(a.carried()).Find(word); len(found) == 1 {
				return found[0]
			}
		}
	}
	return ""
}
