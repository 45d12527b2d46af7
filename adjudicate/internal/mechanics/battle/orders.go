package battle

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// A staff decides which of a round's commands each unit acts on.
type staff struct {
	*battlefield.Field
	calls game.BattleCalls
	// inForce holds each unit's order so far, as its line shows it.
	inForce map[*battlefield.Unit]ranked
	// outright holds the order that each unit would follow if no condition were met.
	outright    map[*battlefield.Unit]ranked
	conditional []conditional
	offered     map[*battlefield.Unit]offered
	// proposed are the names given to parts, whether or not the GM has made them.
	proposed []string
}

type ranked struct {
	*game.Order
	rank int
}

// A conditional order has the rank that it takes once it is carried out.
type conditional struct {
	ranked
	unit *battlefield.Unit
}

// giveOrders hands each unit its order, and returns the lines as the draft shows them. Standing lines come last.
func giveOrders(f *battlefield.Field, lines []battlefield.Line, calls game.BattleCalls) []game.OrderLine {
	s := &staff{
		Field: f, calls: calls, outright: make(map[*battlefield.Unit]ranked, len(f.Units)),
		inForce: make(map[*battlefield.Unit]ranked, len(f.Units)), offered: map[*battlefield.Unit]offered{},
	}
	shown := make([]game.OrderLine, len(lines))
	for i, line := range lines {
		shown[i] = line.OrderLine
		if len(line.Commands) == 0 {
			continue
		}
		shown[i].Orders = make([]game.Order, len(line.Commands))
		for j, u := range s.addressees(&shown[i], line.Commands) {
			s.give(&shown[i], &shown[i].Orders[j], line.Commands[j], u)
		}
	}
	for _, c := range s.conditional {
		if other := s.outright[c.unit]; other.Order != nil && other.rank < c.rank && !c.Replaced {
			c.Drops = other.Steps
		}
	}
	return shown
}

// give hands a command to a unit, or leaves it waiting. u is nil for a part that is not split off yet.
func (s *staff) give(line *game.OrderLine, told *game.Order, c battlefield.Command, u *battlefield.Unit) {
	*told = game.Order{Unit: c.Unit.Name, Steps: tell(s.Field, c.Steps, line.Private), Condition: c.Condition}
	if c.Part != nil {
		told.Part, told.Whole = c.Part.Words, c.Unit.Name
	}
	told.Met = c.Condition != "" && slices.Contains(s.calls.Triggers, line.Trigger(*told))
	unmet := c.Condition != "" && !told.Met
	told.Waiting = unmet || u == nil
	if unmet && !line.Standing {
		s.raise(line, c.Unit, "conditional-order", msg.T("fight.waits", "unit", c.Unit.Name, "condition", c.Condition))
	}
	if u == nil {
		return
	}
	told.Unit = u.Name
	order := battlefield.Order{
		Steps: c.Steps, Told: told.Steps, Line: line.Text, Post: line.Post, Private: line.Private,
		Condition: c.Condition, Standing: line.Standing,
	}
	if !line.Standing {
		order.Source = line.Source
	}
	before, rank := s.inForce[u], rankOf(line, told.Met)
	if c.Condition != "" {
		s.conditional = append(s.conditional, conditional{ranked{told, rankOf(line, true)}, u})
	} else if rank >= s.outright[u].rank {
		s.outright[u] = ranked{told, rank}
	}
	switch {
	case unmet && line.Standing && hasFreshOrders(u), !unmet && rank < before.rank:
		told.Replaced = true
	case unmet:
		u.Waiting = append(u.Waiting, order)
	default:
		if before.Order != nil {
			before.Replaced = true
		}
		s.inForce[u], u.Order = ranked{told, rank}, order
	}
}

// rankOf puts the GM's own orders above the players', and those above standing ones.
// Within each, an order whose condition is met comes first. Of equals, the later counts.
func rankOf(line *game.OrderLine, met bool) int {
	rank := 2
	if line.Standing {
		rank = 0
	} else if line.Source == "" {
		rank = 4
	}
	if met {
		rank++
	}
	return rank
}

// hasFreshOrders reports whether the unit has been told anything in this round.
func hasFreshOrders(u *battlefield.Unit) bool {
	return u.Order.Steps != nil && !u.Order.Standing || len(u.Waiting) > 0 && !u.Waiting[0].Standing
}

// raise notes something in a line that waits for the GM.
func (s *staff) raise(line *game.OrderLine, u *battlefield.Unit, code string, message msg.Text) {
	s.Problems = append(s.Problems, game.Problem{
		Code: code, Source: line.Source, Post: line.Post, Private: line.Private || u.Hidden || line.Source == "", Message: message,
	})
}

// tell returns steps as the draft shows them.
func tell(f *battlefield.Field, steps []battlefield.Step, private bool) []game.Step {
	var told []game.Step
	for _, s := range steps {
		t := game.Step{Move: f.Rules.Move(s.Move), Sector: f.Grid.Name(s.Sector)}
		t.Secret = private || s.Move == battlefield.Mine || s.Move == battlefield.Sabotage
		if s.Target != nil {
			t.Target, t.Secret = s.Target.Name, t.Secret || s.Target.Hidden
		}
		if s.Place != nil {
			t.Place, t.Secret = s.Place.Name, t.Secret || s.Place.Hidden
		}
		told = append(told, t)
	}
	return told
}

// noteOrders opens each unit's account with how it came by its order.
func (b *fight) noteOrders() {
	rest := make([][]note, len(b.forces))
	for _, u := range b.active {
		rest[u.ID], u.notes = u.notes, nil
	}
	for _, u := range b.active {
		if u.Parent != nil {
			parent := b.force(u.Parent)
			parent.note("fight.detaches", battlefield.Nowhere, "unit", u.Name, "strength", u.Strength).secret = u.unseen
			u.note("fight.detached", battlefield.Nowhere, "unit", parent.Name).secret = parent.unseen
		}
	}
	for _, u := range b.active {
		if u.Order.Condition != "" {
			u.note("fight.condition-met", battlefield.Nowhere, "condition", u.Order.Condition).secret = keptClose(u.Order)
		} else if u.Order.Standing {
			u.note("fight.goes-on", battlefield.Nowhere).intent = true
		}
		for _, order := range u.Waiting {
			if !order.Standing {
				u.note("fight.condition-unmet", battlefield.Nowhere, "condition", order.Condition).secret = keptClose(order)
			}
		}
		u.notes = append(u.notes, rest[u.ID]...)
	}
}

// keptClose reports whether the words of an order were never in the topic for all to read.
func keptClose(o battlefield.Order) bool { return o.Private || o.Source == "" && !o.Standing }
