package ruleform

import (
	"cmp"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"arbiter/adjudicate"
	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
	"arbiter/internal/words"
)

// ground is what lies under every game.
var ground = sync.OnceValue(func() table {
	whole, _ := adjudicate.Merged(nil) // it is embedded, and every rulebook loads it
	return whole
})

// Form is the form of one thing.
type Form struct {
	*Group
	Kind Kind
	// ID is empty for a new thing.
	ID string
	// Stored is the thing as the rulebook has it, by which a stale form is known.
	Stored any
}

// Form returns the form of a thing, or of a new one if there is no id.
func (b *Book) Form(kind, id string) (*Form, error) {
	kinds := b.kinds()
	i := slices.IndexFunc(kinds, func(k Kind) bool { return k.ID == kind })
	if i < 0 {
		return nil, msg.Err("editor.no-thing")
	}
	stored := b.thing(kinds[i], id)
	f := &Form{Group: &Group{book: b}, Kind: kinds[i], ID: id, Stored: stored}
	switch {
	case stored != nil:
		f.show(rawtoml.Clone(stored).(table))
	case f.Kind.Adds && id == "":
		f.show(b.blank(f.Kind))
	default:
		return nil, msg.Err("editor.no-thing")
	}
	return f, nil
}

// blank is where a new thing starts.
func (b *Book) blank(k Kind) table {
	named := func(key string) table { return table{"ru": word(key, "").RU, "en": word(key, "").EN} }
	switch k.ID {
	case "value":
		return table{"stat": true}
	case "percent.factor":
		return table{"scene": true}
	case "table":
		return table{"roll": "1d6"}
	case "move":
		if usual := b.usualRoll(); usual != nil {
			return usual
		}
		return table{"roll": "2d6", "tier": []any{
			table{"id": "failure", "name": named("failure")}, table{"id": "success", "name": named("success"), "from": int64(7)},
		}}
	}
	return table{}
}

// usualRoll is the dice and outcomes of the game's general move, with none of its words or effects, if the file defines it.
func (b *Book) usualRoll() table {
	modelID := cmp.Or(rawtoml.Get[string](b.whole, "general-move"), rawtoml.Get[string](b.whole, "default-move"))
	model := rawtoml.Find(rawtoml.List(b.whole, "move"), modelID)
	if model["roll"] == nil || model["tier"] == nil {
		return nil
	}
	only := func(t table, keys ...string) table {
		kept := table{}
		for _, key := range keys {
			rawtoml.Put(kept, rawtoml.Clone(t[key]), key)
		}
		return kept
	}
	move := only(model, "roll", "rolls", "stats", "add", "against", "under", "opposed", "modifiers", "bonus-dice", "clauses", "needs")
	for i := range rawtoml.List(model, "add") {
		rawtoml.Put(move, rawtoml.Clone(rawtoml.Get[any](model, strings.Split(labelKey(i), ".")...)), strings.Split(labelKey(i), ".")...)
	}
	for _, tier := range rawtoml.List(model, "tier") {
		move["tier"] = append(rawtoml.List(move, "tier"), only(rawtoml.At(tier), "id", "name", "from", "if"))
	}
	return move
}

func (f *Form) show(thing table) {
	f.Group = &Group{book: f.book, t: thing, at: f.Kind.path(rawtoml.ID(thing)), shown: map[string]bool{}}
	f.fill(f.Kind)
}

// Heading is the thing's name.
func (f *Form) Heading() msg.Text {
	if f.ID == "" {
		return f.Kind.Title()
	}
	return rawtoml.Name(f.Stored)
}

// ThingID is the id that the thing has or will get.
func (f *Form) ThingID() string { return rawtoml.ID(f.t) }

// Unsaved is the thing as the form shows it. The page sends it back, so that outcomes and effects can be added before any saving.
func (f *Form) Unsaved() (string, error) {
	data, err := toml.Marshal(f.t)
	return string(data), err
}

