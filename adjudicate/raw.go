package adjudicate

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
	"arbiter/internal/textfile"
)

// tableAt returns the table that the keys lead to, or nil.
func tableAt(t rawTOML, keys ...string) rawTOML {
	for _, key := range keys {
		t, _ = t[key].(rawTOML)
	}
	return t
}

// entriesAt returns the list that the keys lead to, if it is one of tables with ids.
func entriesAt(t rawTOML, keys ...string) (entries []rawTOML) {
	last := len(keys) - 1
	list, _ := tableAt(t, keys[:last]...)[keys[last]].([]any)
	for _, element := range list {
		if textfile.EntryID(element) == "" {
			return nil
		}
		entries = append(entries, element.(rawTOML))
	}
	return entries
}

// entryOf returns the entry with this id, or nil.
func entryOf(entries []rawTOML, id string) rawTOML {
	if i := slices.IndexFunc(entries, func(entry rawTOML) bool { return textfile.EntryID(entry) == id }); i >= 0 {
		return entries[i]
	}
	return nil
}

// isText reports whether a table is one text in its languages.
func isText(t rawTOML) bool {
	return len(t) > 0 && !slices.ContainsFunc(rulebook.SortedKeys(t), func(key string) bool { return !msg.Lang(key).Valid() })
}

func textOf(t rawTOML) msg.Text {
	ru, _ := t["ru"].(string)
	en, _ := t["en"].(string)
	return msg.Text{RU: ru, EN: en}
}

// labelOf is an entry's name, or its id if it has none.
func labelOf(entry rawTOML) msg.Text {
	return rulebook.Entry{ID: textfile.EntryID(entry), Name: textOf(tableAt(entry, "name"))}.Label()
}
