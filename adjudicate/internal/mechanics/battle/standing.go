package battle

import (
	"encoding/json"
	"fmt"
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/game"
)

// A keptOrder is an order as the state holds it between rounds. A unit's are the JSON in a choice's Names,
// under keptKey, where the ledger follows the renaming of their targets.
type keptOrder struct {
	Line      string     `json:"line"`
	Condition string     `json:"condition,omitempty"`
	Private   bool       `json:"private,omitempty"`
	Steps     []keptStep `json:"steps"`
}

type keptStep struct {
	Move   string `json:"move"`
	Target string `json:"target,omitempty"`
	Place  string `json:"place,omitempty"`
	Sector string `json:"sector,omitempty"`
}

const keptKey = "orders"

// standingLines returns a line for each order that earlier rounds have left in force.
func standingLines(f *battlefield.Field, round game.Round) (lines []battlefield.Line) {
	if !round.KeepsOrders {
		return nil
	}
	for _, choice := range f.State.StandingOrders {
		var kept []keptOrder
		u := f.Unit(choice.Actor)
		if u == nil || u.Strength == 0 || json.Unmarshal([]byte(choice.Names[keptKey]), &kept) != nil {
			continue
		}
		for i, order := range kept {
			steps := recall(f, order.Steps)
			if steps == nil {
				continue
			}
			line := battlefield.Line{OrderLine: game.OrderLine{
				Source: fmt.Sprintf("%s-%d", choice.ID, i+1), Text: order.Line, Private: order.Private, Standing: true,
			}}
			if line.Struck = slices.Contains(round.Battle.Rewordings, game.Rewording{Source: line.Source, Was: line.Text}); !line.Struck {
				line.Commands = []battlefield.Command{{Unit: u, Steps: steps, Condition: order.Condition}}
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// recall finds on the field what steps were aimed at, and leaves out those whose aim is gone.
func recall(f *battlefield.Field, kept []keptStep) (steps []battlefield.Step) {
	for _, k := range kept {
		s := battlefield.Step{Move: k.Move, Sector: f.Grid.Cell(k.Sector)}
		if k.Target != "" {
			if s.Target = f.Unit(k.Target); s.Target == nil || s.Target.Strength == 0 {
				continue
			}
		}
		isIt := func(p *battlefield.Place) bool { return p.Name == k.Place && slices.Contains(p.Cells, s.Sector) }
		if i := slices.IndexFunc(f.Places, isIt); i >= 0 && k.Place != "" {
			s.Place = f.Places[i]
		}
		if k.Sector == "" || s.Sector != battlefield.Nowhere {
			steps = append(steps, s)
		}
	}
	return steps
}

// standingEffects put what the round leaves undone in place of the orders that stood before it. Players see none of them.
func (b *fight) standingEffects(keepsOrders bool) (effects []game.Effect) {
	var now []game.Choice
	if keepsOrders {
		now = b.standingOrders()
	}
	change := func(these, unless []game.Choice, delta int) {
		same := map[string]string{}
		for _, c := range unless {
			same[c.Actor] = c.Names[keptKey]
		}
		for _, c := range these {
			if same[c.Actor] != c.Names[keptKey] {
				effects = append(effects, game.Effect{
					Kind: game.ChoiceEffect, Key: c.ID, Delta: delta, Choice: &c, Quiet: true, Private: true,
				})
			}
		}
	}
	change(b.State.StandingOrders, now, -1)
	change(now, b.State.StandingOrders, +1)
	return effects
}

func (b *fight) standingOrders() (choices []game.Choice) {
	for _, u := range b.active {
		var kept []keptOrder
		if steps := b.undone(u); steps != nil {
			kept = append(kept, keptOrder{Line: u.Order.Line, Private: u.Order.Private, Steps: b.keep(steps)})
		}
		for _, o := range u.Waiting {
			kept = append(kept, keptOrder{Line: o.Line, Condition: o.Condition, Private: keptClose(o), Steps: b.keep(o.Steps)})
		}
		if u.size() == 0 || kept == nil {
			continue
		}
		data, _ := json.Marshal(kept) // strings and booleans cannot fail
		choices = append(choices, game.Choice{
			ID: "standing-" + u.Source(), Kind: game.StandingOrderKind, Actor: u.Name, Private: true,
			Names: map[string]string{keptKey: string(data)},
		})
	}
	return choices
}

func (b *fight) keep(steps []battlefield.Step) []keptStep {
	kept := make([]keptStep, len(steps))
	for i, s := range steps {
		kept[i] = keptStep{Move: s.Move, Sector: b.Grid.Name(s.Sector)}
		if s.Target != nil {
			kept[i].Target = b.force(s.Target).successor().Name
		}
		if s.Place != nil {
			kept[i].Place = s.Place.Name
		}
	}
	return kept
}

// undone returns the steps of a unit's order that it goes on with. One that was driven back needs new orders.
func (b *fight) undone(u *force) (steps []battlefield.Step) {
	if u.driven {
		return nil
	}
	underWay := false
	for i, s := range u.Order.Steps {
		var target *force
		if s.Target != nil {
			target = b.force(s.Target).successor()
		}
		if s.Move == battlefield.Hold || target == u || target != nil && target.left == 0 {
			continue
		}
		if underWay || !u.hasDone(&u.Order.Steps[i], target) {
			steps, underWay = append(steps, s), underWay || isMovement(s.Move) && s.Move != battlefield.Defend
		}
	}
	return steps
}

// hasDone reports whether a step is over. To defend, support, fire or follow a friend is never done.
func (u *force) hasDone(s *battlefield.Step, target *force) bool {
	switch {
	case s.Move == battlefield.Mine, s.Move == battlefield.Recon, s.Move == battlefield.Sabotage:
		return u.worked && u.Plan.Task == s
	case s.Move == battlefield.Defend:
		return false
	case !isMovement(s.Move):
		return !s.Aimed()
	case s.Move == battlefield.Join:
		return u.Plan.Host == nil
	case target == nil || s.Sector != battlefield.Nowhere:
		return s.Sector == battlefield.Nowhere || u.at == s.Sector || u.entered(s.Sector)
	case battlefield.Storms(s.Move):
		return target.driven
	}
	return target.Side != u.Side && u.at.Near(target.at, 1)
}