// Read takes in what was typed over the unsaved thing, and makes the form anew from the result.
func (f *Form) Read(unsaved string, sent url.Values) error {
	thing := table{}
	if err := toml.Unmarshal([]byte(unsaved), &thing); err != nil {
		return msg.Err("web.bad-form", "cause", err)
	}
	f.book.wasNumber = map[string]bool{}
	f.noteNumbers(f.book.wasNumber)
	f.show(thing)
	f.read(sent)
	if f.Stored.(table) == nil && f.Kind.ID != "item" {
		thing["id"] = cmp.Or(f.ID, f.newID(rawtoml.Text(thing["name"]).In(f.book.lang)))
	}
	f.show(thing)
	return nil
}

func (g *Group) noteNumbers(names map[string]bool) {
	for _, f := range g.Fields {
		names[f.Name] = f.Control == Number
	}
	for _, inner := range g.Groups {
		inner.noteNumbers(names)
	}
}

func (f *Form) newID(name string) string {
	list := f.Kind.list(f.book.whole)
	if f.Kind.ID == "percent.skill" && name != "" && rawtoml.Find(list, name) == nil {
		return name // sheets hold a skill under its name
	}
	return freshID(name, list)
}

// Change is a rulebook file that has passed every check.
type Change struct {
	Text string
	Book *adjudicate.Rulebook
	// None is set if the thing is just as it was.
	None bool
	// Notes tell of what is sound, but waits for something to use it.
	Notes []msg.Text
}

// Check writes the thing into the file and loads that. Mistakes are put at their fields.
func (f *Form) Check() (Change, error) {
	if reflect.DeepEqual(f.Stored, any(f.t)) {
		book, err := draft.LoadRulebook(f.book.rules)
		return Change{Text: f.book.text, Book: book, None: true}, err
	}
	f.checkNames()
	f.checkMove()
	if f.Faulty() {
		return Change{}, msg.Err("editor.mistakes")
	}
	return f.load(f.t)
}

// Remove is Check for the rulebook without the thing.
func (f *Form) Remove() (Change, error) {
	if f.ID == "" {
		return Change{}, msg.Err("editor.no-thing")
	}
	return f.load(nil)
}

func (f *Form) load(want table) (change Change, err error) {
	if change.Text, err = f.book.with(f.Kind, cmp.Or(f.ID, rawtoml.ID(want)), want); err != nil {
		return change, err
	}
	rules := f.book.rules
	rules.Text = change.Text
	_, remarks, err := adjudicate.Review(rules.Name, []byte(rules.Text))
	if err != nil && len(remarks) == 0 {
		return change, err
	}
	var old []adjudicate.Remark
	if err == nil && len(remarks) > 0 {
		// What the file was already warned of does not hold up another change.
		_, old, _ = adjudicate.Review(rules.Name, []byte(f.book.text))
	}
	for _, r := range remarks {
		switch {
		case slices.ContainsFunc(old, func(o adjudicate.Remark) bool { return o.Text == r.Text && slices.Equal(o.Path, r.Path) }):
		case err == nil && (r.Unused || want == nil):
			change.Notes = append(change.Notes, r.Text)
		default:
			f.point(r.Text, r.Path...)
		}
	}
	switch {
	case err != nil && want == nil:
		return Change{}, msg.Err("editor.in-use")
	case want != nil && f.Faulty():
		return Change{}, msg.Err("editor.mistakes")
	}
	change.Book, err = draft.LoadRulebook(rules)
	return change, err
}

// point shows a mistake at its field. One in another thing goes on top, under that thing's name.
func (f *Form) point(text msg.Text, path ...string) {
	if n := len(path); n > 0 && path[n-1] == "id" {
		path = append(slices.Clone(path[:n-1]), "name")
	}
	mistakes, _ := f.nearest(path)
	if mistakes == nil {
		mistakes, text = &f.Mistakes, msg.T("rulebook.at", "where", f.book.place(path), "text", text)
	}
	if !slices.Contains(*mistakes, text) {
		*mistakes = append(*mistakes, text)
	}
}

