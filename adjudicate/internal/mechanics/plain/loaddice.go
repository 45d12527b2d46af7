package plain

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/dice"
	"arbiter/internal/msg"
)

// checkParts notes what is wrong with the clocks, the tables, and the dice of clauses and tags.
func checkParts(b *rulebook.Book) {
	for _, c := range b.Clocks {
		if c.Size < 1 || c.Size > rules.MostClockParts {
			b.Mistake(msg.T("turn.clock-size", "most", rules.MostClockParts), "clock", c.ID, "size")
		}
	}
	for _, t := range b.Tables {
		if t.ID == "" || t.Roll == "" || len(t.Rows) == 0 {
			b.Mistake(msg.T("rulebook.missing", "key", "id, roll, row"), "table", t.ID)
		}
	}
	for _, c := range b.Clauses {
		if _, err := diceOf(c.Entry, c.Dice); err != nil {
			b.Mistake(msg.Explain(err), "clause", c.ID, "dice")
		}
	}
	for _, t := range b.Tags {
		if _, err := diceOf(t.Entry, t.Dice); err != nil {
			b.Mistake(msg.Explain(err), "tag", t.ID, "dice")
		}
		for _, id := range t.Moves {
			b.Expect(id, rulebook.IDs(b.Moves), "tag", t.ID, "moves")
		}
	}
}

func diceOf(owner rulebook.Entry, written any) (further furtherDice, err error) {
	const mostAdded = 1000
	further = furtherDice{id: owner.ID, name: owner.Label()}
	switch v := written.(type) {
	case nil:
		return further, nil
	case int64:
		further.dice = int(v)
		if -mostAdded <= v && v <= mostAdded {
			return further, nil
		}
	case string:
		if further.roll, err = dice.Parse(v); err == nil && len(further.roll.Names()) == 0 && further.roll.Pool() > 0 {
			return further, nil
		}
	}
	return furtherDice{}, msg.Err("plain.bad-dice")
}

func needsRoll(def *rulebook.Move) bool {
	hasThresholds := len(def.Tiers) > 1 && def.Tiers[1].From != nil
	hasParts := def.Against+def.Opposed+def.BonusDice != "" || len(def.Add)+len(def.Stats)+len(def.OtherRolls) > 0
	return def.Again == "" && (hasParts || hasThresholds)
}

// loadDice reads all that bears on the move's dice beside its roll.
func (l *loader) loadDice() {
	def, m := l.def, l.move
	l.book.Expect(def.Modifiers, []string{"", asDice}, l.at("modifiers")...)
	for i, other := range def.OtherRolls {
		if other.If == "" || other.Roll == "" {
			l.note(msg.Err("rulebook.missing", "key", "if, roll"), "rolls", position(i))
			continue
		}
		roll, err := l.dice(other.Roll, withPool)
		l.note(err, "rolls", position(i), "roll")
		m.others = append(m.others, otherRoll{l.formula(other.If, withPool, true, "rolls", position(i), "if"), roll})
	}
	if def.Opposed != "" {
		var err error
		m.opposed, err = l.dice(def.Opposed, beforeRoll)
		l.note(err, opposed)
	}
	if m.tens = l.formula(def.BonusDice, beforeRoll, 1.0, "bonus-dice"); m.tens != nil {
		if expr, err := dice.Parse(def.Roll); err != nil || expr.String() != "1d100" || def.OtherRolls != nil {
			l.note(msg.Err("plain.needs-d100"), "bonus-dice")
		}
	}
	for i := range l.book.Clauses {
		if c := &l.book.Clauses[i]; c.Dice != nil && def.Takes(c) {
			further, _ := diceOf(c.Entry, c.Dice) // checkParts has noted any fault
			further.clause = c
			m.further = append(m.further, further)
		}
	}
	for _, t := range l.book.Tags {
		if t.Dice != nil && (t.Moves == nil && l.table() == nil || slices.Contains(t.Moves, def.ID)) {
			further, _ := diceOf(t.Entry, t.Dice)
			m.further = append(m.further, further)
		}
	}
}

func (l *loader) checkAgain() {
	def := l.def
	l.book.Expect(def.Again, []string{"", reroll, addTo}, l.at("again")...)
	for _, id := range def.After {
		l.book.Expect(id, rulebook.IDs(l.book.Moves), l.at("after")...)
	}
	if def.Again == "" {
		return
	}
	l.note(l.use(actor, actor), "again")
	hasOwn := def.Against+def.Opposed+def.BonusDice != "" || len(def.Tiers)+len(def.OtherRolls)+len(def.Stats) > 0
	if hasOwn || def.Again == reroll && (def.Roll != "" || def.Add != nil) {
		l.note(msg.Err("plain.again-alone"), "again")
	}
}
