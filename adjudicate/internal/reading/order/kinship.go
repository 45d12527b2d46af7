package order

import "slices"

// A kin is a type or a terrain that a word calls, and how far it is from the word's own.
type kin struct {
	id     string
	remove int
}

// The removes. A broader type is one more for each step up.
const (
	sameKind = iota + 1
	narrowerKind
	broaderKind
)

// kindsAt returns what the word at token i calls: «пехота» calls pikemen too, and «конница» knights that are tagged as armour.
// A word of somebody's name stands for no broader type, or "the Cuirassiers" would be any tanks.
func (l *line) kindsAt(i int, isName bool) (kinds []kin) {
	add := func(id string, remove int) {
		if l.reader.names.ofKind[id] != nil && !slices.ContainsFunc(kinds, func(k kin) bool { return k.id == id }) {
			kinds = append(kinds, kin{id, remove})
		}
	}
	v := l.reader.vocabulary
	calls := v.calls.At(l.tokens, i)
	for _, call := range calls {
		add(call.Meaning, sameKind)
	}
	for _, call := range calls {
		for _, id := range v.narrower[call.Meaning] {
			add(id, narrowerKind)
		}
		for steps, id := range v.broader[call.Meaning] {
			if !isName {
				add(id, broaderKind+steps)
			}
		}
	}
	return kinds
}

func (t *thing) is(kind string) bool { return t.kind == kind || slices.Contains(t.styles, kind) }

// calls returns how far the word is from calling the thing by its kind, or 0 if it does not.
func (w *sense) calls(t *thing) int {
	for _, k := range w.kinds {
		if t.is(k.id) {
			return k.remove
		}
	}
	return 0
}

// closest keeps, of each side's units that a type word fits, those that it fits most closely.
func closest(found []mention) []mention {
	if len(found) < 2 {
		return found
	}
	least := map[string]int{}
	for _, m := range found {
		if m.unit == nil {
			continue
		}
		if old, ok := least[m.unit.Side]; !ok || m.remove < old {
			least[m.unit.Side] = m.remove
		}
	}
	return slices.DeleteFunc(found, func(m mention) bool { return m.unit != nil && m.rank != byName && m.remove > least[m.unit.Side] })
}
