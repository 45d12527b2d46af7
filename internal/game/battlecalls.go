package game

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// BattleCalls are the GM's decisions about a round of orders. None changes a die.
type BattleCalls struct {
	// Closed resolves the round although orders are still awaited.
	Closed     bool        `json:"closed,omitempty"`
	Rewordings []Rewording `json:"rewordings,omitempty"`
	Triggers   []Trigger   `json:"triggers,omitempty"`
	Splits     []SplitCall `json:"splits,omitempty"`
	// Results are fixed by unit name, and the round is resolved around them.
	Results map[string]UnitCall `json:"results,omitempty"`
	Events  []EventCall         `json:"events,omitempty"`
}

// Rewording corrects the reading of a line by saying it in plainer words. It
// lapses if the player edits the line.
type Rewording struct {
	// Source and Was are the line's Source and Text. With no Source it is an
	// order of the GM's own, which comes after all the players'.
	Source string `json:"source,omitempty"`
	Was    string `json:"was"`
	// Now is empty to strike the line out.
	Now string `json:"now,omitempty"`
}

// Address names a unit in a line of orders. It goes by the line's words, so a call that holds one lapses if they change.
type Address struct {
	Source string `json:"source,omitempty"`
	Line   string `json:"line"`
	Unit   string `json:"unit"`
}

// Address returns that of a unit in the line.
func (l OrderLine) Address(unit string) Address {
	return Address{Source: l.Source, Line: cmp.Or(l.Reworded, l.Text), Unit: unit}
}

// Trigger is the GM's word that the condition of an order is met.
type Trigger struct {
	Address
	Part      string `json:"part,omitempty"`
	Condition string `json:"condition"`
}

// Trigger returns the one that carries out an order of the line.
func (l OrderLine) Trigger(o Order) Trigger {
	return Trigger{Address: l.Address(cmp.Or(o.Whole, o.Unit)), Part: o.Part, Condition: o.Condition}
}

// SplitCall makes a split that a line offers, with the GM's names and strengths.
type SplitCall struct {
	Address
	Parts []Detachment `json:"parts"`
}

// UnitCall overrules a unit's result. What it leaves out is for the rules.
type UnitCall struct {
	Loss   *int   `json:"loss,omitempty"`
	Morale *int   `json:"morale,omitempty"`
	Sector string `json:"sector,omitempty"`
	// Note is printed in the reply.
	Note string `json:"note,omitempty"`
}

// EventCall changes or drops the event with its ID, or is one from AddEvent. What
// it leaves out of a change stands.
type EventCall struct {
	ID      string `json:"id"`
	Dropped bool   `json:"dropped,omitempty"`
	// Kind is an event of the rulebook. One with only Text changes nothing.
	Kind string `json:"kind,omitempty"`
	// Unit, Side and Sector say whom it befalls.
	Unit   string `json:"unit,omitempty"`
	Side   string `json:"side,omitempty"`
	Sector string `json:"sector,omitempty"`
	// Text replaces the rulebook's words.
	Text string `json:"text,omitempty"`
	// Joiner is a new unit that the event brings.
	Joiner *Actor `json:"joiner,omitempty"`
}

// Changed returns the call with a later one laid over it.
func (e EventCall) Changed(by EventCall) EventCall {
	return EventCall{
		ID: e.ID, Dropped: by.Dropped, Kind: cmp.Or(by.Kind, e.Kind), Text: cmp.Or(by.Text, e.Text), Joiner: cmp.Or(by.Joiner, e.Joiner),
		Unit: cmp.Or(by.Unit, e.Unit), Side: cmp.Or(by.Side, e.Side), Sector: cmp.Or(by.Sector, e.Sector),
	}
}

// BadCall is the code of a problem with a UnitCall, a SplitCall or an EventCall.
const BadCall = "bad-battle-call"

// IsZero reports whether the GM has decided nothing.
func (c BattleCalls) IsZero() bool {
	return !c.Closed && len(c.Rewordings)+len(c.Triggers)+len(c.Splits)+len(c.Results)+len(c.Events) == 0
}

// SetTrigger records that a condition is met, or takes that back.
func (c *BattleCalls) SetTrigger(t Trigger, met bool) {
	c.Triggers = without(c.Triggers, func(old Trigger) bool { return old == t })
	if met {
		c.Triggers = append(c.Triggers, t)
	}
}

