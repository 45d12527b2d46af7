package rules

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Mistake is something wrong in a rulebook file.
type Mistake struct {
	// Path leads to it by keys, and by id through lists of tables: "move", "seize", "clauses".
	Path []string
	Text msg.Text
}

// Mistake notes something wrong in the file while it loads.
func (b *Book) Mistake(text msg.Text, path ...string) {
	b.mistakes = append(b.mistakes, Mistake{Path: slices.Clone(path), Text: text})
}

// Expect notes a mistake unless value is among known.
func (b *Book) Expect(value string, known []string, path ...string) {
	if slices.Contains(known, value) {
		return
	}
	if near := words.Nearest(value, known); near != "" {
		known = []string{near}
	}
	b.Mistake(msg.T("rulebook.unknown", "value", value, "known", listed(known)), path...)
}

// listed joins the first few names of a list.
func listed(names []string) string {
	const most = 12
	if len(names) == 0 {
		return "—"
	}
	if len(names) > most {
		return strings.Join(names[:most], ", ") + "…"
	}
	return strings.Join(names, ", ")
}

// IDs lists the ids of entries.
func IDs[T interface{ id() string }](entries []T) []string {
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = e.id()
	}
	return ids
}

// lexicon finds a book's entries by the names that players write.
type lexicon struct {
	moves   words.Index[*Move]
	clauses words.Index[*Clause]
	values  words.Index[*Value]
	tags    words.Index[*Tag]
	// longest is the most words in the name of a move or a clause.
	longest int
}

// Link binds the book's moves to its mechanics and checks it. Until then a
// mechanic may add entries to the book. The first mechanic to have a move rules it.
func (b *Book) Link(mechanics ...Mechanic) []Mistake {
	b.mechanics = mechanics
	b.setDefaults()
	b.index()
	b.checkEntries()
	for i := range b.Moves {
		b.bind(&b.Moves[i])
		b.checkMove(&b.Moves[i])
	}
	if b.DefaultMove != "" {
		b.Expect(b.DefaultMove, IDs(b.Moves), "default-move")
	}
	return b.mistakes
}

func (b *Book) index() {
	b.names = &lexicon{}
	for i := range b.Moves {
		b.names.longest = max(b.names.longest, file(&b.names.moves, b.Moves[i].Entry, &b.Moves[i]))
	}
	for i := range b.Clauses {
		b.names.longest = max(b.names.longest, file(&b.names.clauses, b.Clauses[i].Entry, &b.Clauses[i]))
	}
	for i := range b.Values {
		file(&b.names.values, b.Values[i].Entry, &b.Values[i])
	}
	for i := range b.Tags {
		file(&b.names.tags, b.Tags[i].Entry, &b.Tags[i])
	}
}

// file adds v under the entry's names, and returns the most words in one.
func file[T comparable](index *words.Index[T], e Entry, v T) (longest int) {
	for _, name := range e.Names() {
		index.Add(name, v)
		longest = max(longest, len(tokens(name)))
	}
	return longest
}

func (b *Book) bind(move *Move) {
	for i := range b.mechanics {
		if rule := b.mechanics[i].Moves[cmp.Or(move.Like, move.ID)]; rule != nil {
			move.mechanic, move.rule = &b.mechanics[i], rule
			return
		}
	}
	b.Mistake(msg.T("rulebook.no-rule", "move", move.ID), "move", move.ID)
}

var periods = []string{"", string(Turn), string(Scene), string(Day)}

func (b *Book) checkEntries() {
	for _, v := range b.Values {
		low, high := bounds(v.Min, v.Max)
		if low > high || v.Default != nil && (*v.Default < low || *v.Default > high) {
			b.Mistake(msg.T("rulebook.bounds"), "value", v.ID)
		}
		for _, kind := range v.Kinds {
			b.Expect(string(kind), actorKinds(), "value", v.ID, "kinds")
		}
	}
	for _, t := range b.Tags {
		b.Expect(string(t.Lasts), periods, "tag", t.ID, "lasts")
	}
	for _, c := range b.Clauses {
		b.Expect(string(cmp.Or(c.Kind, Flag)), clauseKinds, "clause", c.ID, "kind")
		if c.Kind == Word && len(c.Options) == 0 {
			b.Mistake(msg.T("rulebook.no-options"), "clause", c.ID)
		}
	}
	for _, c := range b.Choices {
		b.checkChoice(c, "choice", c.ID)
	}
	for _, id := range b.Sheet.Needs {
		b.Expect(id, IDs(b.Values), "sheet", "needs")
	}
}

func actorKinds() (names []string) {
	for _, kind := range game.ActorKinds() {
		names = append(names, string(kind))
	}
	return names
}

func (b *Book) checkChoice(c Choice, path ...string) {
	if c.Prompt.IsZero() {
		b.Mistake(msg.T("rulebook.missing", "key", "prompt"), path...)
	}
}

func (b *Book) checkMove(move *Move) {
	clauses := IDs(b.Clauses)
	for _, id := range move.Needs {
		b.Expect(id, clauses, "move", move.ID, "needs")
	}
	for _, id := range move.Yields {
		b.Expect(id, IDs(b.Moves), "move", move.ID, "yields")
	}
	for _, id := range move.Implies {
		b.Expect(id, clauses, "move", move.ID, "implies")
	}
	for _, c := range b.Clauses {
		if c.Group != "" {
			clauses = append(clauses, c.Group)
		}
	}
	for _, id := range move.Clauses {
		b.Expect(id, clauses, "move", move.ID, "clauses")
	}
	for _, id := range move.Stats {
		b.Expect(id, append(IDs(b.Values), "*"), "move", move.ID, "stats")
	}
	for _, id := range move.Outcomes {
		b.Expect(id, IDs(b.Outcomes), "move", move.ID, "outcomes")
	}
	for _, c := range move.Choices {
		b.checkChoice(c, "move", move.ID, "choice", c.ID)
	}
	b.Expect(string(move.Once), periods, "move", move.ID, "once")
	b.checkMoveNames(move)
}

// checkMoveNames finds a name that two moves open to everyone share.
func (b *Book) checkMoveNames(move *Move) {
	for i := range b.Moves {
		other := &b.Moves[i]
		if other == move {
			return
		}
		if len(move.Only)+len(other.Only) > 0 {
			continue
		}
		for _, name := range move.Names() {
			if slices.ContainsFunc(other.Names(), func(n string) bool { return strings.EqualFold(n, name) }) {
				b.Mistake(msg.T("rulebook.name-taken", "name", name, "move", other.ID), "move", move.ID)
			}
		}
	}
}
