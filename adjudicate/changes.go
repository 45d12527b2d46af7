package adjudicate

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
)

// ChangesTo tells, a line each, what another rulebook has otherwise than this one. Of a different game it tells only that.
func (r *Rulebook) ChangesTo(other *Rulebook) (lines []msg.Text) {
	from, to := r.system.Book, other.system.Book
	sameSheets := slices.Equal(rulebook.IDs(from.Values), rulebook.IDs(to.Values))
	if from.Name != to.Name && r.origin() != other.origin() && !sameSheets {
		return []msg.Text{msg.T("versions.other-game", "from", from.Name, "to", to.Name)}
	}
	for _, setting := range to.Settings {
		if was, now := from.Setting(setting.ID), to.Setting(setting.ID); was != "" && was != now {
			name := rulebook.Entry{ID: setting.ID, Name: setting.Name}.Label()
			old, fresh := settingLabel(setting, was), settingLabel(setting, now)
			lines = append(lines, msg.T("versions.changed", "what", name, "from", old, "to", fresh))
		}
	}
	before, after := maps.Clone(r.whole), maps.Clone(other.whole)
	for _, key := range []string{"options", "extends", "drop"} { // what they come to is told instead
		delete(before, key)
		delete(after, key)
	}
	return append(lines, changes(before, after, nil)...)
}

// origin is the name of the built-in game that the rulebook is, or extends; or else its own.
func (r *Rulebook) origin() msg.Text {
	if base, err := Builtin(r.file.Extends); err == nil {
		return base.system.Name
	}
	return r.system.Name
}

func settingLabel(s rulebook.Setting, value string) msg.Text {
	described := describeSetting(s, value)
	for _, known := range described.Values {
		if known.ID == value {
			return known.Name
		}
	}
	return msg.Raw(value)
}

// changes compares two tables. An entry of a list goes by its name, with no word of the keys that lead to the list.
func changes(before, after rawTOML, within []msg.Text) (lines []msg.Text) {
	keys := slices.Concat(rulebook.SortedKeys(before), rulebook.SortedKeys(after))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		old, now := before[key], after[key]
		inner, oldInner := rawtoml.At(after, key), rawtoml.At(before, key)
		what := msg.Join(append(slices.Clone(within), keyLabel(key)), " › ")
		switch {
		case reflect.DeepEqual(old, now):
		case rawtoml.Entries(before, key) != nil || rawtoml.Entries(after, key) != nil:
			lines = append(lines, listChanges(rawtoml.Entries(before, key), rawtoml.Entries(after, key), within)...)
		case mechanics[key] != nil && len(within) == 0:
			lines = append(lines, changes(oldInner, inner, nil)...)
		case len(inner)+len(oldInner) > 0 && !rawtoml.IsText(inner) && !rawtoml.IsText(oldInner):
			lines = append(lines, changes(oldInner, inner, append(slices.Clone(within), keyLabel(key)))...)
		default:
			if from, to := shown(old), shown(now); from.RU != to.RU && from.EN != to.EN {
				lines = append(lines, msg.T("versions.changed", "what", what, "from", from, "to", to))
			} else {
				lines = append(lines, msg.T("versions.edited", "what", what))
			}
		}
	}
	return lines
}

func listChanges(before, after []rawTOML, within []msg.Text) (lines []msg.Text) {
	inside := func(entry rawTOML) []msg.Text { return append(slices.Clone(within), rawtoml.Name(entry)) }
	for _, entry := range after {
		if old := rawtoml.Find(before, rawtoml.ID(entry)); old != nil {
			lines = append(lines, changes(old, entry, inside(entry))...)
		} else {
			lines = append(lines, msg.T("versions.added", "what", msg.Join(inside(entry), " › ")))
		}
	}
	for _, entry := range before {
		if rawtoml.Find(after, rawtoml.ID(entry)) == nil {
			lines = append(lines, msg.T("versions.removed", "what", msg.Join(inside(entry), " › ")))
		}
	}
	return lines
}

// keyLabel words the commonest keys, and leaves the others as a file has them.
func keyLabel(key string) msg.Text {
	if msg.Has("versions.key-" + key) {
		return msg.T("versions.key-" + key)
	}
	return msg.Raw(key)
}

const longestShown = 60

// shown words a value briefly. All lists of tables read alike.
func shown(value any) msg.Text {
	switch value := value.(type) {
	case nil:
		return msg.Raw("—")
	case bool:
		if value {
			return msg.T("rules.yes")
		}
		return msg.T("rules.no")
	case rawTOML:
		text := rawtoml.Text(value)
		return msg.Text{RU: msg.Excerpt(text.In(msg.RU), longestShown), EN: msg.Excerpt(text.In(msg.EN), longestShown)}
	case []any:
		var parts []msg.Text
		for _, element := range value {
			if _, isTable := element.(rawTOML); isTable {
				return msg.Raw("…")
			}
			parts = append(parts, shown(element))
		}
		return msg.Join(parts, ", ")
	}
	return msg.Raw(msg.Excerpt(fmt.Sprint(value), longestShown))
}
