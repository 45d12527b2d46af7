package game

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/msg"
)

// Renaming turns the names of an earlier time into those of now.
type Renaming struct {
	then IDs
	// sheets and present hold names by id: on the sheets, and in the episode.
	sheets, present map[string]string
}

// Until returns the renaming to the names on the sheets, with those whom a folded ledger brings in and without those who left.
func (ids IDs) Until(sheets Cast, ledger []Effect) Renaming {
	r := Renaming{then: ids, sheets: sheets.namesByID()}
	r.present = sheets.Joined(r.Effects(joins(ledger))).namesByID()
	return r
}

// From returns the renaming to the same names from those of another time.
func (r Renaming) From(then IDs) Renaming {
	r.then = then
	return r
}

func (c Cast) namesByID() map[string]string {
	names := map[string]string{}
	for _, h := range c.headings() {
		names[*h.id] = h.name
	}
	delete(names, "")
	return names
}

// Joined returns the cast with only the comings and goings of a ledger applied.
func (c Cast) Joined(ledger []Effect) Cast {
	c.Actors = slices.Clone(c.Actors)
	state := State{Cast: c}
	state.Apply(joins(ledger)...)
	return state.Cast
}

func joins(effects []Effect) []Effect {
	return without(effects, func(e Effect) bool { return e.Kind != JoinEffect })
}

func (r Renaming) name(sort Sort, name string) (string, bool) {
	_, id, _ := strings.Cut(name, goneMark)
	if id = cmp.Or(id, r.then[sort.key(name)]); id == "" {
		return name, false
	}
	if sort == ItemSheet { // a thing is still carried when its sheet is gone
		return cmp.Or(r.present[id], name), true
	}
	return cmp.Or(r.present[id], goneName(name, id)), true
}

// Name returns an actor's present name.
func (r Renaming) Name(actor string) string { return namer(r.name).actor(actor) }

// Sheet returns the sheet with the present names of those whom its values, tags and items mention.
func (r Renaming) Sheet(a Actor) Actor { return namer(r.name).sheet(a) }

// Effects returns the effects with the present names.
func (r Renaming) Effects(effects []Effect) []Effect {
	effects = slices.Clone(effects)
	for i, e := range effects {
		effects[i] = namer(r.name).effect(e)
		if e.Kind == JoinEffect && e.Joiner != nil { // it says who is there, and so cannot go by that
			id, joiner := cmp.Or(e.Joiner.ID, r.then[ActorSheet.key(e.Actor)]), effects[i].Joiner
			joiner.Name = cmp.Or(r.sheets[id], e.Actor)
			effects[i].Actor = joiner.Name
			if e.Delta > 0 {
				joiner.ID = id // one who came before sheets had ids has none of their own
			}
		}
	}
	return effects
}

// namer gives a name in place of another, and reports whether it knows it. Its methods find every place that holds one.
type namer func(sort Sort, name string) (string, bool)

func (n namer) first(name string, sorts ...Sort) (string, bool) {
	for _, sort := range sorts {
		if now, known := n(sort, name); known {
			return now, true
		}
	}
	return name, false
}

func (n namer) actor(name string) string {
	now, _ := n(ActorSheet, name)
	return now
}

// key renames the member of a family, as in "hx:Kais" or the scene's "found:Bridge".
func (n namer) key(kind EffectKind, key string, ofScene bool) (renamed, was, now string) {
	if kind == ItemEffect {
		now, _ = n(ItemSheet, key)
		return now, key, now
	}
	sorts := []Sort{ActorSheet, ItemSheet}
	if ofScene {
		sorts = []Sort{PlaceSheet}
	}
	for _, member, ok := strings.Cut(key, ":"); ok; _, member, ok = strings.Cut(member, ":") {
		if now, known := n.first(member, sorts...); known {
			return strings.TrimSuffix(key, member) + now, member, now
		}
	}
	return key, "", ""
}

func (n namer) effect(e Effect) Effect {
	if e.Kind != ChoiceEffect {
		var was, now string
		if e.Key, was, now = n.key(e.Kind, e.Key, e.Actor == ""); was != now {
			e.Label = msg.Text{RU: strings.Replace(e.Label.RU, was, now, 1), EN: strings.Replace(e.Label.EN, was, now, 1)}
		}
	}
	e.Actor = n.actor(e.Actor)
	if e.Choice != nil {
		e.Choice = new(n.choice(*e.Choice))
	}
	if e.Joiner != nil {
		e.Joiner = new(n.sheet(*e.Joiner))
	}
	return e
}

func (n namer) sheet(a Actor) Actor {
	rename := func(kind EffectKind, key string) string {
		key, _, _ = n.key(kind, key, a.Name == "")
		return key
	}
	return a.Rekeyed(rename)
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

func (n namer) choice(c Choice) Choice {
	c.Actor, c.Target = n.actor(c.Actor), n.actor(c.Target)
	c.Options, c.Chosen, c.Names = slices.Clone(c.Options), slices.Clone(c.Chosen), maps.Clone(c.Names)
	for i, option := range c.Options {
		if now := n.actor(option.ID); now != option.ID && option.Name == msg.Raw(option.ID) {
			c.Options[i].Named = Named{ID: now, Name: msg.Raw(now)}
		}
	}
	for i, id := range c.Chosen {
		c.Chosen[i] = n.actor(id)
	}
	for key, note := range c.Names {
		if now, known := n.first(note, ActorSheet, ItemSheet); known {
			c.Names[key] = now
		} else if json.Valid([]byte(note)) { // a mechanic's record, such as a list of blows
			c.Names[key] = jsonString.ReplaceAllStringFunc(note, n.quotedActor)
		}
	}
	return c
}

func (n namer) quotedActor(quoted string) string {
	var name string
	_ = json.Unmarshal([]byte(quoted), &name) // it is a string of valid JSON
	again, _ := json.Marshal(n.actor(name))
	return string(again)
}
