package battle

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

const (
	// chanceEvent is the id of the event that the die brings.
	chanceEvent = "chance"
	// The kinds of event that the fighting itself brings.
	sabotageEvent = "sabotage"
	panicEvent    = "panic"
	// arrivalEvent is the kind of an event that brings a new unit and names no other.
	arrivalEvent = "reinforcements"
)

// A happening is an event before it has befallen anyone.
type happening struct {
	game.EventCall
	// place is what a saboteur aimed at, and spares the saboteur's side.
	place  *battlefield.Place
	spares string
	byGM   bool
}

// aftermath is what events change beside the forces.
type aftermath struct {
	weather string
	events  []game.BattleEvent
	joiners []*force
}

// befall runs the round's events: those of the fighting, the die's, then the GM's own.
func (b *fight) befall(face int, pickSide func(sides int) int, calls []game.EventCall) aftermath {
	queue := slices.Concat(b.happenings, b.panics(), b.byChance(face, pickSide))
	after := aftermath{weather: b.Weather}
	var called []string
	run := func(h happening) happening {
		if i := slices.IndexFunc(calls, func(c game.EventCall) bool { return c.ID == h.ID }); i >= 0 {
			h.change(calls[i])
			called = append(called, h.ID)
		}
		b.happen(h, &after)
		return h
	}
	for _, h := range queue {
		if h = run(h); h.Kind == sabotageEvent && !h.Dropped {
			scare := happening{EventCall: game.EventCall{
				ID: panicEvent + strings.TrimPrefix(h.ID, sabotageEvent), Kind: panicEvent, Sector: h.Sector,
			}, spares: h.spares}
			if b.seenBefallen(scare) != nil {
				run(scare)
			}
		}
	}
	for _, c := range calls {
		// A call that only amends an event lapses when the event no longer comes.
		if !slices.Contains(called, c.ID) && strings.HasPrefix(c.ID, game.OwnEvent) {
			if c.Kind == "" && c.Joiner != nil {
				c.Kind = arrivalEvent
			}
			b.happen(happening{EventCall: c, byGM: true}, &after)
		}
	}
	return after
}

func (h *happening) change(c game.EventCall) {
	if c.Sector != "" {
		h.place = nil
	}
	h.byGM = c != game.EventCall{ID: c.ID}
	h.EventCall = h.Changed(c)
}

// panics spread from each unit that was seen to be destroyed to its neighbours.
func (b *fight) panics() []happening {
	var panics []happening
	for _, u := range b.active {
		h := happening{EventCall: game.EventCall{Kind: panicEvent, Side: u.Side}}
		if u.left > 0 || u.unseen || u.at == battlefield.Nowhere {
			continue
		}
		h.ID, h.Sector = panicEvent+"-fall-"+u.Source(), b.Grid.Name(u.at)
		if b.seenBefallen(h) != nil {
			panics = append(panics, h)
		}
	}
	return panics
}

// seenBefallen names the units that an event befalls, less the hidden ones.
func (b *fight) seenBefallen(h happening) (names []string) {
	for _, u := range b.whom(h) {
		if !u.unseen {
			names = append(names, u.Name)
		}
	}
	return names
}

func (b *fight) byChance(face int, pickSide func(sides int) int) []happening {
	inSpace := !slices.ContainsFunc(b.active, func(u *force) bool { return !u.Arm.Spacefaring })
	for _, id := range rulebook.SortedKeys(b.Rules.Events) {
		kind := b.Rules.Events[id]
		idleWeather := kind.Weather != "" && (inSpace || kind.Weather == cmp.Or(b.Weather, battlefield.ClearSky))
		if !slices.Contains(kind.Faces, face) || idleWeather {
			continue
		}
		h := happening{EventCall: game.EventCall{ID: chanceEvent, Kind: id}}
		if kind.TouchesUnits() {
			sides := b.Sides()
			h.Side = sides[pickSide(len(sides))-1]
		}
		return []happening{h}
	}
	return nil
}

