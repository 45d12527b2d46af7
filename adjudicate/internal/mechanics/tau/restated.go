package tau

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// dropRestated keeps "Мощь +2", which only spells out the sheet, from counting a second time.
func dropRestated(a act, stat string) {
	a.Modifiers = slices.DeleteFunc(a.Modifiers, func(m action.Modifier) bool {
		key, _ := a.Cast.FindValue(a.Actor, m.Label)
		i := slices.IndexFunc(a.Ruling.Terms, func(t game.Term) bool {
			family, _, _ := strings.Cut(t.ID, ":")
			return key == t.ID || key == family || words.Same(t.Label.RU, m.Label) || words.Same(t.Label.EN, m.Label)
		})
		if i < 0 {
			return false
		}
		term := a.Ruling.Terms[i]
		isStat := key != "" && (key == stat || strings.HasPrefix(key, stat+":"))
		if isStat && term.Value != m.Value && !term.ByGM {
			text := a.Line("stat-differs", "stat", term.Label, "value", msg.Signed(term.Value), "said", msg.Signed(m.Value))
			a.Doubt("stat-differs", text, a.Words().Without(m.Written))
		}
		return isStat || term.Value == m.Value
	})
}

// namedStats lists the move's stats that the tag names: bare, or with a figure.
func namedStats(a act) []action.Stat {
	named := slices.Clone(a.Stats)
	for _, m := range a.Modifiers {
		if key, ok := a.Cast.FindValue(a.Actor, m.Label); ok && slices.Contains(a.Move.Stats, key) {
			named = append(named, action.Stat{ID: key, Written: m.Written})
		}
	}
	return named
}

// meansToKill is true of the clause "kill", and of an intent that opens with one of its names.
func meansToKill(a act) bool {
	intent, clause := words.Split(a.Ruling.Intent), rulebook.Find(a.Book.Clauses, "kill")
	return a.Has("kill") || len(intent) > 0 && clause != nil &&
		slices.ContainsFunc(clause.Names(), func(name string) bool { return words.Same(name, intent[0]) })
}
