package game

import (
	"slices"

	"arbiter/internal/dice"
	"arbiter/internal/msg"
)

// Hidden tags a unit or a place that only its own side and the GM know of.
const Hidden = "hidden"

// Battle is a round of orders, resolved for all sides at once. It is the GM's
// knowledge: show players only what SeenBy returns.
type Battle struct {
	// Awaited lists the players who have not given orders.
	Awaited []string `json:"awaited,omitempty"`
	// Lines say how each line of orders was read, in post order.
	Lines []OrderLine `json:"lines,omitempty"`
	// Units are all that were alive when the round began, then those that joined.
	Units  []UnitResult  `json:"units,omitempty"`
	Events []BattleEvent `json:"events,omitempty"`

	// Columns are the letters of the map's columns, left to right. Landmarks and
	// Mines are as the round leaves them.
	Columns   string      `json:"columns,omitempty"`
	Landmarks []Landmark  `json:"landmarks,omitempty"`
	Mines     []Minefield `json:"mines,omitempty"`
	// Width and Height are the map's size in sectors, from A-1. With none, the map is as large as what is on it.
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
	Legend Legend `json:"legend,omitzero"`

	Rolls   []dice.Roll `json:"rolls,omitempty"`
	Effects []Effect    `json:"effects,omitempty"`
}

// OrderLine is one line of orders and what was made of it.
type OrderLine struct {
	Source string `json:"source,omitempty"`
	Post   string `json:"post,omitempty"`
	Author string `json:"author,omitempty"`
	Text   string `json:"text"`
	// Reworded is what the GM had read in place of Text; Struck is a line struck out.
	Reworded string `json:"reworded,omitempty"`
	Struck   bool   `json:"struck,omitempty"`
	// Orders is empty for a line that could not be read.
	Orders  []Order `json:"orders,omitempty"`
	Private bool    `json:"private,omitempty"`
	// Splits are what the line's orders to parts of units ask for.
	Splits []Split `json:"splits,omitempty"`
	// Standing marks a line of an earlier round that is still in force. Striking it out cancels it.
	Standing bool `json:"standing,omitempty"`
}

// Split takes detachments out of a unit. Until it is Made it is only an offer.
type Split struct {
	Unit  string       `json:"unit"`
	Parts []Detachment `json:"parts"`
	// Rest is the strength that the unit keeps.
	Rest int  `json:"rest"`
	Made bool `json:"made,omitempty"`
}

// Detachment is a part of a unit that becomes a unit of its own.
type Detachment struct {
	// Words are what the player called it.
	Words    string `json:"words,omitempty"`
	Name     string `json:"name"`
	Strength int    `json:"strength"`
}

// Order is what one unit was told.
type Order struct {
	Unit string `json:"unit"`
	// Steps begin with the main order; the rest are follow-ups.
	Steps []Step `json:"steps"`
	// Replaced is set when a later line orders the same unit.
	Replaced bool `json:"replaced,omitempty"`
	// Condition is what it hangs on, in the player's words. A Waiting order is not carried out until the GM says so.
	Condition string `json:"condition,omitempty"`
	Waiting   bool   `json:"waiting,omitempty"`
	// Met is the GM's word that the condition holds.
	Met bool `json:"met,omitempty"`
	// Drops is the unit's other order, which carrying this one out replaces.
	Drops []Step `json:"drops,omitempty"`
	// Part is the player's words for the part of Whole that is meant. Such an order waits for its line's split.
	Part  string `json:"part,omitempty"`
	Whole string `json:"whole,omitempty"`
}

// OnOffer reports whether the GM can say that the order's condition is met, or take that back.
func (o Order) OnOffer() bool { return o.Condition != "" && (o.Met || !o.Replaced) }

// DropsText tells the GM which order is lost by carrying this one out, and how to keep an attack. It is zero if none is.
func (o Order) DropsText() msg.Text {
	if len(o.Drops) == 0 {
		return msg.Text{}
	}
	key := "fight.would-drop"
	if o.Met {
		key = "fight.drops"
	}
	text := msg.T(key, "order", StepsText(o.Drops))
	if slices.ContainsFunc(o.Drops, func(s Step) bool { return s.Move.ID == "attack" || s.Move.ID == "counterattack" }) {
		return msg.Join([]msg.Text{text, msg.T("fight.keep-the-attack")}, " ")
	}
	return text
}

// Step is one verb of an order with what it is aimed at.
type Step struct {
	Move Named `json:"move"`
	// Target is a unit. Sector is the one written, or that of Place.
	Target string `json:"target,omitempty"`
	Place  string `json:"place,omitempty"`
	Sector string `json:"sector,omitempty"`
	// Secret is a step that the other sides must not learn of.
	Secret bool `json:"secret,omitempty"`
	// Forgone is an attack that did not happen, because the GM fixed the unit's sector.
	Forgone bool `json:"forgone,omitempty"`
}

// Text words the step: "attack: Garrison, C-7".
func (s Step) Text() msg.Text {
	var aims []msg.Text
	for _, aim := range []string{s.Target, s.Place, s.Sector} {
		if aim != "" {
			aims = append(aims, msg.Raw(aim))
		}
	}
	if len(aims) == 0 {
		return s.Move.Name
	}
	return msg.Join([]msg.Text{s.Move.Name, msg.Join(aims, ", ")}, ": ")
}