// whom lists the living units that an event befalls.
func (b *fight) whom(h happening) []*force {
	at, radius := b.Grid.Cell(h.Sector), b.Rules.Events[h.Kind].Radius
	return slices.DeleteFunc(slices.Clone(b.active), func(u *force) bool {
		if h.Unit != "" {
			return u.left == 0 || u.Name != h.Unit
		}
		otherSide := u.Side == h.spares || h.Side != "" && u.Side != h.Side
		tooFar := at != battlefield.Nowhere && !u.at.Near(at, radius)
		return u.left == 0 || otherSide || tooFar
	})
}

// flaw says what keeps an event from happening.
func (b *fight) flaw(h happening, after *aftermath) msg.Text {
	kind, known := b.Rules.Events[h.Kind]
	switch {
	case h.Kind == "" && h.Text == "":
		return msg.T("fight.empty-event")
	case !known && h.Kind != "":
		return msg.T("wargame.unknown-id", "id", h.Kind, "known", strings.Join(rulebook.SortedKeys(b.Rules.Events), ", "))
	case h.Unit != "" && b.Unit(h.Unit) == nil:
		return msg.T("wargame.no-such-unit", "name", h.Unit)
	case h.Side != "" && h.Joiner == nil && !slices.Contains(b.Sides(), h.Side):
		return msg.T("wargame.unknown-id", "id", h.Side, "known", strings.Join(b.Sides(), ", "))
	case h.Sector != "" && b.Grid.Cell(h.Sector) == battlefield.Nowhere:
		return msg.T("wargame.no-such-sector", "sector", h.Sector)
	case h.Joiner != nil && (h.Joiner.Name == "" || isTaken(b.Field, h.Joiner.Name) || after.brings(h.Joiner.Name)):
		return msg.T("wargame.name-taken", "name", h.Joiner.Name)
	case h.Joiner != nil && !slices.ContainsFunc(h.Joiner.Tags, func(tag string) bool { _, ok := b.Rules.Types[tag]; return ok }):
		return msg.T("wargame.unknown-id", "id", strings.Join(h.Joiner.Tags, ", "),
			"known", strings.Join(rulebook.SortedKeys(b.Rules.Types), ", "))
	case h.Joiner != nil && (h.Side+h.Joiner.Side == "" || h.Joiner.Values[battlefield.StrengthKey] < 0):
		return msg.T("wargame.bad-joiner")
	case (kind.TouchesUnits() || kind.Destroys) && h.Unit+h.Side+h.Sector == "":
		return msg.T("wargame.event-for-nobody")
	case h.Joiner != nil:
		return b.arrivalFlaw(b.newcomer(h), cmp.Or(h.Sector, h.Joiner.Sector), after)
	case kind.Arrives && h.Unit != "":
		return b.arrivalFlaw(b.force(b.Unit(h.Unit)), h.Sector, after)
	}
	return msg.Text{}
}

func (a *aftermath) brings(name string) bool {
	return slices.ContainsFunc(a.joiners, func(u *force) bool { return u.Name == name })
}

// arrivalFlaw says why an event cannot put a unit in a sector.
func (b *fight) arrivalFlaw(u *force, sector string, after *aftermath) msg.Text {
	if sector == "" {
		return msg.Text{}
	}
	at := b.Grid.Cell(sector)
	if u.pinned() && u.Pin != at {
		return msg.T("fight.pinned-elsewhere", "unit", u.Name, "sector", b.Grid.Name(u.Pin))
	}
	for _, e := range slices.Concat(b.active, after.joiners) {
		if e.at == at && u.opposes(e) {
			return msg.T("fight.enemy-there", "enemy", e.Name, "sector", b.Grid.Name(at))
		}
	}
	return sectorFlaw(b.Field, u.Unit, sector)
}

