package rulebook

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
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
	b.Mistake(msg.T("rulebook.unknown", "value", value, "known", phrase.Listed(known)), path...)
}

// IDs lists the ids of entries.
func IDs[T interface{ id() string }](entries []T) []string {
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = e.id()
	}
	return ids
}

// Check indexes the book and lists its mistakes. Until then a mechanic may add
// entries to it. hasRule reports whether some mechanic rules a move.
func (b *Book) Check(hasRule func(*Move) bool) []Mistake {
	b.setDefaults()
	b.yieldAliases()
	b.index()
	b.checkEntries()
	for i := range b.Moves {
		move := &b.Moves[i]
		if !hasRule(move) {
			b.Mistake(msg.T("rulebook.no-rule", "move", move.ID), "move", move.ID)
		}
		b.checkMove(move)
	}
	if b.DefaultMove != "" {
		b.Expect(b.DefaultMove, IDs(b.Moves), "default-move")
	}
	return b.mistakes
}

// yieldAliases lets a game's own move have a name that is also an alias of a common one.
func (b *Book) yieldAliases() {
	taken := map[string]bool{}
	for _, move := range b.Moves {
		for _, name := range move.Names() {
			taken[strings.ToLower(name)] = taken[strings.ToLower(name)] || !move.Common
		}
	}
	for i := range b.Moves {
		if move := &b.Moves[i]; move.Common {
			move.Aliases = slices.DeleteFunc(move.Aliases, func(alias string) bool { return taken[strings.ToLower(alias)] })
		}
	}
}

var periods = []string{"", string(Turn), string(Scene), string(Day)}

func (b *Book) checkEntries() {
	for _, v := range b.Values {
		low, high := Bounds(v.Min, v.Max)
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
	for _, id := range b.Sheet.Scores {
		b.Expect(id, IDs(b.Values), "sheet", "scores")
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
	for _, id := range move.Deeds {
		b.Expect(id, SortedKeys(b.Cues), "move", move.ID, "deeds")
	}
	for _, kind := range move.Targets {
		b.Expect(string(kind), actorKinds(), "move", move.ID, "targets")
	}
	for _, c := range b.Clauses {
		if c.Group != "" {
			clauses = append(clauses, c.Group)
		}
	}
	for _, id := range move.Clauses {
		b.Expect(id, clauses, "move", move.ID, "clauses")
	}
	for _, id := range move.Implies {
		b.Expect(id, clauses, "move", move.ID, "implies")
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
	b.Expect(string(move.Goes), []string{"", string(First), string(Early), string(Between)}, "move", move.ID, "goes")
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
