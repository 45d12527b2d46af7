package game

import (
	"cmp"
	"slices"
	"strconv"
)

// BattleCalls are the GM's decisions about a round of orders. None changes a die.
type BattleCalls struct {
	// Closed resolves the round although orders are still awaited.
	Closed     bool        `json:"closed,omitempty"`
	Rewordings []Rewording `json:"rewordings,omitempty"`
	// Results overrule what the rules gave, by unit name.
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

// UnitCall overrules a unit's result. What it leaves out stands.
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

// BadCall is the code of a problem with a UnitCall or an EventCall.
const BadCall = "bad-battle-call"

// IsZero reports whether the GM has decided nothing.
func (c BattleCalls) IsZero() bool {
	return !c.Closed && len(c.Rewordings)+len(c.Results)+len(c.Events) == 0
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
