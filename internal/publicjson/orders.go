package publicjson

import (
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Order is one step of a unit's order. A unit's first is its main order, and
// one that was given none is listed last, as holding.
type Order struct {
	Unit   string `json:"unit"`
	Move   string `json:"move"`
	Target string `json:"target"`
	Sector string `json:"sector"`
	Place  string `json:"place,omitempty"`
	// FollowUp marks every step but the first, and Silent a unit with no order.
	FollowUp bool `json:"follow_up,omitempty"`
	Silent   bool `json:"silent,omitempty"`
}

func newOrders(battle *game.Battle) []Order {
	orders := []Order{}
	if battle == nil {
		return orders
	}
	for _, line := range battle.Lines {
		for _, order := range line.Orders {
			if !order.Replaced && !order.Waiting {
				orders = append(orders, newSteps(order)...)
			}
		}
	}
	for _, u := range battle.Units {
		if len(u.Steps) == 0 {
			orders = append(orders, Order{Unit: u.Name, Move: "hold", Silent: true})
		}
	}
	return orders
}

func newSteps(order game.Order) []Order {
	steps := make([]Order, len(order.Steps))
	for i, s := range order.Steps {
		steps[i] = Order{Unit: order.Unit, Move: s.Move.ID, Target: s.Target, Sector: s.Sector, Place: s.Place, FollowUp: i > 0}
	}
	return steps
}

// Readings says how each line of a round's orders was read.
type Readings struct {
	Awaited []string      `json:"awaited"`
	Lines   []OrderLine   `json:"lines"`
	Events  []BattleEvent `json:"events"`
}

// OrderLine is a line of orders. Number counts from 1, and is what corrections name.
type OrderLine struct {
	Number   int    `json:"number"`
	Post     string `json:"post"`
	Author   string `json:"author"`
	Text     string `json:"text"`
	Reworded string `json:"reworded"`
	Struck   bool   `json:"struck"`
	Replaced bool   `json:"replaced"`
	Private  bool   `json:"private"`
	// Orders leaves out those that wait, for a condition or for a split: they are in Waiting.
	Orders     []Order     `json:"orders"`
	Waiting    []Order     `json:"waiting,omitempty"`
	Conditions []Condition `json:"conditions,omitempty"`
	Splits     []Split     `json:"splits,omitempty"`
	Standing   bool        `json:"standing,omitempty"`
}

// Condition is what an order of a line hangs on. They are counted from 1 in the order given.
type Condition struct {
	Unit string `json:"unit"`
	Text string `json:"text"`
	Met  bool   `json:"met"`
}

// Split is an offer to take parts out of a unit, which then keeps Rest.
type Split struct {
	Unit  string       `json:"unit"`
	Parts []Detachment `json:"parts"`
	Rest  int          `json:"rest"`
	Made  bool         `json:"made"`
}

// Detachment has the fields of game.Detachment.
type Detachment struct {
	Words    string `json:"words"`
	Name     string `json:"name"`
	Strength int    `json:"strength"`
}

func newSplit(s game.Split) Split {
	split := Split{Unit: s.Unit, Rest: s.Rest, Made: s.Made}
	for _, part := range s.Parts {
		split.Parts = append(split.Parts, Detachment(part))
	}
	return split
}

// BattleEvent is an event of a round.
type BattleEvent struct {
	ID      string `json:"id"`
	Kind    string `json:"kind"`
	Text    string `json:"text"`
	Dropped bool   `json:"dropped"`
}

// NewReadings makes the JSON of a battle's orders and events.
func NewReadings(battle *game.Battle, lang msg.Lang) Readings {
	r := Readings{Awaited: List(battle.Awaited), Lines: []OrderLine{}, Events: []BattleEvent{}}
	for i, l := range battle.Lines {
		line := OrderLine{
			Number: i + 1, Post: l.Post, Author: l.Author, Text: l.Text, Reworded: l.Reworded,
			Struck: l.Struck, Private: l.Private, Replaced: len(l.Orders) > 0, Orders: []Order{}, Standing: l.Standing,
		}
		for _, order := range l.Orders {
			line.Replaced = line.Replaced && order.Replaced
			if order.Waiting {
				line.Waiting = append(line.Waiting, newSteps(order)...)
			} else {
				line.Orders = append(line.Orders, newSteps(order)...)
			}
			if order.OnOffer() {
				line.Conditions = append(line.Conditions, Condition{Unit: order.Unit, Text: order.Condition, Met: order.Met})
			}
		}
		for _, split := range l.Splits {
			line.Splits = append(line.Splits, newSplit(split))
		}
		r.Lines = append(r.Lines, line)
	}
	for _, e := range battle.Events {
		r.Events = append(r.Events, BattleEvent{ID: e.ID, Kind: e.Kind.ID, Text: e.Text.In(lang), Dropped: e.Dropped})
	}
	return r
}

// Forecast is an estimate from Runs playings of a round.
type Forecast struct {
	Runs  int            `json:"runs"`
	Units []UnitForecast `json:"units"`
}

// UnitForecast has the fields of game.UnitForecast.
type UnitForecast struct {
	Name      string  `json:"unit"`
	Side      string  `json:"side"`
	Sector    string  `json:"sector"`
	Takes     bool    `json:"takes"`
	Chance    float64 `json:"chance"`
	Destroyed float64 `json:"destroyed"`
	LossLow   int     `json:"loss_low"`
	LossHigh  int     `json:"loss_high"`
	LossMean  float64 `json:"loss_mean"`
}

// NewForecast makes the JSON of a forecast.
func NewForecast(forecast game.Forecast) Forecast {
	units := make([]UnitForecast, len(forecast.Units))
	for i, u := range forecast.Units {
		units[i] = UnitForecast(u)
	}
	return Forecast{Runs: forecast.Runs, Units: units}
}