// PartsAt returns the detachments that the GM has made of a unit in a line, if any.
func (c BattleCalls) PartsAt(at Address) []Detachment {
	if i := slices.IndexFunc(c.Splits, func(s SplitCall) bool { return s.Address == at }); i >= 0 {
		return c.Splits[i].Parts
	}
	return nil
}

// SetSplit records a split, or with no parts takes it back. What was ruled for a part follows its name, or goes with it.
func (c *BattleCalls) SetSplit(at Address, parts []Detachment) {
	ruled := map[string]UnitCall{}
	for i, old := range c.PartsAt(at) {
		if i < len(parts) {
			ruled[parts[i].Name] = c.Results[old.Name]
		}
		delete(c.Results, old.Name)
	}
	for name, call := range ruled {
		c.Overrule(name, call)
	}
	c.Splits = without(c.Splits, func(old SplitCall) bool { return old.Address == at })
	if len(parts) > 0 {
		c.Splits = append(c.Splits, SplitCall{Address: at, Parts: parts})
	}
}

// Then returns the calls with later ones laid over them.
func (c BattleCalls) Then(later BattleCalls) BattleCalls {
	c.Rewordings, c.Results, c.Events = slices.Clone(c.Rewordings), maps.Clone(c.Results), slices.Clone(c.Events)
	c.Closed = c.Closed || later.Closed
	for _, r := range later.Rewordings {
		c.Reword(r)
	}
	for _, t := range later.Triggers {
		c.SetTrigger(t, true)
	}
	for _, split := range later.Splits {
		c.SetSplit(split.Address, split.Parts)
	}
	for unit, call := range later.Results {
		c.Overrule(unit, call)
	}
	for _, event := range later.Events {
		if strings.HasPrefix(event.ID, OwnEvent) {
			c.AddEvent(event)
		} else {
			*c.Event(event.ID) = event
		}
	}
	return c
}

// Rename gives the calls the present names of their units.
func (c *BattleCalls) Rename(present func(string) string) {
	results := c.Results
	c.Results = nil
	for unit, call := range results {
		c.Overrule(present(unit), call)
	}
	for i, event := range c.Events {
		c.Events[i].Unit = present(event.Unit)
	}
	for i, trigger := range c.Triggers {
		c.Triggers[i].Unit = present(trigger.Unit)
	}
	for i, split := range c.Splits {
		c.Splits[i].Unit = present(split.Unit)
	}
}

// Reword records r in place of any earlier rewording of its line.
func (c *BattleCalls) Reword(r Rewording) {
	c.Rewordings = slices.DeleteFunc(c.Rewordings, func(old Rewording) bool { return old.Source == r.Source && old.Was == r.Was })
	restored := r.Source != "" && r.Now == r.Was
	withdrawn := r.Source == "" && r.Now == ""
	if !restored && !withdrawn {
		c.Rewordings = append(c.Rewordings, r)
	}
}

// Overrule records a unit's result. An empty call gives it back to the rules.
func (c *BattleCalls) Overrule(unit string, call UnitCall) {
	if call == (UnitCall{}) {
		delete(c.Results, unit)
		return
	}
	if c.Results == nil {
		c.Results = map[string]UnitCall{}
	}
	c.Results[unit] = call
}

// Event returns the call about the event with this id, adding an empty one if
// there is none.
func (c *BattleCalls) Event(id string) *EventCall {
	i := slices.IndexFunc(c.Events, func(e EventCall) bool { return e.ID == id })
	if i < 0 {
		i, c.Events = len(c.Events), append(c.Events, EventCall{ID: id})
	}
	return &c.Events[i]
}

// OwnEvent begins the id of each event that the GM adds.
const OwnEvent = "gm"

// AddEvent records an event of the GM's own under a new id, and returns the id.
func (c *BattleCalls) AddEvent(event EventCall) string {
	for n := 1; ; n++ {
		event.ID = OwnEvent + strconv.Itoa(n)
		if !slices.ContainsFunc(c.Events, func(e EventCall) bool { return e.ID == event.ID }) {
			c.Events = append(c.Events, event)
			return event.ID
		}
	}
}
