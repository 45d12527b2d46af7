package plain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// tablePrefix opens the id of the move that a table is.
const tablePrefix = "table-"

// tableMove makes a table a move, with a tier for each row, so that it has odds and corrections as any other.
func tableMove(t rulebook.Table) rulebook.Move {
	move := rulebook.Move{Entry: t.Entry, GM: t.GM, TakesTurn: new(false), NoActor: !strings.Contains(t.Roll, "{")}
	move.ID, move.Name, move.Roll = tablePrefix+t.ID, t.Label(), t.Roll
	for i, row := range t.Rows {
		var next *int
		if i+1 < len(t.Rows) {
			next = t.Rows[i+1].From
		}
		tier := rulebook.Tier{ID: position(i), Name: msg.Raw(totalsOf(row.From, next)), From: row.From, Text: row.Text, Effects: row.Effects}
		if i == 0 {
			tier.From = nil // whatever is lower falls here too
		}
		move.Tiers = append(move.Tiers, tier)
		needsActor := func(e rulebook.Effect) bool { return ownerOf(e.On) != scene && e.Tick == "" }
		move.NoActor = move.NoActor && !slices.ContainsFunc(row.Effects, needsActor) && !strings.Contains(row.Text.RU+row.Text.EN, "{actor}")
	}
	return move
}

// totalsOf names a row by the totals that give it.
func totalsOf(from, next *int) string {
	switch {
	case from == nil && next == nil:
		return "…"
	case from == nil:
		return "≤" + strconv.Itoa(*next-1)
	case next == nil:
		return strconv.Itoa(*from) + "+"
	case *from == *next-1:
		return strconv.Itoa(*from)
	}
	return strconv.Itoa(*from) + "–" + strconv.Itoa(*next-1)
}

// table returns the table that the move is, or nil.
func (l *loader) table() *rulebook.Table {
	if id, isTable := strings.CutPrefix(l.def.ID, tablePrefix); isTable {
		return rulebook.Find(l.book.Tables, id)
	}
	return nil
}

func (l *loader) tableEffect(def rulebook.Effect) (func(*scope, *game.Actor), error) {
	if l.table() != nil {
		return nil, msg.Err("plain.table-in-table")
	}
	at := slices.IndexFunc(l.book.Tables, func(t rulebook.Table) bool { return calls(t.Entry, def.Table) })
	if at < 0 {
		return nil, undeclared("table", def.Table, rulebook.IDs(l.book.Tables))
	}
	table := l.moves[tablePrefix+l.book.Tables[at].ID]
	if table == nil || table.own == nil || table.tiers == nil {
		return nil, msg.Err("rulebook.missing", "key", "roll, row")
	}
	l.move.rollsEffects = true
	roll := func(s *scope, who *game.Actor) { s.err = cmp.Or(s.err, table.rollFor(s, who, "table-"+position(at))) }
	if table.aimed {
		return roll, l.use(target, target)
	}
	return roll, nil
}

// rollFor rolls on a table in the course of another move. Its rows happen to who.
func (m *move) rollFor(outer *scope, who *game.Actor, purpose string) error {
	s := newScope(outer.Act, nil)
	if who != s.Scene() {
		actor, name := s.Actor, s.Ruling.Actor
		s.Actor, s.Ruling.Actor = who, who.Name
		defer func() { s.Actor, s.Ruling.Actor = actor, name }()
	}
	expr, err := m.own.bind(s)
	if err != nil {
		return err
	}
	result, err := s.RollExpr(purpose, expr)
	if err != nil {
		return err
	}
	s.NameLastRoll(m.def.Label())
	m.setRanges(s)
	m.see(s, result.Tally(m.sight(s, false)), false)
	m.reckon(s)
	row := m.tiers[m.tierOf(s)]
	s.say(row.text)
	s.apply(row.effects)
	return s.err
}
