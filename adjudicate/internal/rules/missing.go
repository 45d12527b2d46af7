package rules

import (
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Missing refuses the act for want of a clause.
func (a *Act) Missing(id string) error {
	clause := Find(a.Book.Clauses, id)
	var suggestion *game.Reading
	if name := a.mentioned(clause.Kind); name != "" {
		suggestion = a.withClause(clause, name)
	}
	return a.RefuseWith("missing-clause", msg.T("rules.missing-clause", "move", a.Move.Label(), "clause", clause.Label()), suggestion)
}

// withClause returns the tag with one more clause.
func (a *Act) withClause(c *Clause, value string) *game.Reading {
	return a.Reword(a.Text, Trim(a.Text)+"; "+c.Label().In(a.Lang())+": "+value)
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
