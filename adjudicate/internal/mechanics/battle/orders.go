package battle

import (
	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/game"
)

// giveOrders hands each unit the last order that it was given, and returns the lines as the draft shows them.
func giveOrders(f *battlefield.Field, lines []battlefield.Line) []game.OrderLine {
	shown := make([]game.OrderLine, len(lines))
	latest := make([]*game.Order, len(f.Units))
	for i, line := range lines {
		shown[i] = line.OrderLine
		if len(line.Commands) > 0 {
			shown[i].Orders = make([]game.Order, len(line.Commands))
		}
		for j, c := range line.Commands {
			told := &shown[i].Orders[j]
			*told = game.Order{Unit: c.Unit.Name, Steps: tell(f, c.Steps, line.Private), Condition: c.Condition}
			if told.Waiting = c.Condition != "" || c.Part != nil; told.Waiting {
				continue
			}
			if before := latest[c.Unit.ID]; before != nil {
				before.Replaced = true
			}
			latest[c.Unit.ID] = told
			c.Unit.Order = battlefield.Order{
				Steps: c.Steps, Told: told.Steps, Line: line.Text, Source: line.Source, Post: line.Post, Private: line.Private,
			}
		}
	}
	return shown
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