func (b *fight) happen(h happening, after *aftermath) {
	if flaw := b.flaw(h, after); !flaw.IsZero() {
		if !h.Dropped {
			b.Problems = append(b.Problems, badCall(msg.T("wargame.bad-event", "id", h.ID, "what", flaw)))
		}
		return
	}
	kind, at := b.Rules.Events[h.Kind], b.Grid.Cell(h.Sector)
	event := game.BattleEvent{
		ID: h.ID, Kind: game.Named{ID: h.Kind, Name: kind.Name}, Sector: b.Grid.Name(at), Side: h.Side, ByGM: h.byGM, Dropped: h.Dropped,
	}
	about := []msg.Text{msg.Raw(h.Unit), msg.Raw(h.Side)}
	var consequences []msg.Text
	if !h.Dropped {
		after.weather = strings.TrimPrefix(cmp.Or(kind.Weather, after.weather), battlefield.ClearSky)
		if destroyed := b.strike(h, kind, at); destroyed != nil {
			consequences = append(consequences, msg.T("account.event-destroys", "places", msg.Join(destroyed, ", "), "sector", event.Sector))
		}
		if names := b.seenBefallen(h); kind.TouchesUnits() && h.Unit == "" && h.Sector != "" && names != nil {
			consequences = append(consequences, msg.T("account.event-befalls", "units", strings.Join(names, ", ")))
		}
	}
	var subject *force
	if h.Joiner != nil && !h.Dropped {
		subject = b.newcomer(h)
		subject.note("joined", subject.at)
		after.joiners = append(after.joiners, subject)
		about[0] = msg.Raw(subject.Name)
	} else if h.Unit != "" {
		subject = b.force(b.Unit(h.Unit))
	}
	if subject != nil {
		event.Secret, event.Side = subject.unseen, subject.Side
	}
	about = slices.DeleteFunc(append(about, msg.Raw(event.Sector)), msg.Text.IsZero)
	switch {
	case h.Text != "":
		event.Text = msg.Raw(h.Text)
	case consequences != nil:
		event.Text = msg.Join(append([]msg.Text{kind.Text}, consequences...), " ")
	case len(about) > 0:
		event.Text = msg.T("wargame.event-about", "text", kind.Text, "about", msg.Join(about, ", "))
	default:
		event.Text = kind.Text
	}
	after.events = append(after.events, event)
}

// strike applies an event to units and places, and returns the names of the places destroyed.
func (b *fight) strike(h happening, kind battlefield.EventKind, at battlefield.Cell) (destroyed []msg.Text) {
	for _, u := range b.whom(h) {
		u.spirit = max(u.spirit+kind.Morale, 0)
		u.wants = min(max(u.wants+kind.Shortage, 0), b.Rules.Model.WorstShortage)
		u.unseen = u.unseen && !kind.Reveals
		if kind.Arrives && h.Unit != "" && at != battlefield.Nowhere {
			u.at, u.unseen = at, false
		}
	}
	for _, p := range b.Places {
		aimedAt := p == h.place || h.place == nil && slices.Contains(p.Cells, at) && !p.Hidden && b.Rules.Terrain[p.Terrain].Ruined != ""
		standing := p.Terrain == "" || b.Rules.Terrain[p.Terrain].Ruined != "" // a river cannot be blown up
		if kind.Destroys && at != battlefield.Nowhere && aimedAt && standing && !p.Destroyed && !slices.Contains(b.wrecked, p) {
			b.wrecked, b.spotted = append(b.wrecked, p), append(b.spotted, p)
			destroyed = append(destroyed, p.Label)
		}
	}
	return destroyed
}

// newcomer makes the unit that an event brings.
func (b *fight) newcomer(h happening) *force {
	actor := h.Joiner.Clone()
	actor.Kind, actor.Side = game.Unit, cmp.Or(h.Side, actor.Side)
	actor.Sector = b.Grid.Name(b.Grid.Cell(cmp.Or(h.Sector, actor.Sector)))
	b.Rules.Prepare(&actor)
	return new(newForce(b.NewUnit(&actor, -1)))
}
