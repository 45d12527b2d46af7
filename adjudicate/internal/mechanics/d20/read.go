package d20

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// declared returns the rows that the tag's clauses name, in any of the ways
// that players write them. sheltered is whom the target's rows are about.
func (m *mechanic) declared(a *rules.Act, sheltered *game.Actor) (situation, error) {
	var s situation
	for _, g := range a.Given {
		if g.ID == "cover" {
			row := rulebook.Find(m.Circumstances, g.Text)
			if row == nil {
				return nil, a.Words().Unknown(g.Written)
			}
			s = append(s, fact{Circumstance: row, written: g.Written})
		} else if row := rulebook.Find(m.Circumstances, g.ID); row != nil {
			f := fact{Circumstance: row, written: g.Written}
			if g.HasNumber && (g.Kind != rulebook.Number || g.Text != "") {
				f.figure = &g.Number
			}
			s = append(s, f)
		}
	}
	// "Бандит лежит +4" is a row with its figure, not a modifier on top of it.
	a.Modifiers = slices.DeleteFunc(a.Modifiers, func(mod action.Modifier) bool {
		row := m.find(a, mod.Label, sheltered)
		if row != nil {
			s = append(s, fact{Circumstance: row, written: mod.Written, figure: &mod.Value})
		}
		return row != nil
	})
	for _, piece := range a.Rest {
		if f, ok := m.readLoosely(a, piece, sheltered); ok {
			s = append(s, f)
		} else if aim := openAim(a); aim != nil && m.aimedAt(piece) != "" {
			a.Given = append(a.Given, action.Given{Clause: aim, Written: piece, Text: m.aimedAt(piece)})
		} else {
			return nil, a.Words().Unknown(piece, m.saidOf(a, piece, sheltered)...)
		}
	}
	return s, nil
}

// saidOf lists what can be said of the actor whose name opens the piece, for mending a slip.
func (m *mechanic) saidOf(a *rules.Act, piece string, sheltered *game.Actor) (sentences []string) {
	name, _, _ := strings.Cut(piece, " ")
	who := m.who(a, name, sheltered)
	for _, row := range m.Circumstances {
		if who != nil && (row.About == target && who == sheltered || row.About == attacker && who == a.Actor) {
			for _, said := range row.Says {
				sentences = append(sentences, name+" "+said)
			}
		}
	}
	return sentences
}

// openAim returns the clause for aiming, if the move takes it and it has not been given.
func openAim(a *rules.Act) *rulebook.Clause {
	if aim := rulebook.Find(a.Book.Clauses, "aim"); aim != nil && a.Move.Takes(aim) && !a.Has("aim") {
		return aim
	}
	return nil
}

// aimedAt returns the body part of a phrase such as "в голову", or "".
func (m *mechanic) aimedAt(phrase string) string {
	preposition, part, _ := strings.Cut(words.Fold(phrase), " ")
	part = strings.TrimPrefix(part, "the ")
	if slices.Contains([]string{"в", "at", "in"}, preposition) && m.parts.FindWhole(part) != nil {
		return part
	}
	return ""
}

// readLoosely reads a row said of an actor by name, or followed by a bare number.
func (m *mechanic) readLoosely(a *rules.Act, piece string, sheltered *game.Actor) (fact, bool) {
	f := fact{Circumstance: m.find(a, piece, sheltered), written: piece}
	if at := strings.IndexAny(piece, "0123456789"); f.Circumstance == nil && at > 0 {
		if n, ok := phrase.ReadNumber(strings.TrimSuffix(piece[at:], ")")); ok {
			f.Circumstance, f.figure = m.find(a, piece[:at], sheltered), &n
		}
	}
	return f, f.Circumstance != nil
}

// find returns the row of the act's move that text names, or nil.
func (m *mechanic) find(a *rules.Act, text string, sheltered *game.Actor) *Circumstance {
	const longestName = 5
	found := m.names.FindWhole(text)
	fields := strings.Fields(text)
	for n := 1; n < min(len(fields), longestName+1); n++ {
		said := strings.Join(fields[n:], " ")
		switch m.who(a, strings.Join(fields[:n], " "), sheltered) {
		case sheltered:
			found = append(found, m.says[target].FindWhole(said)...)
		case a.Actor:
			found = append(found, m.says[attacker].FindWhole(said)...)
		}
	}
	if i := slices.IndexFunc(found, func(row *Circumstance) bool { return row.takenBy(a) }); i >= 0 {
		return found[i]
	}
	return nil
}

// who returns the actor that a name or a word for a subject means, or nil.
func (m *mechanic) who(a *rules.Act, written string, sheltered *game.Actor) *game.Actor {
	for _, subject := range m.Subjects {
		switch {
		case !slices.ContainsFunc(subject.Aliases, func(alias string) bool { return words.Key(alias) == words.Key(written) }):
		case subject.ID == attacker:
			return a.Actor
		case subject.ID == target:
			return sheltered
		}
	}
	actor, _ := a.Words().FindActor(written) // words that name nobody are no fault here
	return actor
}

func (c *Circumstance) takenBy(a *rules.Act) bool {
	return a.Move.Takes(rulebook.Find(a.Book.Clauses, c.ID))
}