func (b *Book) place(path []string) msg.Text {
	for _, k := range b.kinds() {
		if n := len(k.keys()); !k.Single && len(path) > n && slices.Equal(path[:n], k.keys()) && b.thing(k, path[n]) != nil {
			return msg.Join([]msg.Text{k.Title(), rawtoml.Name(b.thing(k, path[n]))}, " › ")
		}
	}
	return msg.Raw(strings.Join(path, " › "))
}

func (f *Form) pointAt(key string, text msg.Text) { f.point(text, append(slices.Clone(f.at), key)...) }

// rivals are the kinds whose names a player writes in the same places as this one's.
func (k Kind) rivals() []string {
	switch k.ID {
	case "value", "percent.skill":
		return []string{"value", "percent.skill", "percent.factor"}
	case "percent.factor":
		return []string{"value", "percent.skill", "percent.factor", "tag"}
	case "tag":
		return []string{"tag", "percent.factor"}
	case "move", "table":
		return []string{"move", "table"}
	}
	return []string{k.ID}
}

// checkNames finds a new name or alias that another thing has.
func (f *Form) checkNames() {
	if f.Kind.Single {
		return
	}
	name := rawtoml.Text(f.t["name"]).In(f.book.lang)
	if name == "" && (f.ID == "" || rawtoml.Get[any](f.Stored, "name") != nil) {
		f.pointAt("name", msg.T("editor.no-name"))
	}
	had := namesOf(f.Stored)
	for key, names := range map[string][]string{"name": {name}, "aliases": stringsOf(f.t["aliases"])} {
		for _, name := range names {
			if other := f.bearer(name); other != nil && !slices.Contains(had, words.Fold(name)) {
				f.pointAt(key, msg.T("editor.name-taken", "name", name, "other", rawtoml.Name(other)))
			}
		}
	}
}

// bearer returns the thing that has a name and cannot share it with this one, or nil.
func (f *Form) bearer(name string) any {
	for _, kind := range f.Kind.rivals() {
		for _, other := range (Kind{ID: kind}).list(f.book.whole) {
			// Moves that belong to somebody may share a name, and a common move yields its aliases.
			isOwned := f.t["only"] != nil || rawtoml.Get[any](other, "only") != nil
			yields := kind == "move" && isCommon(kind, rawtoml.ID(other)) && !strings.EqualFold(rawtoml.Name(other).In(f.book.lang), name)
			isApart := kind == "value" && strings.Contains(rawtoml.ID(other), ".")
			if !isOwned && !yields && !isApart && slices.Contains(namesOf(other), words.Fold(name)) {
				return other
			}
		}
	}
	return nil
}

// checkMove words for the form what the rulebook's own check would say of keys, and finds a number to beat that no outcome looks at.
func (f *Form) checkMove() {
	tiers := rawtoml.List(f.t, "tier")
	needsAgainst := f.t["under"] == true
	for i, tier := range tiers {
		at := append(slices.Clone(f.at), "tier", cmp.Or(rawtoml.ID(tier), written(i+1)))
		if rawtoml.ID(tier) == "" {
			f.point(msg.T("editor.no-name"), append(at, "name")...)
		}
		if i > 0 && rawtoml.Get[any](tier, "from") == nil && rawtoml.Get[any](tier, "if") == nil {
			f.point(msg.T("editor.no-threshold"), append(at, "from")...)
		}
		needsAgainst = needsAgainst || byMargin.MatchString(rawtoml.Get[string](tier, "if"))
	}
	if needsAgainst && f.t["against"] == nil && f.t["opposed"] == nil && f.t["like"] == nil {
		f.pointAt("against", msg.T("editor.no-against"))
	}
	isNew := f.t["against"] != nil && rawtoml.Get[any](f.Stored, "against") == nil
	if isNew && tiers != nil && !slices.ContainsFunc(tiers, func(tier any) bool { return rawtoml.Get[any](tier, "if") != nil }) {
		f.pointAt("against", msg.T("editor.idle-against"))
	}
}