// StepsText words a whole order.
func StepsText(steps []Step) msg.Text {
	texts := make([]msg.Text, len(steps))
	for i, step := range steps {
		texts[i] = step.Text()
	}
	return msg.Join(texts, " → ")
}

// UnitResult is what the round did to one unit.
type UnitResult struct {
	Name    string   `json:"name"`
	Side    string   `json:"side,omitempty"`
	Players []string `json:"players,omitempty"`
	Type    Named    `json:"type"`
	// Hidden is a unit still undiscovered when the round ends.
	Hidden bool `json:"hidden,omitempty"`
	// Steps are the order that it acted on; a unit with none holds.
	Steps []Step `json:"steps,omitempty"`

	From     string `json:"from,omitempty"`
	To       string `json:"to,omitempty"`
	Strength Change `json:"strength"`
	Morale   Change `json:"morale"`
	DugIn    int    `json:"dug_in,omitempty"`
	// Effectiveness is a percentage: what shelling, mines, supply and weather left of its fire.
	Effectiveness int `json:"effectiveness"`

	Notes []UnitNote `json:"notes,omitempty"`
	// Losses is empty for a unit whose loss the GM has fixed.
	Losses []Loss `json:"losses,omitempty"`
	// Rolls holds the labels of its rolls.
	Rolls     []string `json:"rolls,omitempty"`
	Overruled bool     `json:"overruled,omitempty"`

	// Into is the friend that it has joined. Gained is the strength that joining brought it, or took if negative.
	Into   string `json:"into,omitempty"`
	Gained int    `json:"gained,omitempty"`
}

// Lost is the strength that the fighting cost the unit.
func (u UnitResult) Lost() int { return u.Strength.Before + u.Gained - u.Strength.After }

// Change is a value before and after a round.
type Change struct {
	Before int `json:"before"`
	After  int `json:"after"`
}

// UnitNote is one thing that happened to a unit.
type UnitNote struct {
	Text msg.Text `json:"text"`
	// Secret keeps it from the other sides.
	Secret bool `json:"secret,omitempty"`
	// Working marks a note that only explains a roll, which a compact reply folds away.
	Working bool `json:"working,omitempty"`
}

// Loss is strength lost to one cause: Base times every factor, rounded.
type Loss struct {
	Cause  Named `json:"cause"`
	Amount int   `json:"amount"`
	// By is the unit that fired. While it is Unseen, only its own side and the GM
	// get its name and the working.
	By      string   `json:"by,omitempty"`
	Unseen  bool     `json:"unseen,omitempty"`
	Base    int      `json:"base,omitempty"`
	Factors []Factor `json:"factors,omitempty"`
	// Capped is set when the product was more than the unit had left.
	Capped bool `json:"capped,omitempty"`
}

// Factor is a named multiplier.
type Factor struct {
	Label msg.Text `json:"label"`
	Times float64  `json:"times"`
}

// BattleEvent is something that befalls the field after the fighting.
type BattleEvent struct {
	// ID is stable across recomputation; an EventCall uses it.
	ID      string   `json:"id"`
	Kind    Named    `json:"kind"`
	Text    msg.Text `json:"text"`
	Sector  string   `json:"sector,omitempty"`
	ByGM    bool     `json:"by_gm,omitempty"`
	Dropped bool     `json:"dropped,omitempty"`
	// Secret is an event that befalls a hidden unit of Side.
	Secret bool   `json:"secret,omitempty"`
	Side   string `json:"side,omitempty"`
}

// Landmark is one sector of a place on the map. Painted terrain has no name.
type Landmark struct {
	Name   string `json:"name"`
	Sector string `json:"sector"`
	// Terrain is an id from the rulebook, and Colour its tint as #rrggbb.
	Terrain   string `json:"terrain,omitempty"`
	Colour    string `json:"colour,omitempty"`
	Destroyed bool   `json:"destroyed,omitempty"`
	Hidden    bool   `json:"hidden,omitempty"`
	Side      string `json:"side,omitempty"`
}

// Minefield is a mined sector. It spares the side that laid it.
type Minefield struct {
	Sector string `json:"sector"`
	Side   string `json:"side,omitempty"`
	Found  bool   `json:"found,omitempty"`
}

// Forecast estimates a round of orders by playing it many times on other dice.
// It counts secret orders and hidden units, so it is for the GM alone.
type Forecast struct {
	Runs  int            `json:"runs"`
	Units []UnitForecast `json:"units"`
}

// UnitForecast is one unit's prospects. Chances are from 0 to 1.
type UnitForecast struct {
	Name string `json:"name"`
	Side string `json:"side"`
	// Chance is that of ending the round alive in Sector: one that the unit is to
	// take if Takes is set, and otherwise the one that it holds.
	Sector    string  `json:"sector"`
	Takes     bool    `json:"takes"`
	Chance    float64 `json:"chance"`
	Destroyed float64 `json:"destroyed"`
	// Eight runs in ten lose between LossLow and LossHigh.
	LossLow  int     `json:"loss_low"`
	LossHigh int     `json:"loss_high"`
	LossMean float64 `json:"loss_mean"`
}
