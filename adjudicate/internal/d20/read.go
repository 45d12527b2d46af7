package d20

import (
	"slices"
	"strings"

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
			s = append(s, fact{Circumstance: rules.Find(m.Circumstances, g.Text), written: g.Written})
		} else if row := rules.Find(m.Circumstances, g.ID); row != nil {
			f := fact{Circumstance: row, written: g.Written}
			if g.HasNumber && (g.Kind != rules.Number || g.Text != "") {
				f.figure = &g.Number
			}
			s = append(s, f)
		}
	}
	// "Бандит лежит +4" is a row with its figure, not a modifier on top of it.
	a.Modifiers = slices.DeleteFunc(a.Modifiers, func(mod rules.Modifier) bool {
		row := m.find(a, mod.Label, sheltered)
		if row != nil {
			s = append(s, fact{Circumstance: row, written: mod.Written, figure: &mod.Value})
		}
		return row != nil
	})
	for _, piece := range a.Rest {
		f, ok := m.readLoosely(a, piece, sheltered)
		if !ok {
			return nil, a.Unknown(piece)
		}
		s = append(s, f)
	}
	return slices.DeleteFunc(s, func(f fact) bool { return f.Circumstance == nil }), nil
}

// readLoosely reads a row said of an actor by name, or followed by a bare number.
func (m *mechanic) readLoosely(a *rules.Act, piece string, sheltered *game.Actor) (fact, bool) {
	f := fact{Circumstance: m.find(a, piece, sheltered), written: piece}
	if at := strings.IndexAny(piece, "0123456789"); f.Circumstance == nil && at > 0 {
		if n, ok := rules.ReadNumber(strings.TrimSuffix(piece[at:], ")")); ok {
			f.Circumstance, f.figure = m.find(a, piece[:at], sheltered), &n
		}
	}
	if f.Circumstance == nil {
		return f, false
	}
	return f, a.Move.Takes(rules.Find(a.Book.Clauses, f.ID))
}

func (m *mechanic) find(a *rules.Act, text string, sheltered *game.Actor) *Circumstance {
	found := m.names.FindWhole(text)
	if row := m.phrases[words.Key(rules.Trim(text))]; row != nil {
		return row
	}
	const longestName = 5
	fields := strings.Fields(text)
	for n := 1; found == nil && n < min(len(fields), longestName+1); n++ {
		who, err := a.FindActor(strings.Join(fields[:n], " "))
		said := strings.Join(fields[n:], " ")
		switch {
		case err != nil:
		case who == sheltered:
			found = m.says[target].FindWhole(said)
		case who == a.Actor:
			found = m.says[attacker].FindWhole(said)
		}
	}
	if found == nil {
		return nil
	}
	return found[0]
}

// described calls visit with each run of a few words in the act's description, longest first.
func described(a *rules.Act, visit func(phrase string) (stop bool)) {
	const mostWords, longestPhrase = 60, 4
	said := words.Split(a.Ruling.Said)
	said = said[:min(len(said), mostWords)]
	for length := longestPhrase; length > 0; length-- {
		for i := 0; i+length <= len(said); i++ {
			if (i == 0 || said[i-1] != "не" && said[i-1] != "not") && visit(strings.Join(said[i:i+length], " ")) {
				return
			}
		}
	}
}

// doubtDescription points out a circumstance or an aim that the description
// mentions, since only clauses count.
func (m *mechanic) doubtDescription(a *rules.Act, s situation) {
	doubt := func(phrase, clause string) {
		a.Doubt("unused-clause", a.Line("only-described", "phrase", phrase), a.Reword(a.Text, rules.Trim(a.Text)+"; "+clause))
	}
	described(a, func(phrase string) bool {
		row := m.phrases[words.Key(phrase)]
		if row != nil && !s.has(row) {
			doubt(phrase, phrase)
		}
		return row != nil
	})
	aim := rules.Find(a.Book.Clauses, "aim")
	if aim == nil || a.Has("aim") || !a.Move.Takes(aim) {
		return
	}
	described(a, func(phrase string) bool {
		preposition, part, _ := strings.Cut(phrase, " ")
		aimed := slices.Contains([]string{"в", "at", "in"}, preposition) && m.parts.FindWhole(strings.TrimPrefix(part, "the ")) != nil
		if name := aim.Name.EN; aimed {
			if russian(phrase) {
				name = aim.Name.RU
			}
			doubt(phrase, name+": "+part)
		}
		return aimed
	})
}
